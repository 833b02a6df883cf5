"""Reading a party: its dashboard, its log, and the table display."""

from uuid import UUID

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from rules.core.game import TABLE_ACTIONS
from sheets import access
from sheets.live import announce
from sheets.models import Entry
from sheets.web import party_log, party_screen, replies, streams
from sheets.web.http import Request
from sheets.web.lookups import watcher
from sheets.web.params import ids_in, page_of


@require_safe
@never_cache
def page(request: Request, party_id: UUID | None = None, token: str = "") -> HttpResponse:
    if token and access.is_display_paused(token):
        return render(request, "party/display_archived.html", status=404)
    seat = watcher(request, party_id, token)
    if token and request.htmx:  # the page above has asked again, and the party is back
        return HttpResponseClientRefresh()
    context = party_screen.board(seat) | party_screen.gm_notes(seat)
    context |= party_screen.play(seat) | {"actions": TABLE_ACTIONS}
    return render(request, "party/page.html" if seat.user else "party/display.html", context)


@require_safe
def changes(request: Request, party_id: UUID | None = None, token: str = "") -> HttpResponse:
    """`of` lists what the stream said has changed. Without it, the page catches up on it all."""
    seat = watcher(request, party_id, token)
    subjects = request.GET.get("of", announce.BOARD)
    if everything := announce.BOARD in subjects:
        parts: list[str] = [render_to_string("party/board.html", party_screen.board(seat))]
    else:
        changed = seat.characters.filter(pk__in=ids_in(subjects))
        parts = party_screen.draw(seat, party_screen.cards(seat, changed))
    notes = everything or announce.LOG in subjects
    parts += replies.party_parts(replies.held_by(request), seat, notes)
    return replies.reply(parts)


@require_safe
def stream(request: Request, party_id: UUID | None = None, token: str = "") -> HttpResponse:
    return streams.for_party(request, watcher(request, party_id, token))


@require_safe
def log(request: Request, party_id: UUID | None = None, token: str = "") -> HttpResponse:
    seat = watcher(request, party_id, token)
    chosen = next(iter(ids_in(request.GET.get("character", ""))), None)
    entries = seat.entries.filter(in_log=True).as_lines()
    about = Q(character=chosen) | Q(contest__first=chosen) | Q(contest__second=chosen)
    transfers = Entry.objects.filter(character=chosen, kind=Entry.Kind.TRANSFER)
    about |= Q(pk__in=transfers.values("batch"))
    if chosen and not seat.characters.filter(pk=chosen).exists():
        about = Q(character=chosen)  # so that nobody learns who an unnamed attacker was
    context = page_of(request, entries.filter(about) if chosen else entries)
    context |= {
        "lines": [party_log.line(seat, entry) for entry in context["entries"]],
        "characters": seat.with_numbers.values_list("pk", "name"),
    }
    return render(request, "party/log.html", party_log.basics(seat, chosen) | context)
