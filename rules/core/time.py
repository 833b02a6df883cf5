"""Game time, counted in whole minutes."""

from enum import StrEnum

from rules.core import limits
from rules.core.errors import RuleError
from rules.core.fields import Choice, Number
from rules.core.words import counted

ROUND_SECONDS = 5
HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
UNITS = {"minutes": 1, "hours": HOUR, "days": DAY, "weeks": WEEK}

SPAN = (
    Number("length", "How long", default=1, low=1, high=limits.TALLY),
    Choice("unit", "Unit", default="days", choices={unit: unit.title() for unit in UNITS}),
)


class Moment(StrEnum):
    """A point in an encounter at which something may happen to a character by itself."""

    JOINED = "joined"
    ROUND_STARTED = "round_started"
    TURN_STARTED = "turn_started"  # the character's own
    TURN_ENDED = "turn_ended"  # the character's own
    ROUND_ENDED = "round_ended"
    LEFT = "left"  # taken out of the encounter, or it has ended


def minutes_in(length: int, unit: str) -> int:
    minutes = length * UNITS[unit]
    if minutes > limits.REST_MINUTES:
        raise RuleError("At most 10 years can pass in one step.", "length")
    return minutes


def duration(minutes: int) -> str:
    days, hours = divmod(minutes, DAY)
    parts = ((days, "day"), (hours // HOUR, "hour"), (hours % HOUR, "minute"))
    return " ".join(counted(number, unit) for number, unit in parts if number) or "no time"
