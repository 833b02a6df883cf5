"""A character as finished totals: what every reader fills in, and what it could not read."""

from dataclasses import dataclass, field
from typing import Literal

from rules.core import limits
from rules.core.errors import FileError, RuleError
from rules.core.loose import fold
from rules.core.numbers import plain, read_whole
from rules.core.words import figure, quoted
from rules.games.d100.attributes import CHARACTERISTICS

RatingKind = Literal["skill", "style", "passion"]
BLANKS = ("", "-", "none", "n/a")


def is_blank(text: str) -> bool:
    return plain(text).lower() in BLANKS


@dataclass
class Rating:
    """A skill, Combat Style or passion. `weapons` names those that a style is used with."""

    kind: RatingKind
    name: str
    value: int
    base: str = ""
    weapons: list[str] = field(default_factory=list)
    detail: str = ""
    fumbled: bool = False


@dataclass
class Arm:
    """A weapon, in the file's own words."""

    name: str
    damage: str = ""
    adds_modifier: bool | None = None  # None when `damage` already includes it
    size: str = ""
    reach: str = ""
    range: str = ""
    armour_points: str = ""
    hit_points: str = ""
    load: str = ""
    effects: str = ""
    ammunition: str = ""
    tags: set[str] = field(default_factory=set)  # beyond those of its name and effects
    style: Rating | None = None
    skill: int | None = None  # its chance to hit, where the file gives that in place of a style


@dataclass
class Place:
    """A hit location. With no `maximum` it has the usual one, and with no `current` it is whole."""

    name: str
    low: int
    high: int
    maximum: int | None = None
    current: int | None = None
    worn: int = 0
    natural: int = 0


@dataclass
class Entry:
    """A spell, power, trait, condition, item or sum of money. `number` is a quantity or a cost."""

    name: str
    detail: str = ""
    number: int = 1


@dataclass
class Totals:
    """Whatever is left unset follows our own rules."""

    name: str = ""
    scores: dict[str, int] = field(default_factory=dict)
    boosts: dict[str, int] = field(default_factory=dict)  # the temporary part of each score
    attributes: dict[str, int] = field(default_factory=dict)  # by the keys of our stats
    damage_modifier: str = ""
    points_left: dict[str, int] = field(default_factory=dict)
    fatigue: str = ""
    after_fatigue: bool = False  # whether `attributes` already have its penalties
    experience_rolls: int = 0
    details: dict[str, str] = field(default_factory=dict)  # culture, career, age, tier, height
    advantages: list[str] = field(default_factory=list)
    superhero: bool = False

    places: list[Place] = field(default_factory=list)
    ratings: list[Rating] = field(default_factory=list)
    arms: list[Arm] = field(default_factory=list)
    spells: list[Entry] = field(default_factory=list)
    powers: list[Entry] = field(default_factory=list)
    traits: list[Entry] = field(default_factory=list)
    conditions: list[Entry] = field(default_factory=list)
    gear: list[Entry] = field(default_factory=list)
    money: list[Entry] = field(default_factory=list)

    background: str = ""
    notes: list[str] = field(default_factory=list)
    private_notes: str = ""
    leftovers: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def rows(self) -> int:
        return sum(len(value) for value in vars(self).values() if isinstance(value, list))

    def score(self, key: str) -> int:
        return max(0, self.scores.get(key, 0))

    def warn(self, text: str) -> None:
        self.warnings.append(text)

    def puzzle(self, label: str, text: str, outcome: str = "It is left out") -> None:
        """Say that a value was not understood, and keep it in the notes."""
        self.warn(f"{label[: limits.NAME]}: {quoted(text)} was not understood. {outcome}.")
        self.leftovers.append(f"{label}: {text}")

    def number(self, label: str, text: str, maximum: int = limits.SCORE) -> int | None:
        """A whole number, or None if there is none. Anything else is reported."""
        if is_blank(text):
            return None
        try:
            if abs(value := read_whole(text)) <= maximum:
                return value
        except RuleError:
            pass
        self.puzzle(label, text)
        return None

    def count(self, label: str, text: str, maximum: int = limits.SCORE) -> int:
        """A number that is 0 when it is missing, and is never below 0."""
        return self.at_least(0, label, self.number(label, text, maximum) or 0)

    def at_least(self, minimum: int, label: str, value: int) -> int:
        if value < minimum:
            self.warn(f"{label[: limits.NAME]} is {figure(value)}, and counts as {minimum}.")
        return max(minimum, value)

    def set_score(self, name: str, text: str, place: str) -> None:
        """Everything follows from the characteristics, so one that cannot be read is refused."""
        key = "INT" if fold(name) == "ins" else fold(name).upper()
        if key not in CHARACTERISTICS or key in self.scores:
            self.leftovers.append(f"{name}: {text}")
            return
        if is_blank(text):
            return
        try:
            value = read_whole(text)
        except RuleError as error:
            raise FileError(error.message, place) from None
        if value > limits.SCORE:
            raise FileError(f"{key} can be at most {limits.SCORE}.", place)
        if fold(name) == "ins":
            self.warn(f"INS {value} is read as INT.")
        self.scores[key] = value

    def set_attribute(self, key: str, label: str, text: str) -> None:
        if (value := self.number(label, text)) is not None:
            self.attributes[key] = value

    def rate(self, kind: RatingKind, name: str, text: str, base: str = "") -> Rating | None:
        label = name or f"An unnamed {kind}"
        if (value := self.number(label, text)) is None:
            if is_blank(text):
                self.puzzle(label, "no value")
            return None
        self.ratings.append(Rating(kind, name, value, base))
        return self.ratings[-1]
