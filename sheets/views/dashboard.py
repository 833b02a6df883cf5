"""Reading a party: its dashboard, its log, and the table display."""

from contextlib import suppress
from uuid import UUID

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.core.patch import Json
from sheets import access
from sheets.access import Seat
from sheets.live import announce
from sheets.views import drawing, http, replies, sheet
from sheets.views.http import Request
from sheets.writing import table


def viewer(request: Request, party_id: UUID | None = None, token: str = "") -> Seat:
    return access.as_member(request.user, party_id) if party_id else access.by_display_link(token)


def ids_in(text: str) -> list[UUID]:
    ids = []
    for each in text.split(","):
        with suppress(ValueError):
            ids.append(UUID(each))
    return ids


def _board(seat: Seat) -> Json:
    cards = drawing.cards_of(seat, seat.characters)
    return drawing.party_basics(seat) | {
        "cards": cards,
        "party_urls": drawing.party_urls(seat),
        "is_gm": seat.is_gm,
    }


@require_safe
@never_cache
def page(request: Request, party_id: UUID | None = None, token: str = "") -> HttpResponse:
    seat = viewer(request, party_id, token)
    context = (
        _board(seat)
        | drawing.party_notes(seat)
        | {"fight": drawing.encounter_of(seat), "actions": table.ACTIONS}
    )
    return render(request, "party/page.html" if seat.user else "party/display.html", context)


@require_safe
def changes(request: Request, party_id: UUID | None = None, token: str = "") -> HttpResponse:
    """`of` lists what the stream said has changed. Without it, the page catches up on it all."""
    seat, subjects = viewer(request, party_id, token), request.GET.get("of", announce.BOARD)
    everything = announce.BOARD in subjects
    if everything:
        parts: list[str] = [render_to_string("party/board.html", _board(seat))]
    else:
        parts = drawing.draw_cards(
            seat, drawing.cards_of(seat, seat.characters.filter(pk__in=ids_in(subjects)))
        )
    return replies.reply(
        parts + replies.party_parts(request, seat, everything or announce.LOG in subjects)
    )


@require_safe
def stream(request: Request, party_id: UUID | None = None, token: str = "") -> HttpResponse:
    return http.stream(request, viewer(request, party_id, token).topics)


@require_safe
def log(request: Request, party_id: UUID | None = None, token: str = "") -> HttpResponse:
    seat = viewer(request, party_id, token)
    entries, chosen = seat.entries, ids_in(request.GET.get("character", ""))[:1]
    context = sheet.page_of(request, entries.filter(character__in=chosen) if chosen else entries)
    for entry in context["entries"]:
        entry.within_reach = seat.can_change(entry)
    names = seat.characters.filter(Q() if seat.is_gm else Q(is_npc=False)).values_list("pk", "name")
    context |= {"characters": names, "chosen": chosen[0] if chosen else ""}
    context["source"] = f"{request.path}?character={context['chosen']}"
    return render(request, "party/log.html", drawing.party_basics(seat) | context)


@require_safe
def display_portrait(request: Request, token: str, character_id: UUID) -> HttpResponse:
    players = access.by_display_link(token).characters.filter(is_npc=False)
    return sheet.portrait_of(get_object_or_404(players, pk=character_id))
