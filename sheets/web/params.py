"""Reading a request's parameters."""

from contextlib import suppress
from uuid import UUID

from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest

from rules.core.errors import RuleError
from rules.core.fields import UNSTORABLE
from rules.core.numbers import read_whole
from sheets.models import Entry, Receipt
from sheets.services.actions import ActionCall, Rolling
from sheets.services.edits import Edit
from sheets.web.http import Context

PAGE = 20
# These say which action is meant and how to roll it. The rest of a request is the action's inputs.
NOT_INPUTS = frozenset(
    "action offer opened_for from_notice target secret typed own_dice own_die".split()
)


def values_of(request: HttpRequest) -> dict[str, str]:
    """A button's values, from its address, and a form's. Repeats are joined by commas."""
    pairs = (*request.GET.lists(), *request.POST.lists())
    return {key: UNSTORABLE.sub("", ",".join(sent)) for key, sent in pairs}


def key_in(request: HttpRequest) -> str:
    key = request.headers.get("Idempotency-Key", "")
    if not 0 < len(key) <= Receipt.LONGEST_KEY:
        raise BadRequest(
            f"An intent needs an Idempotency-Key of 1 to {Receipt.LONGEST_KEY} characters."
        )
    return key


def panels_in(request: HttpRequest) -> frozenset[str]:
    """The digests of the panels that the browser holds."""
    return frozenset(request.headers.get("Tableside-Panels", "").split())


def call_in(request: HttpRequest, own_dice: bool = False) -> ActionCall:
    """With `own_dice`, each die is asked for in turn, unless the server is told to roll."""
    values = values_of(request)
    own = None
    if own_dice and "server_dice" not in values:
        own = f"{values.get('own_dice', '')} {values.get('own_die', '')}"
    rolling = Rolling(values.get("typed", ""), own, bool(values.get("secret")))
    inputs = {key: text for key, text in values.items() if key not in NOT_INPUTS}
    return ActionCall(
        values.get("action", ""),
        inputs,
        rolling,
        opened_for=number_in(request, "opened_for"),
        from_notice="from_notice" in values,
    )


def edit_in(request: HttpRequest) -> Edit:
    values = values_of(request)
    path, text, run = (values.get(key, "") for key in ("path", "value", "run"))
    return Edit(path, text, run[:40], values.get("base"), values.get("first") == "true")


def number_in(request: HttpRequest, name: str) -> int:
    with suppress(RuleError):
        return read_whole(request.POST.get(name) or request.GET.get(name, ""))
    return 0


def ids_in(text: str) -> list[UUID]:
    ids = []
    for each in text.split(","):
        with suppress(ValueError):
            ids.append(UUID(each))
    return ids


def page_of(request: HttpRequest, entries: QuerySet[Entry]) -> Context:
    """Paged by id, so that the ten-thousandth entry is as quick to reach as the first."""
    before = number_in(request, "before")
    found = list((entries.filter(pk__lt=before) if before else entries)[: PAGE + 1])
    older = found[PAGE - 1].pk if found[PAGE:] else 0
    return {"entries": found[:PAGE], "before": before, "older": older}
