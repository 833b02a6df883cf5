"""Hits, wounds, and what rest does for wounds, fatigue and Magic Points."""

import pytest

from rules.core.errors import RuleError
from tests.rules.playing import d100, labels


def arm(hero):
    return hero.stats.place("left_arm").current


@pytest.mark.parametrize(
    ("damage", "wound"),
    [(0, "none"), (1, "minor"), (4, "minor"), (5, "serious"), (9, "serious"), (10, "major")],
)
def test_the_edges_of_each_wound(damage, wound):
    assert d100(damage={"left_arm": damage}).stats.place("left_arm").wound == wound


@pytest.mark.parametrize(
    ("blow", "left"),
    [({"amount": 9}, 3), ({"amount": 4}, 8), ({"amount": 0}, 8),
     ({"amount": 11, "parry": "half"}, 6), ({"amount": 99, "parry": "all"}, 8),
     ({"amount": 9, "ignore_armour": "on"}, -1)],
)  # fmt: skip
def test_a_hit_meets_the_parry_and_then_both_kinds_of_armour(blow, left):
    hero = d100(armour={"chest": 3}, natural_armour={"chest": 1})
    hero.do("hit", location="chest", **blow)
    assert hero.stats.place("chest").current == left


def test_a_hit_is_told_in_a_sentence():
    outcome = d100(armour={"chest": 4}).do("hit", location="chest", amount=9)
    assert outcome.text == "Chest 8 to 3, from a 9-point hit less 4 armour."


@pytest.mark.parametrize(
    ("location", "amount", "meaning", "lost"),
    [("left_arm", 5, "the limb is useless", "Left Arm useless"),
     ("head", 6, "fall unconscious", "Unconscious"),
     ("left_arm", 10, "Dies unless treated within 15 minutes of the blow", "Unconscious"),
     ("head", 12, "Dies unless treated within 6 rounds of the blow", "Dead")],
)  # fmt: skip
def test_a_bad_wound_says_what_it_means_and_offers_its_roll(location, amount, meaning, lost):
    hero = d100()
    outcome = hero.do("hit", location=location, amount=amount)
    assert meaning in outcome.text
    hero.take(outcome, "Roll Endurance", 80)
    assert hero.conditions == [lost]


@pytest.mark.parametrize(
    ("face", "attack", "holds"),
    [(20, {"against": 19}, True), (20, {"against": 21}, False), (3, {"against": 90}, True),
     (20, {"against": 2, "critical": "on"}, False), (3, {"against": 2, "critical": "on"}, True)],
)  # fmt: skip
def test_endurance_is_opposed_by_the_attack(face, attack, holds):
    outcome = d100(damage={"head": 6}).do("endure", face, location="head", **attack)
    assert ("holds" if holds else "is lost") in outcome.text


@pytest.mark.parametrize(
    ("face", "attack", "reason"),
    [(20, {"against": 21}, "The attack was as good a success, and its 21 is higher. "),
     (20, {"critical": "on"}, "The attack was a critical, which beats a success. "),
     (80, {"against": 21}, "")],
)  # fmt: skip
def test_an_endurance_roll_that_succeeds_and_loses_says_why(face, attack, reason):
    outcome = d100(damage={"head": 6}).do("endure", face, location="head", **attack)
    assert outcome.text.startswith(f"{reason}The opposed roll is lost")


def test_the_wounds_of_the_dead_promise_nothing():
    hero = d100(damage={"head": 12, "left_leg": 6, "left_arm": 1})
    hero.do("endure", 80, location="head")
    assert {each.text: [offer.action for offer in each.offers] for each in hero.stats.notices} == {
        "Head: Major Wound. It was fatal.": ["cheat_fate", "last_action"],
        "Left Leg: Serious Wound.": [],
        "Left Arm: Minor Wound.": [],
    }


def test_the_stun_is_1d3_turns():
    assert "for 3 turns" in d100(damage={"head": 6}).do("stun", 3, location="head").text


def test_first_aid_works_once_for_each_injury():
    hero = d100(damage={"left_arm": 4})
    hero.do("first_aid", 2, location="left_arm")
    assert arm(hero) == 3
    with pytest.raises(RuleError, match="already"):
        hero.do("first_aid", location="left_arm")
    hero.do("damage", location="left_arm")
    hero.do("first_aid", 3, location="left_arm")
    assert arm(hero) == 5


@pytest.mark.parametrize(("days", "left"), [(6, -3), (7, 0), (13, 0), (14, 3), (15, 5)])
def test_a_serious_wound_heals_by_weeks_and_then_by_days(days, left):
    hero = d100(damage={"left_arm": 8})
    assert hero.stats.place("left_arm").heals == "15 days"
    hero.rest(days)
    assert arm(hero) == left


@pytest.mark.parametrize(
    ("days", "left"), [(29, -6), (30, -4), (37, -2), (44, 0), (51, 2), (52, 4), (53, 5)]
)
def test_a_treated_major_wound_heals_by_months_first(days, left):
    hero = d100(CON=12, SIZ=15, damage={"left_arm": 11})
    hero.do("treat", location="left_arm")
    hero.rest(days)
    assert arm(hero) == left


def test_a_treated_major_wound_says_that_it_still_keeps_one_out_of_action():
    hero = d100(damage={"head": 12}, treated={"head": True})
    assert hero.stats.vitals.is_down
    assert "Treated. Out of action until" in hero.stats.notices[0].text


def test_an_untreated_major_wound_neither_heals_nor_kills():
    hero = d100(damage={"left_arm": 10})
    assert "untreated" in hero.rest(100).text
    assert (arm(hero), hero.stats.vitals.condition) == (-5, "Major Wound: Left Arm")


def test_rest_carries_over_until_a_new_wound_there():
    hero = d100(damage={"left_arm": 3, "head": 3})
    hero.rest(23, "hours")
    hero.do("damage", location="left_arm")
    hero.rest(1, "hours")
    assert (arm(hero), hero.stats.place("head").current) == (1, 6)


@pytest.mark.parametrize("tier", ["pulp", "paragon"])
@pytest.mark.parametrize(("damage", "days", "left"), [(4, 1, 5), (9, 7, 2), (12, 30, -4)])
def test_heroes_heal_twice_as_fast_short_of_a_major_wound(tier, damage, days, left):
    hero = d100(tier=tier, damage={"left_arm": damage}, treated={"left_arm": True})
    hero.rest(days)
    assert arm(hero) == left


@pytest.mark.parametrize(
    ("level", "minutes", "then"),
    [("winded", 5, "fresh"), ("tired", 60, "winded"), ("wearied", 120, "tired"),
     ("exhausted", 240, "wearied"), ("debilitated", 360, "exhausted"),
     ("incapacitated", 480, "debilitated"), ("semi_conscious", 720, "incapacitated"),
     ("comatose", 960, "semi_conscious")],
)  # fmt: skip
def test_leaving_a_level_of_fatigue_takes_its_period_over_the_healing_rate(level, minutes, then):
    hero = d100(fatigue=level)
    hero.rest(minutes - 1, "minutes")
    assert hero.sheet["fatigue"] == level
    hero.rest(1, "minutes")
    assert hero.sheet["fatigue"] == then


def test_the_dead_never_recover():
    hero = d100(fatigue="dead", damage={"left_arm": 1})
    hero.rest(500, "weeks")
    assert (hero.sheet["fatigue"], arm(hero)) == ("dead", 4)


@pytest.mark.parametrize(
    ("superhero", "minutes", "points"),
    [(False, 59, 1), (False, 60, 4), (False, 600, 9), (True, 1, 2), (True, 7, 8)],
)
def test_rest_restores_magic_by_the_hour_and_power_by_the_minute(superhero, minutes, points):
    hero = d100(superhero=superhero, spent={"magic_points": 8})
    hero.rest(minutes, "minutes")
    assert hero.stats.pool("magic_points").current == points


def test_rest_is_not_banked_once_a_pool_is_full_again():
    hero = d100(spent={"magic_points": 1})
    hero.rest(59, "minutes")
    hero.do("regain", pool="magic_points")
    hero.do("spend", pool="magic_points")
    hero.rest(1, "minutes")
    assert hero.stats.pool("magic_points").current == 8


def test_luck_turns_a_major_wound_into_a_serious_one():
    hero = d100()
    hero.take(hero.do("hit", location="left_arm", amount=13), "Luck: make it Serious")
    assert (arm(hero), hero.stats.pool("luck_points").current) == (-4, 1)


def test_luck_buys_a_last_action_only_after_a_major_wound():
    hero = d100()
    with pytest.raises(RuleError, match="follows a Major Wound"):
        hero.do("last_action")
    hero.take(hero.do("hit", location="head", amount=12), "Luck: one last heroic action")
    assert hero.stats.pool("luck_points").current == 1


def test_luck_is_not_offered_to_someone_who_has_none():
    outcome = d100(spent={"luck_points": 2}).do("hit", location="head", amount=12)
    assert labels(outcome) == ["Roll Endurance", "Treat the wound"]


def test_a_rest_warns_whoever_is_still_impaled():
    hero = d100(conditions=[{"name": "Right Leg impaled"}])
    assert "Warning: still impaled" in hero.do("rest", length=1, unit="days").text


def test_a_wound_offers_each_of_its_rolls_until_it_is_made_and_again_after_more_damage():
    def offered():
        return [offer.label for offer in hero.stats.notices[0].offers]

    hero = d100(damage={"left_arm": 5})
    hero.do("stun", 1, location="left_arm")
    assert offered() == ["Roll Endurance", "First Aid"]
    hero.do("endure", 90, location="left_arm")
    assert offered() == ["First Aid"]
    assert "Endurance" not in hero.stats.notices[0].text
    hero.do("hit", location="left_arm", amount=1)
    assert offered() == ["Roll Endurance", "Roll the stun", "First Aid"]
