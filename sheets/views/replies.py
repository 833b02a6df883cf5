"""Taking an intent from the browser's outbox, and answering with whatever must be redrawn."""

from collections.abc import Callable, Iterable
from functools import partial
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.template.loader import render_to_string

from rules.core.errors import RuleError
from sheets import access
from sheets.access import Grant, Seat
from sheets.models import Entry, Receipt
from sheets.views import drawing
from sheets.views.http import Request
from sheets.writing import intents
from sheets.writing.intents import Result

Work = Iterable[Entry | None]


def _key(request: Request) -> str:
    key = request.headers.get("Idempotency-Key", "")
    if not 0 < len(key) <= (Receipt._meta.get_field("key").max_length or 0):
        raise BadRequest("An intent needs an Idempotency-Key of at most 64 characters.")
    return key


def on_character(
    request: Request, character_id: UUID, work: Callable[[Grant], Work]
) -> Result[Grant]:
    look_up = partial(access.to_edit, request.user, character_id)
    return intents.submit(request.user, _key(request), look_up, work)


def on_party(request: Request, party_id: UUID, work: Callable[[Seat], Work]) -> Result[Seat]:
    look_up = partial(access.as_gm, request.user, party_id)
    return intents.submit(request.user, _key(request), look_up, work)


def reply(
    parts: list[str],
    revision: int = 0,
    entries: Iterable[Entry] = (),
    refusal: RuleError | None = None,
    names: bool = False,
) -> HttpResponse:
    """Top-level elements with ids, each of which the page morphs into its own of that id."""
    entries = list(entries)
    if entries or refusal:
        notable = len(entries) > 1 or any(each.rolls or each.offers for each in entries)
        context = {"entries": entries, "notable": notable, "refusal": refusal, "names": names}
        parts = [*parts, render_to_string("live/outcome.html", context)]
    return HttpResponse(
        "".join(parts), headers={"Tableside-Revision": revision, "Cache-Control": "no-store"}
    )


def sheet_parts(request: Request, grant: Grant, surroundings: bool = False) -> list[str]:
    context = drawing.sheet_context(grant) | (
        drawing.sheet_surroundings(grant) if surroundings else {}
    )
    return drawing.redraw(request, context["sheet_template"], context)


def character_reply(
    request: Request, result: Result[Grant], surroundings: bool = False
) -> HttpResponse:
    """The same intent can come from the sheet, from a card, or from a page that shows neither."""
    grant, view, parts = result.access, request.headers.get("Tableside-View"), []
    character = grant.character
    if view == "sheet":
        parts = sheet_parts(request, grant, surroundings)
    elif view == "party" and character.party and grant.is_member:
        seat = Seat(character.party, grant.user, grant.is_gm)
        parts = drawing.draw_cards(seat, [drawing.card_of(seat, character)])
    return reply(parts, character.revision, result.entries, result.refusal, view != "sheet")


def party_parts(request: Request, seat: Seat, notes: bool = False) -> list[str]:
    context = drawing.party_basics(seat) | {"fight": drawing.encounter_of(seat)}
    return drawing.redraw(
        request, "party/panels.html", context | (drawing.party_notes(seat) if notes else {})
    )


def party_reply(request: Request, result: Result[Seat], notes: bool = False) -> HttpResponse:
    seat, parts = result.access, []
    if request.headers.get("Tableside-View") == "party":
        changed = {each.character_id for each in result.entries if each.character_id and each.patch}
        cards = drawing.cards_of(seat, seat.characters.filter(pk__in=changed))
        parts = [*drawing.draw_cards(seat, cards), *party_parts(request, seat, notes)]
    return reply(parts, 0, result.entries, result.refusal, names=True)
