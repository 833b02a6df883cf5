"""Starting a party, setting its options, and archiving it."""

from uuid import UUID

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from sheets import access
from sheets.live import announce
from sheets.services import parties, samples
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
@transaction.atomic
def settings(request: Request, party_id: UUID) -> HttpResponse:
    seat = access.as_gm(request.user, party_id, lock=request.method == "POST")
    party, data = seat.party, request.POST or None
    form, options = party_forms.party_form(party, data), party_forms.option_forms(party, data)
    if all([each.is_valid() for each in (form, *options.values())]):  # noqa: C419  (validate all)
        chosen = {game.key: each.cleaned_data for game, each in options.items()}
        parties.configure(party, request.user, options=chosen, **form.cleaned_data)
        http.tell(request, "The options are saved.")
        return redirect(party)
    context = {"form": form, "options": options.items()}
    return render(request, "party/settings.html", party_screen.basics(seat) | context)


@require_POST
@transaction.atomic
def archive(request: Request, party_id: UUID) -> HttpResponse:
    party = access.as_gm(request.user, party_id, lock=True).party
    party.archived = "undo" not in request.GET
    party.save(update_fields=["archived"])
    announce.recheck_party(party.pk)
    if party.archived:
        http.tell(request, f"{party} is archived.", f"{request.path}?undo")
    return redirect("home" if party.archived else party)
