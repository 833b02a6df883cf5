"""A party's log, as one viewer reads it."""

from collections.abc import Set
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.template.loader import render_to_string

from sheets.access import Seat
from sheets.models import Entry
from sheets.web import party_screen
from sheets.web.http import Context
from sheets.web.params import PAGE


@dataclass(frozen=True)
class Line:
    """With no `entry`, it stands for a line that the page has already."""

    id: str
    undone: bool
    entry: Entry | None = None
    reach: bool = False  # whether the viewer may undo it


class Version(NamedTuple):
    """All that can change about a line."""

    id: int
    undone: bool
    written: datetime
    contest_updated: datetime | None


def line(seat: Seat, entry: Entry) -> Line:
    return Line(str(entry.pk), entry.undone, entry, seat.can_change(entry))


def basics(seat: Seat, chosen: object = None) -> Context:
    context = party_screen.basics(seat)
    return context | {
        "chosen": chosen,
        "gm_of": seat.party.pk if seat.is_gm else None,
        "source": f"{context['urls']['log']}?character={chosen or ''}",
    }


def versions(seat: Seat) -> list[Version]:
    """Of the newest page, and of one line more if there is an older page."""
    rows = seat.entries.filter(in_log=True).values_list(
        "pk", "undone", "created", "contest__updated"
    )
    return [Version(*row) for row in rows[: PAGE + 1]]


def draw_newest(seat: Seat, newest: list[Version], held: Set[Version]) -> str:
    """The newest page of this seat's `versions`, with only the lines drawn that are not held.

    Empty after a change of name, since the filter's choices are not drawn.
    """
    shown = newest[:PAGE]
    fresh = Entry.objects.as_lines().in_bulk([each.id for each in shown if each not in held])
    if any(change["path"] == ["name"] for entry in fresh.values() for change in entry.patch):
        return ""
    lines = [
        line(seat, fresh[each.id]) if each.id in fresh else Line(str(each.id), each.undone)
        for each in shown
    ]
    older = shown[-1].id if newest[PAGE:] else 0
    context = {"lines": lines, "before": 0, "older": older, "keeps_filter": True}
    return render_to_string("party/log.html", basics(seat) | context)
