"""Asking someone who rolls their own dice for the next one."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.template.loader import render_to_string

from rules.core.dice import DieWantedError
from sheets.web import replies
from sheets.web.http import Request
from sheets.web.params import values_of


def asks_for_dice(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The command was rolled back, so the form sends all of it again with one more die."""

    @wraps(view)
    def asking(request: Request, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except DieWantedError as wanted:
            values = values_of(request) | {"own_dice": wanted.so_far}
            values.pop("own_die", None)
            context = {"send": request.path, "values": values, "wanted": wanted}
            return replies.reply([render_to_string("live/own_die.html", context)])

    return asking
