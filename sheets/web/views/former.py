"""Characters that a party no longer has: taking one out, and the GM's list of them."""

from functools import partial
from uuid import UUID

from django.core import signing
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.core.errors import RuleError
from rules.core.words import counted
from sheets import access
from sheets.access import Seat
from sheets.models import Character
from sheets.services import characters, commands, parties
from sheets.services.commands import Changes
from sheets.web import http, party_screen
from sheets.web.http import Request


@require_safe
@never_cache
def page(request: Request, party_id: UUID) -> HttpResponse:
    seat = access.as_gm(request.user, party_id)
    context = {"former": seat.former_characters, "npcs": seat.removed_npcs.defer("sheet", "stats")}
    return render(request, "party/former.html", party_screen.basics(seat) | context)


def _salt(request: Request, party_id: UUID) -> str:
    return f"dismissed:{party_id}:{request.user.pk}"


@require_POST
def dismiss(request: Request, party_id: UUID, character_id: UUID) -> HttpResponse:
    """The Undo is signed, since a GM has no other right to a character outside the party."""

    def take_out(changes: Changes, seat: Seat) -> Character:
        for character in changes.lock(seat.characters.filter(pk=character_id, is_npc=False)):
            parties.dismiss(changes, character)
            return character
        raise RuleError("That character is no longer in the party.")

    lock = partial(access.as_gm, request.user, party_id, lock=True)
    character = commands.run(request.user, lock, take_out)
    token = signing.dumps(str(character.pk), salt=_salt(request, party_id))
    text = f"{character} is out of the party. Its player keeps it, and is still a member."
    http.tell(request, text, reverse("party:recall", args=[party_id, token]))
    return redirect("party:page", party_id)


@require_POST
def recall(request: Request, party_id: UUID, token: str) -> HttpResponse:
    def put_back(changes: Changes, seat: Seat) -> None:
        try:
            character_id = signing.loads(
                token, salt=_salt(request, party_id), max_age=http.UNDO_SECONDS
            )
        except signing.SignatureExpired:
            raise RuleError("It is too late to undo that. Its player can bring it back.") from None
        except signing.BadSignature:
            raise Http404 from None
        parties.recall(changes, seat.party, character_id)

    commands.run(request.user, partial(access.as_gm, request.user, party_id, lock=True), put_back)
    return redirect("party:page", party_id)


@require_http_methods(["GET", "POST"])
def delete_npcs(request: Request, party_id: UUID) -> HttpResponse:
    """`count` is how many the question named, so that one removed since is not deleted unseen."""
    if request.method == "GET":
        count = access.as_gm(request.user, party_id).removed_npcs.count()
        return http.confirm(
            request,
            f"Delete {counted(count, 'removed NPC')} for good?",
            "Their sheets, notes and lines in the log go too. Your library stays as it is.",
            "Delete for good",
            count=count,
        )

    def delete(changes: Changes, seat: Seat) -> None:
        npcs = changes.lock(seat.removed_npcs)
        if request.POST.get("count") != str(len(npcs)):
            raise RuleError("The removed NPCs have changed, so none was deleted. Look again.")
        for npc in npcs:
            characters.delete(changes, npc)
        http.tell(request, f"Deleted {counted(len(npcs), 'NPC')}.")

    commands.run(request.user, partial(access.as_gm, request.user, party_id, lock=True), delete)
    return redirect("party:former", party_id)
