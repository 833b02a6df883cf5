"""Prepared encounters. GET gives a form, and POST is the intent."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_http_methods, require_POST

from rules.core import limits
from rules.core.errors import RuleError
from rules.core.fields import NAME, AnyField, Flag, Prose, read_all
from sheets import access
from sheets.access import Seat
from sheets.models import PreparedEncounter
from sheets.services import prepared
from sheets.services.commands import Changes
from sheets.web import npc_picker
from sheets.web.forms.declared import DeclaredForm
from sheets.web.gm_intents import dialog, submit
from sheets.web.http import Request
from sheets.web.params import number_in, values_of

FIELDS: list[AnyField] = [
    NAME,
    Prose("notes", "Notes", longest=limits.DETAIL, help="Shown to the GMs when it starts."),
    Flag("reveal", "Reveal its NPCs when it starts", default=True),
]


def _existing(seat: Seat, prepared_id: UUID) -> PreparedEncounter:
    if found := seat.prepared_encounters.filter(pk=prepared_id).first():
        return found
    raise RuleError("That prepared encounter has been deleted.")


@require_http_methods(["GET", "POST"])
def edit(request: Request, party_id: UUID, prepared_id: UUID | None = None) -> HttpResponse:
    def save(changes: Changes, seat: Seat) -> None:
        values = values_of(request)
        plan = _existing(seat, prepared_id) if prepared_id else PreparedEncounter(party=seat.party)
        for key, value in read_all(FIELDS, values).items():
            setattr(plan, key, value)
        prepared.save(
            changes, seat, plan, npc_picker.counts_in(values), number_in(request, "revision")
        )

    if request.method == "POST":
        return submit(request, party_id, save)
    seat = access.as_gm(request.user, party_id)
    plan = PreparedEncounter()
    if prepared_id:
        plan = get_object_or_404(seat.prepared_encounters, pk=prepared_id)
    typed = {field.key: field.write(getattr(plan, field.key)) for field in FIELDS}
    return dialog(
        request,
        seat,
        "party/prepare.html",
        FIELDS,
        form=DeclaredForm(FIELDS, typed=typed),
        plan=plan,
        picker=npc_picker.picker(seat, chosen=plan.foes),
    )


@require_POST
def start(request: Request, party_id: UUID, prepared_id: UUID) -> HttpResponse:
    """`at` names the encounter as the GM saw it."""

    def begin(changes: Changes, seat: Seat) -> None:
        meant_for = values_of(request).get("at", "")
        prepared.start(changes, seat, _existing(seat, prepared_id), meant_for)

    return submit(request, party_id, begin)


@require_POST
def delete(request: Request, party_id: UUID, prepared_id: UUID) -> HttpResponse:
    def remove(changes: Changes, seat: Seat) -> None:
        prepared.delete(changes, seat, _existing(seat, prepared_id))

    return submit(request, party_id, remove)
