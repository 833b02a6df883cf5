"""Starting a party, setting its options, and archiving it."""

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
from sheets.web.forms import parties as party_forms
from sheets.web.forms.declared import DeclaredForm
from sheets.web.http import Request


@require_http_methods(["GET", "POST"])
@transaction.atomic
def start(request: Request) -> HttpResponse:
    form = DeclaredForm([party_forms.PARTY_NAME], request.POST or None)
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
    seat = access.as_gm(request.user, party_id)
    form = party_forms.party_form(seat.party, request.POST or None)
    options = party_forms.option_forms(seat.party, request.POST or None)

    def configure(changes: Changes, seat: Seat) -> None:
        chosen = {game.key: each.cleaned_data for game, each in options.items()}
        parties.configure(changes, seat.party, options=chosen, **form.cleaned_data)

    if all([each.is_valid() for each in (form, *options.values())]):  # noqa: C419  (validate all)
        commands.run(
            request.user, partial(access.as_gm, request.user, party_id, lock=True), configure
        )
        http.tell(request, "The options are saved.")
        return redirect(seat.party)
    context = {"form": form, "options": options.items()}
    return render(request, "party/settings.html", party_screen.basics(seat) | context)


@require_POST
def archive(request: Request, party_id: UUID) -> HttpResponse:
    archived = "undo" not in request.GET

    def apply(changes: Changes, seat: Seat) -> None:
        changes.update_party(seat.party, archived=archived)
        if archived:
            http.tell(request, f"{seat.party} is archived.", f"{request.path}?undo")

    commands.run(request.user, partial(access.as_gm, request.user, party_id, lock=True), apply)
    return redirect("home") if archived else redirect("party:page", party_id)
