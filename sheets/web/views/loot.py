"""Giving, and the party's stash. GET gives a dialog, and POST is the intent."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from rules.core.errors import RuleError
from rules.core.loot import MONEY
from sheets import access
from sheets.access import Grant, Seat
from sheets.models import Stash
from sheets.services import commands, loot
from sheets.services.commands import Changes
from sheets.services.loot import Source
from sheets.web import gm_intents, party_screen, replies
from sheets.web.forms import loot as fields
from sheets.web.forms.declared import DeclaredForm
from sheets.web.http import Request
from sheets.web.lookups import chosen
from sheets.web.params import ids_in, key_in, values_of


def _source(request: Request, grant: Grant | None = None) -> Source:
    values = values_of(request)
    return Source(
        values.get("row", ""), grant.character if grant else None, values.get("among", "")
    )


def _seat_of(grant: Grant) -> Seat:
    if not grant.seat or grant.character.archived:
        raise RuleError(f"{grant.character} is not at a party's table, so has nobody to give to.")
    return grant.seat


def _dialog(request: Request, seat: Seat, source: Source) -> HttpResponse:
    goods = source.goods(seat.party)
    receivers = seat.receivers(source.character).defer("sheet", "stats")
    players = list(seat.characters.filter(is_npc=False).defer("sheet", "stats"))
    is_money = goods.among == MONEY
    amount = {"amount": str(goods.quantity if is_money else 1)}
    context = {
        "goods": goods,
        "seat": seat,
        "from_stash": not source.character,
        "receivers": [each for each in receivers if goods.fits(each.rules)],
        "form": DeclaredForm([fields.AMOUNT] if goods.quantity != 1 else [], typed=amount),
        "split": DeclaredForm([fields.sharers(players)]) if is_money and players[1:] else None,
    }
    return render(request, "loot/give.html", context)


def _move(request: Request, changes: Changes, seat: Seat, source: Source) -> None:
    values = values_of(request)
    amount = fields.AMOUNT.read(values.get("amount"))
    match values.get("to", ""):
        case "split":
            people = changes.lock(chosen(request, seat).filter(is_npc=False))
            if len(people) != len(ids_in(values.get("who", ""))):
                raise RuleError("One of those has left the party, so nothing was split.", "who")
            loot.split(changes, seat, source, amount, people)
        case "stash":
            loot.give(changes, seat, source, amount, None)
        case "nobody" if seat.is_gm and not source.character:
            loot.discard(changes, seat.party, source, amount)
        case who:
            found = changes.lock(seat.receivers(source.character).filter(pk__in=ids_in(who)[:1]))
            if not found:
                raise RuleError("They are not there to take it.")
            loot.give(changes, seat, source, amount, found[0])


@require_http_methods(["GET", "POST"])
def give(request: Request, character_id: UUID) -> HttpResponse:
    def move(changes: Changes, grant: Grant) -> None:
        _move(request, changes, _seat_of(grant), _source(request, grant))

    if request.method == "POST":
        lock = partial(access.get_with_party_for_update, request.user, character_id)
        result = commands.run_once(request.user, key_in(request), lock, move)
        return replies.to_character(request, result)
    grant = access.get_editable(request.user, character_id)
    try:
        return _dialog(request, _seat_of(grant), _source(request, grant))
    except RuleError as error:
        return render(request, "components/dialog.html", {"title": "Give", "text": error.message})


@require_http_methods(["GET", "POST"])
def take(request: Request, party_id: UUID) -> HttpResponse:
    if request.method == "POST":
        lock = partial(access.as_member, request.user, party_id, lock=True)
        move = partial(_move, request, source=_source(request))
        return replies.to_party(
            request, commands.run_once(request.user, key_in(request), lock, move)
        )
    try:
        return _dialog(request, access.as_member(request.user, party_id), _source(request))
    except RuleError as error:
        return render(request, "loot/taken.html", {"text": error.message})


@require_safe
def stash(request: Request, party_id: UUID) -> HttpResponse:
    seat = access.as_member(request.user, party_id)
    context = party_screen.basics(seat) | {"rows": Stash.contents_of(seat.party).rows}
    return render(request, "loot/stash.html", context)


@require_http_methods(["GET", "POST"])
def stock(request: Request, party_id: UUID) -> HttpResponse:
    def add(changes: Changes, seat: Seat) -> None:
        loot.stock(changes, seat.party, fields.found_in(values_of(request)))

    if request.method == "POST":
        return gm_intents.submit(request, party_id, add)
    seat = access.as_gm(request.user, party_id)
    return gm_intents.dialog(request, seat, "loot/stock.html", list(fields.FOUND))
