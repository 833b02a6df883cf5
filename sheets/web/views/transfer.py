"""Import and export."""

from datetime import timedelta
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.core.errors import RuleError
from rules.core.patch import Json
from rules.core.words import counted
from sheets import access
from sheets.access import Grant
from sheets.models import Upload
from sheets.transfer import exporting, importing
from sheets.web import http, lookups, throttle
from sheets.web.forms.transfer import ImportForm
from sheets.web.http import Request

UPLOADS_KEPT = timedelta(hours=6)


@require_http_methods(["GET", "POST"])
def upload(request: Request) -> HttpResponse:
    seat = lookups.destination(request, as_gm=False)
    context: Json = {"party": seat and seat.party, "npcs": not seat or seat.is_gm}
    if request.method == "GET":
        return render(request, "transfer/import.html", context | {"form": ImportForm()})
    throttle.count(request, "imports")
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid():
        return render(request, "transfer/import.html", context | {"form": form})
    Upload.objects.filter(created__lt=timezone.now() - UPLOADS_KEPT).delete()
    kept = Upload.objects.create(owner=request.user, content=form.cleaned_data["content"])
    return render(
        request,
        "transfer/preview.html",
        context | {"upload": kept, "arrivals": form.cleaned_data["arrivals"]},
    )


@require_POST
def confirm(request: Request, upload_id: UUID) -> HttpResponse:
    """The upload is used up by its import, so that a second click imports nothing."""
    as_npcs, uploads = (
        request.POST.get("as") == "npcs",
        Upload.objects.filter(owner=request.user, pk=upload_id),
    )
    arrivals = [each for kept in uploads for each in importing.read(bytes(kept.content))]
    try:
        with transaction.atomic():
            seat = lookups.destination(request, as_gm=as_npcs, lock=True)
            party = seat.party if seat else None
            if not uploads.delete()[0]:
                raise RuleError("That file has been imported already, or its preview has expired.")
            made = importing.store(arrivals, request.user, as_npcs, party)
    except RuleError as error:
        messages.error(request, f"{error.message} Nothing was imported.")
        return redirect("home")
    http.tell(request, f"Imported {counted(len(made), 'NPC' if as_npcs else 'character')}.")
    return redirect(party or (made[0] if len(made) == 1 else "home"))


@require_safe
def export_character(request: Request, character_id: UUID) -> HttpResponse:
    return exporting.export_one(access.to_edit(request.user, character_id))


@require_safe
def export_party(request: Request, party_id: UUID) -> HttpResponse:
    seat = access.as_gm(request.user, party_id)
    return exporting.export_many([seat.grant(each) for each in seat.characters], seat.party.name)


@require_safe
def export_own(request: Request) -> HttpResponse:
    grants = [Grant(each, request.user) for each in request.user.characters.all()]
    return exporting.export_many(grants, f"{request.user}'s characters")


@require_safe
def stat_block(request: Request, character_id: UUID | None = None, token: str = "") -> HttpResponse:
    character = lookups.reader(request, character_id, token).character
    text = exporting.stat_block_text(character)
    if request.htmx:
        return render(request, "sheet/stat_block.html", {"text": text})
    return HttpResponse(text, "text/plain; charset=utf-8")
