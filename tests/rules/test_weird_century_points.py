"""Weird Century: every use of Focus and of Destiny."""

import pytest

from rules.core.errors import RuleError
from rules.core.stats import Severity
from tests.rules.playing import labels, weird


def destiny(hero):
    return hero.stats.destiny.current, hero.stats.destiny.maximum


def test_a_focus_ability_takes_a_point_and_the_last_point_needs_no_roll():
    hero = weird(focus_spent=7, focus_abilities=[{"name": "Sharpshooting"}])
    assert hero.do("use_focus_ability", row="r1").rolls == []
    assert hero.stats.focus.current == 0


def test_focus_eases_a_roll_by_one_die_down_to_one():
    hero = weird()
    assert hero.do("roll", 4, 5, stat="DEX", ease="on").rolls[0].total == 9
    assert hero.stats.focus.current == 7
    with pytest.raises(RuleError, match="below one die"):
        hero.do("roll", stat="DEX", difficulty=1, ease="on")


@pytest.mark.parametrize(
    ("faces", "strain", "extra"),
    [((1, 1, 2), "none", 0), ((2, 2, 2), "strained", 1), ((5, 5, 5), "drained", 2)],
)
def test_the_third_use_past_zero_rolls_three_dice_against_will(faces, strain, extra):
    hero = weird(focus_spent=10)
    hero.do("spend_focus", *faces)
    assert (hero.stats.focus.current, hero.sheet["strain"]) == (-3, strain)
    assert len(hero.do("roll", *[2] * (3 + extra), stat="DEX").rolls[0].faces) == 3 + extra


def test_a_fumbled_will_roll_is_unconsciousness():
    hero = weird(focus_spent=8)
    hero.do("spend_focus", 6, 6, 5, 5, 5)
    assert hero.stats.vitals.severity is Severity.DOWN
    with pytest.raises(RuleError, match="Unconscious"):
        hero.do("roll", stat="DEX")


@pytest.mark.parametrize("faces", [(1, 1), (3, 3)])
def test_strain_does_not_stack_lessen_or_touch_the_will_roll(faces):
    hero = weird(focus_spent=9, strain="strained")
    hero.do("spend_focus", *faces)
    assert hero.sheet["strain"] == "strained"


@pytest.mark.parametrize(
    ("hours", "focus", "strain"), [(1, -1, "drained"), (2, 2, "none"), (24, 8, "none")]
)
def test_rest_restores_a_quarter_of_will_an_hour(hours, focus, strain):
    hero = weird(WIL=10, focus_spent=11, strain="drained")
    hero.rest(hours, "hours")
    assert (hero.stats.focus.current, hero.sheet["strain"]) == (focus, strain)


@pytest.mark.parametrize(("spent", "after"), [(0, (2, 2)), (2, (1, 2))])
def test_cheating_death_costs_a_permanent_point(spent, after):
    hero = weird(destiny=3, destiny_spent=spent)
    hero.take(hero.do("hit", track="critical", amount=20), "Destiny: cheat death")
    assert (destiny(hero), hero.sheet["damage"]) == (after, {"critical": 7})
    assert (hero.conditions, hero.stats.vitals.severity) == (["Incapacitated"], Severity.DOWN)


@pytest.mark.parametrize(
    ("miss", "turn", "text"),
    [((5, 5, 5), (2, 2, 2), "A near miss becomes a hit."), ((5, 5, 5), (2, 2, 3), ""),
     ((6, 6, 5, 5, 5, 5, 5), (2, 2, 2), "The fumble is a plain failure.")],
)  # fmt: skip
def test_a_roll_against_temporary_destiny_turns_a_failure(miss, turn, text):
    hero = weird(destiny=8, destiny_spent=2)
    outcome = hero.take(hero.do("roll", *miss, stat="WIL"), "Destiny: roll to turn it", *turn)
    assert (outcome.text, destiny(hero)) == (text, (6, 8))


def test_temporary_destiny_buys_a_success_or_a_hint_and_resets_between_game_sessions():
    hero = weird(destiny=2)
    hero.take(hero.do("roll", 5, 5, 5, stat="WIL"), "Destiny: buy a success")
    assert "a hint from the GM" in hero.do("spend_destiny", use="hint").text
    assert destiny(hero) == (0, 2)
    assert labels(hero.do("roll", 5, 5, 5, stat="WIL")) == []
    hero.do("new_session")
    assert destiny(hero) == (2, 2)


def test_permanent_destiny_is_awarded_or_bought():
    hero = weird({"destiny_price": 10}, experience=14)
    hero.do("award_luck", amount=1)
    hero.do("buy_destiny")
    hero.do("buy_destiny", price=4)
    assert (destiny(hero), hero.sheet["experience"]) == ((3, 3), 0)


@pytest.mark.parametrize(
    ("action", "cause"),
    [("spend_focus", "No more Focus"), ("spend_destiny", "No temporary Destiny"),
     ("roll_destiny", "No temporary Destiny"), ("cheat_death", "there is none"),
     ("regain_destiny", "never exceeds"), ("buy_destiny", "No price"), ("heal", "no Extensive")],
)  # fmt: skip
def test_what_is_not_there_cannot_be_spent(action, cause):
    with pytest.raises(RuleError, match=cause):
        weird(focus_spent=9, strain="drained").do(action)
