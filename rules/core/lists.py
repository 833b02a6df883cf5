"""Lists on a sheet, such as gear or skills: how a row is added and removed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.core import limits
from rules.core.actions import Action, AnyPlay, Inputs, Kind, given
from rules.core.aliases import field_aliases
from rules.core.document import Counter, Item, Row, find, load
from rules.core.errors import RuleError
from rules.core.fields import NAME, AnyField, Number, Prose, Text


@field_aliases(asked="add_fields")
@dataclass(frozen=True)
class RowList:
    """One list of a sheet. `key` is its attribute on the sheet document.

    `add_fields` replaces `fields` on the form for a new row, and `prepare` then turns the answers
    into the row's values. `release` clears whatever else on the sheet refers to a removed row.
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

    @property
    def actions(self) -> tuple[Action, Action]:
        inputs = self.add_fields or self.fields
        return (
            Action(
                f"add_{self.key}",
                f"Add {self.noun}",
                self.add,
                inputs,
                self.kind,
                presets=self.presets,
                adds_row=True,
            ),
            Action(f"remove_{self.key}", "Remove", self.remove, (given("row"),), self.kind),
        )

    def add(self, play: AnyPlay, **values: object) -> None:
        rows = getattr(play.sheet, self.key)
        if len(rows) >= limits.ROWS:
            raise RuleError(f"A list can have at most {limits.ROWS} rows.")
        play.say(f"Added {self.noun}: {values['name']}.")
        prepared = self.prepare(play, **values) if self.prepare else values
        rows.append(load(self.row, {"id": play.new_id(), **prepared}))

    def remove(self, play: AnyPlay, row: str) -> None:
        rows = getattr(play.sheet, self.key)
        removed = find(rows, row)
        rows.remove(removed)
        play.say(f"Removed {self.noun}: {removed.name}.")
        forget_stat(play, stat_key(self.key, row))
        if self.release:
            self.release(play, removed)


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
    RowList("gear", "item", Item, (NAME, _quantity("Quantity", 1), DETAIL)),
    RowList("money", "money", Counter, (_suggesting("Gold", "Silver"), _quantity("Amount"))),
    RowList("counters", "counter", Counter, (_suggesting("Arrows", "Rations"), _quantity("Count"))),
)
