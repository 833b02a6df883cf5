"""The course of an exchange: who wins effects, who is asked, and what players are told."""

import pytest

from rules.core.contests import FIRST, SECOND
from rules.core.dice import TypedDice
from rules.core.errors import RuleError
from tests.rules.contesting import (
    BOW,
    GREAT_SPEAR,
    PISTOL,
    SPEAR,
    asha,
    attack,
    goblin,
    hit_points,
    points,
)
from tests.rules.playing import mva

LEVELS = {"critical": 3, "success": 40, "failure": 90, "fumble": 100}
DIFFERENTIAL = {
    "critical": ("", "Asha wins 1", "Asha wins 2", "Asha wins 3"),
    "success": ("Goblin wins 1", "", "Asha wins 1", "Asha wins 2"),
    "failure": ("Goblin wins 2", "Goblin wins 1", "", ""),
    "fumble": ("Goblin wins 3", "Goblin wins 2", "", ""),
}


@pytest.mark.parametrize(
    ("attacker", "defender", "result"),
    [
        (row, *cell)
        for row, cells in DIFFERENTIAL.items()
        for cell in zip(LEVELS, cells, strict=True)
    ],
)
def test_the_differential_table(a, g, attacker, defender, result):
    fight = attack(a, g, LEVELS[attacker]).tap("Parry with Shield", LEVELS[defender])
    won = [line.partition(" Special")[0] for line in fight.text.splitlines() if "wins" in line]
    assert won == ([result] if result else [])


def test_damage_forgoes_the_effects_that_are_not_picked(a, g):
    fight = attack(a, g, 5).tap("No defence").tap("Roll damage", 1, 1, 11)
    assert (fight.waiting, hit_points(g, "chest")) == (None, 5)


def test_action_points_are_spent_only_in_an_encounter_and_their_lack_only_warns(a, g):
    attack(a, g, 40, encounter="").tap("Parry with Shield", 55)
    assert (points(a), points(g)) == (2, 2)
    for _ in range(3):
        fight = attack(a, g, 40).tap("Parry with Shield", 55)
    assert fight.text.count("No Action Point was left") == 2


def test_a_helpless_target_is_not_asked_and_is_always_hit(a):
    fight = attack(a, goblin(conditions=[{"name": "Unconscious"}]), 90)
    assert (fight.waiting.role, fight.choices[-1]) == (FIRST, "Roll damage")


def test_a_prone_target_is_hard_to_shoot_and_a_prone_archer_shoots_badly():
    prone = [{"name": "Prone"}]
    assert "against 38" in attack(asha(BOW), goblin(conditions=prone), 10).text
    assert "against 76" in attack(asha(), goblin(conditions=prone), 10).text
    assert "against 16" in attack(asha(BOW, conditions=prone), goblin(), 10).text
    assert "against 76" in attack(asha(PISTOL, conditions=prone), goblin(), 10).text


def test_a_parry_with_a_shield_that_has_been_dropped_since_is_refused(a, g):
    fight = attack(a, g, 40)
    g.do("drop_weapon", row="r2")
    with pytest.raises(RuleError, match="has changed since"):
        fight.tap("Parry with Shield", 55)
    assert fight.tap("Parry with Shortsword", 55).waiting is None


def test_real_dice_are_typed_in_the_order_of_the_hint(a, g):
    fight = attack(a, g, TypedDice("40")).tap("No defence").tap("Impale")
    hint = fight.rules.form(fight.state, fight.sides(), FIRST, "roll_damage").dice_hint
    assert hint == "1d8, 1d8, 1d2 and then the d20 for the location"
    fight.tap("Roll damage", TypedDice("3 7 2 11"))
    assert hit_points(g, "chest") == -2
    assert fight.text.count("(real dice)") == 2


def test_an_npcs_skill_above_100_cannot_be_found_by_subtraction(a):
    fight = attack(goblin(style=130), a, 40, npcs=(FIRST,)).tap("Parry with Spear", 55)
    assert "against 46" in fight.text
    assert not {"46", "30", "130"} & set(fight.public.replace(",", " ").split())


def test_nothing_is_told_of_a_hidden_attacker(g):
    fight = attack(
        asha(SPEAR | {"barbed": True, "impaling": True}), g, 43, npcs=(FIRST,), hidden=(FIRST,)
    )
    seen = fight.public
    fight.tap("No defence").tap("Impale").tap("Roll damage", 3, 7, 2, 11)
    seen += fight.public
    assert "Someone ▸ Goblin" in seen
    assert "Chest 7 to −2" in seen
    assert [word for word in ("Asha", "Spear", "43", "76", "10", "11") if word in seen] == []


def test_damage_to_another_game_fills_in_its_hit(a):
    target = mva()
    fight = attack(a, target, 40)
    assert fight.choices == ["Roll damage"]
    [offer] = fight.tap("Roll damage", 4, 2).offered[SECOND]
    assert (offer.action, offer.values, offer.asks, offer.owed) == (
        "hit",
        {"amount": "7"},
        True,
        True,
    )
    assert fight.waiting is None


def test_a_wound_that_is_healed_before_its_endurance_roll_has_no_further_effect(a, g):
    fight = attack(a, g, 40).tap("No defence").tap("Roll damage", 4, 1, 19)
    assert hit_points(g, "head") == 0
    g.do("heal", location="head")
    fight.tap("Roll Endurance", 90)
    assert (fight.waiting, g.conditions) == (None, [])
    assert "Head has healed too far for that to matter" in fight.text


def test_a_success_that_loses_says_why_and_the_wound_asks_for_no_second_roll(a, g):
    fight = attack(a, g, 40).tap("No defence").tap("Choose Location")
    fight.tap("Roll damage: Right Arm", 3, 1).tap("Roll Endurance", 20, 1)
    assert "Loses to the wound, since the opposing roll was better." in fight.text
    assert [offer.label for offer in g.stats.notices[0].offers] == ["First Aid"]


def test_a_parry_that_lets_damage_through_says_so(g):
    fight = attack(asha(GREAT_SPEAR), g, 40).tap("Parry with Shortsword", 30)
    assert "Parried, but not stopped." in fight.tap("Roll damage", 6, 1, 11).report.summary.public
