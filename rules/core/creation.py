"""Making a character in steps. A worksheet keeps what was typed, right or wrong, and every roll."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules.core import limits
from rules.core.actions import O, S
from rules.core.dice import Dice
from rules.core.document import Counter, Item, Sheet
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Field, Number, Prose
from rules.core.words import counted, quoted

V = TypeVar("V")


@dataclass
class Worksheet(Generic[O]):
    options: O
    answers: dict[str, str] = field(default_factory=dict)
    rolls: dict[str, list[int]] = field(default_factory=dict)  # the dice, by what they were for

    def __getitem__(self, question: Field[V]) -> V:
        """The answer so far. A wrong one counts as the default until its step is checked."""
        try:
            return question.read(self.answers.get(question.key))
        except RuleError:
            return question.default

    def __setitem__(self, question: Field[V], value: V) -> None:
        self.answers[question.key] = question.write(value)

    def suggest(self, question: Field[V], value: V) -> None:
        """Answer, unless there is an answer already."""
        self.answers.setdefault(question.key, question.write(value))


@dataclass(frozen=True)
class Budget:
    name: str
    spent: int
    total: int

    @property
    def left(self) -> int:
        return self.total - self.spent


@dataclass(frozen=True)
class Step:
    """One screen of creation. `throws` names the dice, count and sides, that it needs rolled."""

    key: str
    title: str
    intro: str = ""
    fields: Sequence[AnyField] = ()
    budgets: Sequence[Budget] = ()
    throws: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    results: Sequence[tuple[str, str, str]] = ()  # what was rolled: label, value, dice
    rule: Callable[[], None] | None = None

    def roll(self, worksheet: Worksheet[Any], dice: Dice) -> None:
        """Roll what has not been rolled yet. Dice that have fallen never fall again."""
        for name, (count, sides) in self.throws.items():
            if name not in worksheet.rolls:
                worksheet.rolls[name] = dice.roll(count, sides)

    def faults(self, worksheet: Worksheet[Any]) -> list[RuleError]:
        faults = []
        for each in self.fields:
            try:
                each.read(worksheet.answers.get(each.key))
            except RuleError as error:
                faults.append(error)
        faults += [
            RuleError(
                f"{budget.name}: {budget.spent} spent, which is "
                f"{counted(-budget.left, 'point')} more than the {budget.total} you have."
            )
            for budget in self.budgets
            if budget.left < 0
        ]
        if self.rule and not faults:
            try:
                self.rule()
            except RuleError as error:
                faults.append(error)
        return faults


@dataclass(frozen=True)
class Wizard(Generic[S, O]):
    """A way to make a character. `build` also serves the preview, so takes any worksheet."""

    steps: Callable[[Worksheet[O]], list[Step]]
    build: Callable[[Worksheet[O]], S]
    method: Callable[[Worksheet[O]], str] = lambda worksheet: (
        ""
    )  # for the GM: how the scores were found

    def roll(self, worksheet: Worksheet[O], dice: Dice, key: str) -> None:
        for step in self.steps(worksheet):
            if step.key == key:
                step.roll(worksheet, dice)

    def first_unfinished(self, worksheet: Worksheet[O]) -> Step | None:
        for step in self.steps(worksheet):
            if step.faults(worksheet) or step.throws.keys() - worksheet.rolls.keys():
                return step
        return None


# Their released names.
Draft = Worksheet
Way = Wizard


def spread(points: int, room: Mapping[V, int], dice: Dice, lump: int = 1) -> dict[V, int]:
    """Deal points out at random, a lump at a time, until they or the room run out."""
    dealt = dict.fromkeys(room, 0)
    while points > 0 and (open_ := [key for key in room if dealt[key] < room[key]]):
        key = dice.pick(open_)
        amount = min(lump, points, room[key] - dealt[key])
        dealt[key] += amount
        points -= amount
    return dealt


def best(faces: Iterable[int], count: int) -> int:
    """The total of the highest `count` dice."""
    return sum(sorted(faces, reverse=True)[:count])


GEAR = Prose("gear", "Gear", help="One item a line. Start with a number for several: 3 torches.")
MONEY = Number(
    "money", "Coins", blank=0, high=limits.TALLY, help="Just the number. Rename them on the sheet."
)
UNITS = frozenset(
    "ft feet foot m metre metres meter meters yards lb lbs kg oz l litre litres".split()
)


def _gear_lines(worksheet: Worksheet[Any]) -> list[str]:
    return [" ".join(line.split()) for line in worksheet[GEAR].splitlines() if line.strip()]


def check_gear(worksheet: Worksheet[Any]) -> None:
    lines = _gear_lines(worksheet)
    if len(lines) > limits.ROWS:
        raise RuleError(f"A list can have at most {limits.ROWS} rows.", GEAR.key)
    for line in lines:
        if len(line) > limits.NAME:
            raise RuleError(f"{quoted(line)} is longer than {limits.NAME} characters.", GEAR.key)


def equip(sheet: Sheet, worksheet: Worksheet[Any]) -> None:
    for line in _gear_lines(worksheet)[: limits.ROWS]:
        first, _, rest = line.partition(" ")
        measured = rest.partition(" ")[0].rstrip(".").lower() in UNITS  # "50 ft rope" is one rope
        several = re.fullmatch("[0-9]{1,9}", first) and rest and not measured
        name = rest if several else line
        sheet.gear.append(
            Item(name=name[: limits.NAME].strip(), quantity=int(first) if several else 1)
        )
    if worksheet[MONEY]:
        sheet.money.append(Counter(name="Coins", quantity=worksheet[MONEY]))
