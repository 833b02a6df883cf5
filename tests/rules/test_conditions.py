"""Conditions and modifiers in every game: their keys, their ends, and undoing them."""

import pytest

from rules.core.dice import NoDice
from rules.core.errors import RuleError
from rules.core.stats import Severity
from rules.core.time import Moment
from tests.fourth_game import Candle
from tests.rules.playing import d100, mva, weird

TURN = (Moment.TURN_STARTED, Moment.TURN_ENDED)
ROUND = (Moment.ROUND_ENDED, Moment.ROUND_STARTED)
every_game = pytest.mark.parametrize("someone", [d100, weird, mva])


def left(hero):
    return {each.name: each.left for each in hero.stats.conditions}


@every_game
def test_a_condition_in_turns_ends_with_the_last_of_them(someone):
    hero = someone()
    added = hero.do("add_conditions", name="Hexed", ends="turns", length=2)
    assert added.text == "Added condition: Hexed (2 turns)."
    hero.reach(*TURN, *ROUND)
    assert left(hero) == {"Hexed": "1 turn"}
    assert hero.reach(*TURN) == "Hexed ends."
    assert hero.conditions == []


def test_the_turn_in_which_a_condition_began_does_not_count():
    hero = d100()
    hero.reach(Moment.TURN_STARTED)
    hero.do("add_conditions", name="Stunned", ends="turns", length=1)
    assert hero.reach(Moment.TURN_ENDED) == ""
    assert hero.reach(*TURN) == "Stunned ends."


@every_game
def test_someone_who_gets_no_turns_counts_rounds_in_their_place(someone):
    hero = someone()
    hero.do("add_conditions", name="Unconscious", ends="turns", length=2)
    assert (hero.stats.vitals.severity, hero.stats.vitals.turns) == (Severity.DOWN, 0)
    assert [hero.reach(*ROUND) for _ in range(2)] == ["", "Unconscious ends."]


@every_game
def test_a_round_is_five_seconds(someone):
    hero = someone(conditions=[{"name": "Hexed", "ends": "minutes", "length": 2}])
    hero.do("add_conditions", name="Dazed", ends="rounds", length=2)
    assert hero.reach(Moment.JOINED, Moment.ROUND_STARTED, *ROUND) == ""
    assert hero.reach(*ROUND) == "Dazed ends."
    hero.reach(*ROUND * 21)
    assert left(hero) == {"Hexed": "1 minute"}
    assert hero.reach(*ROUND) == "Hexed ends."


@every_game
@pytest.mark.parametrize("rest", [False, True])
def test_what_lasts_a_scene_ends_with_the_encounter_or_a_rest(someone, rest):
    ends = ("turns", "rounds", "encounter", "minutes", "hand")
    hero = someone(conditions=[{"name": each, "ends": each, "length": 5} for each in ends])
    said = hero.rest(2, "minutes").text if rest else hero.reach(Moment.LEFT)
    assert "turns, rounds and encounter end." in said
    assert left(hero) == {"minutes": "3 minutes" if rest else "5 minutes", "hand": ""}


@every_game
def test_a_modifier_can_be_given_an_end(someone):
    hero = someone()
    strength = hero["STR"]
    hero.do("add_modifier", stat="STR", name="Potion", amount=2, ends="minutes", length=90)
    assert "Potion: +2 (1 hour 30 minutes)" in hero.stats.stat["STR"].why
    hero.rest(1, "hours")
    assert hero["STR"] == strength + 2
    assert "Potion ends." in hero.rest(30, "minutes").text
    assert hero["STR"] == strength


def test_a_short_poison_does_not_slow_a_long_rest():
    hero = d100(damage={"chest": 3})
    hero.do("add_modifier", stat="CON", name="Poison", amount=-8, ends="minutes", length=10)
    hero.rest(1)
    assert hero.sheet["damage"] == {}


def test_a_game_that_knows_nothing_of_conditions_has_them():
    game = Candle()
    play = game.begin({"wax": 3}, {}, NoDice(), lambda: "c1")
    values = {"name": "unconscious", "note": "Snuffed", "ends": "minutes", "length": "5"}
    game.perform(play, "add_conditions", values)
    assert game.result(play)[1]["conditions"] == [
        {"id": "c1", "key": "unconscious", "name": "Unconscious", "effect": "Takes no turns.",
         "note": "Snuffed", "left": "5 minutes"}
    ]  # fmt: skip
    assert play.stats.vitals.severity is Severity.DOWN
    game.perform(play, "rest", {"length": "5", "unit": "minutes"})
    assert play.stats.conditions == []


@pytest.mark.parametrize(
    ("name", "key", "location"),
    [("prone", "prone", ""), ("PRONE", "prone", ""), ("Dead", "dead", ""), ("Hexed", "", ""),
     ("Left Arm useless", "useless", "left_arm"), ("Tail useless", "", "")],
)  # fmt: skip
def test_a_stored_condition_gets_its_key_from_its_name(name, key, location):
    (row,) = d100(conditions=[{"name": name}], damage={"left_arm": 5}).sheet["conditions"]
    assert (row["name"], row["key"], row["location"]) == (name, key, location)


def test_a_rule_goes_by_the_key_and_not_by_the_name():
    hero = d100(conditions=[{"name": "Out cold", "key": "unconscious"}])
    assert hero.stats.vitals.severity is Severity.DOWN


def test_another_name_is_another_condition():
    hero = d100(conditions=[{"name": "Unconscious"}])
    hero.set("conditions.r1.name", "Drowsy")
    assert hero.stats.vitals.severity is Severity.UNHURT
    hero.set("conditions.r1.name", "dead")
    assert hero.stats.vitals.severity is Severity.DEAD


@every_game
@pytest.mark.parametrize("name", ["PRONE", "hexed"])
def test_a_condition_cannot_be_doubled(someone, name):
    hero = someone(conditions=[{"name": "Prone"}, {"name": "Hexed"}, {"name": "Wet"}])
    for action in ("add_conditions", "mark_condition"):
        with pytest.raises(RuleError, match="Already marked"):
            hero.do(action, name=name)
    with pytest.raises(RuleError, match="Already marked"):
        hero.set("conditions.r3.name", name)


def test_an_undo_cannot_double_a_condition():
    hero = d100(conditions=[{"name": "Prone"}])
    hero.do("remove_conditions", row="r1")
    removal = hero.changes
    hero.do("mark_condition", name="Prone")
    with pytest.raises(RuleError, match="Already marked"):
        hero.undo(removal)


def test_doubles_that_were_stored_stay_and_do_not_block_play():
    hero = d100(conditions=[{"name": "Wet"}, {"name": "wet"}])
    hero.do("mark_condition", name="Prone")
    assert hero.conditions == ["Wet", "wet", "Prone"]


@pytest.mark.parametrize(
    ("values", "cause"),
    [({"length": 3}, "3 turns, rounds or minutes"), ({"ends": "healed"}, "Choose the location"),
     ({"ends": "healed", "location": "head"}, "Head is above 0 already")],
)  # fmt: skip
@pytest.mark.parametrize("action", ["add_conditions", "add_modifier"])
def test_an_end_that_makes_no_sense_is_refused(action, values, cause):
    with pytest.raises(RuleError, match=cause):
        d100().do(action, name="Hexed", stat="STR", **values)


def test_entries_from_before_conditions_had_keys_still_undo():
    old = {"id": "r1", "name": "prone"}
    hero = d100(conditions=[old], modifiers=[{"name": "Luck", "stat": "STR", "amount": 1}])
    hero.undo([{"path": ["conditions", "r1"], "before": None, "after": old}])
    modifier = {"id": "r1", "name": "Luck", "stat": "STR", "amount": 1}
    hero.undo([{"path": ["modifiers", "r1"], "before": None, "after": modifier}])
    assert (hero.conditions, hero["STR"]) == ([], 11)
    hero.undo([{"path": ["conditions", "r1"], "before": old, "after": None, "index": 0}])
    assert hero.stats.conditions[0].key == "prone"
    hero.undo([{"path": ["conditions", "r1", "name"], "before": "Wet", "after": "prone"}])
    assert hero.stats.conditions[0].key == ""


def test_adding_a_condition_can_be_undone_after_its_clock_has_run():
    hero = d100()
    hero.do("add_conditions", name="Stunned", ends="turns", length=3)
    added = hero.changes
    hero.reach(*TURN, Moment.TURN_STARTED)
    hero.undo(added)
    assert hero.conditions == []


def test_undoing_one_cause_of_a_condition_leaves_the_other():
    hero = weird(damage={"light": 24})
    hero.do("hit", track="light", amount=5)
    overflow = hero.changes
    hero.do("hit", track="extensive", amount=3)
    later = hero.changes
    hero.undo(overflow)
    assert hero.conditions == ["Bleeding"]
    hero.undo(later)
    assert hero.conditions == []


@pytest.mark.parametrize(("name", "total"), [("Hexed", 7), ("scared", 6), ("Panicked", 5)])
def test_fear_that_is_marked_as_a_condition_counts(name, total):
    hero = mva(conditions=[{"name": name}])
    assert hero.do("roll", 2, 2, stat="STR").rolls[0].total == total


def test_a_failed_trauma_roll_is_owed_and_lasts_until_a_rest():
    hero = weird()
    outcome = hero.do("hit", track="light", amount=26)
    assert [offer.owed for offer in outcome.offers] == [True]
    hero.take(outcome, "Trauma roll, 3d6", 5, 5, 5)
    assert "Unconscious ends." in hero.rest(1, "hours").text
