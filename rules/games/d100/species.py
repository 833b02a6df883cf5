"""A species: the dice of its characteristics, its body and its Movement."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules.core import dice, limits
from rules.core.document import Modifier
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Choice, DiceText, Number, Prose, named
from rules.core.homebrew import Values
from rules.core.numbers import plain
from rules.core.words import key_of, quoted
from rules.games.d100.attributes import CHARACTERISTICS, MOVEMENT
from rules.games.d100.body import BODIES, Location, is_limb, locations_of, range_faults
from rules.games.d100.sheet import Sheet

MAX_DICE = 20
LOCATION = re.compile(r"([0-9]{1,2})(?: ?- ?([0-9]{1,2}))?:? (.{1,60}?)(?: ?([+-]) ?([0-9]{1,2}))?")


class Throw(NamedTuple):
    """The dice of one characteristic, such as 2d6+6."""

    dice: int
    sides: int
    bonus: int

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides}" + (f"+{self.bonus}" if self.bonus else "")

    @property
    def lowest(self) -> int:
        return self.dice + self.bonus

    @property
    def highest(self) -> int:
        return self.dice * self.sides + self.bonus

    @property
    def average(self) -> Fraction:
        return Fraction(self.lowest + self.highest, 2)


def read_throw(text: str) -> Throw:
    expression = dice.parse(text)
    if not (match := re.fullmatch(r"([0-9]+)d([0-9]+)(?:\+([0-9]+))?", str(expression))):
        raise RuleError(f"{quoted(text)} must be one kind of die and any bonus, such as 2d6+6.")
    throw = Throw(*(int(part or 0) for part in match.groups()))
    if throw.dice > MAX_DICE:
        raise RuleError(f"A characteristic can have at most {MAX_DICE} dice.")
    if throw.highest > limits.SCORE:
        raise RuleError(f"A characteristic can be at most {limits.SCORE}, and {throw} can be more.")
    return throw


class ThrowText(DiceText):
    def parse(self, text: str) -> str:
        return str(read_throw(super().parse(text)))


def read_body(text: str) -> list[Location]:
    """A listed body by its name, or locations such as "1-3 Right Leg" and "10-12 Chest +2"."""
    if text in BODIES:
        return locations_of(text)
    locations: dict[str, Location] = {}
    for line in filter(None, (" ".join(each.split()) for each in re.split("[,;\n]", text))):
        match = LOCATION.fullmatch(plain(line))
        if not match or not key_of(match[3]) or match[3][-1].isdigit():
            raise RuleError(f"{quoted(line)} is not a location, such as “10-12 Chest +2”.")
        low = int(match[1])
        high = int(match[2] or low)
        if not 1 <= low <= high <= 20:
            raise RuleError(f"{quoted(line)}: a range runs upwards, from 1 to 20.")
        name = match[3]
        if key_of(name) in locations:
            raise RuleError(f"{quoted(name)} is there twice.")
        locations[key_of(name)] = Location(
            id=key_of(name) if key_of(name).isascii() else f"location_{low}",
            name=name,
            low=low,
            high=high,
            offset=int(f"{match[4]}{match[5]}") if match[4] else 0,
            limb=is_limb(name),
        )
    found = list(locations.values())
    if faults := range_faults(found) or (not found and ["Name at least one location."]):
        raise RuleError(" ".join(faults))
    return found


class BodyChoice(Choice):
    """A listed body, or a species' own, whose choice carries its locations."""

    def parse(self, text: str) -> str:
        if not text[:1].isdigit():
            return super().parse(text)
        read_body(text)
        return text


HUMAN_THROWS = {key: Throw(each.dice, 6, each.bonus) for key, each in CHARACTERISTICS.items()}
FIELDS: tuple[AnyField, ...] = (
    *(
        ThrowText(key, key, default=str(throw), group="Dice of the characteristics")
        for key, throw in HUMAN_THROWS.items()
    ),
    Number("movement", "Movement, m", default=MOVEMENT),
    Choice("body", "Body", default="Humanoid", choices=named(BODIES)),
    Prose(
        "locations",
        "A body of its own",
        longest=limits.DETAIL,
        help="In place of the above. One location a line: its d20 "
        "rolls, its name, and any Hit Points more or fewer than "
        "a leg's. For example, 10-12 Chest +2.",
    ),
)


def body_of(values: Values) -> str:
    return "; ".join(values["locations"].strip().splitlines()) or str(values["body"])


def check(values: Values) -> Iterator[RuleError]:
    try:
        read_body(body_of(values))
    except RuleError as error:
        yield RuleError(error.message, "locations")


@dataclass(frozen=True)
class Species:
    name: str = "Human"
    throws: Mapping[str, Throw] = field(default_factory=lambda: HUMAN_THROWS)
    body: str = "Humanoid"
    movement: int = MOVEMENT

    @classmethod
    def of(cls, values: Values) -> "Species":
        throws = {key: read_throw(values[key]) for key in CHARACTERISTICS}
        return cls(values["name"], throws, body_of(values), values["movement"])

    @property
    def groups(self) -> list[tuple[str, ...]]:
        """The characteristics that have the same dice. Scores are swapped only within a group."""
        return [
            tuple(key for key, own in self.throws.items() if own == throw)
            for throw in dict.fromkeys(self.throws.values())
        ]

    def points(self, human: int) -> int:
        """A human's characteristic points, with the difference between the two averages."""
        more = sum(each.average - HUMAN_THROWS[key].average for key, each in self.throws.items())
        return human + ceil(more)

    def shape(self, sheet: Sheet) -> None:
        """Copy it onto a new sheet, which then needs nothing from the party."""
        sheet.species = "" if self == HUMAN else self.name
        sheet.locations = read_body(self.body)
        if faster := self.movement - MOVEMENT:
            sheet.modifiers.append(Modifier(name=self.name, stat="movement", amount=faster))


HUMAN = Species()
