"""Lists on a sheet, such as gear or skills: how a row is added, moved and removed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.core import limits
from rules.core.actions import Action, AnyPlay, Inputs, Kind, given
from rules.core.aliases import field_aliases
from rules.core.document import Counter, Item, Row, check_row_count, find, load
from rules.core.errors import RuleError
from rules.core.fields import NAME, AnyField, Choice, Number, Prose, Text

MOVE = Choice("to", "Move", choices={"top": "To the top", "up": "Up", "down": "Down"})
# A form shows these only when the sheet has money, which it then offers as the choices of purse.
PRICE = Number("price", "Price, in all", blank=0, high=limits.TALLY, hidden=True)
PURSE = given("purse")


@dataclass(frozen=True)
class Portable:
    """How the rows of a list change hands. Each of these is names of fields."""

    personal: Sequence[str] = ()  # of the row: those that concern its holder, and stay behind
    innate: Sequence[str] = ()  # of the row: with any of these set, it cannot be given
    marks: Sequence[str] = ()  # of the sheet: what it keeps by the row's id, which goes along
    priced: bool = True  # whether adding a row can take its price from the purse


@field_aliases(asked="add_fields")
@dataclass(frozen=True)
class RowList:
    """One list of a sheet. `key` is its attribute on the sheet document.

    `add_fields` replaces `fields` on the form for a new row, and `prepare` then turns the answers
    into the row's values. `release` clears whatever else on the sheet refers to a removed row.
    The rows of a `portable` list can be given to another character.
    """

    key: str
    noun: str
    row: type[Row]
    fields: Sequence[Inputs]
    presets: Sequence[Row] = field(default_factory=tuple)
    add_fields: Sequence[Inputs] = ()
    prepare: Callable[..., Mapping[str, Any]] | None = None
    release: Callable[[AnyPlay, Any], None] | None = None
    kind: Kind = Kind.EDIT
    portable: Portable | None = None

    @property
    def actions(self) -> tuple[Action, ...]:
        inputs = self.add_fields or self.fields
        priced = self.portable and self.portable.priced
        return (
            Action(
                f"add_{self.key}",
                f"Add {self.noun}",
                self.buy if priced else self.add,
                (*inputs, PRICE, PURSE) if priced else inputs,
                self.kind,
                presets=self.presets,
                adds_row=True,
            ),
            Action(f"remove_{self.key}", "Remove", self.remove, (given("row"),), self.kind),
            Action(f"move_{self.key}", "Move", self.move, (given("row"), MOVE), Kind.EDIT),
        )

    def add(self, play: AnyPlay, **values: object) -> None:
        rows = getattr(play.sheet, self.key)
        check_row_count(len(rows) + 1)
        play.say(f"Added {self.noun}: {values['name']}.")
        prepared = self.prepare(play, **values) if self.prepare else values
        rows.append(load(self.row, {"id": play.new_id(), **prepared}))

    def buy(self, play: AnyPlay, price: int = 0, purse: str = "", **values: object) -> None:
        self.add(play, **values)
        if not price:
            return
        coins = next((row for row in play.sheet.money if row.id == purse), None)
        if not coins:
            raise RuleError("That money is not on the sheet.", PURSE.key)
        if price > coins.quantity:
            raise RuleError(f"{coins.name}: only {coins.quantity:,} to pay with.", "price")
        play.say(f"{coins.name} {coins.quantity:,} to {coins.quantity - price:,}.")
        coins.quantity -= price

    def move(self, play: AnyPlay, row: str, to: str) -> None:
        rows = getattr(play.sheet, self.key)
        moved = find(rows, row)
        index = rows.index(moved)
        place = {"top": 0, "up": index - 1, "down": index + 1}[to]
        if place == index or not 0 <= place < len(rows):
            raise RuleError(f"{moved.name} is {'last' if to == 'down' else 'first'} already.")
        rows.insert(place, rows.pop(index))
        play.say(f"Moved {moved.name} to place {place + 1} of {len(rows)}.")

    def remove(self, play: AnyPlay, row: str) -> None:
        removed = find(getattr(play.sheet, self.key), row)
        play.say(f"Removed {self.noun}: {removed.name}.")
        self.discard(play, removed)

    def discard(self, play: AnyPlay, row: Row) -> None:
        """Take a row off the sheet, with all that refers to it."""
        getattr(play.sheet, self.key).remove(row)
        forget_stat(play, stat_key(self.key, row.id))
        if self.release:
            self.release(play, row)


def stat_key(list_key: str, row_id: str) -> str:
    """The key of the stat that belongs to a row."""
    return f"{list_key}:{row_id}"


def forget_stat(play: AnyPlay, key: str) -> None:
    play.sheet.modifiers = [each for each in play.sheet.modifiers if each.stat != key]
    play.sheet.overrides.pop(key, None)


class Detail(Prose):
    def tidy(self, text: str) -> str:
        return super().tidy(text).strip()


DETAIL = Detail("detail", "Detail", longest=limits.DETAIL)


def _quantity(label: str, default: int = 0) -> AnyField:
    return Number("quantity", label, default=default, high=limits.TALLY)


def _suggesting(*names: str) -> AnyField:
    return Text("name", "Name", required=True, suggestions=names)


SHARED_LISTS = (
    RowList("gear", "item", Item, (NAME, _quantity("Quantity", 1), DETAIL), portable=Portable()),
    RowList(
        "money",
        "money",
        Counter,
        (_suggesting("Gold", "Silver"), _quantity("Amount")),
        portable=Portable(priced=False),
    ),
    RowList(
        "counters",
        "counter",
        Counter,
        (_suggesting("Arrows", "Rations"), _quantity("Count")),
        portable=Portable(),
    ),
)
