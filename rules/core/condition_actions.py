"""Adding and editing conditions by hand, and the fields that give anything an end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.core import limits
from rules.core.actions import AnyPlay, Kind, action
from rules.core.conditions import Catalogue
from rules.core.document import Condition, Ends, check_row_count
from rules.core.errors import RuleError
from rules.core.fields import NAME, AnyField, Choice, Number, Text
from rules.core.lists import RowList
from rules.core.stats import Stats, time_left

ENDS = {
    "hand": "By hand",
    "turns": "After turns",
    "rounds": "After rounds",
    "minutes": "After minutes",
    "encounter": "With the scene",
}
HEALED = {"healed": "Location above 0"}
LENGTH = Number("length", "How many", default=1, low=1, high=limits.REST_MINUTES)
NOTE = Text("note", "Note", longest=limits.DETAIL)


def ending_fields(stats: Stats, usual: bool = False) -> list[AnyField]:
    locations = stats.locations
    ends = ({"": "As usual"} if usual else {}) | ENDS | (HEALED if locations else {})
    fields: list[AnyField] = [
        Choice("ends", "Ends", default=next(iter(ends)), choices=ends),
        LENGTH,
        Choice("location", "Location", choices={"": "None", **locations}, hidden=not locations),
    ]
    return [replace(each, group="How long it lasts") for each in fields]


def check_ending(play: AnyPlay, ends: str, length: int, location: str) -> None:
    if length != 1 and ends not in ("turns", "rounds", "minutes"):
        raise RuleError(f"Say whether that is {length} turns, rounds or minutes.", "ends")
    if ends != "healed":
        return
    if not location:
        raise RuleError("Choose the location that has to heal.", "location")
    if location not in play.stats.disabled_locations:
        name = play.stats.locations[location]
        raise RuleError(f"{name} is above 0 already. Choose another end.", "ends")


def _add(
    play: AnyPlay,
    name: str,
    note: str = "",
    ends: Ends | None = None,
    length: int = 1,
    location: str = "",
) -> None:
    check_row_count(len(play.sheet.conditions) + 1)
    if not play.add_condition(name, ends=ends or None, length=length, location=location, note=note):
        raise RuleError(f"Already marked: {name}.", "name")
    row = play.sheet.conditions[-1]
    if row.ends == "healed" and not ends and row.location not in play.stats.disabled_locations:
        row.ends = "hand"  # there is no wound to wait for, so something else has caused it
    check_ending(play, row.ends, length, row.location)
    left = time_left(row, play.stats.locations)
    play.say(f"Added condition: {row.name}{left and f' ({left})'}.")


@action("Mark condition", NAME, key="mark_condition")
def mark_condition(play: AnyPlay, name: str) -> None:
    _add(play, name)


@dataclass(frozen=True)
class ConditionList(RowList):
    def add(self, play: AnyPlay, **values: Any) -> None:
        _add(play, **values)


def condition_list(catalogue: Catalogue) -> RowList:
    def name(stats: Stats) -> Sequence[AnyField]:
        return [replace(NAME, suggestions=tuple(catalogue.names(stats.locations)))]

    def usual_ending(stats: Stats) -> Sequence[AnyField]:
        return ending_fields(stats, usual=True)

    return ConditionList(
        "conditions",
        "condition",
        Condition,
        (name, NOTE, ending_fields),
        add_fields=(name, NOTE, usual_ending),
        kind=Kind.PLAY,
    )
