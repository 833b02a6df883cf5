"""A party's homebrew and house rules. Every member reads them, and its GMs write them."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules import homebrew_file
from rules.core.errors import RuleError
from rules.core.homebrew import HOUSE_RULES
from rules.registry import GAMES
from sheets import access
from sheets.access import Seat
from sheets.models import HomebrewEntry
from sheets.services import commands, homebrew
from sheets.services.homebrew import StaleFormError
from sheets.transfer.exporting import download
from sheets.web import homebrew_screen, http, party_screen, throttle
from sheets.web.forms.declared import DeclaredForm
from sheets.web.forms.homebrew import HomebrewImportForm
from sheets.web.http import Request
from sheets.web.params import number_in

Value = TypeVar("Value")


def _run(request: Request, party_id: UUID, command: Callable[[Seat], Value]) -> Value:
    lock = partial(access.as_gm, request.user, party_id, lock=True)
    return commands.run(request.user, lock, lambda changes, seat: command(seat))


def _render(request: Request, seat: Seat, name: str, **context: object) -> HttpResponse:
    return render(request, f"homebrew/{name}.html", party_screen.basics(seat) | context)


@require_safe
@never_cache
def page(request: Request, party_id: UUID) -> HttpResponse:
    seat = access.as_member(request.user, party_id)
    house_rules = homebrew.house_rules_of(seat.party).text
    sections = homebrew_screen.sections(seat)
    written = house_rules or any(section.shelves for section in sections)
    return _render(
        request, seat, "page", house_rules=house_rules, sections=sections, written=written
    )


@require_http_methods(["GET", "POST"])
def new(request: Request, party_id: UUID, game: str, kind: str) -> HttpResponse:
    seat = access.as_gm(request.user, party_id)
    if game not in GAMES or kind not in (each.key for each in GAMES[game].homebrew_kinds):
        raise Http404
    return _edit(request, seat, HomebrewEntry(party=seat.party, game=game, kind=kind))


@require_http_methods(["GET", "POST"])
def edit(request: Request, party_id: UUID, homebrew_id: UUID) -> HttpResponse:
    seat = access.as_gm(request.user, party_id)
    return _edit(request, seat, get_object_or_404(seat.party.homebrew, pk=homebrew_id))


def _edit(request: Request, seat: Seat, entry: HomebrewEntry) -> HttpResponse:
    kind = entry.declared
    stored = bool(entry.revision)
    revision = entry.revision
    typed = kind.typed(entry.values)
    faults: list[RuleError] = []

    def save(locked: Seat) -> None:
        current = locked.party.homebrew.filter(pk=entry.pk).first()
        homebrew.save(current or entry, values, revision)

    if request.method == "POST":
        revision = number_in(request, "revision")
        typed = DeclaredForm(kind.all_fields, request.POST).typed
        values, faults = kind.read(typed)
        if not faults:
            try:
                _run(request, seat.party.pk, save)
            except RuleError as error:
                faults = [error]
                revision = error.revision if isinstance(error, StaleFormError) else revision
            else:
                http.tell(request, f"{values['name']} is saved.")
                return redirect("party:homebrew", seat.party.pk)
    form = DeclaredForm(kind.all_fields, typed=typed)
    form.show_faults(faults)
    return _render(request, seat, "entry", form=form, entry=entry, stored=stored, revision=revision)


@require_POST
def delete(request: Request, party_id: UUID, homebrew_id: UUID) -> HttpResponse:
    def apply(seat: Seat) -> None:
        entry = get_object_or_404(seat.party.homebrew, pk=homebrew_id)
        if "undo" in request.GET:
            homebrew.restore(entry)
        else:
            homebrew.delete(entry)
            told = f"{entry} is deleted. Characters that have it keep it."
            http.tell(request, told, f"{request.path}?undo")

    _run(request, party_id, apply)
    return redirect("party:homebrew", party_id)


@require_http_methods(["GET", "POST"])
def house_rules(request: Request, party_id: UUID) -> HttpResponse:
    seat = access.as_gm(request.user, party_id)
    if request.method == "GET":
        stored = homebrew.house_rules_of(seat.party)
        form = DeclaredForm([HOUSE_RULES], typed={HOUSE_RULES.key: stored.text})
        return _render(request, seat, "house_rules", form=form, revision=stored.revision)
    form = DeclaredForm([HOUSE_RULES], request.POST)
    revision = number_in(request, "revision")

    def write(locked: Seat) -> None:
        homebrew.write_house_rules(locked.party, form.cleaned_data[HOUSE_RULES.key], revision)

    if form.is_valid():
        try:
            _run(request, party_id, write)
        except StaleFormError as error:
            form.add_error(None, error.message)
            revision = error.revision
        else:
            http.tell(request, "The house rules are saved.")
            return redirect("party:homebrew", party_id)
    return _render(request, seat, "house_rules", form=form, revision=revision)


@require_safe
def export(request: Request, party_id: UUID) -> HttpResponse:
    party = access.as_gm(request.user, party_id).party
    content = homebrew_file.write(homebrew.contents_of(party))
    return download(content, "application/json", f"{party.name[:50]} homebrew", "json")


@require_http_methods(["GET", "POST"])
def upload(request: Request, party_id: UUID) -> HttpResponse:
    seat = access.as_gm(request.user, party_id)
    if request.method == "GET":
        return _render(request, seat, "import", form=HomebrewImportForm())
    throttle.count(request, "imports")
    form = HomebrewImportForm(request.POST, request.FILES)
    if form.is_valid():
        contents = form.cleaned_data["file"]
        replace = form.cleaned_data["replace"]
        try:
            merged = _run(
                request, party_id, lambda locked: homebrew.merge(locked.party, contents, replace)
            )
        except RuleError as error:
            form.add_error("file", f"{error.message} Nothing was imported.")
        else:
            http.tell(request, homebrew_screen.report(merged, replace))
            return redirect("party:homebrew", party_id)
    return _render(request, seat, "import", form=form)
