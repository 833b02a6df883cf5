"""A character's actions. GET gives an action's form, and POST is the intent."""

from collections.abc import Mapping
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.core.errors import RuleError
from sheets import access
from sheets.access import Grant
from sheets.services import changes, previews, undoing
from sheets.services.intents import Work
from sheets.web import replies, sheet_screen
from sheets.web.forms.actions import action_form
from sheets.web.http import Request
from sheets.web.params import values_of


def _ask(
    request: Request, grant: Grant, key: str, values: Mapping[str, str], offered: bool
) -> HttpResponse:
    character = grant.character
    if not (action := character.rules.actions.get(key)):
        raise Http404
    context = {
        "action": action,
        "form": action_form(character, action, values, offered),
        "subject": character.stats["stat"].get(values.get("stat"), {}).get("label"),
        "send": request.get_full_path() if offered else f"{request.path}?action={key}",
        "has_preview": action.has_preview and not offered,
    }
    return render(request, "sheet/action.html", sheet_screen.basics(grant) | context)


@require_http_methods(["GET", "POST"])
def do(request: Request, character_id: UUID) -> HttpResponse:
    values, user = values_of(request), request.user
    action = values.get("action", "")
    if request.method == "GET":
        return _ask(request, access.to_edit(user, character_id), action, values, offered=False)
    return replies.to_character(
        request,
        character_id,
        lambda grant: [changes.perform(grant.character, user, action, values)],
    )


@require_safe
def preview(request: Request, character_id: UUID) -> HttpResponse:
    character, values = access.to_edit(request.user, character_id).character, values_of(request)
    text = previews.for_one(character, values.get("action", ""), values)
    return render(request, "live/preview.html", {"lines": [("", text)]})


@require_http_methods(["GET", "POST"])
def offer(request: Request, character_id: UUID, entry_id: int) -> HttpResponse:
    values = values_of(request)
    label = values.pop("label", "")

    def take(grant: Grant) -> Work:
        entry = access.entry_of(grant, entry_id)
        return [changes.take_offer(grant.character, request.user, entry, label, values)]

    if request.method == "POST":
        return replies.to_character(request, character_id, take)
    grant = access.to_edit(request.user, character_id)
    try:
        offered = changes.offer_of(access.entry_of(grant, entry_id), label)
    except RuleError as error:
        return render(request, "components/dialog.html", {"title": label, "text": error.message})
    return _ask(request, grant, offered["action"], offered["values"], offered=True)


@require_POST
def undo(request: Request, character_id: UUID, entry_id: int) -> HttpResponse:
    def take_back(grant: Grant) -> Work:
        return [undoing.undo(grant.character, request.user, access.entry_of(grant, entry_id))]

    return replies.to_character(request, character_id, take_back)


@require_POST
def decline(request: Request, character_id: UUID) -> HttpResponse:
    """Turn down the roll that the GM asked for."""

    def clear(grant: Grant) -> Work:
        grant.character.asked = {}
        changes.store(grant.character)
        return []

    return replies.to_character(request, character_id, clear)
