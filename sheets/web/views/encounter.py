"""Running an encounter, and the party's NPCs. GET gives a form, and POST is the intent."""

from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from rules.core.errors import RuleError
from rules.core.fields import read_all
from rules.core.words import listed
from sheets import access
from sheets.access import Seat
from sheets.services import encounters, npcs, table
from sheets.services.intents import Work
from sheets.web import replies
from sheets.web.dialogs import ask
from sheets.web.forms import table as fields
from sheets.web.http import Request
from sheets.web.lookups import chosen
from sheets.web.params import values_of


@require_http_methods(["GET", "POST"])
def enter(request: Request, party_id: UUID) -> HttpResponse:
    def add(seat: Seat) -> Work:
        joining = chosen(request, seat).locked()
        if fields.REVEAL.read(request.POST.get("reveal")):
            npcs.reveal(seat, joining, True)
        return encounters.enter(seat, request.user, joining, {})

    if request.method == "POST":
        return replies.to_party(request, party_id, add)
    seat = access.as_gm(request.user, party_id)
    bystanders = seat.characters.exclude(pk__in=seat.party.current_encounter.ids)
    return ask(request, seat, "party/enter.html", fields.entering(list(bystanders)))


@require_http_methods(["GET", "POST"])
def initiative(request: Request, party_id: UUID) -> HttpResponse:
    """Type Initiative in, and with `roll` find it afresh for everyone else."""

    def place(seat: Seat) -> Work:
        combatants, values = seat.combatants.locked(), values_of(request)
        typed = fields.initiative_in(combatants, values)
        if not (
            placed := [each for each in combatants if "roll" in values or str(each.pk) in typed]
        ):
            raise RuleError("Type at least one total.")
        return encounters.enter(seat, request.user, placed, typed)

    if request.method == "POST":
        return replies.to_party(request, party_id, place)
    seat = access.as_gm(request.user, party_id)
    return ask(request, seat, "party/initiative.html", fields.initiative(list(seat.combatants)))


@require_POST
def step(request: Request, party_id: UUID) -> HttpResponse:
    def take(seat: Seat) -> Work:
        name = values_of(request).get("step", "")
        return encounters.step(seat, request.user, name, list(chosen(request, seat)))

    return replies.to_party(request, party_id, take)


@require_http_methods(["GET", "POST"])
def add_npcs(request: Request, party_id: UUID) -> HttpResponse:
    library = list(
        request.user.characters.filter(is_npc=True, archived=False, party=None).defer("stats")
    )

    def add(seat: Seat) -> Work:
        counts = read_all(fields.counts(library), values_of(request))
        return [
            npcs.place_several(seat, request.user, {each: counts[str(each.pk)] for each in library})
        ]

    if request.method == "POST":
        return replies.to_party(request, party_id, add)
    return ask(
        request, access.as_gm(request.user, party_id), "party/npcs.html", fields.counts(library)
    )


@require_POST
def change_npcs(request: Request, party_id: UUID) -> HttpResponse:
    """Reveal, hide or remove those that are chosen, or clear away those of the last encounter."""

    def apply(seat: Seat) -> Work:
        change = values_of(request).get("change")
        those = seat.former_foes if change == "clear" else chosen(request, seat).filter(is_npc=True)
        if not (locked := those.locked()):
            raise RuleError("No such NPC is on the table now.")
        if change in ("remove", "clear"):
            return [npcs.remove(seat, request.user, locked)]
        npcs.reveal(seat, locked, change == "reveal")
        said = f"{'Revealed' if change == 'reveal' else 'Hid'} {listed(locked)}."
        return [table.log_line(seat, said, public=False)]

    return replies.to_party(request, party_id, apply)
