"""Import and export."""

from collections import Counter
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules import lookalikes
from rules.core import limits
from rules.core.errors import RuleError
from rules.core.words import counted, listed
from sheets import access
from sheets.access import Grant, Seat
from sheets.models import Upload
from sheets.services import commands
from sheets.transfer import exporting, importing, uploads
from sheets.web import http, lookups, throttle
from sheets.web.forms.transfer import ExportForm, ImportForm
from sheets.web.http import Context, Request

EXPIRED = (
    "That file has been imported already, or its preview has expired: "
    f"only your latest {limits.IMPORTS_WAITING} are kept."
)


def _destination(request: Request, as_gm: bool, lock: bool = False) -> Seat | None:
    """As with a draft, what was meant for an archived party is made outside it."""
    seat = lookups.destination(request, as_gm, lock)
    if seat and seat.party.archived:
        messages.warning(request, f"{seat.party} is archived, so imports stay outside it.")
        return None
    return seat


@require_http_methods(["GET", "POST"])
def upload(request: Request) -> HttpResponse:
    seat = _destination(request, as_gm=False)
    context: Context = {"party": seat and seat.party, "readable": lookalikes.readable()}
    if request.method == "GET":
        return render(request, "transfer/import.html", context | {"form": ImportForm()})
    throttle.count(request, "imports")
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid():
        return render(request, "transfer/import.html", context | {"form": form})
    arrivals = form.cleaned_data["arrivals"]
    kept, displaced = uploads.keep(request.user, form.cleaned_data["sources"])
    marked = any(each.character.is_npc or each.character.archived for each in arrivals)
    context |= {
        "upload": kept,
        "arrivals": arrivals,
        "marked": marked,
        "buttons": _buttons(seat, marked),
        "npcs": not seat or seat.is_gm,
        "displaced": displaced,
        "waiting": limits.IMPORTS_WAITING,
    }
    return render(request, "transfer/preview.html", context)


def _buttons(seat: Seat | None, marked: bool) -> dict[str, str]:
    """The ways to import, likeliest first. A `marked` file says what each character is."""
    characters = {"characters": "Import as they were" if marked else "Import as characters"}
    npcs = {"npcs": "Import all as NPCs" if marked else "Import as NPCs"}
    if seat and not seat.is_gm:
        return characters
    return npcs | characters if seat and not marked else characters | npcs


@require_POST
def confirm(request: Request, upload_id: UUID) -> HttpResponse:
    """The upload is used up by its import, so that a second click imports nothing."""
    as_npcs = request.POST.get("as") == "npcs"
    waiting = Upload.objects.filter(owner=request.user, pk=upload_id)
    try:
        arrivals = [each for kept in waiting for each in importing.read(uploads.sources_in(kept))]
        with commands.unchecked(request.user) as changes:
            seat = _destination(request, as_gm=as_npcs, lock=True)
            party = seat.party if seat else None
            if not waiting.delete()[0]:
                raise RuleError(EXPIRED)
            made = importing.store(
                changes, arrivals, request.user, as_npcs, party, bool(seat and seat.is_gm)
            )
    except RuleError as error:
        messages.error(request, f"{error.message} Nothing was imported this time.")
        return redirect("home")
    kinds = Counter("NPC" if each.is_npc else "character" for each in made)
    http.tell(request, f"Imported {listed(counted(n, kind) for kind, n in kinds.items())}.")
    return redirect(party or (made[0] if len(made) == 1 else "home"))


def _export_dialog(request: Request, title: str, ask: bool = True) -> HttpResponse:
    context = {"title": title, "form": ExportForm() if ask else None}
    return render(request, "transfer/export.html", context)


def _with_private_notes(request: Request) -> bool:
    """The dialog always says which. The bare address has them, for people's own backups."""
    return request.GET.get("private_notes", "yes") == "yes"


@require_safe
@never_cache
def export_character(request: Request, character_id: UUID) -> HttpResponse:
    grant = access.get_editable(request.user, character_id)
    if request.htmx:
        return _export_dialog(request, "Export as a file", ask=grant.is_owner)
    return exporting.export_one(grant, _with_private_notes(request))


@require_safe
@never_cache
def export_party(request: Request, party_id: UUID) -> HttpResponse:
    seat = access.as_gm(request.user, party_id)
    if request.htmx:
        return _export_dialog(request, "Export the party")
    grants = [seat.grant(each) for each in seat.characters]
    return exporting.export_many(grants, seat.party.name, _with_private_notes(request))


@require_safe
@never_cache
def export_own(request: Request) -> HttpResponse:
    if request.htmx:
        return _export_dialog(request, "Export all my characters")
    grants = [Grant(each, request.user) for each in request.user.characters.all()]
    name = f"{request.user}'s characters"
    return exporting.export_many(grants, name, _with_private_notes(request))


@require_safe
def stat_block(request: Request, character_id: UUID | None = None, token: str = "") -> HttpResponse:
    character = lookups.reader(request, character_id, token).character
    text = exporting.stat_block_text(character)
    if request.htmx:
        return render(request, "sheet/stat_block.html", {"text": text})
    return HttpResponse(text, "text/plain; charset=utf-8")
