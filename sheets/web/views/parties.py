"""Starting a party, setting its options, and archiving it."""

from collections.abc import Sequence
from functools import partial
from uuid import UUID

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from sheets import access
from sheets.access import Seat
from sheets.services import commands, parties, samples
from sheets.services.commands import Changes
from sheets.web import http, party_screen
from sheets.web.forms.declared import DeclaredForm
from sheets.web.forms.parties import PARTY_NAME, OptionsForms
from sheets.web.http import Request


@require_http_methods(["GET", "POST"])
@transaction.atomic
def start(request: Request) -> HttpResponse:
    form = DeclaredForm([PARTY_NAME], request.POST or None)
    if form.is_valid():
        return redirect(parties.start(form.cleaned_data["name"], request.user))
    return render(request, "party/start.html", {"form": form})


@require_POST
@transaction.atomic
def sample(request: Request) -> HttpResponse:
    party, _ = samples.sample_party(request.user, lambda name: request.user)
    http.tell(request, "You are the GM of this sample party, and its characters are yours.")
    return redirect(party)


@require_http_methods(["GET", "POST"])
@never_cache
def settings(request: Request, party_id: UUID) -> HttpResponse:
    def show(seat: Seat, forms: OptionsForms, overtaken: Sequence[str] = ()) -> HttpResponse:
        context = {"forms": forms, "overtaken": overtaken}
        return render(request, "party/settings.html", party_screen.basics(seat) | context)

    def configure(changes: Changes, seat: Seat) -> HttpResponse:
        forms = OptionsForms(seat.party, request.POST)
        if overtaken := forms.overtaken():
            return show(seat, forms.merged(), overtaken)
        if not forms.is_valid():
            return show(seat, forms)
        parties.configure(changes, seat.party, options=forms.options, **forms.own.cleaned_data)
        http.tell(request, "The options are saved.")
        return redirect(seat.party)

    if request.method == "POST":
        lock = partial(access.as_gm, request.user, party_id, lock=True)
        return commands.run(request.user, lock, configure)
    seat = access.as_gm(request.user, party_id)
    return show(seat, OptionsForms(seat.party, None))


@require_POST
def archive(request: Request, party_id: UUID) -> HttpResponse:
    archived = "undo" not in request.GET

    def apply(changes: Changes, seat: Seat) -> None:
        changes.update_party(seat.party, archived=archived)
        if archived:
            http.tell(request, f"{seat.party} is archived.", f"{request.path}?undo")

    commands.run(request.user, partial(access.as_gm, request.user, party_id, lock=True), apply)
    return redirect("home") if archived else redirect("party:page", party_id)


@require_http_methods(["GET", "POST"])
def delete(request: Request, party_id: UUID) -> HttpResponse:
    if request.method == "GET":
        party = access.as_gm(request.user, party_id).party
        text = (
            "Its log, its NPCs, its GM notes and all else that it holds go, for every member, "
            "and cannot be brought back. Players keep their characters, and you your library."
        )
        return http.confirm(request, f"Delete {party} for good?", text, "Delete for good")

    def apply(changes: Changes, seat: Seat) -> None:
        parties.delete(changes, seat.party)
        http.tell(request, f"{seat.party} is deleted.")

    commands.run(request.user, partial(access.as_gm, request.user, party_id, lock=True), apply)
    return redirect("home")
