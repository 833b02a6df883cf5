"""Making a character in steps. A worksheet keeps what was typed, right or wrong, and every roll."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from rules.core import limits
from rules.core.actions import O, S
from rules.core.dice import Dice
from rules.core.document import Counter, Sheet, check_row_count
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Field, Number, Prose, Text
from rules.core.gear_lines import read_line
from rules.core.homebrew import Homebrew, HomebrewKind, Picks, Values
from rules.core.numbers import read_whole
from rules.core.words import counted, listed, quoted

V = TypeVar("V")


@dataclass
class Worksheet(Generic[O]):
    options: O
    answers: dict[str, str] = field(default_factory=dict)
    rolls: dict[str, list[int]] = field(default_factory=dict)  # the dice, by what they were for
    homebrew: Homebrew = field(default_factory=dict)

    def __getitem__(self, question: Field[V]) -> V:
        """The answer so far. A wrong one counts as the default until its step is checked."""
        try:
            return question.read(self.answers.get(question.key))
        except RuleError:
            return question.default

    def __setitem__(self, question: Field[V], value: V) -> None:
        self.answers[question.key] = question.write(value)

    def entered(self, question: Number) -> int:
        """The number in an input even if it is out of range, so that budgets count what is seen."""
        try:
            return max(0, read_whole(self.answers.get(question.key, str(question.default))))
        except RuleError:
            return 0

    def is_readable(self, question: AnyField) -> bool:
        return not _reading_faults([question], self)

    def suggest(self, question: Field[V], value: V) -> None:
        """Answer, unless there is an answer already."""
        self.answers.setdefault(question.key, question.write(value))


def _reading_faults(fields: Iterable[AnyField], worksheet: Worksheet[Any]) -> list[RuleError]:
    faults = []
    for each in fields:
        try:
            each.read(worksheet.answers.get(each.key))
        except RuleError as error:
            faults.append(error)
    return faults


@dataclass(frozen=True)
class Budget:
    """Points to share. `later` is the part of `spent` that later steps have spent.

    That part never holds a step up: its fields are behind the Next that would be refused.
    """

    name: str
    spent: int
    total: int
    later: int = 0

    @property
    def left(self) -> int:
        return self.total - self.spent

    def faults(self) -> Iterator[RuleError]:
        if self.spent - self.later > self.total:
            yield RuleError(
                f"{self.name}: {self.spent} spent, which is "
                f"{counted(-self.left, 'point')} more than the {self.total} you have."
            )


@dataclass(frozen=True)
class Step:
    """One screen of creation. `throws` names the dice, count and sides, that it needs rolled.

    `rule` checks the answers together. It yields every fault that it finds, or raises one.
    The step's own fields must be enough to mend them.
    """

    key: str
    title: str
    intro: str = ""
    fields: Sequence[AnyField] = ()
    budgets: Sequence[Budget] = ()
    throws: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    results: Sequence[tuple[str, str, str]] = ()  # what was rolled: label, value, dice
    rule: Callable[[], Iterable[RuleError] | None] | None = None

    def roll(self, worksheet: Worksheet[Any], dice: Dice) -> None:
        """Roll what has not been rolled yet. Dice that have fallen never fall again."""
        for name, (count, sides) in self.throws.items():
            if name not in worksheet.rolls:
                worksheet.rolls[name] = dice.roll(count, sides)

    def unrolled(self, worksheet: Worksheet[Any]) -> bool:
        return bool(self.throws.keys() - worksheet.rolls.keys())

    def faults(self, worksheet: Worksheet[Any]) -> list[RuleError]:
        """All that is wrong, at once. A field that cannot be read is blamed only for that."""
        faults = _reading_faults(self.fields, worksheet)
        unreadable = {fault.field for fault in faults}
        faults += [fault for budget in self.budgets for fault in budget.faults()]
        return faults + [fault for fault in self._rule_faults() if fault.field not in unreadable]

    def _rule_faults(self) -> list[RuleError]:
        try:
            return list(self.rule() or ()) if self.rule else []
        except RuleError as error:
            return [error]


@dataclass(frozen=True)
class Wizard(Generic[S, O]):
    """A way to make a character. `build` also serves the preview, so takes any worksheet."""

    steps: Callable[[Worksheet[O]], list[Step]]
    build: Callable[[Worksheet[O]], S]
    # For the GM: how the scores were found.
    method: Callable[[Worksheet[O]], str] = lambda worksheet: ""

    def roll(self, worksheet: Worksheet[O], dice: Dice, key: str) -> None:
        for step in self.steps(worksheet):
            if step.key == key:
                step.roll(worksheet, dice)

    def first_unfinished(self, worksheet: Worksheet[O]) -> Step | None:
        for step in self.steps(worksheet):
            if step.faults(worksheet) or step.unrolled(worksheet):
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


def repeated_names(worksheet: Worksheet[Any], names: Iterable[Text]) -> Iterator[RuleError]:
    """A fault for each name that repeats an earlier one, whatever its letter case."""
    taken: dict[str, str] = {}
    for each in names:
        name = worksheet[each]
        if earlier := taken.get(name.casefold()):
            yield RuleError(f"You have {quoted(earlier)} already. Change one of them.", each.key)
        taken.setdefault(name.casefold(), name)


def homebrew_fields(worksheet: Worksheet[Any], *kinds: HomebrewKind) -> list[Picks]:
    """A question for each of these kinds of which the party has any."""
    return [
        kind.picks(worksheet.homebrew, f"The party's {kind.plural}")
        for kind in kinds
        if kind.entries(worksheet.homebrew)
    ]


def picked(worksheet: Worksheet[Any], kind: HomebrewKind) -> list[Values]:
    entries = kind.entries(worksheet.homebrew)
    questions = homebrew_fields(worksheet, kind)
    return [entries[each.choices[key]] for each in questions for key in worksheet[each]]


def pick_homebrew(worksheet: Worksheet[Any], dice: Dice, *kinds: HomebrewKind) -> None:
    """Of each kind, one entry or none."""
    for question in homebrew_fields(worksheet, *kinds):
        worksheet[question] = tuple(filter(None, [dice.pick(["", *question.choices])]))


GEAR = Prose("gear", "Gear", help="One item a line. For several, write 3 torches or 3 x rope.")
MONEY = Number(
    "money", "Coins", blank=0, high=limits.TALLY, help="Just the number. Rename them on the sheet."
)
COUNTS_SHOWN = 12


def _gear_lines(worksheet: Worksheet[Any]) -> list[str]:
    return [" ".join(line.split()) for line in worksheet[GEAR].splitlines() if line.strip()]


def gear_field(worksheet: Worksheet[Any]) -> Prose:
    """GEAR, saying which lines are taken as quantities, so that none is misread in silence."""
    items = map(read_line, _gear_lines(worksheet))
    counts = [f"{item.name} × {item.quantity}" for item in items if item.quantity != 1]
    if more := counts[COUNTS_SHOWN:]:
        counts[COUNTS_SHOWN:] = [f"{len(more)} more"]
    return replace(GEAR, help=f"{GEAR.help} Counted: {listed(counts)}.") if counts else GEAR


def check_weapon_is_named(worksheet: Worksheet[Any], name: AnyField, *details: AnyField) -> None:
    if not worksheet[name] and any(worksheet[each] != each.default for each in details):
        raise RuleError("Name this weapon, or it would be left off the sheet.", name.key)


def check_gear(worksheet: Worksheet[Any]) -> None:
    lines = _gear_lines(worksheet)
    check_row_count(len(lines), GEAR.key)
    for line in lines:
        if len(line) > limits.NAME:
            raise RuleError(f"{quoted(line)} is longer than {limits.NAME} characters.", GEAR.key)


def equip(sheet: Sheet, worksheet: Worksheet[Any]) -> None:
    for line in _gear_lines(worksheet)[: limits.ROWS]:
        item = read_line(line)
        sheet.gear.append(
            sheet.item_type(name=item.name[: limits.NAME].strip(), quantity=item.quantity)
        )
    if worksheet[MONEY]:
        sheet.money.append(Counter(name="Coins", quantity=worksheet[MONEY]))
