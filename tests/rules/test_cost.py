"""Work grows in line with the size of a sheet. It is counted in function calls, not timed."""

import sys

import pytest

from tests.rules.playing import d100, mva, seeded, weird

pytestmark = pytest.mark.slow


def rows(size, name, **values):
    return [{"name": f"{name} {number}", **values} for number in range(size)]


def lasting(size):
    minutes = [
        row | {"ends": "minutes", "length": n + 1} for n, row in enumerate(rows(size, "Hex"))
    ]
    return {"conditions": minutes, "modifiers": [r | {"stat": "STR", "amount": 0} for r in minutes]}


def big_d100(size):
    ids = [f"r{number + 1}" for number in range(size)]
    return d100(
        locations=rows(size, "Arm", limb=True),
        damage=dict.fromkeys(ids, 2),
        skills=rows(size, "Magic"),
        styles=rows(size, "Style"),
        fumbled={f"skills:{row}": True for row in ids},
        weapons=rows(size, "Axe"),
        spells=rows(size, "Spell"),
        powers=rows(size, "Power"),
        **lasting(size),
    )


def big_weird(size):
    return weird(abilities=rows(size, "Skill"), weapons=rows(size, "Axe"), **lasting(size))


def big_mva(size):
    return mva(skills=rows(size, "Skill"), weapons=rows(size, "Axe"), **lasting(size))


CASES = [
    *((make, "rest", {"length": "9", "unit": "weeks"}) for make in (big_d100, big_weird, big_mva)),
    *((make, "attack", {"row": "r1"}) for make in (big_d100, big_weird, big_mva)),
    (big_d100, "award_experience", {}),
    (big_d100, "fire", {"intensity": "5"}),
    (big_d100, "change_body", {}),
]


def calls(hero, action, values):
    count = 0

    def note(*event):
        nonlocal count
        count += 1

    play = hero.begin(seeded(1))
    outer = sys.getprofile()
    sys.setprofile(note)
    try:
        hero.game.perform(play, action, values)
        hero.keep(play)
        hero.undo(hero.changes)
    finally:
        sys.setprofile(outer)
    return count


@pytest.mark.parametrize(("make", "action", "values"), CASES)
def test_four_times_the_rows_is_at_most_four_times_the_work(make, action, values):
    assert calls(make(120), action, values) <= 4 * calls(make(30), action, values)
