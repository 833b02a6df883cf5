"""The GM's actions for the whole table. GET gives a form, and POST is the intent."""

from functools import partial
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from rules.core.game import TABLE_ACTIONS
from sheets import access
from sheets.access import Seat
from sheets.services import clashes, journal, notes, previews, table
from sheets.services import rolls as table_rolls
from sheets.services import undo as undoing
from sheets.services.actions import Rolling
from sheets.services.commands import Changes
from sheets.web.forms import table as fields
from sheets.web.gm_intents import dialog, submit
from sheets.web.http import Request
from sheets.web.lookups import chosen
from sheets.web.params import call_in, edit_in, ids_in, values_of


@require_http_methods(["GET", "POST"])
def act(request: Request, party_id: UUID) -> HttpResponse:
    call = call_in(request)
    if call.action not in TABLE_ACTIONS:
        raise Http404

    def apply(changes: Changes, seat: Seat) -> None:
        batch = table.act(changes, seat, changes.lock(chosen(request, seat)), call)
        if call.action == "new_session":
            journal.open_session(seat, batch, fields.RECAP.read(call.inputs.get("recap", "")))

    if request.method == "POST":
        return submit(request, party_id, apply)
    seat = access.as_gm(request.user, party_id)
    inputs = fields.action(list(seat.characters), call.action)
    title = TABLE_ACTIONS[call.action]
    return dialog(request, seat, "party/action.html", inputs, action=call.action, title=title)


@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: Request, party_id: UUID) -> HttpResponse:
    """The dialog posts, since the ids of a large party are too long for a proxy's addresses."""
    characters = chosen(request, access.as_gm(request.user, party_id))
    lines = previews.for_several(characters, call_in(request))
    return render(request, "live/preview.html", {"lines": lines})


@require_http_methods(["GET", "POST"])
def rolls(request: Request, party_id: UUID) -> HttpResponse:
    """Compare one skill across the party, then roll it in secret or ask for it."""
    inputs = call_in(request).inputs

    def roll(changes: Changes, seat: Seat) -> None:
        how = table_rolls.ask if inputs.get("how") == "ask" else table_rolls.roll_in_secret
        how(changes, seat, changes.lock(chosen(request, seat)), inputs.get("skill", ""), inputs)

    if request.method == "POST":
        return submit(request, party_id, roll)
    seat = access.as_gm(request.user, party_id)
    everyone = list(seat.characters)
    opposable = fields.opposed(everyone)
    return dialog(request, seat, "party/rolls.html", fields.rolls(everyone), opposable=opposable)


@require_http_methods(["GET", "HEAD", "POST"])
def compare(request: Request, party_id: UUID) -> HttpResponse:
    characters = chosen(request, access.as_gm(request.user, party_id))
    lines = table_rolls.compare(characters, values_of(request).get("skill", ""))
    return render(request, "live/preview.html", {"lines": lines})


@require_http_methods(["GET", "POST"])
def oppose(request: Request, party_id: UUID) -> HttpResponse:
    values = values_of(request)

    def roll(changes: Changes, seat: Seat) -> None:
        opponents = [
            table_rolls.Opponent(
                character, side.get("skill", ""), side, Rolling(side.get("typed", ""))
            )
            for side in fields.sides_in(values)
            for character in changes.lock(
                seat.characters.filter(pk__in=ids_in(side.get("who", ""))[:1])
            )
        ]
        table_rolls.oppose(changes, seat, opponents, secret=values.get("how") == "secret")

    if request.method == "POST":
        return submit(request, party_id, roll)
    seat = access.as_gm(request.user, party_id)
    return dialog(request, seat, "party/oppose.html", fields.opposed(list(seat.characters)))


@require_POST
def undo(request: Request, party_id: UUID, entry_id: int) -> HttpResponse:
    def take_back(changes: Changes, seat: Seat) -> None:
        undoing.for_party(changes, seat, access.entry_of(seat, entry_id))

    return submit(request, party_id, take_back)


@require_POST
def set_notes(request: Request, party_id: UUID) -> HttpResponse:
    def write(changes: Changes, seat: Seat) -> None:
        notes.write(changes, notes.note_on(None, seat.party), edit_in(request))

    return submit(request, party_id, write)


@require_POST
def choose(request: Request, party_id: UUID, clash_id: int) -> HttpResponse:
    keep = request.GET.get("keep", "")
    return submit(request, party_id, partial(clashes.resolve, clash_id=clash_id, keep=keep))
