"""The eleven worked exchanges of the rules."""

import pytest

from rules.core.time import Moment
from tests.rules.contesting import BOW, GREAT_SPEAR, asha, attack, hit_points, lasting, points


def test_1_a_parry_with_a_large_shield_stops_everything(a, g):
    fight = attack(a, g, 40)
    assert fight.choices[:2] == ["Parry with Shield", "Parry with Shortsword"]
    assert fight.choices[-2:] == ["Evade", "No defence"]
    fight.tap("Parry with Shield", 55)
    assert fight.waiting is None
    assert (g.sheet["damage"], points(a), points(g)) == ({}, 1, 1)
    assert fight.report.summary.public == "Asha ▸ Goblin · Spear: Parried."


def test_2_an_impaling_spear_stays_in_and_makes_endurance_formidable(a, g):
    fight = attack(a, g, 40).tap("Parry with Shield", 80)
    assert "Asha wins 1 Special Effect" in fight.text
    fight.tap("Impale").tap("Roll damage", 3, 7, 2, 11)
    assert hit_points(g, "chest") == -2
    assert not a.stats.attack("r1").ready
    fight.tap("Roll Endurance", 30, 2)
    assert "Endurance 30 against 24 Failure" in fight.text
    assert lasting(g) == {"Chest impaled": "", "Stunned": "2 turns", "Unconscious": "9 minutes"}
    assert fight.waiting is None
    assert "9 minutes" not in fight.public


def test_3_a_critical_with_no_defence_wins_two_effects(a, g):
    fight = attack(a, g, 5).tap("No defence")
    assert "wins 2 Special Effects" in fight.text
    fight.tap("Maximise Damage").tap("Choose Location").tap("Roll damage: Head", 1)
    assert (hit_points(g, "head"), g.stats.place("head").wound, points(g)) == (-4, "serious", 2)


def test_4_bypassing_armour_makes_it_a_major_wound(a, g):
    fight = attack(a, g, 5).tap("No defence")
    fight.tap("Maximise Damage").tap("Bypass Armour").tap("Roll damage", 1, 19)
    assert (hit_points(g, "head"), g.stats.place("head").wound) == (-5, "major")
    fight.tap("Roll Endurance", 20)
    assert "Dead" in g.conditions


def test_5_a_fumble_gives_the_defender_two_effects(a, g):
    fight = attack(a, g, 99).tap("Parry with Shield", 20)
    assert "Goblin wins 2 Special Effects" in fight.text
    assert {"Accidental Injury", "Force Failure"} <= set(fight.choices)
    assert not {"Enhance Parry", "Blind Opponent", "Impale"} & set(fight.choices)
    assert a.sheet["fumbled"] == {"styles:r1": True}


def test_6_a_parry_one_size_smaller_stops_half(g):
    attack(asha(GREAT_SPEAR), g, 40).tap("Parry with Shortsword", 50).tap("Roll damage", 6, 2, 2)
    assert hit_points(g, "right_leg") == 1


def test_7_evading_avoids_the_blow_and_leaves_one_prone(a, g):
    fight = attack(a, g, 40).tap("Evade", 55)
    assert (fight.waiting, g.sheet["damage"], g.conditions) == (None, {}, ["Prone"])
    assert "Shield 20 against 31" in attack(a, g, 40).tap("Parry with Shield", 20).text


def test_8_a_lower_evade_takes_all_the_damage(a, g):
    fight = attack(a, g, 40).tap("Evade", 30)
    assert fight.choices == ["Roll damage"]
    fight.tap("Roll damage", 3, 1, 11)
    assert (hit_points(g, "chest"), g.conditions) == (3, ["Prone"])


def test_9_a_skill_above_100_reduces_both(g):
    fight = attack(asha(style=130), g, 40).tap("Parry with Shield", 55)
    assert "Attack 40 against 100 Success" in fight.text
    assert "Shield 55 against 32 Failure" in fight.text
    assert "Asha wins 1 Special Effect" in fight.text


def test_10_bleeding_tires_each_round_until_first_aid(a, g):
    fight = attack(g, a, 30).tap("No defence").tap("Bleed").tap("Roll damage", 2, 11)
    fight.tap("Roll Endurance", 90)
    assert hit_points(a, "chest") == 6
    for level in ("Winded", "Tired"):
        a.reach(Moment.ROUND_STARTED)
        assert a.stats.fatigue == level
    a.do("first_aid", 3, location="chest")
    a.reach(Moment.ROUND_STARTED)
    assert a.stats.fatigue == "Tired"


@pytest.mark.parametrize(("quiver", "name"), [("counters", "Arrows"), ("gear", "arrows")])
def test_11_a_long_shot_does_half_damage_and_uses_an_arrow(g, quiver, name):
    a = asha(BOW, **{quiver: [{"name": name, "quantity": 18}]})
    fight = attack(a, g, 40, band="long")
    assert fight.choices == ["Parry with Shield", "Evade", "No defence"]
    assert not a.stats.attack("r1").ready
    fight.tap("Parry with Shield", 90).tap("Rapid Reload").tap("Roll damage", 7, 2, 8)
    assert (hit_points(g, "abdomen"), a.sheet[quiver][0]["quantity"]) == (2, 17)
    assert a.stats.attack("r1").ready
