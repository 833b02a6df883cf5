"""Reading a request's parameters."""

from contextlib import suppress
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest

from rules.core.errors import RuleError
from rules.core.fields import UNSTORABLE
from rules.core.numbers import read_whole
from rules.core.patch import Json
from sheets.models import Entry
from sheets.services.editing import Edit

PAGE = 20


def values_of(request: HttpRequest) -> dict[str, str]:
    """A button's values, from its address, and a form's. Repeats are joined by commas."""
    pairs = (*request.GET.lists(), *request.POST.lists())
    return {key: UNSTORABLE.sub("", ",".join(sent)) for key, sent in pairs}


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


def page_of(request: HttpRequest, entries: QuerySet[Entry]) -> Json:
    """Paged by id, so that the ten-thousandth entry is as quick to reach as the first."""
    before = number_in(request, "before")
    found = list((entries.filter(pk__lt=before) if before else entries)[: PAGE + 1])
    older = found[PAGE - 1].pk if found[PAGE:] else 0
    return {"entries": found[:PAGE], "before": before, "older": older}
