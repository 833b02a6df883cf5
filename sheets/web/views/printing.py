"""PDF downloads. The dialog of choices is at the same address as the file, for htmx to ask for."""

from collections.abc import Callable
from dataclasses import replace
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.core.fields import AnyField, Choice
from rules.registry import GAMES
from sheets import access
from sheets.models import Character, User
from sheets.services import portraits
from sheets.transfer import pdf
from sheets.transfer.exporting import download
from sheets.transfer.pdf import MissingGlyphsError, Printing
from sheets.web import lookups, throttle
from sheets.web.forms.declared import DeclaredForm
from sheets.web.http import Request

PAPER = Choice(
    "paper", "Paper", default="a4", choices={str(k): str(v) for k, v in User.Paper.choices}
)
WOUNDS = Choice(
    "wounds", "Wounds", default="yes", choices={"yes": "As they are now", "no": "Clean, for pencil"}
)
NOTES = Choice("notes", "Notes", default="yes", choices={"yes": "With notes", "no": "Without"})
CONTENTS = Choice(
    "contents",
    "Print",
    default="sheets",
    choices={
        "sheets": "Every player's sheet",
        "summary": "One-page summary",
        "npcs": "NPC stat blocks",
    },
)


def _paper(request: Request) -> str:
    """The size that was asked for, which is remembered, or else the remembered one."""
    user, asked = request.user, request.GET.get("paper", "")
    remembered = getattr(user, "paper", PAPER.default)
    if asked not in PAPER.choices:
        return str(remembered)
    if user.is_authenticated and asked != remembered:
        User.objects.filter(pk=user.pk).update(paper=asked)
    return asked


def _pdf(
    request: Request, name: str, asks: list[AnyField], make: Callable[[Printing], bytes]
) -> HttpResponse:
    if request.htmx:
        form = DeclaredForm([*asks, replace(PAPER, default=_paper(request))])
        return render(request, "transfer/pdf.html", {"form": form})
    throttle.count(request, "PDFs")
    wounds, notes = (
        request.GET.get("wounds") != "no",
        request.GET.get("notes") != "no",
    )
    try:
        content = make(Printing(_paper(request), wounds, notes, "anyway" in request.GET))
    except MissingGlyphsError as error:
        return render(request, "transfer/missing_glyphs.html", {"cause": error.message})
    return download(content, "application/pdf", name, "pdf")


def _sheets(characters: list[Character], printing: Printing) -> bytes:
    jpegs = portraits.current(characters)
    return pdf.sheets(((each, jpegs.get(each.pk, b"")) for each in characters), printing)


@require_safe
@never_cache
def character(request: Request, character_id: UUID | None = None, token: str = "") -> HttpResponse:
    grant = lookups.reader(request, character_id, token)
    grant.character.sheet = grant.sheet
    asks: list[AnyField] = [WOUNDS, NOTES] if grant.can_edit else [WOUNDS]
    return _pdf(
        request, grant.character.name, asks, lambda printing: _sheets([grant.character], printing)
    )


@require_safe
@never_cache
def party(request: Request, party_id: UUID) -> HttpResponse:
    seat, contents = access.as_gm(request.user, party_id), request.GET.get("contents", "sheets")
    printed = list(seat.characters.filter(is_npc=contents == "npcs").select_related("owner"))
    if not printed and not request.htmx:
        return render(
            request, "transfer/nothing_to_print.html", {"party": seat.party, "contents": contents}
        )

    def make(printing: Printing) -> bytes:
        if contents in ("summary", "npcs"):
            return pdf.stat_blocks(seat.party.name, printed, printing, contents == "summary")
        return _sheets(printed, printing)

    name = seat.party.name + {"summary": " summary", "npcs": " NPCs"}.get(contents, "")
    notes = replace(NOTES, help="The summary never has notes.")
    return _pdf(request, name, [CONTENTS, WOUNDS, notes], make)


@login_not_required
@require_safe
def blank(request: Request, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return download(
        pdf.blank_sheet(game, _paper(request)),
        "application/pdf",
        f"{GAMES[game].name} sheet",
        "pdf",
    )
