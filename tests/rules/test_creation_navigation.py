"""From any answers, a player with only Back, Next and the fields in view can finish."""

from random import Random

import pytest

from rules.core.fields import Choice, Choices, Text
from rules.core.navigation import Destination, Navigator, Reason
from rules.games.d100.creation.pyramid import SLOTS, Pyramid
from rules.registry import GAMES
from tests.rules.meddling import answer, some_options
from tests.rules.playing import draft_of, seeded

WIZARDS = [(game, mode) for game in GAMES for mode in ("guided", "manual")]


def scribble(navigator, random):
    """Fill in every step, right or wrong, as Back and the browser's history allow."""
    position = 0
    while position < len(steps := navigator.steps):
        if random.random() < 0.9:
            step = navigator.open(steps[position].key, seeded(random.random()))
            navigator.worksheet.answers |= {each.key: answer(each, random) for each in step.fields}
        position += 1


def mend(navigator, step):
    """Start a refused step afresh, and answer what it then asks for. No other step is touched."""
    worksheet = navigator.worksheet
    for field in step.fields:
        worksheet[field] = field.default
    if step.key == "pyramid":
        for position, slot in enumerate(SLOTS):
            pyramid = Pyramid(worksheet)
            worksheet[slot] = (pyramid.fitting(position) or pyramid.candidates(position))[0]
    blamed = {fault.field for fault in navigator.step(step.key).faults(worksheet)}
    for field in (each for each in step.fields if each.key in blamed):
        if isinstance(field, Choices):
            worksheet[field] = tuple(field.choices)[: field.minimum]
        elif isinstance(field, Choice):
            worksheet[field] = next(iter(field.choices))
        elif isinstance(field, Text):
            worksheet[field] = field.key


def press_next_until_finished(navigator, key, dice):
    refusals = 0
    for _ in range(60):
        step = navigator.open(key, dice)
        if not (where := navigator.forward(key)):
            return refusals
        if where.reason is Reason.REFUSED:
            refusals += 1
            in_view = {"", *(field.key for field in step.fields)}
            assert {fault.field for fault in step.faults(navigator.worksheet)} <= in_view
            mend(navigator, step)
            left = [fault.message for fault in navigator.step(key).faults(navigator.worksheet)]
            assert not left, f"The fields of {key} cannot mend it."
        key = where.key
    pytest.fail(f"Going round in circles at {key}")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "mode"), WIZARDS)
def test_from_any_answers_the_buttons_reach_every_field_at_fault(game, mode):
    refusals = 0
    for seed in range(25):
        random = Random(seed)
        wizard = getattr(GAMES[game], mode)
        navigator = Navigator(wizard, draft_of(game, some_options(game, random)))
        scribble(navigator, random)
        if seed % 3 == 0:
            navigator.worksheet.options = draft_of(game, some_options(game, random)).options
        start = random.choice(navigator.steps).key
        refusals += press_next_until_finished(navigator, start, seeded(seed))
        assert wizard.first_unfinished(navigator.worksheet) is None
    assert refusals, "No answers were wrong, so nothing was shown."


def test_overspending_on_other_abilities_does_not_hold_up_the_step_before():
    worksheet = draft_of("weird-century", name="Ada", free_1="Barter", level_free_1=16)
    navigator = Navigator(GAMES["weird-century"].guided, worksheet)
    assert navigator.back("free") == Destination("class")
    assert navigator.step("class").budgets[1].left == -1
    assert navigator.forward("class") == Destination("free")
    assert navigator.forward("free") == Destination("free", Reason.REFUSED)


@pytest.mark.parametrize(
    ("game", "old", "new", "at", "returns_to"),
    [
        ("d100", {}, {"generation": "points"}, "gear", "scores"),
        ("d100", {"generation": "assign"}, {"generation": "roll"}, "gear", "scores"),
        ("d100", {"generation": "roll"}, {}, "gear", "concept"),
        ("d100", {}, {"tier": "pulp"}, "bonus", "scores"),
        ("d100", {}, {"skill_cap": 30}, "gear", "culture"),
        ("d100", {}, {"skill_cap": 30}, "background", "background"),
        ("d100", {}, {"simplified_grades": True}, "gear", "gear"),
        ("weird-century", {"starting_destiny": 3}, {}, "gear", "concept"),
        ("mva", {"waive_highest_rank": True}, {}, "gear", "scores"),
    ],
)
def test_new_options_lead_back_to_the_first_step_that_they_change(game, old, new, at, returns_to):
    navigator = Navigator(GAMES[game].guided, draft_of(game, new))
    assert navigator.first_changed(draft_of(game, old).options, at).key == returns_to
