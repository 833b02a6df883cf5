"""The inputs that a game declares. Each reads what was typed, or says why it cannot."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from rules.core import dice, limits
from rules.core.aliases import field_aliases
from rules.core.errors import RuleError
from rules.core.numbers import plain, read_decimal, read_whole
from rules.core.words import figure, listed, quoted, with_minus

V = TypeVar("V")

# Postgres cannot store NUL, and UTF-8 cannot encode half of a surrogate pair.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass(frozen=True)
class Field(Generic[V]):
    kind: ClassVar[str]

    key: str
    label: str
    _: KW_ONLY
    default: V
    help: str = ""
    group: str = ""
    hidden: bool = False

    def read(self, text: str | None) -> V:
        """The value of what was typed. `None`, for an input that was not sent, is the default."""
        try:
            return self.parse(self.write(self.default) if text is None else text)
        except RuleError as error:
            raise RuleError(error.message, self.key) from None

    def parse(self, text: str) -> V:
        raise NotImplementedError

    def write(self, value: V) -> str:
        """A value as it stands in an input."""
        return "" if value is None else str(value)

    def show(self, value: V) -> str:
        """A value as it stands in a sentence."""
        return self.write(value) or "nothing"


AnyField = Field[Any]


def _within(number: float, label: str, low: float, high: float) -> None:
    if not low <= number <= high:
        raise RuleError(f"{label} must be from {figure(low)} to {high:,}, not {figure(number)}.")


@dataclass(frozen=True, kw_only=True)
class Number(Field[int]):
    """A whole number. `blank` is what an empty input means; without it, empty is an error."""

    kind = "number"
    default: int = 0
    low: int = 0
    high: int = limits.SCORE
    blank: int | None = None

    def parse(self, text: str) -> int:
        if not text.strip():
            if self.blank is None:
                raise RuleError(f"{self.label} needs a number.")
            return self.blank
        number = read_whole(text)
        _within(number, self.label, self.low, self.high)
        return number

    def write(self, value: int) -> str:
        unset = value is None or value == self.blank or not self.low <= value <= self.high
        return "" if unset else str(value)

    def show(self, value: int) -> str:
        return figure(value or 0)


@dataclass(frozen=True, kw_only=True)
class Blow(Field[int | dice.Expression]):
    """Damage, as a number or as dice. `Game.run` rolls the dice, so an action gets a number."""

    kind = "number"
    default: int | dice.Expression = -1
    suggestions: Sequence[str] = ("1d4", "1d6", "1d8", "1d10", "2d6", "3d6")

    def parse(self, text: str) -> int | dice.Expression:
        if "d" not in plain(text).lower():
            return Number(self.key, self.label, high=limits.BLOW).parse(text)
        expression = dice.parse(text)
        if sum(t.count * (t.sides or 1) for t in expression.terms if t.sign > 0) > limits.BLOW:
            rolled = with_minus(expression)
            raise RuleError(f"{self.label} can be at most {limits.BLOW}, and {rolled} can be more.")
        return expression

    def write(self, value: int | dice.Expression) -> str:
        return "" if value == -1 else str(value)


@dataclass(frozen=True, kw_only=True)
class Measure(Field[float | None]):
    """A decimal such as a height, which may be left empty."""

    kind = "measure"
    default: float | None = None
    high: int = 999_999

    def parse(self, text: str) -> float | None:
        if not text.strip():
            return None
        number = read_decimal(text)
        _within(number, self.label, 0, self.high)
        return round(number, 3)

    def write(self, value: float | None) -> str:
        return "" if value is None else figure(value)


@dataclass(frozen=True, kw_only=True)
class Text(Field[str]):
    kind = "text"
    default: str = ""
    longest: int = limits.NAME
    required: bool = False
    suggestions: Sequence[str] = ()

    def parse(self, text: str) -> str:
        text = self.tidy(UNSTORABLE.sub("", text))
        if self.required and not text:
            raise RuleError(f"{self.label} cannot be empty.")
        if len(text) > self.longest:
            raise RuleError(
                f"{self.label} can have at most {self.longest:,} characters, not {len(text):,}."
            )
        return text

    def tidy(self, text: str) -> str:
        return " ".join(text.split())

    def show(self, value: str) -> str:
        return quoted(value) if value else "nothing"


@dataclass(frozen=True, kw_only=True)
class UniqueName(Text):
    """A name that no other row of its list has, in any case."""

    required: bool = True
    taken: Sequence[str] = ()

    def parse(self, text: str) -> str:
        name = super().parse(text)
        for other in self.taken:
            if other.casefold() == name.casefold():
                raise RuleError(f"{quoted(other)} is on the sheet already.")
        return name


@dataclass(frozen=True, kw_only=True)
class Prose(Text):
    kind = "prose"
    longest: int = limits.NOTES

    def tidy(self, text: str) -> str:
        return text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True, kw_only=True)
class DiceText(Field[str]):
    kind = "dice"
    default: str = ""

    def parse(self, text: str) -> str:
        if not text.strip():
            raise RuleError(f"{self.label} needs dice, such as 1d8+1.")
        return str(dice.parse(text))

    def show(self, value: str) -> str:
        return with_minus(super().show(value))


@dataclass(frozen=True, kw_only=True)
class Flag(Field[bool]):
    kind = "flag"
    default: bool = False

    def parse(self, text: str) -> bool:
        return text.strip().lower() in ("on", "true", "yes", "1")

    def write(self, value: bool) -> str:
        return "on" if value else ""

    def show(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True, kw_only=True)
class Choice(Field[str]):
    kind = "choice"
    default: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)

    def parse(self, text: str) -> str:
        if text in self.choices:
            return text
        if not text:
            raise RuleError(f"{self.label}: choose one.")
        raise RuleError(f"{self.label}: that choice is not on offer any more.")

    def show(self, value: str) -> str:
        return self.choices.get(value, value)


@field_aliases(least="minimum", most="maximum")
@dataclass(frozen=True, kw_only=True)
class Choices(Field[tuple[str, ...]]):
    """Several of a set, sent as their keys with commas between."""

    kind = "choices"
    default: tuple[str, ...] = ()
    choices: Mapping[str, str] = field(default_factory=dict)
    minimum: int = 0
    maximum: int = limits.ROWS

    def parse(self, text: str) -> tuple[str, ...]:
        sent = text.split(",")
        chosen = tuple(key for key in self.choices if key in sent)
        if not self.minimum <= len(chosen) <= self.maximum:
            bound = "at least" if len(chosen) < self.minimum else "at most"
            wanted = self.minimum if len(chosen) < self.minimum else self.maximum
            bound = "exactly" if self.minimum == self.maximum else bound
            raise RuleError(f"{self.label}: choose {bound} {wanted}, not {len(chosen)}.")
        return chosen

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    def show(self, value: tuple[str, ...]) -> str:
        return listed(self.choices[key] for key in value) or "none"


def named(names: Iterable[str]) -> dict[str, str]:
    """Choices that are their own labels."""
    return {name: name for name in names}


def read_all(fields: Iterable[AnyField], typed: Mapping[str, str]) -> dict[str, Any]:
    return {each.key: each.read(typed.get(each.key)) for each in fields}


NAME = Text("name", "Name", required=True)
