"""PDF downloads. The dialog of choices is at the same address as the file, for htmx to ask for."""

import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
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
from sheets.transfer.pdf import MissingGlyphsError, PdfError, Printing
from sheets.web import lookups, throttle
from sheets.web.forms.declared import DeclaredForm
from sheets.web.http import Request

PAPER = Choice(
    "paper", "Paper", default="a4", choices={str(k): str(v) for k, v in User.PaperSize.choices}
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

CHUNK = 20  # characters read at a time
MAX_WAIT_SECONDS = 120
# Parties are printed one after another, so that many requests take no more memory than one.
party_turn = threading.Lock()


def _paper(request: Request) -> str:
    """The size that was asked for, which is remembered, or else the remembered one."""
    user = request.user
    requested = request.GET.get("paper", "")
    remembered = getattr(user, "paper_size", PAPER.default)
    if requested not in PAPER.choices:
        return str(remembered)
    if user.is_authenticated and requested != remembered:
        User.objects.filter(pk=user.pk).update(paper_size=requested)
    return requested


def _pdf(
    request: Request, name: str, asks: list[AnyField], make: Callable[[Printing], bytes]
) -> HttpResponse:
    if request.htmx:
        form = DeclaredForm([*asks, replace(PAPER, default=_paper(request))])
        return render(request, "transfer/pdf.html", {"form": form})
    throttle.count(request, "PDFs")
    printing = Printing(
        paper=_paper(request),
        wounds=request.GET.get("wounds") != "no",
        notes=request.GET.get("notes") != "no",
        stand_ins="anyway" in request.GET,
    )
    return _download(request, name, lambda: make(printing))


def _download(request: Request, name: str, make: Callable[[], bytes]) -> HttpResponse:
    try:
        return download(make(), "application/pdf", name, "pdf")
    except MissingGlyphsError as error:
        context = {"cause": error.message, "back": request.path.removesuffix("pdf/")}
        return render(request, "transfer/missing_glyphs.html", context)
    except PdfError as error:
        return render(request, "transfer/pdf_failed.html", {"cause": error.message}, status=503)


def _chunks(characters: QuerySet[Character]) -> Iterator[list[Character]]:
    """Unlike `QuerySet.iterator`, this holds no cursor open between one chunk and the next."""
    ids = list(characters.values_list("pk", flat=True))
    for start in range(0, len(ids), CHUNK):
        yield list(characters.filter(pk__in=ids[start : start + CHUNK]))


def _with_portraits(chunks: Iterable[list[Character]]) -> Iterator[tuple[Character, bytes]]:
    for chunk in chunks:
        jpegs = portraits.current(chunk)
        yield from ((each, jpegs.get(each.pk, b"")) for each in chunk)


@require_safe
@never_cache
def character(request: Request, character_id: UUID | None = None, token: str = "") -> HttpResponse:
    grant = lookups.reader(request, character_id, token)
    grant.character.sheet = grant.sheet
    asks: list[AnyField] = [WOUNDS, NOTES] if grant.can_edit else [WOUNDS]
    printed = _with_portraits([[grant.character]])
    return _pdf(request, grant.character.name, asks, lambda choices: pdf.sheets(printed, choices))


@require_safe
@never_cache
def party(request: Request, party_id: UUID) -> HttpResponse:
    seat = access.as_gm(request.user, party_id)
    contents = request.GET.get("contents", "sheets")
    printed = seat.characters.filter(is_npc=contents == "npcs").select_related("owner")
    if not request.htmx and not printed.exists():
        return render(
            request, "transfer/nothing_to_print.html", {"party": seat.party, "contents": contents}
        )

    def make(printing: Printing) -> bytes:
        pdf.release_connection()
        if not party_turn.acquire(timeout=MAX_WAIT_SECONDS):
            raise PdfError("The server is busy printing other parties. Try again in a few minutes.")
        try:
            if contents in ("summary", "npcs"):
                characters = chain.from_iterable(_chunks(printed))
                return pdf.stat_blocks(seat.party.name, characters, printing, contents == "summary")
            return pdf.sheets(_with_portraits(_chunks(printed)), printing)
        finally:
            party_turn.release()

    name = seat.party.name + {"summary": " summary", "npcs": " NPCs"}.get(contents, "")
    notes = replace(NOTES, help="The summary never has notes.")
    return _pdf(request, name, [CONTENTS, WOUNDS, notes], make)


@login_not_required
@require_safe
def blank(request: Request, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    name = f"{GAMES[game].name} sheet"
    return _download(request, name, lambda: pdf.blank_sheet(game, _paper(request)))
