"""The tables of a fight: who wins Special Effects, Sizes, and a weapon left in a wound."""

from itertools import pairwise

from rules.core.numbers import divide_up
from rules.core.outcome import Success
from rules.games.d100.arms import SIZES
from rules.games.d100.body import Location

SMALLEST_FIRST = tuple(SIZES)
OUT = "out"
IMPALED_GRADES = ("standard", "hard", "formidable", "herculean", OUT)


def effects_won(own: Success, other: Success) -> int:
    """One for each level of success above the opponent's, and none without a success."""
    return max(0, own - other) if own >= Success.SUCCESS else 0


def sizes_larger(size: str, than: str) -> int:
    return SMALLEST_FIRST.index(size) - SMALLEST_FIRST.index(than)


def resized(size: str, steps: int) -> str:
    index = SMALLEST_FIRST.index(size) + steps
    return SMALLEST_FIRST[max(0, min(index, len(SMALLEST_FIRST) - 1))]


def past_guard(damage: int, weapon_size: str, guard_size: str) -> int:
    """A guard as large as the weapon stops all, and one a Size smaller stops half."""
    smaller_by = sizes_larger(weapon_size, guard_size)
    if smaller_by <= 0:
        return 0
    return divide_up(damage, 2) if smaller_by == 1 else damage


def impaled_grade(weapon_size: str, victim_size: int) -> str:
    """A Small weapon is Formidable up to SIZ 10. Each Size is a grade worse, each 10 SIZ better."""
    index = 2 + sizes_larger(weapon_size, "S") - (max(1, divide_up(victim_size, 10)) - 1)
    return IMPALED_GRADES[max(0, min(index, len(IMPALED_GRADES) - 1))]


def neighbours(body: list[Location], location: str) -> list[Location]:
    """The parts of the trunk join in d20 order, and a limb joins the part that comes before it."""
    ordered = sorted(body, key=lambda each: each.low)
    trunk = [each for each in ordered if not each.limb]
    joints = list(pairwise(trunk))
    for limb in (each for each in ordered if each.limb and trunk):
        before = [part for part in trunk if part.low < limb.low]
        joints.append((before[-1] if before else trunk[0], limb))
    return [far for joint in joints for near, far in (joint, joint[::-1]) if near.id == location]
