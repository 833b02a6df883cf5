"""The GM's dialogs."""

from django.http import HttpResponse
from django.shortcuts import render

from rules.core.fields import AnyField
from sheets.access import Seat
from sheets.web import party_screen
from sheets.web.forms.declared import DeclaredForm
from sheets.web.http import Request


def ask(
    request: Request, seat: Seat, template: str, fields: list[AnyField], **context: object
) -> HttpResponse:
    form = {"form": DeclaredForm(fields), "nobody": not fields}
    return render(request, template, party_screen.basics(seat) | form | context)
