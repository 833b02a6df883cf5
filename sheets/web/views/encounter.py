"""Running an encounter. GET gives a form, and POST is the intent."""

from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from rules.core.errors import RuleError
from sheets import access
from sheets.access import Seat
from sheets.services import encounters, npcs, undo
from sheets.services.commands import Changes
from sheets.web.forms import table as fields
from sheets.web.gm_intents import dialog, submit
from sheets.web.http import Request
from sheets.web.lookups import chosen
from sheets.web.params import values_of


@require_http_methods(["GET", "POST"])
def enter(request: Request, party_id: UUID) -> HttpResponse:
    def add(changes: Changes, seat: Seat) -> None:
        joining = changes.lock(chosen(request, seat))
        if fields.REVEAL.read(request.POST.get("reveal")):
            npcs.reveal(changes, seat, joining, True)
            changes.reported.clear()  # the foot's Undo is for the step
        encounters.enter(changes, seat, joining, {})

    if request.method == "POST":
        return submit(request, party_id, add)
    seat = access.as_gm(request.user, party_id)
    bystanders = seat.characters.exclude(pk__in=seat.party.current_encounter.ids)
    return dialog(
        request,
        seat,
        "party/enter.html",
        fields.entering(list(bystanders)),
        plans=seat.prepared_encounters,
        version=encounters.version_of(seat.party),
    )


@require_http_methods(["GET", "POST"])
def initiative(request: Request, party_id: UUID) -> HttpResponse:
    """Type Initiative in, and with `roll` find it afresh for everyone else."""
    values = values_of(request)

    def place(changes: Changes, seat: Seat) -> None:
        combatants = changes.lock(seat.combatants)
        typed = fields.initiative_in(combatants, values)
        placed = [each for each in combatants if "roll" in values or str(each.pk) in typed]
        if not placed:
            raise RuleError("Type at least one total.")
        encounters.enter(changes, seat, placed, typed)

    if request.method == "POST":
        return submit(request, party_id, place)
    seat = access.as_gm(request.user, party_id)
    return dialog(request, seat, "party/initiative.html", fields.initiative(list(seat.combatants)))


@require_POST
def step(request: Request, party_id: UUID) -> HttpResponse:
    """`at` names the turn that the step is meant for, or for Back the whole encounter."""
    values = values_of(request)
    name = values.get("step", "")

    def take(changes: Changes, seat: Seat) -> None:
        if name == "back":
            undo.latest_step(changes, seat, values.get("at", ""))
        else:
            who = list(chosen(request, seat))
            encounters.take_step(changes, seat, name, who, values.get("at", ""))

    return submit(request, party_id, take)
