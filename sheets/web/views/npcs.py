"""The party's NPCs, and their library. GET gives a form, and POST is the intent."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.core.errors import RuleError
from sheets import access
from sheets.access import Grant, Seat
from sheets.services import commands, library, npcs
from sheets.services.commands import Changes
from sheets.web import npc_picker, party_screen, replies
from sheets.web.gm_intents import submit
from sheets.web.http import Request
from sheets.web.lookups import chosen
from sheets.web.params import key_in, values_of


@require_http_methods(["GET", "POST"])
def add(request: Request, party_id: UUID) -> HttpResponse:
    def place(changes: Changes, seat: Seat) -> None:
        npcs.place_several(changes, seat, npc_picker.counts_in(values_of(request)))

    if request.method == "POST":
        return submit(request, party_id, place)
    seat = access.as_gm(request.user, party_id)
    context = party_screen.basics(seat) | {"picker": npc_picker.picker(seat)}
    return render(request, "party/npcs.html", context)


@require_safe
def find(request: Request, party_id: UUID) -> HttpResponse:
    seat = access.as_gm(request.user, party_id)
    picker = npc_picker.picker(seat, request.GET.get("q", ""))
    return render(request, "party/npc_picker.html#found", {"picker": picker})


@require_POST
def change(request: Request, party_id: UUID) -> HttpResponse:
    """Reveal, hide or remove those that are chosen, or clear away those of the last encounter."""
    wanted = values_of(request).get("change")

    def apply(changes: Changes, seat: Seat) -> None:
        those = seat.former_foes if wanted == "clear" else chosen(request, seat).filter(is_npc=True)
        if not (locked := changes.lock(those)):
            raise RuleError("No such NPC is on the table now.")
        if wanted in ("remove", "clear"):
            npcs.remove(changes, seat, locked)
        else:
            npcs.reveal(changes, seat, locked, wanted == "reveal")

    return submit(request, party_id, apply)


@require_POST
def save_back(request: Request, character_id: UUID) -> HttpResponse:
    def save(changes: Changes, grant: Grant) -> None:
        assert grant.seat
        library.save_back(changes, grant, grant.seat.library)

    lock = partial(access.get_placed_npc_for_update, request.user, character_id)
    return replies.to_character(
        request, commands.run_once(request.user, key_in(request), lock, save)
    )
