"""Reading a sheet, as a member or by a share link."""

from contextlib import suppress
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.core import paths
from rules.core.errors import RuleError
from rules.core.numbers import read_whole
from rules.core.patch import Json
from sheets import access
from sheets.access import Grant
from sheets.forms.controls import control
from sheets.models import Character, Entry
from sheets.views import drawing, http, replies
from sheets.views.http import Request
from sheets.writing import changes

PAGE = 20


def reader(request: Request, character_id: UUID | None = None, token: str = "") -> Grant:
    return (
        access.to_read(request.user, character_id) if character_id else access.by_share_link(token)
    )


def number_in(request: Request, name: str) -> int:
    with suppress(RuleError):
        return read_whole(request.GET.get(name, ""))
    return 0


@require_safe
@never_cache
def page(request: Request, character_id: UUID | None = None, token: str = "") -> HttpResponse:
    grant = reader(request, character_id, token)
    return render(
        request, "sheet/page.html", drawing.sheet_context(grant) | drawing.sheet_surroundings(grant)
    )


@require_safe
def changes_since(
    request: Request, character_id: UUID | None = None, token: str = ""
) -> HttpResponse:
    """Catching up: the panels that differ, and the latest thing that happened in play."""
    grant, seen = reader(request, character_id, token), number_in(request, "revision")
    revision, latest = grant.character.revision, []
    if revision > seen:
        latest = [entry for entry in grant.entries[:1] if entry.revision > seen and not entry.run]
    return replies.reply(replies.sheet_parts(request, grant, surroundings=True), revision, latest)


@require_safe
def stream(request: Request, character_id: UUID | None = None, token: str = "") -> HttpResponse:
    return http.stream(request, reader(request, character_id, token).topics)


def page_of(request: Request, entries: QuerySet[Entry]) -> Json:
    """Paged by id, so that the ten-thousandth entry is as quick to reach as the first."""
    before = number_in(request, "before")
    found = list((entries.filter(pk__lt=before) if before else entries)[: PAGE + 1])
    return {
        "entries": found[:PAGE],
        "before": before,
        "older": found[PAGE - 1].pk if found[PAGE:] else 0,
    }


@require_safe
def history(request: Request, character_id: UUID) -> HttpResponse:
    grant = access.to_edit(request.user, character_id)
    return render(
        request, "sheet/history.html", drawing.sheet_basics(grant) | page_of(request, grant.entries)
    )


@require_safe
def detail(request: Request, character_id: UUID | None = None, token: str = "") -> HttpResponse:
    """A stat's explanation, a list row's fields, or both."""
    grant, key = reader(request, character_id, token), request.GET.get("key", "")
    character, rules = grant.character, grant.character.rules
    play, (among, _, row_id) = changes.begin(character), key.partition(":")
    stat, rows = (
        character.stats["stat"].get(key),
        character.sheet[among] if among in rules.lists else [],
    )
    row = next((each for each in rows if each["id"] == row_id), None)
    behind, offers = rules.behind(play.sheet, key) if stat else ([], [])
    fields = [rules.field(play, path) for path in behind] + (
        rules.row_fields(play, among, row_id) if row else []
    )
    context = {
        "key": key,
        "stat": stat,
        "row": row,
        "among": among,
        "offers": offers,
        "controls": [
            control(each, paths.value_at(play.sheet, each.key), "detail") for each in fields
        ],
        "modifiers": [each for each in character.sheet["modifiers"] if each["stat"] == key],
        "override": character.sheet["overrides"].get(key),
    }
    return render(request, "sheet/detail.html", drawing.sheet_basics(grant) | context)


def portrait_of(character: Character) -> HttpResponse:
    """Its address carries the digest, so it can be cached for good."""
    if not character.portrait:
        raise Http404
    jpeg = get_object_or_404(character.portraits, digest=character.portrait).jpeg
    return HttpResponse(
        bytes(jpeg), "image/jpeg", headers={"Cache-Control": "private, max-age=31536000, immutable"}
    )


@require_safe
def portrait(request: Request, character_id: UUID | None = None, token: str = "") -> HttpResponse:
    grant = (
        access.to_glimpse(request.user, character_id)
        if character_id
        else access.by_share_link(token)
    )
    return portrait_of(grant.character)
