"""Making a character."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from rules.core.creation import Step
from rules.core.errors import RuleError
from rules.core.fields import UNSTORABLE
from rules.registry import GAMES
from sheets import access
from sheets.drafts import Making
from sheets.forms.declared import DeclaredForm
from sheets.models import Draft, Party
from sheets.views import http
from sheets.views.http import Request


def party_in(request: Request, as_gm: bool, lock: bool = False) -> Party | None:
    """The party named in the address, which new characters are to join."""
    try:
        party_id = UUID(request.GET["party"]) if request.GET.get("party") else None
    except ValueError:
        raise Http404 from None
    look_up = access.as_gm if as_gm else access.as_member
    return look_up(request.user, party_id, lock).party if party_id else None


@require_http_methods(["GET", "POST"])
@transaction.atomic
def new(request: Request) -> HttpResponse:
    is_npc = bool(request.GET.get("npc"))
    party = party_in(request, as_gm=is_npc, lock=request.method == "POST")
    if request.method == "GET":
        own = request.user.characters.filter(is_npc=False, archived=False).exclude(party=party)
        free = own.select_related("party").defer("sheet", "stats") if party and not is_npc else []
        return render(
            request, "creation/new.html", {"party": party, "is_npc": is_npc, "free": free}
        )
    game, way = request.POST.get("game"), request.POST.get("way")
    if game not in GAMES or way not in Draft.Way.values:
        raise BadRequest("There is no such game, or no such way to make a character.")
    stored = Draft(owner=request.user, party=party, game=game, way=way, is_npc=is_npc)
    if way != Draft.Way.RANDOM:
        stored.save()
        return redirect(stored)
    making = Making(stored)
    making.improvise()
    return _finish(request, making) or redirect(request.get_full_path())


def _finish(request: Request, making: Making) -> HttpResponse | None:
    try:
        with transaction.atomic():
            character = making.finish()
    except RuleError as error:
        messages.error(request, error.message)
        return None
    if character.is_npc and making.stored.party:
        http.tell(request, f"{character} is in your library, and in the party, hidden.")
        return redirect(making.stored.party)
    return redirect(character)


def _making(request: Request, draft_id: UUID) -> Making:
    """A draft whose maker has since left its party goes on without one."""
    stored = get_object_or_404(request.user.drafts.select_for_update(), pk=draft_id)
    if stored.party_id:
        try:
            stored.party = (access.as_gm if stored.is_npc else access.as_member)(
                request.user, stored.party_id, lock=True
            ).party
        except Http404:
            stored.party = None
    return Making(stored)


def _take_answers(request: Request, making: Making) -> Step:
    step = making.open(request.POST.get("step", ""))
    if step.key == request.POST.get("step"):
        typed = DeclaredForm(step.fields, request.POST).typed
        # An input that was not on the page, because the step has changed since, stays unanswered.
        sent = {
            k: text
            for k, text in typed.items()
            if k in request.POST or k in request.POST.get("asked", "").split()
        }
        making.answer({key: UNSTORABLE.sub("", text) for key, text in sent.items()})
    return making.open(step.key)


def _show(request: Request, making: Making, step: Step, faults: list[RuleError]) -> HttpResponse:
    form = DeclaredForm(step.fields, typed=making.draft.answers)
    form.show_faults(faults)
    steps = making.steps
    position = [each.key for each in steps].index(step.key)
    context = {"draft": making.stored, "step": step, "form": form, "stats": making.preview()}
    return render(
        request, "creation/step.html", context | {"steps": steps, "position": position + 1}
    )


@require_http_methods(["GET", "POST"])
@never_cache
@transaction.atomic
def draft(request: Request, draft_id: UUID) -> HttpResponse:
    making = _making(request, draft_id)
    stored = making.stored
    if request.method == "GET":
        step = making.open(request.GET.get("step", stored.step))
        stored.save()
        return _show(request, making, step, [])
    step = _take_answers(request, making)
    keys, back = [each.key for each in making.steps], "back" in request.POST
    position = keys.index(step.key) + (-1 if back else 1)
    if position < len(keys) and (back or not step.faults(making.draft)):
        making.open(keys[max(0, position)])
        stored.save()
        return redirect(f"{stored.get_absolute_url()}?step={stored.step}")
    if position == len(keys):
        unfinished = making.way.first_unfinished(making.draft)
        if not unfinished and (done := _finish(request, making)):
            stored.delete()
            return done
        step = making.open((unfinished or step).key)
    stored.save()
    return _show(request, making, step, step.faults(making.draft))


@require_POST
@transaction.atomic
def save(request: Request, draft_id: UUID) -> HttpResponse:
    """Keep what is being typed, and answer with the preview."""
    making = _making(request, draft_id)
    if request.POST.get("step") != making.stored.step:  # overtaken by Next or Back
        return HttpResponse(status=204)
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
