"""Making a character."""

from contextlib import suppress
from uuid import UUID

from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from rules.core.creation import Step
from rules.registry import GAMES
from sheets import access
from sheets.models import Draft, Party
from sheets.services.drafts import Making
from sheets.web import http
from sheets.web.forms.declared import DeclaredForm
from sheets.web.http import Request
from sheets.web.lookups import destination
from sheets.web.params import number_in


@require_http_methods(["GET", "POST"])
def new(request: Request) -> HttpResponse:
    is_npc = bool(request.GET.get("npc"))
    party = seat.party if (seat := destination(request, as_gm=is_npc)) else None
    if request.method == "GET":
        own = request.user.characters.filter(is_npc=False, archived=False).exclude(party=party)
        free = own.select_related("party").defer("sheet", "stats") if party and not is_npc else []
        return render(
            request, "creation/new.html", {"party": party, "is_npc": is_npc, "free": free}
        )
    game, way = request.POST.get("game"), request.POST.get("way")
    if game not in GAMES or way not in Draft.Mode.values:
        raise BadRequest("There is no such game, or no such way to make a character.")
    making = Making(Draft(owner=request.user, party=party, game=game, mode=way, is_npc=is_npc))
    if way == Draft.Mode.RANDOM:
        making.improvise()
    making.stored.save()
    return _finish(request, making) if way == Draft.Mode.RANDOM else redirect(making.stored)


def _party_of(request: Request, stored: Draft, lock: bool = False) -> Party | None:
    """A draft whose maker has since left its party goes on without one."""
    with suppress(Http404):
        if stored.party_id:
            look_up = access.as_gm if stored.is_npc else access.as_member
            return look_up(request.user, stored.party_id, lock).party
    return None


def _making(request: Request, draft_id: UUID) -> Making:
    stored = get_object_or_404(request.user.drafts.select_for_update(), pk=draft_id)
    stored.party = _party_of(request, stored)
    return Making(stored)


@transaction.atomic
def _finish(request: Request, making: Making) -> HttpResponse:
    party = _party_of(request, making.stored, lock=True)
    character = making.finish(party)
    if character.is_npc and party:
        http.tell(request, f"{character} is in your library, and in the party, hidden.")
        return redirect(party)
    return redirect(character)


def _take_answers(request: Request, making: Making) -> Step:
    """An input that was not on the page, because the step has changed since, stays unanswered."""
    step = making.step(request.POST.get("step", ""))
    on_page = {*request.POST, *request.POST.get("asked", "").split()}
    typed = DeclaredForm(step.fields, request.POST).typed
    making.answer(
        {key: text for key, text in typed.items() if key in on_page}, number_in(request, "at")
    )
    return making.step(step.key)


def _show(request: Request, making: Making, step: Step, checked: bool) -> HttpResponse:
    form, steps = DeclaredForm(step.fields, typed=making.draft.answers), making.steps
    form.show_faults(step.faults(making.draft) if checked else [])
    context = {"draft": making.stored, "step": step, "form": form, "stats": making.preview()}
    unspent = {
        b.name: (b.left, each.key) for each in steps[:-1] for b in each.budgets if b.left > 0
    }
    position = [each.key for each in steps].index(step.key) + 1
    return render(
        request,
        "creation/step.html",
        context | {"steps": steps, "position": position, "unspent": unspent},
    )


@require_http_methods(["GET", "POST"])
@never_cache
def draft(request: Request, draft_id: UUID) -> HttpResponse:
    step: Step | None
    with transaction.atomic():
        making = _making(request, draft_id)
        if request.method == "GET":
            step, checked = making.open(request.GET.get("step", making.stored.step)), False
        else:
            step, checked = making.leave(_take_answers(request, making), "back" in request.POST)
        making.stored.save()
    if step is None:
        return _finish(request, making)
    if request.method == "POST" and not checked:
        return redirect(f"{request.path}?step={step.key}")
    return _show(request, making, step, checked)


@require_POST
@transaction.atomic
def save(request: Request, draft_id: UUID) -> HttpResponse:
    """Keep what is being typed, and answer with the preview."""
    making = _making(request, draft_id)
    step = _take_answers(request, making)
    making.stored.save()
    return render(request, "creation/saved.html", {"step": step, "stats": making.preview()})


@require_POST
def discard(request: Request, draft_id: UUID) -> HttpResponse:
    stored = get_object_or_404(request.user.drafts, pk=draft_id)
    stored.discarded = "undo" not in request.GET
    stored.save(update_fields=["discarded"])
    if stored.discarded:
        http.tell(request, f"The draft of {stored} is discarded.", f"{request.path}?undo")
    return redirect("home")
