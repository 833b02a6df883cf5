from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import trigger_client_event

from rules.core.errors import RuleError
from sheets import access
from sheets.services import commands, images, portraits
from sheets.web import sheet_screen
from sheets.web.http import Request


@require_safe
def portrait(request: Request, character_id: UUID | None = None, token: str = "") -> HttpResponse:
    """Its address carries the digest, so it can be cached for good."""
    if character_id and token:
        character = access.on_display(token, character_id)
    elif character_id:
        character = access.get_visible(request.user, character_id).character
    else:
        character = access.by_share_link(token).character
    jpeg = get_object_or_404(character.portraits, digest=character.portrait).jpeg
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(jpeg), "image/jpeg", headers=headers)


@require_http_methods(["GET", "POST"])
def change(request: Request, character_id: UUID) -> HttpResponse:
    """A picture is too large for the outbox. Sending one twice does no harm."""
    context = sheet_screen.basics(access.get_editable(request.user, character_id))
    if request.method == "GET":
        return render(request, "sheet/portrait.html", context)
    upload = request.FILES.get("portrait")
    try:
        jpeg = b"" if upload is None else images.prepare(upload.read())
    except RuleError as error:
        return render(request, "sheet/portrait.html", context | {"fault": error.message})
    commands.run(
        request.user,
        partial(access.get_for_update, request.user, character_id),
        lambda changes, grant: portraits.change(changes, grant.character, jpeg),
    )
    return trigger_client_event(HttpResponse(status=204), "tableside:done")
