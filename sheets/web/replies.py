"""Answering the browser with whatever it must redraw."""

import time
from collections.abc import Sequence
from uuid import UUID

from django.http import HttpResponse
from django.template.loader import render_to_string

from rules.core.errors import RuleError
from sheets.access import Grant, Seat
from sheets.models import Entry
from sheets.services.commands import Result
from sheets.web import party_screen, prompt_screen, release, sheet_screen
from sheets.web.http import Context, Request
from sheets.web.params import panels_in
from sheets.web.templatetags.panels import Redraw

RECENT = 10


def reply(parts: list[str], revision: int = 0) -> HttpResponse:
    """Top-level elements with ids, each of which the page morphs into its own of that id."""
    headers = {
        "Tableside-Revision": str(revision),
        "Tableside-Release": release.digest(),
        "Tableside-Time": str(time.time()),
        "Cache-Control": "no-store",
    }
    return HttpResponse("".join(parts), headers=headers)


def outcome(
    entries: Sequence[Entry],
    gm_of: UUID | None,
    refusal: RuleError | None = None,
    names: bool = False,
    by: str = "",
) -> list[str]:
    """The foot's line, and the result card if there is more to tell than fits there."""
    if not (entries or refusal):
        return []
    told = [entry for entry in entries if entry.kind != Entry.Kind.CONTEST]
    notable = len(told) > 1 or any(each.rolls or getattr(each, "waiting", ()) for each in told)
    context = {"entries": entries, "notable": notable, "refusal": refusal, "by": by}
    return [render_to_string("live/outcome.html", context | {"names": names, "gm_of": gm_of})]


def news(grant: Grant, seen: int) -> list[str]:
    """The latest thing that has happened in play since the revision that a sheet's page has."""
    recent = grant.entries[:RECENT] if grant.character.revision > seen else []
    # A contest's card tells of its own steps.
    found = [each for each in recent if each.revision > seen and not (each.run or each.contest_id)]
    found = [each for each in found if each.text or each.rolls][:1]
    prompt_screen.attach(found, grant.is_gm)
    # Its Undo stands where this viewer's own did, so it says whose change that would take back.
    others = (each.actor for each in found if grant.user and each.actor != grant.user)
    return outcome(found, gm_of=None, by=str(next(others, None) or ""))


def held_by(request: Request) -> Redraw:
    return Redraw(panels_in(request))


def _redraw(redraw: Redraw, template: str, context: Context) -> list[str]:
    """The panels of a template that differ from those that the browser says it holds."""
    render_to_string(template, context | {"redraw": redraw})
    return redraw.panels


def sheet_parts(redraw: Redraw, grant: Grant, beyond_sheet: bool = False) -> list[str]:
    context = sheet_screen.context(grant)
    if beyond_sheet:
        context |= sheet_screen.beyond_sheet(grant)
    return _redraw(redraw, context["sheet_template"], context)


def party_parts(redraw: Redraw, seat: Seat, notes: bool) -> list[str]:
    context = party_screen.basics(seat) | party_screen.play(seat)
    if notes:
        context |= party_screen.gm_notes(seat)
    return _redraw(redraw, "party/panels.html", context)


def waiting_parts(request: Request) -> list[str]:
    context = {"waiting": prompt_screen.for_player(request.user), "everywhere": {"can_edit": True}}
    return _redraw(held_by(request), "live/waiting.html", context)


def to_character(request: Request, result: Result[Grant]) -> HttpResponse:
    """The same intent can come from the sheet, from a card, or from a page that shows neither."""
    grant = result.access
    character = grant.character
    view = request.headers.get("Tableside-View")
    here = request.headers.get("Tableside-Page")  # version 1 names none, and needs none
    parts = []
    if on_sheet := view == "sheet" and here in (None, character.get_absolute_url()):
        parts = sheet_parts(held_by(request), grant, result.beyond_sheet)
    elif view == "party" and (seat := grant.seat) and here in (None, seat.party.get_absolute_url()):
        parts = party_screen.draw(seat, [party_screen.card(seat, character)])
        if result.beyond_sheet or str(character.pk) in seat.party.current_encounter.ids:
            parts += party_parts(held_by(request), seat, notes=False)
    gm_of = None
    if result.beyond_sheet:  # otherwise there is neither a prompt nor a contest to show
        prompt_screen.attach(result.entries, grant.is_gm)
        gm_of = character.party_id if grant.is_gm else None
    parts += outcome(result.entries, gm_of, result.refusal, names=not on_sheet)
    parts.append('<div id="targets"></div>')  # the choice of a target has been made, or passed over
    # Another character's revision would make a sheet's page think that it is ahead of the server.
    return reply(parts, 0 if view == "sheet" and not on_sheet else character.revision)


def to_party(request: Request, result: Result[Seat]) -> HttpResponse:
    seat = result.access
    parts = []
    if request.headers.get("Tableside-View") == "party":
        cards = party_screen.cards(seat, seat.characters.filter(pk__in=result.changed))
        parts = [*party_screen.draw(seat, cards), *party_parts(held_by(request), seat, notes=True)]
    if seat.is_gm:
        prompt_screen.attach(result.entries, is_gm=True)
    gm_of = seat.party.pk if seat.is_gm else None
    return reply(parts + outcome(result.entries, gm_of, result.refusal, names=True))
