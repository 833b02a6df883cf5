"""The lists of one's characters, and what is done to a character as a whole."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.db.models import Count, F, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.core.errors import RuleError
from sheets import access, characters
from sheets.web import http, sheet_screen
from sheets.web.http import Request


@login_not_required
@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "home/welcome.html")
    user = request.user
    owned = list(
        user.characters.select_related("party")
        .defer("sheet", "stats")
        .annotate(condition=F("stats__vitals__condition"))
    )
    players = Count(
        "party__characters",
        filter=Q(party__characters__is_npc=False, party__characters__archived=False),
    )
    seats = list(
        user.memberships.select_related("party").annotate(size=players).order_by("party__created")
    )
    context = {
        "characters": [each for each in owned if not each.is_npc and not each.archived],
        "npcs": [each for each in owned if each.is_npc and not each.archived and not each.party_id],
        "archived": [each for each in owned if each.archived],
        "seats": [seat for seat in seats if not seat.party.archived],
        "archived_seats": [seat for seat in seats if seat.party.archived],
        "drafts": list(user.drafts.filter(discarded=False)),
    }
    return render(request, "home/page.html", context)


@require_POST
def copy(request: Request, character_id: UUID) -> HttpResponse:
    """`as` makes the copy an NPC, which a GM may do with any character of the party."""
    as_npc = request.POST.get("as") == "npc"
    original = (access.to_edit if as_npc else access.to_manage)(
        request.user, character_id
    ).character
    original.is_npc |= as_npc
    with transaction.atomic():
        [made] = characters.copies(
            original, request.user, [characters.with_suffix(original.name, " (copy)")]
        )
    http.tell(
        request, f"This is a copy of {original}." + " It is in your NPC library." * made.is_npc
    )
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
    try:
        characters.set_archived(character, request.user, False)
    except RuleError as error:
        messages.error(request, error.message)
        return redirect("home")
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
    try:
        changed = characters.move(character, request.user, party)
    except RuleError as error:
        messages.error(request, error.message)
        return redirect(party)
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
