"""A character's actions. GET gives an action's form, and POST is the intent."""

from functools import partial
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sheets import access
from sheets.access import Grant
from sheets.services import actions, commands, contests, previews
from sheets.services import undo as undoing
from sheets.services.commands import Changes
from sheets.web import action_dialogs, kit, replies
from sheets.web.http import Request
from sheets.web.own_dice import asks_for_dice
from sheets.web.params import call_in, ids_in, key_in, values_of


@require_http_methods(["GET", "POST"])
@asks_for_dice
def do(request: Request, character_id: UUID) -> HttpResponse:
    user = request.user
    if request.method == "GET":
        grant = access.get_editable(user, character_id)
        return render(
            request, "sheet/action.html", action_dialogs.for_action(grant, values_of(request))
        )
    call = call_in(request, user.rolls_own_dice)
    target = values_of(request).get("target")

    def perform(changes: Changes, grant: Grant) -> None:
        if target:
            contests.aim(changes, grant, next(iter(ids_in(target)), None), call)
        else:
            actions.perform(changes, grant.character, call)

    lock = access.get_with_party_for_update if target else access.get_for_update
    result = commands.run_once(user, key_in(request), partial(lock, user, character_id), perform)
    return replies.to_character(request, result)


@require_safe
def preview(request: Request, character_id: UUID) -> HttpResponse:
    character = access.get_editable(request.user, character_id).character
    text = previews.for_one(character, call_in(request))
    return render(request, "live/preview.html", {"lines": [("", text)]})


@require_safe
def targets(request: Request, character_id: UUID) -> HttpResponse:
    grant = access.get_editable(request.user, character_id)
    if (call := call_in(request)).action not in grant.character.rules.actions:
        raise Http404
    return render(request, "live/targets.html", action_dialogs.for_targets(grant, call))


@require_safe
def manoeuvres(request: Request, character_id: UUID) -> HttpResponse:
    character = access.get_editable(request.user, character_id).character
    context = {"title": character.name, "buttons": kit.manoeuvres(character)}
    return render(request, "party/manoeuvres.html", context)


@require_POST
def undo(request: Request, character_id: UUID, entry_id: int) -> HttpResponse:
    def take_back(changes: Changes, grant: Grant) -> None:
        undoing.for_character(changes, grant, access.entry_of(grant, entry_id))

    lock = partial(access.get_with_party_for_update, request.user, character_id)
    return replies.to_character(
        request, commands.run_once(request.user, key_in(request), lock, take_back)
    )
