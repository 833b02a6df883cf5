"""Setting a character's fields and notes."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from sheets import access
from sheets.services import clashes, commands, edits, notes
from sheets.web import replies
from sheets.web.http import Request
from sheets.web.params import edit_in, key_in


@require_POST
def set_field(request: Request, character_id: UUID) -> HttpResponse:
    edit = edit_in(request)
    result = commands.run_once(
        request.user,
        key_in(request),
        partial(access.get_for_update, request.user, character_id),
        partial(notes.set_note_or_field, edit=edit),
        if_refused=lambda changes, grant: edits.abandon_run(changes, grant.character, edit),
    )
    return replies.to_character(request, result)


@require_POST
def preview(request: Request, character_id: UUID) -> HttpResponse:
    """The sheet as it would be with a half-typed score. Nothing is stored."""
    grant = access.get_editable(request.user, character_id)
    edits.preview(grant.character, edit_in(request))
    parts = replies.sheet_parts(replies.held_by(request), grant)
    return replies.reply(parts, grant.character.revision)


@require_POST
def choose(request: Request, character_id: UUID, clash_id: int) -> HttpResponse:
    result = commands.run_once(
        request.user,
        key_in(request),
        partial(access.get_for_update, request.user, character_id),
        partial(clashes.resolve, clash_id=clash_id, keep=request.GET.get("keep", "")),
    )
    return replies.to_character(request, result)
