"""Setting a character's fields, notes and portrait."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from rules.core.errors import RuleError
from sheets import access, portraits
from sheets.access import Grant
from sheets.models import Clash
from sheets.views import drawing, replies
from sheets.views.http import Request, values_of
from sheets.writing import editing, notes
from sheets.writing.editing import Edit


def edit_in(request: Request) -> Edit:
    values = values_of(request)
    return Edit(
        values.get("path", ""),
        values.get("value", ""),
        values.get("run", "")[:40],
        values.get("base"),
    )


@require_POST
def set_field(request: Request, character_id: UUID) -> HttpResponse:
    edit, user = edit_in(request), request.user

    def write(grant: Grant) -> replies.Work:
        character = grant.character
        if edit.path == notes.PRIVATE.key and grant.is_owner:
            return [notes.write_note(notes.note_on(character, None), user, edit)]
        if edit.path == notes.GM.key and grant.is_gm:
            return [notes.write_note(notes.note_on(character, character.party), user, edit)]
        if edit.path in (notes.PRIVATE.key, notes.GM.key):
            raise Http404
        return [editing.set_field(character, user, edit)]

    result = replies.on_character(request, character_id, write)
    if result.refusal:
        with transaction.atomic():
            result.access = access.to_edit(user, character_id, lock=True)
            editing.abandon_run(result.access.character, user, edit)
    on_sheet = any(not entry.note_id for entry in result.entries)  # or a note, or a clash
    return replies.character_reply(request, result, surroundings=not on_sheet)


@require_POST
def preview(request: Request, character_id: UUID) -> HttpResponse:
    """The sheet as it would be with a half-typed score. Nothing is stored."""
    grant = access.to_edit(request.user, character_id)
    editing.preview(grant.character, edit_in(request))
    return replies.reply(replies.sheet_parts(request, grant), grant.character.revision)


def clash_among(where: Q, clash_id: int) -> Clash:
    clash = Clash.objects.filter(where, pk=clash_id).first()
    if not clash:
        raise RuleError("Someone has already chosen between those two.")
    return clash


@require_POST
def choose(request: Request, character_id: UUID, clash_id: int) -> HttpResponse:
    def settle(grant: Grant) -> replies.Work:
        clash = clash_among(Q(character=grant.character) | Q(note__in=grant.notes), clash_id)
        return [
            notes.settle_clash(clash, grant.character, request.user, request.GET.get("keep", ""))
        ]

    result = replies.on_character(request, character_id, settle)
    return replies.character_reply(request, result, surroundings=True)


@require_http_methods(["GET", "POST"])
def change_portrait(request: Request, character_id: UUID) -> HttpResponse:
    """A picture is too large for the outbox. Sending one twice does no harm."""
    grant, fault = access.to_edit(request.user, character_id), ""
    if request.method == "POST":
        upload = request.FILES.get("portrait")
        try:
            jpeg = b"" if upload is None else portraits.prepare(upload.read())
        except RuleError as error:
            fault = error.message
        else:
            with transaction.atomic():
                grant = access.to_edit(request.user, character_id, lock=True)
                portraits.change(grant.character, request.user, jpeg)
            return HttpResponse(status=204, headers={"HX-Trigger": "tableside:done"})
    return render(request, "sheet/portrait.html", drawing.sheet_basics(grant) | {"fault": fault})
