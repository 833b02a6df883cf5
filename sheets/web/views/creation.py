"""Making a character."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from rules.core.errors import RuleError
from rules.core.navigation import Destination, Reason
from rules.core.words import listed
from rules.registry import GAMES
from sheets import access
from sheets.models import Draft, Party
from sheets.services import drafts
from sheets.services.drafts import DraftEditor
from sheets.web import http
from sheets.web.forms.declared import DeclaredForm
from sheets.web.http import Request
from sheets.web.lookups import destination
from sheets.web.params import number_in
from sheets.web.wizard_screen import WizardScreen, homebrew_notice, party_notice

WHY_SENT_BACK = {
    Reason.UNFINISHED: "Not finished yet: this step has something to mend.",
    Reason.UNSEEN: "Not finished yet: this step has changed, or was skipped. Check it, and go on.",
}


@require_http_methods(["GET", "POST"])
def new(request: Request) -> HttpResponse:
    is_npc = bool(request.GET.get("npc"))
    party = seat.party if (seat := destination(request, as_gm=is_npc)) else None
    if request.method == "GET":
        own = request.user.characters.filter(is_npc=False, archived=False).exclude(party=party)
        can_bring = party and not party.archived and not is_npc
        free = own.select_related("party").defer("sheet", "stats") if can_bring else []
        return render(
            request, "creation/new.html", {"party": party, "is_npc": is_npc, "free": free}
        )
    game = request.POST.get("game")
    mode = request.POST.get("way")
    if game not in GAMES or mode not in Draft.Mode.values:
        raise BadRequest("There is no such game, or no such way to make a character.")
    draft = Draft(owner=request.user, party=party, game=game, mode=mode, is_npc=is_npc)
    with transaction.atomic():
        editor = DraftEditor(draft, _party_to_join(request, draft, lock=mode == Draft.Mode.RANDOM))
        if mode == Draft.Mode.RANDOM:
            editor.improvise()
            return _finish(request, editor)
        first = editor.open("")
        drafts.start(draft)
    return _go_to(draft, Destination(first.key))


def _party_to_join(request: Request, draft: Draft, lock: bool) -> Party | None:
    """A draft goes on without its party if its maker has left, or the party is archived."""
    with suppress(Http404):
        if draft.party_id:
            look_up = access.as_gm if draft.is_npc else access.as_member
            party = look_up(request.user, draft.party_id, lock).party
            return None if party.archived else party
    return None


def _editor(request: Request, draft_id: UUID, lock_party: bool = False) -> DraftEditor | None:
    """None if the draft is gone. As everywhere, a party is locked before anything in it."""
    found = request.user.drafts.filter(pk=draft_id)
    unlocked = found.only("owner", "party", "is_npc").first()
    party = _party_to_join(request, unlocked, lock_party) if unlocked else None
    draft = found.select_for_update().first()
    return DraftEditor(draft, party) if draft else None


def _go_to(draft: Draft, where: Destination) -> HttpResponse:
    """Each step has its own address, so that Back and Reload neither post nor show another."""
    check = "&check" if where.reason in (Reason.REFUSED, Reason.UNFINISHED) else ""
    return redirect(f"{draft.get_absolute_url()}?step={where.key}{check}")


def _go_to_character(request: Request, draft_id: UUID) -> HttpResponse:
    """A finished draft's address leads to the character that it became."""
    return redirect(get_object_or_404(request.user.characters.only("owner"), pk=draft_id))


def _finish(request: Request, editor: DraftEditor) -> HttpResponse:
    character = editor.finish()
    if notice := party_notice(editor) or homebrew_notice(editor):
        messages.warning(request, notice)
    if character.is_npc and editor.party:
        messages.info(request, f"{character} was added to your library, and came in hidden.")
        return redirect(editor.party)
    return redirect(character)


def _take_answers(request: Request, editor: DraftEditor) -> list[RuleError]:
    """Only inputs that were on the page count. `asked` names them, as an empty box sends nothing.

    They may be of any step: a browser sends what was typed offline when it next can.
    """
    sent = {*request.POST, *request.POST.get("asked", "").split()}
    fields = [each for step in editor.navigator.steps for each in step.fields if each.key in sent]
    typed = DeclaredForm(fields, request.POST).typed
    return editor.answer(((each, typed[each.key]) for each in fields), number_in(request, "at"))


def _return_for_options(request: Request, editor: DraftEditor, key: str) -> Destination | None:
    if changed := editor.accept_homebrew():
        messages.error(
            request, f"The GM has changed {listed(changed)}. Check your choices, and go on."
        )
    if not (changes := editor.changed_options()):
        return Destination(key) if changed else None
    why = f"The GM has changed the party's options. {' '.join(changes)}"
    messages.error(request, f"{why} Check this step, and go on.")
    return editor.accept_options(key)


def _show_step(request: Request, editor: DraftEditor) -> HttpResponse:
    key = request.GET.get("step", editor.draft.step)
    if where := _return_for_options(request, editor, key):
        editor.draft.save()
        return _go_to(editor.draft, where)
    step = editor.open(key)
    editor.draft.save()
    screen = WizardScreen(editor, step, checked="check" in request.GET)
    return render(request, "creation/step.html", screen.page_context())


def _leave_step(request: Request, editor: DraftEditor) -> HttpResponse:
    key = request.POST.get("step", "")
    refusals = _take_answers(request, editor)
    for refusal in refusals:
        messages.error(request, refusal.message)
    where = _return_for_options(request, editor, key)
    editor.draft.save()
    if not where and "back" in request.POST:
        where = editor.navigator.back(key)
    elif not where:
        where = Destination(key) if refusals else editor.navigator.forward(key)
    if where:
        if where.reason in WHY_SENT_BACK:
            messages.error(request, WHY_SENT_BACK[where.reason])
        return _go_to(editor.draft, where)
    try:
        # A savepoint, so that a refusal, such as a full party, keeps the last step's answers.
        with transaction.atomic():
            return _finish(request, editor)
    except RuleError as error:
        messages.error(request, error.message)
        return _go_to(editor.draft, Destination(key))


@require_http_methods(["GET", "POST"])
@never_cache
@transaction.atomic
def draft(request: Request, draft_id: UUID) -> HttpResponse:
    posted = request.method == "POST"
    if not (editor := _editor(request, draft_id, lock_party=posted)):
        return _go_to_character(request, draft_id)
    return _leave_step(request, editor) if posted else _show_step(request, editor)


@require_POST
@transaction.atomic
def save(request: Request, draft_id: UUID) -> HttpResponse:
    """Keep what is being typed, and answer with the parts of the page that follow from it."""
    if not (editor := _editor(request, draft_id)):
        raise Http404
    refusals = _take_answers(request, editor)
    editor.draft.save()
    if refusals:
        return HttpResponse(" ".join(each.message for each in refusals), "text/plain", status=422)
    screen = WizardScreen(editor, editor.navigator.step(request.POST.get("step", "")))
    return render(request, "creation/saved.html", {"screen": screen})


@require_POST
def discard(request: Request, draft_id: UUID) -> HttpResponse:
    if not (draft := request.user.drafts.filter(pk=draft_id).first()):
        return _go_to_character(request, draft_id)
    draft.discarded = "undo" not in request.GET
    draft.save(update_fields=["discarded"])
    if draft.discarded:
        http.tell(request, f"The draft of {draft} is discarded.", f"{request.path}?undo")
    return redirect("home")
