"""What is done to a character as a whole."""

from uuid import UUID

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from sheets import access
from sheets.services import characters
from sheets.web import http, sheet_screen
from sheets.web.http import Request


@require_POST
@transaction.atomic
def copy(request: Request, character_id: UUID) -> HttpResponse:
    """`as` makes the copy an NPC, which a GM may do with any character of the party."""
    as_npc = request.POST.get("as") == "npc"
    look_up = access.to_edit if as_npc else access.to_manage
    original = look_up(request.user, character_id).character
    original.is_npc |= as_npc
    [made] = characters.copies(
        original, request.user, [characters.with_suffix(original.name, " (copy)")]
    )
    where = " It is in your NPC library." if made.is_npc else ""
    http.tell(request, f"This is a copy of {original}.{where}")
    return redirect(made)


@require_POST
@transaction.atomic
def archive(request: Request, character_id: UUID) -> HttpResponse:
    character = access.to_manage(request.user, character_id, lock=True).character
    characters.set_archived(character, request.user, True)
    http.tell(
        request, f"{character} is archived.", reverse("character:restore", args=[character.pk])
    )
    return redirect(character.party if character.is_npc and character.party else "home")


@require_POST
@transaction.atomic
def restore(request: Request, character_id: UUID) -> HttpResponse:
    character = access.to_manage(request.user, character_id, lock=True).character
    characters.set_archived(character, request.user, False)
    http.tell(request, f"{character} is restored.")
    return redirect(character.party if character.is_npc and character.party else character)


@require_http_methods(["GET", "POST"])
@transaction.atomic
def share(request: Request, character_id: UUID) -> HttpResponse:
    grant = access.to_manage(request.user, character_id, lock=request.method == "POST")
    if request.method == "POST":
        characters.set_shared(grant.character, request.POST.get("link") == "new")
    link = http.link_to(request, "shared:page", grant.character.share_token)
    return render(request, "sheet/share.html", sheet_screen.basics(grant) | {"link": link})


@require_POST
@transaction.atomic
def bring(request: Request, party_id: UUID, character_id: UUID) -> HttpResponse:
    party = access.as_member(request.user, party_id, lock=True).party
    character = access.to_manage(request.user, character_id, lock=True).character
    changed = characters.move(character, request.user, party)
    http.tell(request, f"{character} has joined {party}. {changed}")
    return redirect(character)


@require_POST
@transaction.atomic
def withdraw(request: Request, character_id: UUID) -> HttpResponse:
    character = access.to_manage(request.user, character_id, lock=True).character
    if (party := character.party) and not character.is_npc:
        characters.move(character, request.user, None)
        undo = reverse("party:bring", args=[party.pk, character.pk])
        http.tell(request, f"{character} has left {party}.", undo)
    return redirect(character)
