"""Prompts and contests: answering, turning down, undoing, and what waits on any page."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.core.errors import RuleError
from sheets import access
from sheets.access import Grant, Seat
from sheets.services import answers, commands, contests, undo
from sheets.services.commands import Changes
from sheets.web import action_dialogs, prompt_screen, replies, streams
from sheets.web.http import Request
from sheets.web.own_dice import asks_for_dice
from sheets.web.params import call_in, key_in, values_of


@require_http_methods(["GET", "POST"])
@asks_for_dice
def answer(
    request: Request, character_id: UUID, prompt_id: int = 0, entry_id: int = 0
) -> HttpResponse:
    """GET gives an offer's form. Version 1 names a prompt by its cause, and an offer as "label"."""
    values = values_of(request)
    label = values.get("offer" if prompt_id else "label", "")
    where = {"pk": prompt_id} if prompt_id else {"cause": entry_id}

    def take(changes: Changes, grant: Grant) -> None:
        call = call_in(request, request.user.rolls_own_dice)
        answers.answer(changes, grant, *answers.find(grant, label, **where), call)

    if request.method == "POST":
        lock = partial(access.get_with_party_for_update, request.user, character_id)
        return replies.to_character(
            request, commands.run_once(request.user, key_in(request), lock, take)
        )
    grant = access.get_editable(request.user, character_id)
    try:
        context = action_dialogs.for_offer(grant, *answers.find(grant, label, **where))
    except RuleError as error:
        return render(request, "components/dialog.html", {"title": label, "text": error.message})
    return render(request, "sheet/action.html", context | {"send": request.get_full_path()})


@require_safe
def open_offers(request: Request, character_id: UUID, entry_id: int) -> HttpResponse:
    grant = access.get_editable(request.user, character_id)
    context = {"character_id": character_id, "entry_id": entry_id}
    offers = prompt_screen.for_entry(grant, entry_id)
    return render(request, "live/offers.html", context | {"buttons": offers})


@require_POST
def withdraw(request: Request, character_id: UUID, prompt_id: int | None = None) -> HttpResponse:
    lock = partial(access.get_for_update, request.user, character_id)
    command = partial(answers.withdraw, prompt_id=prompt_id)
    return replies.to_character(
        request, commands.run_once(request.user, key_in(request), lock, command)
    )


@require_POST
def undo_contest(request: Request, party_id: UUID, contest_id: int) -> HttpResponse:
    def take_back(changes: Changes, seat: Seat) -> None:
        undo.for_contest(changes, access.contest_of(seat, contest_id), redo="redo" in request.GET)

    lock = partial(access.as_member, request.user, party_id, lock=True)
    return replies.to_party(
        request, commands.run_once(request.user, key_in(request), lock, take_back)
    )


@require_POST
def drop_contest(request: Request, party_id: UUID, contest_id: int) -> HttpResponse:
    def drop(changes: Changes, seat: Seat) -> None:
        contests.drop_by_hand(changes, access.contest_of(seat, contest_id))

    lock = partial(access.as_gm, request.user, party_id, lock=True)
    return replies.to_party(request, commands.run_once(request.user, key_in(request), lock, drop))


@require_safe
def waiting(request: Request) -> HttpResponse:
    return replies.reply(replies.waiting_parts(request))


@require_safe
def stream(request: Request) -> HttpResponse:
    return streams.for_player(request)
