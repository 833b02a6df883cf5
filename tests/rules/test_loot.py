"""Goods leave one holder and reach another whole, and a purchase takes its price."""

import pytest

from rules.core import loot
from rules.core.dice import NoDice
from rules.core.errors import RuleError
from rules.core.loot import Goods, Stash
from rules.registry import GAMES
from tests.rules.meddling import samples_of
from tests.rules.playing import Character


def holder(game, **sheet):
    return Character(game, samples_of(game)[0] | sheet)


def hand_over(giver, among, row, amount, receiver):
    giving = giver.begin(NoDice())
    receiving = receiver.begin(NoDice())
    loot.receive(receiver.game, receiving, loot.take(giver.game, giving, among, row, amount))
    for character, play in ((giver, giving), (receiver, receiving)):
        character.game.check(play)
        character.keep(play)


def counts(character, among):
    return [(row["name"], row["quantity"]) for row in character.sheet[among]]


@pytest.mark.parametrize("to", GAMES)
@pytest.mark.parametrize("of", GAMES)
def test_gear_and_money_pass_between_any_games(of, to):
    rope = {"name": "Rope", "quantity": 2, "detail": "Silk"}
    giver = holder(of, gear=[rope], money=[{"name": "Silver", "quantity": 20}])
    receiver = holder(to, gear=[{"name": "Rope"}], money=[{"name": "silver", "quantity": 1}])
    hand_over(giver, "money", "r1", 20, receiver)
    for _ in range(2):
        hand_over(giver, "gear", "r1", 1, receiver)
    assert (counts(giver, "money"), giver.sheet["gear"]) == ([("Silver", 0)], [])
    assert counts(receiver, "money") == [("silver", 21)]
    assert counts(receiver, "gear") == [("Rope", 1), ("Rope", 2)]
    assert receiver.sheet["gear"][1]["detail"] == "Silk"


def test_a_weapon_takes_its_damage_along_and_leaves_its_style():
    axe = {"name": "Axe", "damage": "1d8", "hit_points": 8, "style": "r1", "sundering": True}
    giver = holder("d100", weapons=[axe], weapon_damage={"r1": 3})
    receiver = holder("d100", weapons=[])
    before = giver.sheet["weapons"][0]
    hand_over(giver, "weapons", "r1", 1, receiver)
    [given] = receiver.sheet["weapons"]
    assert given == before | {"id": given["id"], "style": ""}
    assert receiver.sheet["weapon_damage"] == {given["id"]: 3}
    assert (giver.sheet["weapons"], giver.sheet["weapon_damage"]) == ([], {})


@pytest.mark.parametrize(
    ("game", "among", "row", "amount", "cause"),
    [
        ("d100", "weapons", {"name": "Axe"}, 1, "made for another game"),
        ("mva", "gear", {"name": "Boots", "speed": 1}, 1, "made for another game"),
        ("d100", "weapons", {"name": "Bite", "natural": True}, 1, "part of its owner"),
        ("d100", "spells", {"name": "Heal"}, 1, "cannot be given away"),
        ("d100", "gear", {"name": "Rope"}, 2, "only 1 to take from"),
    ],
)
def test_what_cannot_arrive_whole_is_refused(game, among, row, amount, cause):
    with pytest.raises(RuleError, match=cause):
        hand_over(holder(game, **{among: [row]}), among, "r1", amount, holder("weird-century"))


def test_the_stash_keeps_like_things_together():
    stash = Stash()
    for name in ("Gem", "gem"):
        stash.put(Goods(name=name, quantity=2), lambda: "a")
    stash.take(Goods(name="Gem", quantity=3))
    assert [str(row) for row in stash.rows] == ["Gem"]
    with pytest.raises(RuleError, match="only 1"):
        stash.take(Goods(name="Gem", quantity=2))
    stash.take(Goods(name="Gem"))
    assert stash.rows == []


@pytest.mark.parametrize("game", GAMES)
def test_adding_an_item_can_take_its_price(game):
    hero = holder(game, gear=[], money=[{"name": "Silver", "quantity": 10}])
    with pytest.raises(RuleError, match="only 10 to pay with"):
        hero.do("add_gear", name="Horse", price=11, purse="r1")
    hero.do("add_gear", name="Torch", quantity=3, price=4, purse="r1")
    assert counts(hero, "gear") + counts(hero, "money") == [("Torch", 3), ("Silver", 6)]
