"""What d100's conditions do, how wounds cause them, and how Luck takes them back."""

import pytest

from rules.core.errors import RuleError
from rules.core.stats import Severity
from rules.core.time import Moment
from tests.rules.playing import Scripted, d100, labels

EVADE = "standard:evade"
ROUND = (Moment.ROUND_ENDED, Moment.ROUND_STARTED)
# Everything that is rolled here is at 60%.
FIGHTER = {
    "standard": {"evade": 36, "perception": 38, "willpower": 42},
    "styles": [{"name": "Guard", "points": 37}],
    "weapons": [{"id": "axe", "name": "Axe"}, {"id": "bow", "name": "Bow", "range": "15/100/200"}],
}


def left(hero):
    return {each.name: each.left for each in hero.stats.conditions}


def luck(hero):
    return hero.stats.pool("luck_points").current


@pytest.mark.parametrize(
    ("name", "stat", "target"),
    [("Prone", "styles:r1", 30), ("Prone", EVADE, 30), ("Prone", "standard:perception", 60),
     ("Blinded", "styles:r1", 12), ("Blinded", "standard:perception", 12),
     ("Blinded", "standard:willpower", 60), ("Stunned", EVADE, 60)],
)  # fmt: skip
def test_a_condition_sets_the_grade_and_says_so(name, stat, target):
    roll = d100(conditions=[{"name": name}], **FIGHTER).do("roll", 50, stat=stat).rolls[0]
    assert (roll.target, name in roll.why) == (target, target != 60)


def test_only_the_hardest_grade_applies():
    hero = d100(conditions=[{"name": "Prone"}], fatigue="winded", **FIGHTER)
    roll = hero.do("attack", 50, row="axe", circumstance="cramped").rolls[0]
    assert roll.why == "Guard 60% × 1/2 (Formidable, Prone)"
    assert hero.do("attack", 50, row="bow").rolls[0].target == 12


@pytest.mark.parametrize("values", [{"grade": "hopeless"}, {"circumstance": "gale"}])
def test_a_hopeless_roll_can_be_made_and_fails(values):
    outcome = d100(**FIGHTER).do("roll", 1, stat=EVADE, **values)
    assert (outcome.rolls[0].verdict, outcome.offers) == ("Failure", [])


@pytest.mark.parametrize(
    ("values", "target"), [({"grade": "easy"}, 90), ({"circumstance": "dim_light"}, 30)]
)
def test_a_difficulty_can_be_kept_set(values, target):
    hero = d100(**FIGHTER)
    hero.do("roll", 50, stat=EVADE, keep="on", **values)
    once = hero.do("roll", 50, stat=EVADE, grade="standard", circumstance="")
    assert (once.rolls[0].target, hero.do("attack", 50, row="axe").rolls[0].target) == (60, target)
    hero.take(hero.stats.notices[0], "Back to Standard")
    assert hero.do("roll", 50, stat=EVADE).rolls[0].target == 60


@pytest.mark.parametrize(
    ("name", "warning"),
    [("Stunned", "cannot attack"), ("Unconscious", "out of action"), ("Dead", "out of action")],
)
def test_the_rules_warn_and_do_not_forbid(name, warning):
    outcome = d100(conditions=[{"name": name}], **FIGHTER).do("attack", 50, row="axe")
    assert warning in outcome.text
    assert outcome.rolls[0].succeeded


def test_bleeding_tires_each_round_until_first_aid_and_comes_back_a_level_a_day():
    hero = d100(conditions=[{"name": "Bleeding"}], damage={"chest": 2})
    assert hero.reach(*ROUND) == "Fatigue Fresh to Winded, from bleeding."
    hero.reach(*ROUND)
    assert "Bleeding ends." in hero.do("first_aid", 1, location="chest").text
    hero.reach(*ROUND)
    levels = [hero.sheet["fatigue"]]
    for hours in (23, 1, 24):
        hero.rest(hours, "hours")
        levels.append(hero.sheet["fatigue"])
    assert levels == ["tired", "tired", "winded", "fresh"]


def test_fatigue_promises_no_recovery_that_bleeding_holds_back():
    hero = d100(conditions=[{"name": "Bleeding"}], damage={"chest": 2})
    hero.reach(*ROUND)
    assert hero.stats.fatigue_effects.endswith("1 day of rest, once the bleeding has stopped.")
    hero.do("first_aid", 1, location="chest")
    assert hero.stats.fatigue_effects.endswith("1 day of rest.")
    tired = d100(conditions=[{"name": "Bleeding"}], fatigue="tired", blood_lost=1)
    assert tired.stats.fatigue_effects.endswith("of rest.")


def test_first_aid_stops_bleeding_where_it_cannot_heal():
    hero = d100(conditions=[{"name": "Bleeding"}], damage={"left_arm": 10})
    hero.do("first_aid", location="left_arm")
    assert (hero.conditions, hero.sheet["damage"]) == ([], {"left_arm": 10})


def test_unconsciousness_lasts_as_many_minutes_as_the_blow_took():
    hero = d100(damage={"chest": 3})
    hero.take(hero.do("hit", location="chest", amount=6), "Roll Endurance", 80)
    assert left(hero) == {"Unconscious": "6 minutes"}
    hero.rest(5, "minutes")
    assert hero.stats.vitals.severity is Severity.DOWN
    assert "Unconscious ends." in hero.rest(1, "minutes").text


@pytest.mark.parametrize("cure", ["heal", "rest", "grow", "undo"])
def test_a_limb_is_useless_until_it_is_above_0(cure):
    hero = d100()
    hero.do("hit", location="left_arm", amount=5)
    blow = hero.changes
    hero.do("endure", 80, location="left_arm")
    assert left(hero) == {"Left Arm useless": "until Left Arm is above 0"}
    {
        "heal": lambda: hero.do("heal", location="left_arm"),
        "rest": lambda: hero.rest(7),
        "grow": lambda: hero.set("characteristics.CON", 18),
        "undo": lambda: hero.undo(blow),
    }[cure]()
    assert hero.conditions == []


def test_luck_takes_back_all_that_a_lost_endurance_roll_did():
    hero = d100(damage={"left_leg": 6})
    lost = hero.do("endure", 80, location="left_leg", against=10)
    assert hero.conditions == ["Left Leg useless", "Prone"]
    again = hero.take(lost, "Luck: reroll", 20)
    assert "Luck takes back: Left Leg useless and Prone." in again.text
    assert (hero.conditions, luck(hero), again.offers) == ([], 1, [])


def test_a_critical_attack_is_still_a_critical_after_luck():
    hero = d100(damage={"head": 6})
    lost = hero.do("endure", 80, location="head", against=2, critical="on")
    assert lost.offers[0].values["against"] == "2"
    hero.take(lost, "Luck: reroll", 20)
    assert hero.conditions == ["Unconscious"]


def test_a_success_against_an_unknown_roll_can_still_be_lost():
    hero = d100(damage={"head": 6})
    hero.take(hero.do("endure", 20, location="head"), "The attack wins")
    assert hero.conditions == ["Unconscious"]


def test_luck_that_makes_a_wound_serious_takes_back_the_death():
    hero = d100(damage={"head": 12})
    hero.do("endure", 80, location="head")
    hero.do("cheat_fate", location="head")
    assert left(hero) == {"Unconscious": "11 minutes"}


@pytest.mark.parametrize("prone", [{"location": "left_arm", "causes": 2}, {}])
def test_luck_on_a_wound_leaves_down_someone_who_was_prone_anyway(prone):
    hero = d100(damage={"left_arm": 12}, conditions=[{"name": "Prone", **prone}])
    hero.do("cheat_fate", location="left_arm")
    assert hero.conditions == ["Prone"]


@pytest.mark.parametrize(("before", "after"), [(0, "1 turn"), (2, "2 turns")])
def test_luck_rerolls_the_stun_and_leaves_an_earlier_one(before, after):
    earlier = [{"name": "Stunned", "ends": "turns", "length": before}] if before else []
    hero = d100(damage={"head": 6}, conditions=earlier)
    stun = hero.do("stun", 3, location="head")
    assert left(hero) == {"Stunned": "3 turns"}
    assert hero.take(stun, "Luck: reroll", 1).offers == []
    assert (left(hero), luck(hero)) == ({"Stunned": after}, 1)


def test_luck_rerolls_first_aid():
    hero = d100(damage={"chest": 5})
    again = hero.take(hero.do("first_aid", 1, location="chest"), "Luck: reroll", 3)
    assert (hero.stats.place("chest").current, luck(hero), again.offers) == (6, 1, [])


def test_luck_rerolls_initiative():
    hero = d100()
    play = hero.begin(Scripted(2, 500))
    assert hero.game.initiative(play) == (15, 12, 500)
    again = hero.take(play.outcome, "Luck: reroll", 9, 7)
    assert (again.initiative, luck(hero), again.offers) == ((22, 12, 7), 1, [])


def test_what_a_wound_calls_for_is_owed_and_luck_is_not():
    hero = d100()
    wound = hero.do("hit", location="head", amount=6)
    assert {o.label: o.owed for o in wound.offers} == {
        "Roll Endurance": True,
        "Roll the stun": True,
    }
    assert {offer.owed for offer in hero.take(wound, "Roll Endurance", 80).offers} == {False}
    hero.do("heal", location="head")
    with pytest.raises(RuleError, match="Only a Serious or Major Wound"):
        hero.take(wound, "Roll the stun")


@pytest.mark.parametrize("moment", [Moment.JOINED, Moment.LEFT, Moment.ROUND_STARTED])
def test_action_points_are_refilled_around_an_encounter(moment):
    hero = d100(spent={"action_points": 2})
    hero.reach(moment)
    assert hero.stats.pool("action_points").current == 2


@pytest.mark.parametrize(
    ("action", "faces", "values"),
    [("roll", (100,), {"stat": EVADE}), ("cast", (99, 3), {"row": "r1"}),
     ("endure", (80,), {"location": "head"}), ("stun", (3,), {"location": "head"})],
)  # fmt: skip
def test_an_unseen_roll_changes_nothing_until_luck_is_taken(action, faces, values):
    magic = {"skills": [{"name": "Magic"}], "spells": [{"name": "Light"}]}
    hero = d100(damage={"head": 6}, spent={"magic_points": 4}, **magic)
    before = hero.sheet
    play = hero.begin(Scripted(*faces))
    play.unseen = True
    outcome = hero.game.perform(play, action, values)
    hero.keep(play)
    assert hero.sheet == before
    assert "Luck: reroll" in labels(outcome)
    hero.take(outcome, "Luck: reroll", 1)
    assert hero.sheet["spent"] == {"magic_points": 4, "luck_points": 1}
