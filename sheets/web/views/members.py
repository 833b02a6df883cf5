"""Who is in a party, and the links that let people in."""

from functools import partial
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.core.errors import RuleError
from sheets import access
from sheets.access import Seat
from sheets.models import Membership, Party, User
from sheets.models.parties import new_token
from sheets.services import commands, parties
from sheets.services.commands import Changes
from sheets.web import http, party_screen
from sheets.web.http import Request
from sheets.web.signing_up import sign_up_from


@login_not_required
@require_http_methods(["GET", "POST"])
@never_cache
def join(request: Request, token: str) -> HttpResponse:
    """An invitation. Someone with no account signs up right here."""
    party = access.by_invitation(token)
    if not request.user.is_authenticated:
        form = sign_up_from(request)
        if not request.user.is_authenticated:
            return render(request, "party/join.html", {"party": party, "form": form})
    elif party.memberships.filter(user=request.user).exists():
        return redirect(party)
    elif request.method == "GET":
        return render(request, "party/join.html", {"party": party})
    parties.join(party, request.user)
    return redirect(f"{reverse('new_character')}?party={party.pk}")


@require_safe
@never_cache
def page(request: Request, party_id: UUID) -> HttpResponse:
    seat = access.as_gm(request.user, party_id)
    party = seat.party
    context = {
        "members": party.memberships.select_related("user").order_by("-is_gm", "pk"),
        "invitation": http.link_to(request, "join", party.invite_token),
        "display": http.link_to(request, "display:page", party.display_token),
    }
    return render(request, "party/members.html", party_screen.basics(seat) | context)


@require_safe
def invite(request: Request, party_id: UUID) -> HttpResponse:
    seat = access.as_gm(request.user, party_id)
    link = http.link_to(request, "join", seat.party.invite_token)
    return render(request, "party/invite.html", party_screen.basics(seat) | {"link": link})


@require_POST
def links(request: Request, party_id: UUID) -> HttpResponse:
    link = request.POST.get("link")

    def renew(changes: Changes, seat: Seat) -> None:
        if link == "invitation":
            changes.update_party(seat.party, invite_token=new_token())
            http.tell(request, "There is a new invitation link. The old one no longer works.")
        else:
            changes.update_party(
                seat.party, display_token=new_token() if link == "display" else None
            )

    commands.run(request.user, partial(access.as_gm, request.user, party_id, lock=True), renew)
    return redirect("party:members", party_id)


def _salt(party: Party, actor: User) -> str:
    return f"{party.invite_token}:{actor.pk}"


def _remove(request: Request, changes: Changes, membership: Membership, text: str) -> None:
    """The Undo is a signed note of what to put back, good only for the one who did it."""
    party = membership.party
    taken = parties.remove(changes, party, membership.user)
    # Whoever leaves comes back as a player: only a GM can make a GM.
    is_gm = membership.is_gm and membership.user != request.user
    note = [membership.user_id, is_gm, [str(each) for each in taken]]
    token = signing.dumps(note, salt=_salt(party, request.user), compress=True)
    http.tell(request, text, reverse("party:readmit", args=[party.pk, token]))


def _ask_to_hand_over(request: Request, party_id: UUID, member_id: int) -> HttpResponse:
    party = access.as_gm(request.user, party_id).party
    member = get_object_or_404(party.memberships.exclude(user=request.user), pk=member_id).user
    text = (
        f"{member} becomes a GM of {party}, and you a player. You lose sight of its NPCs and "
        "GM notes, and only a GM can make you one again."
    )
    return http.confirm(request, f"Hand over to {member}?", text, "Hand over", change="hand_over")


@require_http_methods(["GET", "POST"])
def change(request: Request, party_id: UUID, member_id: int) -> HttpResponse:
    if request.method == "GET":
        return _ask_to_hand_over(request, party_id, member_id)

    def apply(changes: Changes, seat: Seat) -> HttpResponse:
        party = seat.party
        membership = get_object_or_404(party.memberships.exclude(user=request.user), pk=member_id)
        member = membership.user
        match request.POST.get("change"):
            case "remove":
                text = f"{member} is removed. Renew the link to keep them out."
                _remove(request, changes, membership, text)
            case "hand_over":
                parties.set_gm(changes, party, member, True)
                parties.set_gm(changes, party, request.user, False)
                http.tell(request, f"{member} now runs {party}, and you are a player.")
                return redirect(party)
            case other:
                parties.set_gm(changes, party, member, other == "promote")
        return redirect("party:members", party_id)

    return commands.run(
        request.user, partial(access.as_gm, request.user, party_id, lock=True), apply
    )


@require_POST
def leave(request: Request, party_id: UUID) -> HttpResponse:
    def apply(changes: Changes, seat: Seat) -> None:
        membership = seat.party.memberships.get(user=request.user)
        _remove(request, changes, membership, f"You have left {seat.party}, with your characters.")

    commands.run(request.user, partial(access.as_member, request.user, party_id, lock=True), apply)
    return redirect("home")


@require_POST
def readmit(request: Request, party_id: UUID, token: str) -> HttpResponse:
    salt = _salt(get_object_or_404(Party, pk=party_id), request.user)
    try:
        user_id, is_gm, taken = signing.loads(token, salt=salt, max_age=http.UNDO_SECONDS)
    except signing.SignatureExpired:
        raise RuleError("It is too late to undo that. Use the invitation link.") from None
    except signing.BadSignature:
        raise Http404 from None

    def apply(changes: Changes, seat: Seat) -> None:
        parties.readmit(changes, seat.party, get_object_or_404(User, pk=user_id), is_gm, taken)

    commands.run(
        request.user, partial(access.as_readmitter, request.user, party_id, user_id), apply
    )
    return redirect("party:page", party_id)
