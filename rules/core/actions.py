"""Actions: the named things that can be done to a sheet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from types import ModuleType
from typing import Any, Generic, TypeVar

from rules.core import limits
from rules.core.aliases import field_aliases, keyword_aliases
from rules.core.conditions import Catalogue, outlasts
from rules.core.dice import Dice
from rules.core.document import Ends, Lasting, Options, Row, Sheet
from rules.core.fields import AnyField, Blow, Number, Text
from rules.core.outcome import Offer, Outcome, Roll
from rules.core.stats import Stats
from rules.core.words import listed

S = TypeVar("S", bound=Sheet)
O = TypeVar("O", bound=Options)  # noqa: E741
T = TypeVar("T", bound=Stats)


@dataclass
class Play(Generic[S, O, T]):
    """What an action works with. `sheet` is its own copy, which it may change freely."""

    sheet: S
    options: O
    dice: Dice
    new_id: Callable[[], str]
    derive: Callable[[S, O], T]
    unseen: bool = False  # the player must not learn that this was rolled
    outcome: Outcome = field(default_factory=Outcome)
    catalogue: Catalogue = field(default_factory=Catalogue)
    stored_doubles: int = 0  # how many conditions were doubled when the sheet was loaded
    in_encounter: bool = False  # set for a roll alone; a contest is told by its own inputs
    _stats: T | None = None
    _derived_from: str = ""

    @property
    def stats(self) -> T:
        """The stats from before the action, or from the last `recompute`."""
        return self._stats or self.recompute()

    def recompute(self) -> T:
        if (sheet := self.sheet.model_dump_json()) != self._derived_from or not self._stats:
            self._stats = self.derive(self.sheet, self.options)
            self._derived_from = sheet
        return self._stats

    def say(self, sentence: str) -> None:
        self.outcome.sentences.append(sentence)

    def show(self, roll: Roll) -> Roll:
        roll.typed = self.dice.typed
        self.outcome.rolls.append(roll)
        return roll

    def offer(
        self,
        label: str,
        action: str,
        values: Mapping[str, object] | None = None,
        group: str = "",
        owed: bool = False,
    ) -> None:
        given = {key: str(value) for key, value in (values or {}).items()}
        self.outcome.offers.append(Offer(label, action, given, group, owed=owed))

    def add_condition(
        self,
        name: str,
        *,
        ends: Ends | None = None,
        length: int = 1,
        location: str = "",
        note: str = "",
        grade: str = "",
        subject: str = "",
    ) -> bool:
        """Add a condition by its key or by any name, and return whether it is new.

        Without `ends`, it ends as its type does. One that is there already keeps the later end,
        unless it is given another grade.
        """
        row = self.catalogue.make(name, location, self.sheet.location_names)
        row.ends = ends or row.ends
        row.length = length
        row.note = note
        row.grade = grade
        row.subject = subject
        for index, other in enumerate(self.sheet.conditions):
            if self.catalogue.identity(other) == self.catalogue.identity(row):
                other.causes += 1
                if outlasts(row, other) or grade != other.grade:
                    row.id = other.id
                    row.causes = other.causes
                    row.note = note or other.note
                    self.sheet.conditions[index] = row
                return False
        row.id = self.new_id()
        self.sheet.conditions.append(row)
        return True

    def end_condition(self, key: str) -> None:
        self.end([row for row in self.sheet.conditions if row.key == key])

    def end(self, rows: Sequence[Lasting]) -> None:
        """Take conditions and modifiers off the sheet, and say so."""
        if not rows:
            return
        ended = {id(row) for row in rows}
        self.sheet.conditions = [row for row in self.sheet.conditions if id(row) not in ended]
        self.sheet.modifiers = [row for row in self.sheet.modifiers if id(row) not in ended]
        names = dict.fromkeys(row.name for row in rows)
        self.say(f"{listed(names)} {'ends' if len(names) == 1 else 'end'}.")


AnyPlay = Play[Any, Any, Any]


class Kind(StrEnum):
    """Play and rolls happen in front of the table. Edits are between a player and the GM."""

    EDIT = "edit"
    PLAY = "play"
    ROLL = "roll"


Inputs = AnyField | Callable[[Any], Sequence[AnyField]]


@field_aliases(dice="dice_hint")
@dataclass(frozen=True)
class Action:
    """An action's inputs are fields, or functions from the character's stats to fields."""

    key: str
    label: str
    run: Callable[..., None]
    inputs: Sequence[Inputs] = ()
    kind: Kind = Kind.PLAY
    dice_hint: str = ""  # which dice it may roll, for someone who types in real ones
    offered: bool = False  # reached only by taking an offer, whose values can be trusted
    presets: Sequence[Row] = ()  # rows whose values its form can start from
    adds_row: bool = False
    among: str = ""  # the key of the list that its `row` or `location` input names a row of

    @property
    def has_preview(self) -> bool:
        """Whether its form is worth a preview of the outcome."""
        return self.kind is Kind.PLAY and not self.adds_row

    def fields(self, stats: Callable[[], Stats]) -> list[AnyField]:
        """A function may give an earlier field again, fitted to the character."""
        fields: list[AnyField] = []
        for each in self.inputs:
            fields += each(stats()) if callable(each) else [each]
        return list({each.key: each for each in fields}.values())


@keyword_aliases(dice="dice_hint")
def action(
    label: str,
    *inputs: Inputs,
    key: str = "",
    kind: Kind = Kind.PLAY,
    dice_hint: str = "",
    offered: bool = False,
    among: str = "",
) -> Callable[[Callable[..., None]], Action]:
    """Declare a function of a `Play` and its inputs' values as an action.

    `key` is public: it is in addresses and in stored prompts, so it must outlast any renaming of
    the function. A game that gives none, as the released contract allows, gets the function's name.
    """
    return lambda run: Action(
        key or run.__name__, label, run, inputs, kind, dice_hint, offered, among=among
    )


def actions_in(*modules: ModuleType) -> tuple[Action, ...]:
    return tuple(
        value for module in modules for value in vars(module).values() if isinstance(value, Action)
    )


def given(key: str) -> Text:
    """An input that a button or an offer fills in."""
    return Text(key, key, hidden=True, longest=limits.DETAIL)


def given_number(key: str) -> Number:
    return Number(key, key, hidden=True, low=-limits.TALLY, high=limits.TALLY)


BLOW = Blow("amount", "Damage", help="A number, or dice such as 2d6.")
AWARD = Number("amount", "How many", default=1, low=1)
