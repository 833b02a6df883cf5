"""Hit locations, their wounds, and how long wounds take to heal."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.core.document import Row, Shift
from rules.core.numbers import divide_up
from rules.core.time import DAY, ROUND_SECONDS, WEEK
from rules.core.words import key_of, listed

D20 = Annotated[int, Field(ge=1, le=20)]
LIMBS = frozenset("arm leg wing tail fin tentacle claw hand foot limb pincer flipper".split())


class Location(Row):
    low: D20 = 1
    high: D20 = 1
    offset: Shift = 0
    limb: bool = False

    @property
    def span(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"

    def is_a(self, part: str) -> bool:
        """Whether it is a "leg", an "arm" or a "head", which only its name says."""
        return part in (word.removesuffix("s") for word in key_of(self.name).split("_"))


def is_limb(name: str) -> bool:
    return any(word.removesuffix("s").endswith(tuple(LIMBS)) for word in key_of(name).split("_"))


# Each location's highest d20 roll, name and offset.
BODIES = {
    "Humanoid": (
        *((3, "Right Leg", 0), (6, "Left Leg", 0), (9, "Abdomen", 1), (12, "Chest", 2)),
        *((15, "Right Arm", -1), (18, "Left Arm", -1), (20, "Head", 0)),
    ),
    "Quadruped": (
        *((3, "Right Rear Leg", 0), (6, "Left Rear Leg", 0)),
        *((9, "Hindquarters", 1), (12, "Forequarters", 2)),
        *((15, "Right Front Leg", 0), (18, "Left Front Leg", 0), (20, "Head", 0)),
    ),
    "Winged quadruped": (
        *((2, "Tail", 0), (4, "Right Rear Leg", 0), (6, "Left Rear Leg", 0)),
        *((8, "Hindquarters", 1), (10, "Right Wing", -1), (12, "Left Wing", -1)),
        *((14, "Forequarters", 2), (16, "Right Front Leg", 0), (18, "Left Front Leg", 0)),
        (20, "Head", 0),
    ),
}
HUMANOID = frozenset(key_of(name) for _, name, _ in BODIES["Humanoid"])


def locations_of(body: str = "Humanoid") -> list[Location]:
    lows = (1, *(high + 1 for high, _, _ in BODIES[body]))
    return [
        Location(id=key_of(name), name=name, low=low, high=high, offset=offset, limb=is_limb(name))
        for low, (high, name, offset) in zip(lows, BODIES[body], strict=False)
    ]


def location_at(locations: Sequence[Location], face: int) -> Location:
    """What a d20 hits. In a gap between the ranges, that is the nearest location."""
    return min(locations, key=lambda at: max(at.low - face, face - at.high, 0))


def range_faults(locations: Sequence[Location]) -> list[str]:
    rolls = [roll for each in locations for roll in range(each.low, each.high + 1)]
    gaps = [roll for roll in range(1, 21) if roll not in rolls]
    overlaps = [roll for roll in range(1, 21) if rolls.count(roll) > 1]
    faults = [f"No location is hit on {listed(gaps, 'or')}."] if gaps and locations else []
    if overlaps:
        faults.append(f"More than one location is hit on {listed(overlaps, 'or')}.")
    return faults


class Wound(StrEnum):
    NONE = "none"
    MINOR = "minor"
    SERIOUS = "serious"
    MAJOR = "major"


PERIODS = {Wound.MINOR: DAY, Wound.SERIOUS: WEEK, Wound.MAJOR: 30 * DAY}


def wound_of(maximum: int, damage: int) -> Wound:
    if damage <= 0:
        return Wound.NONE
    if damage < maximum:
        return Wound.MINOR
    return Wound.SERIOUS if damage < 2 * maximum else Wound.MAJOR


@dataclass(frozen=True)
class Healing:
    """How one location heals."""

    maximum: int
    rate: int
    heroic: bool
    treated: bool
    regenerates: bool = False

    def pace(self, wound: Wound) -> int:
        """Hit Points regained in each of the wound's periods."""
        if wound is Wound.MAJOR:
            return self.rate if self.treated else 0
        if self.regenerates:
            return 60 // ROUND_SECONDS
        return 2 * self.rate if self.heroic else self.rate

    def stages(self, damage: int) -> list[tuple[int, int, int]]:
        """The period, pace and number of periods of each wound level on the way to health."""
        stages = []
        while damage > 0 and (pace := self.pace(wound := wound_of(self.maximum, damage))):
            floor = {Wound.MINOR: 1, Wound.SERIOUS: self.maximum, Wound.MAJOR: 2 * self.maximum}[
                wound
            ]
            periods = divide_up(damage - floor + 1, pace)
            period = 1 if self.regenerates and wound is not Wound.MAJOR else PERIODS[wound]
            stages.append((period, pace, periods))
            damage -= pace * periods
        return stages

    def after(self, damage: int, carried: int, minutes: int) -> tuple[int, int]:
        """The damage left after resting, and the minutes that count towards the next period."""
        stages = self.stages(damage)
        if not stages:
            return damage, 0
        minutes += min(carried, stages[0][0] - 1)
        for period, pace, periods in stages:
            done = min(periods, minutes // period)
            damage -= done * pace
            minutes -= done * period
            if done < periods:
                return damage, minutes
        return 0, 0

    def minutes_left(self, damage: int, carried: int) -> int | None:
        """None for a wound that is not healing."""
        stages = self.stages(damage)
        if not stages:
            return None if damage else 0
        whole = sum(period * periods for period, _, periods in stages)
        return whole - min(carried, stages[0][0] - 1)
