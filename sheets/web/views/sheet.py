"""Reading a sheet, as a member or by a share link."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sheets import access
from sheets.web import prompt_screen, replies, sheet_screen, streams
from sheets.web.http import Request
from sheets.web.lookups import reader
from sheets.web.params import number_in, page_of


@require_safe
@never_cache
def page(request: Request, character_id: UUID | None = None, token: str = "") -> HttpResponse:
    grant = reader(request, character_id, token)
    context = sheet_screen.context(grant) | sheet_screen.beyond_sheet(grant)
    return render(request, "sheet/page.html", context)


@require_safe
def changes(request: Request, character_id: UUID | None = None, token: str = "") -> HttpResponse:
    """Catching up: the panels that differ, and the latest thing that happened in play."""
    grant = reader(request, character_id, token)
    parts = replies.sheet_parts(replies.held_by(request), grant, beyond_sheet=True)
    parts += replies.news(grant, seen=number_in(request, "revision"))
    return replies.reply(parts, grant.character.revision)


@require_safe
def stream(request: Request, character_id: UUID | None = None, token: str = "") -> HttpResponse:
    return streams.for_sheet(request, reader(request, character_id, token))


@require_safe
def history(request: Request, character_id: UUID) -> HttpResponse:
    grant = access.get_editable(request.user, character_id)
    context = sheet_screen.basics(grant) | page_of(request, grant.entries)
    context["gm_of"] = grant.character.party_id if grant.is_gm else None
    prompt_screen.attach(context["entries"], grant.is_gm)
    return render(request, "sheet/history.html", context)


@require_safe
def detail(request: Request, character_id: UUID | None = None, token: str = "") -> HttpResponse:
    context = sheet_screen.detail(reader(request, character_id, token), request.GET.get("key", ""))
    return render(request, "sheet/detail.html", context)
