"""What the GM's views share. GET gives a dialog, and POST is the intent."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render

from rules.core.fields import AnyField
from sheets import access
from sheets.access import Seat
from sheets.services import commands
from sheets.services.commands import Changes
from sheets.web import party_screen, replies
from sheets.web.forms.declared import DeclaredForm
from sheets.web.http import Request
from sheets.web.params import key_in


def dialog(
    request: Request, seat: Seat, template: str, fields: list[AnyField], **context: object
) -> HttpResponse:
    form = {"form": DeclaredForm(fields), "nobody": not fields}
    return render(request, template, party_screen.basics(seat) | form | context)


def submit(
    request: Request, party_id: UUID, command: Callable[[Changes, Seat], object]
) -> HttpResponse:
    lock = partial(access.as_gm, request.user, party_id, lock=True)
    return replies.to_party(
        request, commands.run_once(request.user, key_in(request), lock, command)
    )
