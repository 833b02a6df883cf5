"""What is done to a character as a whole."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from rules.core.errors import RuleError
from sheets import access
from sheets.access import Grant, Seat
from sheets.models import Character
from sheets.services import characters, commands
from sheets.services.commands import Changes
from sheets.web import http, sheet_screen
from sheets.web.http import Request


def _manage(
    request: Request, character_id: UUID, command: Callable[[Changes, Character], object]
) -> Character:
    def apply(changes: Changes, grant: Grant) -> Character:
        command(changes, grant.character)
        return grant.character

    lock = partial(access.get_manageable_for_update, request.user, character_id)
    return commands.run(request.user, lock, apply)


@require_POST
def copy(request: Request, character_id: UUID) -> HttpResponse:
    """`as` makes the copy an NPC, which a GM may do with any character of the party."""
    as_npc = request.POST.get("as") == "npc"

    def make(changes: Changes, grant: Grant) -> tuple[Character, Character]:
        original = grant.character
        original.is_npc |= as_npc
        name = characters.with_suffix(original.name, " (copy)")
        return original, characters.copies(changes, original, request.user, [name])[0]

    look_up = access.get_editable if as_npc else access.get_manageable
    original, made = commands.run(request.user, partial(look_up, request.user, character_id), make)
    where = "in your NPC library" if made.is_npc else "in no party"
    left = "Its history, share link, private notes and GM notes stay with the original."
    http.tell(request, f"This is a copy of {original}, {where}. {left}")
    return redirect(made)


@require_POST
def archive(request: Request, character_id: UUID) -> HttpResponse:
    character = _manage(request, character_id, characters.archive)
    undo = reverse("character:restore", args=[character.pk])
    http.tell(request, f"{character} is archived.", undo)
    return redirect(character.party if character.is_npc and character.party else "home")


@require_POST
def restore(request: Request, character_id: UUID) -> HttpResponse:
    character = _manage(request, character_id, characters.restore)
    http.tell(request, f"{character} is restored.")
    return redirect(character.party if character.is_npc and character.party else character)


@require_http_methods(["GET", "POST"])
def delete(request: Request, character_id: UUID) -> HttpResponse:
    if request.method == "GET":
        character = access.get_manageable(request.user, character_id).character
        text = "Its sheet, portrait, private notes and history go, and cannot be brought back."
        return http.confirm(request, f"Delete {character} for good?", text, "Delete for good")
    character = _manage(request, character_id, characters.delete)
    http.tell(request, f"{character} is deleted.")
    if character.is_npc and character.party_id:
        return redirect("party:former", character.party_id)
    return redirect("home")


@require_http_methods(["GET", "POST"])
def share(request: Request, character_id: UUID) -> HttpResponse:
    if request.method == "POST":
        shared = request.POST.get("link") == "new"
        _manage(request, character_id, partial(characters.set_shared, shared=shared))
    grant = access.get_manageable(request.user, character_id)
    link = http.link_to(request, "shared:page", grant.character.share_token)
    return render(request, "sheet/share.html", sheet_screen.basics(grant) | {"link": link})


@require_POST
def bring(request: Request, party_id: UUID, character_id: UUID) -> HttpResponse:
    def move(changes: Changes, seat: Seat) -> tuple[Character, str]:
        character = access.get_manageable(request.user, character_id, lock=True).character
        if seat.party.archived:
            raise RuleError(f"{seat.party} is archived. Nobody can join until it is restored.")
        return character, characters.move(changes, character, seat.party)

    lock = partial(access.as_member, request.user, party_id, lock=True)
    character, differences = commands.run(request.user, lock, move)
    http.tell(request, f"{character} has joined {character.party}. {differences}")
    return redirect(character)


@require_POST
def withdraw(request: Request, character_id: UUID) -> HttpResponse:
    def take_out(changes: Changes, character: Character) -> None:
        if (party := character.party) and not character.is_npc:
            characters.move(changes, character, None)
            undo = reverse("party:bring", args=[party.pk, character.pk])
            http.tell(request, f"{character} has left {party}.", "" if party.archived else undo)

    return redirect(_manage(request, character_id, take_out))
