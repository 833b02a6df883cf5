"""Where dice results come from, and dice expressions such as "1d8+1"."""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import TypeVar

from rules.core import limits
from rules.core.errors import RuleError
from rules.core.numbers import plain
from rules.core.words import quoted

T = TypeVar("T")


class Dice:
    """Dice that fall as the given source of randomness says."""

    typed = False

    def __init__(self, source: Random) -> None:
        self.source = source

    def die(self, sides: int) -> int:
        return self.source.randint(1, sides)

    def roll(self, count: int, sides: int) -> list[int]:
        return [self.die(sides) for _ in range(count)]

    def pick(self, items: Sequence[T]) -> T:
        return items[self.die(len(items)) - 1]

    def draw(self, items: Iterable[T], count: int) -> list[T]:
        """Up to `count` different items."""
        bag = list(items)
        return [bag.pop(self.die(len(bag)) - 1) for _ in range(min(count, len(bag)))]

    def finish(self) -> None:
        """Called when an action has rolled all that it needs."""


class TypedDice(Dice):
    """Real dice, typed in: each face in turn, or one total for a last group of like dice."""

    typed = True

    def __init__(self, text: str) -> None:
        if not re.fullmatch(r"[0-9]{1,4}(?:[ ,.;+]+[0-9]{1,4}){0,999}[ ,.;]*", plain(text)):
            raise RuleError(f"{quoted(text)} is not a list of dice, such as “4 6 1”.", "typed")
        self.faces = deque(int(face) for face in re.findall("[0-9]+", plain(text)))

    def die(self, sides: int) -> int:
        if not self.faces:
            raise RuleError(f"This roll needs another die: add a d{sides}.", "typed")
        face = self.faces.popleft()
        if face > 99 and sides < 10:  # run together, as on a number pad; too high to be a total
            face, *rest = map(int, str(face))
            self.faces.extendleft(reversed(rest))
        if face == 0 and sides in (10, 100):  # as printed on those dice
            return sides
        if not 1 <= face <= sides:
            raise RuleError(f"A d{sides} cannot show {face}.", "typed")
        return face

    def roll(self, count: int, sides: int) -> list[int]:
        if count > 1 and len(self.faces) == 1 and self.faces[0] <= max(99, count * sides):
            total = self.faces.pop()
            if not count <= total <= count * sides:
                raise RuleError(f"{count}d{sides} cannot total {total}.", "typed")
            return [total]
        return super().roll(count, sides)

    def finish(self) -> None:
        if self.faces:
            extra = " ".join(map(str, self.faces))
            raise RuleError(f"That is more dice than this roll uses: {quoted(extra)}.", "typed")


class DieWantedError(Exception):
    """Someone who rolls their own dice has another to roll. It is a question, not a refusal."""

    def __init__(self, sides: int, so_far: str) -> None:
        super().__init__(f"A d{sides} is wanted.")
        self.sides = sides
        self.so_far = so_far


class OwnDice(Dice):
    """Real dice, asked for one at a time. `server` rolls those that nobody has, such as a d1000."""

    typed = True

    def __init__(self, so_far: str, server: Dice) -> None:
        self.so_far = so_far.strip()
        self.given = TypedDice(so_far) if self.so_far else None
        self.server = server

    def die(self, sides: int) -> int:
        if sides > 100:
            return self.server.die(sides)
        if not (self.given and self.given.faces):
            raise DieWantedError(sides, self.so_far)
        return self.given.die(sides)

    def finish(self) -> None:
        if self.given:
            self.given.finish()


class DiceNeededError(RuleError):
    """A preview reached the point where dice would be rolled."""


class NoDice(Dice):
    """For previews, which must not show a roll before it is made."""

    def __init__(self) -> None:
        pass

    def die(self, sides: int) -> int:
        raise DiceNeededError(f"The d{sides} is rolled when you confirm.")


@dataclass(frozen=True)
class Term:
    """`count` dice of `sides`, or the plain number `count` when `sides` is 0."""

    sign: int
    count: int
    sides: int = 0

    def __str__(self) -> str:
        dice = f"d{self.sides}" if self.sides else ""
        return f"{'+' if self.sign > 0 else '-'}{self.count}{dice}"


@dataclass(frozen=True)
class Expression:
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        return self.signed.removeprefix("+")

    def __add__(self, other: "Expression") -> "Expression":
        return Expression(self.terms + other.terms)

    @property
    def signed(self) -> str:
        return "".join(str(term) for term in self.terms if term.count) or "+0"

    def roll(self, dice: Dice) -> tuple[list[int], int]:
        """The faces that fell, and the total."""
        faces = []
        total = 0
        for term in self.terms:
            fallen = dice.roll(term.count, term.sides) if term.sides else []
            faces += fallen
            total += term.sign * (sum(fallen) if term.sides else term.count)
        return faces, total


TERM = r"(?:([0-9]*) ?d ?([0-9]+|%)|([0-9]+))"
EXPRESSION = re.compile(rf"[+-]? ?{TERM}(?: ?[+-] ?{TERM})*")


@lru_cache(maxsize=1_024)  # each weapon's damage is read again whenever its sheet is loaded
def parse(text: str) -> Expression:
    _check_length(text)
    written = plain(text).lower()
    if not EXPRESSION.fullmatch(written):
        raise RuleError(f"{quoted(text)} is not a dice expression, such as 2d6+1.")
    terms = tuple(_term(*parts) for parts in re.findall(rf"([+-]?) ?{TERM}", written))
    if sum(term.count for term in terms if term.sides) > limits.DICE:
        raise RuleError(f"At most {limits.DICE} dice can be rolled at once.")
    expression = Expression(terms)
    _check_length(str(expression))  # "d%" is stored as "1d100", and has to be read again
    return expression


def _check_length(text: str) -> None:
    if len(text) > limits.EXPRESSION:
        raise RuleError(f"A dice expression can have at most {limits.EXPRESSION} characters.")


def _term(sign: str, count: str, sides: str, number: str) -> Term:
    direction = -1 if sign == "-" else 1
    if number:
        if int(number) > limits.TALLY:
            raise RuleError(f"A number in a dice expression can be at most {limits.TALLY:,}.")
        return Term(direction, int(number))
    size = 100 if sides == "%" else int(sides)
    if not 1 <= size <= limits.SIDES:
        raise RuleError(f"A die can have from 1 to {limits.SIDES:,} sides.")
    return Term(direction, int(count or 1), size)
