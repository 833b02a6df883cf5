"""Starting a party, its settings and links, and who is in it."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.core.errors import RuleError
from sheets import access, parties, samples
from sheets.forms import parties as party_forms
from sheets.forms.declared import DeclaredForm
from sheets.live import announce
from sheets.models import Membership, Party, User
from sheets.models.parties import new_token
from sheets.web import http, party_screen
from sheets.web.http import Request
from sheets.web.signing_up import sign_up_from

UNDO_SECONDS = 15 * 60


@require_http_methods(["GET", "POST"])
@transaction.atomic
def start(request: Request) -> HttpResponse:
    form = DeclaredForm([party_forms.PARTY_NAME], request.POST or None)
    if form.is_valid():
        return redirect(parties.start(form.cleaned_data["name"], request.user))
    return render(request, "party/start.html", {"form": form})


@require_POST
@transaction.atomic
def sample(request: Request) -> HttpResponse:
    party, _ = samples.sample_party(request.user, lambda name: request.user)
    http.tell(request, "You are the GM of this sample party, and its characters are yours.")
    return redirect(party)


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


@require_http_methods(["GET", "POST"])
@never_cache
@transaction.atomic
def settings(request: Request, party_id: UUID) -> HttpResponse:
    seat = access.as_gm(request.user, party_id, lock=request.method == "POST")
    party, data = seat.party, request.POST or None
    form, options = party_forms.party_form(party, data), party_forms.option_forms(party, data)
    if all([each.is_valid() for each in (form, *options.values())]):  # noqa: C419  (validate all)
        chosen = {game.key: each.cleaned_data for game, each in options.items()}
        parties.configure(party, request.user, options=chosen, **form.cleaned_data)
        http.tell(request, "The options are saved.")
        return redirect(party)
    context = {"form": form, "options": options.items()}
    return render(request, "party/settings.html", party_screen.basics(seat) | context)


@require_safe
@never_cache
def members(request: Request, party_id: UUID) -> HttpResponse:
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
@transaction.atomic
def links(request: Request, party_id: UUID) -> HttpResponse:
    party, change = access.as_gm(request.user, party_id, lock=True).party, request.POST.get("link")
    if change == "invitation":
        party.invite_token = new_token()
        http.tell(request, "There is a new invitation link. The old one no longer works.")
    else:
        party.display_token = new_token() if change == "display" else None
        announce.recheck_party(party.pk)
    party.save(update_fields=["invite_token", "display_token"])
    return redirect("party:members", party.pk)


@require_POST
@transaction.atomic
def archive(request: Request, party_id: UUID) -> HttpResponse:
    party = access.as_gm(request.user, party_id, lock=True).party
    party.archived = "undo" not in request.GET
    party.save(update_fields=["archived"])
    announce.recheck_party(party.pk)
    if party.archived:
        http.tell(request, f"{party} is archived.", f"{request.path}?undo")
    return redirect("home" if party.archived else party)


def _remove(request: Request, membership: Membership, text: str) -> None:
    """The Undo is a signed note of what to put back, good only for the one who did it."""
    party = membership.party
    taken = parties.remove(party, membership.user, request.user)
    note = [membership.user_id, membership.is_gm, [str(each) for each in taken]]
    token = signing.dumps(note, salt=f"{party.invite_token}:{request.user.pk}", compress=True)
    http.tell(request, text, reverse("party:readmit", args=[party.pk, token]))


@require_POST
def member(request: Request, party_id: UUID, member_id: int) -> HttpResponse:
    change = request.POST.get("change")
    try:
        with transaction.atomic():
            party = access.as_gm(request.user, party_id, lock=True).party
            membership = get_object_or_404(
                party.memberships.exclude(user=request.user), pk=member_id
            )
            if change == "remove":
                _remove(
                    request,
                    membership,
                    f"{membership.user} is removed. Renew the link to keep them out.",
                )
            else:
                parties.set_gm(party, membership.user, change in ("promote", "hand_over"))
            if change == "hand_over":
                parties.set_gm(party, request.user, False)
                http.tell(request, f"{membership.user} now runs {party}, and you are a player.")
                return redirect(party)
    except RuleError as error:
        messages.error(request, error.message)
    return redirect("party:members", party_id)


@require_POST
def leave(request: Request, party_id: UUID) -> HttpResponse:
    try:
        with transaction.atomic():
            party = access.as_member(request.user, party_id, lock=True).party
            _remove(
                request,
                party.memberships.get(user=request.user),
                f"You have left {party}, with your characters.",
            )
    except RuleError as error:
        messages.error(request, error.message)
        return redirect("party:page", party_id)
    return redirect("home")


@require_POST
def readmit(request: Request, party_id: UUID, token: str) -> HttpResponse:
    try:
        with transaction.atomic():
            party = get_object_or_404(Party.objects.select_for_update(no_key=True), pk=party_id)
            salt = f"{party.invite_token}:{request.user.pk}"
            user_id, is_gm, taken = signing.loads(token, salt=salt, max_age=UNDO_SECONDS)
            access.to_readmit(request.user, party_id, user_id)
            # Whoever left comes back as a player: only a GM can make a GM.
            is_gm = is_gm and user_id != request.user.pk
            parties.readmit(party, get_object_or_404(User, pk=user_id), is_gm, taken, request.user)
    except signing.SignatureExpired:
        messages.error(request, "It is too late to undo that. Use the invitation link.")
        return redirect("home")
    except signing.BadSignature:
        raise Http404 from None
    except RuleError as error:
        messages.error(request, error.message)
        return redirect("home")
    return redirect(party)
