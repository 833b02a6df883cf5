"""Setting a character's fields and notes."""

from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from sheets import access
from sheets.access import Grant
from sheets.services import editing, notes
from sheets.services.intents import Work
from sheets.web import replies
from sheets.web.http import Request
from sheets.web.params import edit_in


@require_POST
def set_field(request: Request, character_id: UUID) -> HttpResponse:
    edit, user = edit_in(request), request.user
    return replies.to_character(
        request,
        character_id,
        lambda grant: [notes.write(grant, user, edit)],
        if_refused=lambda grant: editing.abandon_run(grant.character, user, edit),
    )


@require_POST
def preview(request: Request, character_id: UUID) -> HttpResponse:
    """The sheet as it would be with a half-typed score. Nothing is stored."""
    grant = access.to_edit(request.user, character_id)
    editing.preview(grant.character, edit_in(request))
    return replies.reply(replies.sheet_parts(request, grant), grant.character.revision)


@require_POST
def choose(request: Request, character_id: UUID, clash_id: int) -> HttpResponse:
    def settle(grant: Grant) -> Work:
        clash = grant.clashes.filter(pk=clash_id).first()
        return notes.settle(clash, grant.character, request.user, request.GET.get("keep", ""))

    return replies.to_character(request, character_id, settle, surroundings=True)
