"""A party's journal: reading, searching and writing."""

import re
from copy import copy
from functools import partial
from uuid import UUID, uuid4

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rules.core import limits
from rules.core.errors import RuleError
from sheets import access
from sheets.access import Seat
from sheets.models import JournalEntry
from sheets.services import commands, journal, recaps
from sheets.services.commands import Changes
from sheets.web import http, party_screen
from sheets.web.forms.journal import JournalForm
from sheets.web.http import Request
from sheets.web.params import values_of

PAGE = 50


@require_safe
@never_cache
def page(request: Request, party_id: UUID, page_id: UUID | None = None) -> HttpResponse:
    """Every entry, those that have all the words of a search, or the one that is named."""
    seat = access.as_member(request.user, party_id)
    entries = seat.journal.select_related("author")
    if page_id:
        entries = entries.filter(pk=get_object_or_404(entries, pk=page_id).pk)
    query = values_of(request).get("q", "")[: limits.NAME].strip()
    # `icontains` would know only A to Z on SQLite.
    for word in map(re.escape, query.split()):
        entries = entries.filter(Q(title__iregex=word) | Q(text__iregex=word))
    shown = Paginator(entries, PAGE).get_page(request.GET.get("page"))
    context = {
        "shown": shown,
        "entries": [(entry, seat.can_write(entry)) for entry in shown],
        "query": query,
        "single": bool(page_id),
        "new_id": uuid4(),
    }
    return render(request, "journal/page.html", party_screen.basics(seat) | context)


def _editor(
    request: Request,
    seat: Seat,
    entry: JournalEntry,
    data: QueryDict | None,
    fault: str = "",
    overtaken: bool = False,
) -> HttpResponse:
    # Validating a form writes to its instance, and `entry` must stay as it is stored.
    form = JournalForm(data, instance=copy(entry), is_gm=seat.is_gm)
    context = {"form": form, "entry": entry, "fault": fault, "overtaken": overtaken}
    context["stored"] = not entry._state.adding
    return render(request, "journal/write.html", party_screen.basics(seat) | context)


def _add_recap(request: Request, seat: Seat, entry: JournalEntry) -> HttpResponse:
    """It goes into the form, to be read over before it is saved."""
    data = request.POST.copy()
    if not (recap := recaps.of_session(seat.party, entry.session)):
        fault = "The log has no fights, grave wounds, awards or loot for this session yet."
        return _editor(request, seat, entry, data, fault)
    if recap.split() == data.get("text", "").split()[-len(recap.split()) :]:
        return _editor(request, seat, entry, data, "The recap is there already.")
    data["text"] = f"{data.get('text', '')}\n\n# This session\n\n{recap}".strip()
    return _editor(request, seat, entry, data)


@require_http_methods(["GET", "POST"])
@never_cache
def write(request: Request, party_id: UUID, page_id: UUID) -> HttpResponse:
    """A new entry has its id from the start, so that sending its form twice makes only one."""

    def save(changes: Changes, seat: Seat) -> HttpResponse:
        entry = access.journal_entry_to_write(seat, page_id)
        form = JournalForm(request.POST, instance=copy(entry), is_gm=seat.is_gm)
        if not form.is_valid():
            return _editor(request, seat, entry, request.POST)
        if form.is_stale:
            data = request.POST.copy()
            data["version"] = str(entry.revision)
            return _editor(request, seat, entry, data, overtaken=True)
        try:
            journal.save(form.instance)
        except RuleError as error:
            return _editor(request, seat, entry, request.POST, error.message)
        return redirect(entry)

    if request.method == "POST" and "recap" not in request.POST:
        lock = partial(access.as_member, request.user, party_id, lock=True)
        return commands.run(request.user, lock, save)
    seat = access.as_member(request.user, party_id)
    entry = access.journal_entry_to_write(seat, page_id)
    if request.method == "POST":
        return _add_recap(request, seat, entry)
    return _editor(request, seat, entry, None)


@require_http_methods(["GET", "POST"])
def delete(request: Request, party_id: UUID, page_id: UUID) -> HttpResponse:
    if request.method == "GET":
        entry = access.own_journal_entry(access.as_member(request.user, party_id), page_id)
        text = "It goes from the journal for everyone, and cannot be brought back."
        return http.confirm(request, f"Delete “{entry}”?", text, "Delete for good")

    def remove(changes: Changes, seat: Seat) -> None:
        entry = access.own_journal_entry(seat, page_id)
        entry.delete()
        http.tell(request, f"“{entry}” is deleted.")

    commands.run(request.user, partial(access.as_member, request.user, party_id, lock=True), remove)
    return redirect("party:journal", party_id)
