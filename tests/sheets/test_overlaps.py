"""Taps that could be taken for something else, that name what has gone, or that only GMs see."""

import pytest

from sheets.live import publish
from tests.conftest import fresh
from tests.sheets.conftest import Visitor, offers_for, refusal_of, text_of, topics_told
from tests.sheets.test_contests import attack

pytestmark = pytest.mark.slow


def test_a_second_tap_on_a_power_does_not_choose_how_to_use_it(table, gm):
    powers = [{"id": "p", "name": "Durability", "key": "durability_boost", "cost": 1}]
    hero = table.npc(powers=powers, damage={"head": 1, "chest": 2}, fatigue="fresh")
    before = hero.sheet
    for _ in range(2):
        gm.do(hero, "use_power", row="p")
    assert fresh(hero).sheet == before
    assert len(offers_for(hero)) == 2
    gm.do(hero, "use_power", row="p", way="head")
    assert fresh(hero).sheet["damage"] == {"chest": 2}
    assert offers_for(hero) == []


def test_what_is_typed_outweighs_an_offer_that_was_not_tapped(table, owner, dice):
    full = table.asha.stats["stat"]["locations:chest"]["value"]
    owner.do(table.asha, "hit", location="chest", amount=full, ignore_armour="on")
    dice += [97]
    said = text_of(owner.do(table.asha, "endure", location="chest", points=41))
    assert "41 minutes" in said
    assert "Roll Endurance" not in offers_for(table.asha)


def test_offers_with_one_label_can_be_told_apart(table, gm, owner):
    weapons = [{"name": "Sword", "damage": "1d6", "size": size} for size in ("S", "L")]
    twin = table.npc("Twin", weapons=weapons)
    gm.run(table.party, "change_npcs", [twin], change="reveal")
    attack(owner, table.asha, twin)
    parries = [label for label in offers_for(twin) if "Sword" in label]
    assert parries == ["Parry with Sword", "Parry with Sword (2)"]
    assert not refusal_of(gm.take(twin, parries[1]))


@pytest.mark.parametrize("step", ["earlier", "later", "leave"])
def test_a_step_for_someone_who_has_gone_is_refused(table, gm, step):
    npc = table.npc()
    gm.run(table.party, "enter", [table.asha, npc])
    gm.run(table.party, "change_npcs", [npc], change="remove")
    refusal = refusal_of(gm.run(table.party, "step", [npc], step=step))
    assert refusal == "They are no longer in the encounter."


def test_a_secret_action_of_an_npc_is_the_same_for_every_gm(table, gm, dice):
    spent = []
    for visitor in (gm, Visitor(table.second_gm())):
        npc = table.npc(**table.corin.sheet)
        dice += [10]
        visitor.do(npc, "cast", row=npc.sheet["spells"][0]["id"], secret="on")
        spent.append(fresh(npc).sheet["spent"])
    assert spent[0] == spent[1] != table.corin.sheet["spent"]


@pytest.mark.parametrize("name", ["asha", "corin", "odile", "jorun"])
def test_a_dialog_opens_for_a_row_that_has_gone(table, gm, name):
    character = getattr(table, name)
    for key, action in character.rules.actions.items():
        if action.among:
            for route in ("do", "targets"):
                answer = gm.at(character, route, action=key, row="gone", location="gone")
                assert answer.status_code == 200, (key, route)


def test_a_gms_open_sheet_hears_of_a_hidden_turn(table, gm, owner, monkeypatch):
    npcs = [table.npc("First"), table.npc("Second")]
    gm.run(table.party, "enter", npcs)
    gm.run(table.party, "step", step="next")
    told = set()
    monkeypatch.setattr(publish, "send", lambda sent: told.update(topics_told(sent)))
    gm.run(table.party, "step", step="next")
    assert told.intersection(gm.at(npcs[0], "stream").topics)
    assert not told.intersection(owner.at(table.asha, "stream").topics)
