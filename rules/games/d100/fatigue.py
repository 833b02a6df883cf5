"""The levels of fatigue, and what each costs."""

from typing import NamedTuple

from rules.core.numbers import divide_up
from rules.core.time import DAY, HOUR


class Level(NamedTuple):
    name: str
    grade: str = ""
    movement: int | str = 0  # metres lost, "half" or "none"
    initiative: int = 0
    action_points: int = 0
    recovery: int = 0  # minutes, before dividing by the Healing Rate; 0 is never
    active: bool = True

    def slow(self, movement: int) -> int:
        if isinstance(self.movement, int):
            return movement - self.movement
        return divide_up(movement, 2) if self.movement == "half" else 0

    def tire(self, action_points: int) -> int:
        return action_points - self.action_points if self.active else 0


LEVELS = {
    "fresh": Level("Fresh"),
    "winded": Level("Winded", "hard", recovery=15),
    "tired": Level("Tired", "hard", 1, recovery=3 * HOUR),
    "wearied": Level("Wearied", "formidable", 2, 2, recovery=6 * HOUR),
    "exhausted": Level("Exhausted", "formidable", "half", 4, 1, 12 * HOUR),
    "debilitated": Level("Debilitated", "herculean", "half", 6, 2, 18 * HOUR),
    "incapacitated": Level("Incapacitated", "herculean", "none", 8, 3, 24 * HOUR),
    "semi_conscious": Level("Semi-conscious", "hopeless", "none", 8, 3, 36 * HOUR, active=False),
    "comatose": Level("Comatose", "hopeless", "none", 8, 3, 48 * HOUR, active=False),
    "dead": Level("Dead", "hopeless", "none", 8, 3, active=False),
}
ORDER = tuple(LEVELS)


def is_from_blood(level: str, blood_lost: int) -> bool:
    """The lowest `blood_lost` levels come from bleeding."""
    return ORDER.index(level) <= blood_lost


def period_of(level: str, healing_rate: int, blood_lost: int = 0) -> int:
    """The minutes of rest that it takes to leave a level, or 0 if rest does not help."""
    if not LEVELS[level].recovery:
        return 0
    if is_from_blood(level, blood_lost):
        return DAY
    return divide_up(LEVELS[level].recovery, healing_rate) if healing_rate else 0


def recover(
    level: str, minutes: int, healing_rate: int, blood_lost: int = 0, bleeding: bool = False
) -> tuple[str, int]:
    """The level after resting, and the minutes that count towards leaving that level."""
    while period := period_of(level, healing_rate, blood_lost):
        if bleeding and is_from_blood(level, blood_lost):
            break
        if minutes < period:
            return level, minutes
        level = ORDER[ORDER.index(level) - 1]
        minutes -= period
    return level, 0
