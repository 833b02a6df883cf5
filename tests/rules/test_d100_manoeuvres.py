"""Warding, charging, aiming, surprise, and a weapon that has left the hand."""

import pytest

from rules.core.time import Moment
from rules.games.d100.arms import WEAPONS
from tests.rules.contesting import BOW, PISTOL, asha, attack, hit_points, points


def test_a_bullet_cannot_be_parried_but_can_be_warded(g):
    a = asha(PISTOL)
    g.do("ward", row="r2")
    fight = attack(a, g, 40)
    assert fight.choices == ["Evade", "No defence"]
    fight.tap("No defence").tap("Roll damage", 6, 11)
    assert (g.sheet["damage"], a.stats.attack("r1").ready) == ({}, True)


def test_a_ward_ends_when_the_shield_parries(a, g):
    g.do("ward", row="r2")
    assert set(g.sheet["warded"]) == {"left_arm", "chest", "abdomen"}
    attack(a, g, 40).tap("Parry with Shield", 80).tap("Roll damage", 1, 1, 11)
    assert (g.sheet["warded"], hit_points(g, "chest")) == ({}, 5)


def test_a_thrown_javelin_leaves_the_hand_until_it_is_picked_up(g):
    a = asha(WEAPONS["Javelin"].model_dump())
    attack(a, g, 90)
    assert a.stats.attack("r1").detail.startswith("Dropped")
    assert "Warning: Javelin is not ready" in attack(a, g, 90, encounter="").text


@pytest.mark.parametrize(
    ("weapon", "said"),
    [(WEAPONS["Javelin"].model_dump(), "Javelin is picked up."), (BOW, "Bow is loaded.")],
)
def test_weapons_are_made_ready_when_the_fight_ends(g, weapon, said):
    a = asha(weapon)
    attack(a, g, 90)
    assert not a.stats.attack("r1").ready
    assert said in a.reach(Moment.LEFT)
    assert a.stats.attack("r1").ready


def test_someone_who_is_down_picks_nothing_up(a):
    a.do("drop_weapon", row="r1")
    a.do("mark_condition", name="Unconscious")
    a.reach(Moment.LEFT)
    assert not a.stats.attack("r1").ready


def test_a_charge_is_hard_and_a_size_and_a_step_larger(a, g):
    a.do("charge")
    fight = attack(a, g, 40).tap("Parry with Shortsword", 50).tap("Roll damage", 5, 4, 11)
    assert "Attack 40 against 51" in fight.text
    assert (hit_points(g, "chest"), a.conditions) == (3, [])


def test_aiming_takes_a_grade_off_a_penalty_only(g):
    for grade, target in (("formidable", 51), ("standard", 76)):
        a = asha(BOW)
        a.do("aim")
        assert f"against {target}" in attack(a, g, 40, grade=grade).text


def test_the_first_hit_on_the_surprised_wins_one_more_effect(a, g):
    initiative = g["initiative_net"]
    g.do("surprise")
    assert g["initiative_net"] == initiative - 10
    assert "wins 2" in attack(a, g, 40).tap("No defence").tap("Roll damage", 1, 1, 11).text
    assert "wins 1" in attack(a, g, 40).tap("No defence").text


def test_a_spear_is_pulled_out_with_brawn_and_wounds_again(a, g):
    fight = attack(a, g, 40).tap("No defence").tap("Impale").tap("Roll damage", 1, 1, 1, 11)
    fight.tap("Pull out Spear", 20, 4).tap("Roll Brawn", 10)
    assert (hit_points(g, "chest"), g.conditions, points(a)) == (2, [], 0)
    assert a.stats.attack("r1").ready


def test_a_first_hit_that_is_parried_in_full_uses_up_the_surprise(a, g):
    g.do("surprise")
    attack(a, g, 40).tap("Parry with Shield", 55).tap("Scar Foe")
    assert "wins" not in attack(a, g, 40).tap("Parry with Shield", 55).text


@pytest.mark.parametrize(("javelins", "ready"), [(1, False), (3, True)])
def test_an_impaling_javelin_leaves_the_next_one_ready(g, javelins, ready):
    javelin = WEAPONS["Javelin"].model_dump() | {"ammunition": "Javelins"}
    a = asha(javelin, counters=[{"name": "Javelins", "quantity": javelins}])
    attack(a, g, 40).tap("No defence").tap("Impale").tap("Roll damage", 1, 1, 1, 11)
    assert (g.conditions, a.stats.attack("r1").ready) == (["Chest impaled"], ready)
