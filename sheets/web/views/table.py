"""The GM's actions for the whole table. GET gives a form, and POST is the intent."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.core.game import TABLE_ACTIONS
from sheets import access
from sheets.access import Seat
from sheets.services import notes, previews, table, undoing
from sheets.services.intents import Work
from sheets.web import replies
from sheets.web.dialogs import ask
from sheets.web.forms import table as fields
from sheets.web.http import Request
from sheets.web.lookups import chosen
from sheets.web.params import edit_in, ids_in, values_of


@require_http_methods(["GET", "POST"])
def act(request: Request, party_id: UUID) -> HttpResponse:
    values = values_of(request)
    if (action := values.get("action", "")) not in TABLE_ACTIONS:
        raise Http404

    def apply(seat: Seat) -> Work:
        return table.act(seat, request.user, chosen(request, seat).locked(), action, values)

    if request.method == "POST":
        return replies.to_party(request, party_id, apply)
    seat = access.as_gm(request.user, party_id)
    asked = fields.action(list(seat.characters), action)
    return ask(
        request, seat, "party/action.html", asked, action=action, title=TABLE_ACTIONS[action]
    )


@require_safe
def preview(request: Request, party_id: UUID) -> HttpResponse:
    seat, values = access.as_gm(request.user, party_id), values_of(request)
    lines = previews.for_several(chosen(request, seat), values.get("action", ""), values)
    return render(request, "live/preview.html", {"lines": lines})


@require_http_methods(["GET", "POST"])
def rolls(request: Request, party_id: UUID) -> HttpResponse:
    """Compare one skill across the party, then roll it in secret or ask for it."""
    values = {"skill": "", **values_of(request)}

    def roll(seat: Seat) -> Work:
        how = table.ask_for_roll if values.get("how") == "ask" else table.roll_in_secret
        return how(seat, request.user, chosen(request, seat).locked(), values)

    if request.method == "POST":
        return replies.to_party(request, party_id, roll)
    seat = access.as_gm(request.user, party_id)
    everyone = list(seat.characters)
    return ask(
        request,
        seat,
        "party/rolls.html",
        fields.rolls(everyone),
        opposable=fields.opposed(everyone),
    )


@require_safe
def compare(request: Request, party_id: UUID) -> HttpResponse:
    characters = chosen(request, access.as_gm(request.user, party_id))
    lines = table.compare(characters, request.GET.get("skill", ""))
    return render(request, "live/preview.html", {"lines": lines})


@require_http_methods(["GET", "POST"])
def oppose(request: Request, party_id: UUID) -> HttpResponse:
    def roll(seat: Seat) -> Work:
        answers = fields.sides_in(values_of(request))
        sides = {pk: side for side in answers for pk in ids_in(side.get("who", ""))}
        both = seat.characters.filter(pk__in=sides).locked()
        secret = values_of(request).get("how") == "secret"
        return table.oppose(seat, request.user, {each: sides[each.pk] for each in both}, secret)

    if request.method == "POST":
        return replies.to_party(request, party_id, roll)
    seat = access.as_gm(request.user, party_id)
    return ask(request, seat, "party/oppose.html", fields.opposed(list(seat.characters)))


@require_POST
def undo(request: Request, party_id: UUID, entry_id: int) -> HttpResponse:
    def take_back(seat: Seat) -> Work:
        return undoing.undo_for_party(seat, request.user, access.entry_of(seat, entry_id))

    return replies.to_party(request, party_id, take_back)


@require_POST
def set_notes(request: Request, party_id: UUID) -> HttpResponse:
    def write(seat: Seat) -> Work:
        return [notes.write_note(notes.note_on(None, seat.party), request.user, edit_in(request))]

    return replies.to_party(request, party_id, write)


@require_POST
def choose(request: Request, party_id: UUID, clash_id: int) -> HttpResponse:
    def settle(seat: Seat) -> Work:
        clash = seat.clashes.filter(pk=clash_id).first()
        return notes.settle(clash, None, request.user, request.GET.get("keep", ""))

    return replies.to_party(request, party_id, settle)
