"""Taking an intent from the browser's outbox, and answering with whatever must be redrawn."""

from collections.abc import Callable, Sequence
from functools import partial
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.template.loader import render_to_string

from rules.core.errors import RuleError
from rules.core.patch import Json
from sheets import access
from sheets.access import Grant, Seat
from sheets.models import Entry, Receipt
from sheets.services import intents
from sheets.services.intents import Work
from sheets.web import party_screen, sheet_screen
from sheets.web.http import Request
from sheets.web.templatetags.panels import Redraw


def reply(
    parts: list[str],
    revision: int = 0,
    entries: Sequence[Entry] = (),
    refusal: RuleError | None = None,
    names: bool = False,
) -> HttpResponse:
    """Top-level elements with ids, each of which the page morphs into its own of that id."""
    if entries or refusal:
        notable = len(entries) > 1 or any(each.rolls or each.offers for each in entries)
        context = {"entries": entries, "notable": notable, "refusal": refusal, "names": names}
        parts = [*parts, render_to_string("live/outcome.html", context)]
    headers = {"Tableside-Revision": str(revision), "Cache-Control": "no-store"}
    return HttpResponse("".join(parts), headers=headers)


def _redraw(request: Request, template: str, context: Json) -> list[str]:
    """The panels of a template that differ from those that the browser says it holds."""
    stale = Redraw(frozenset(request.headers.get("Tableside-Panels", "").split()))
    render_to_string(template, context | {"redraw": stale})
    return stale.panels


def sheet_parts(request: Request, grant: Grant, surroundings: bool = False) -> list[str]:
    context = sheet_screen.context(grant)
    if surroundings:
        context |= sheet_screen.surroundings(grant)
    return _redraw(request, context["sheet_template"], context)


def party_parts(request: Request, seat: Seat, notes: bool) -> list[str]:
    context = party_screen.basics(seat) | {"fight": party_screen.encounter(seat)}
    if notes:
        context |= party_screen.gm_notes(seat)
    return _redraw(request, "party/panels.html", context)


def _key(request: Request) -> str:
    key = request.headers.get("Idempotency-Key", "")
    if not 0 < len(key) <= Receipt.LONGEST_KEY:
        raise BadRequest(
            f"An intent needs an Idempotency-Key of 1 to {Receipt.LONGEST_KEY} characters."
        )
    return key


def to_character(
    request: Request,
    character_id: UUID,
    work: Callable[[Grant], Work],
    if_refused: Callable[[Grant], None] | None = None,
    surroundings: bool = False,
) -> HttpResponse:
    """The same intent can come from the sheet, from a card, or from a page that shows neither."""
    look_up = partial(access.to_edit, request.user, character_id)
    result = intents.submit(request.user, _key(request), look_up, work, if_refused)
    grant, view, parts = result.access, request.headers.get("Tableside-View"), []
    character = grant.character
    if view == "sheet":
        on_the_sheet = any(not entry.note_id for entry in result.entries)  # not a note or a clash
        parts = sheet_parts(request, grant, surroundings or not on_the_sheet)
    elif view == "party" and (seat := grant.seat):
        parts = party_screen.draw(seat, [party_screen.card(seat, character)])
        if str(character.pk) in seat.party.current_encounter.ids:
            parts += party_parts(request, seat, notes=False)
    return reply(parts, character.revision, result.entries, result.refusal, view != "sheet")


def to_party(request: Request, party_id: UUID, work: Callable[[Seat], Work]) -> HttpResponse:
    look_up = partial(access.as_gm, request.user, party_id)
    result = intents.submit(request.user, _key(request), look_up, work)
    seat, parts = result.access, []
    if request.headers.get("Tableside-View") == "party":
        changed = {each.character_id for each in result.entries if each.character_id and each.patch}
        cards = party_screen.cards(seat, seat.characters.filter(pk__in=changed))
        parts = [*party_screen.draw(seat, cards), *party_parts(request, seat, notes=True)]
    return reply(parts, 0, result.entries, result.refusal, names=True)
