"""Who may see and do what. Every page, partial, stream, PDF and export asks here.

A look-up answers 404 for anything that the viewer may not have, so that nobody learns it exists.
"""

from uuid import UUID

from django.db.models import Q
from django.http import Http404
from django.shortcuts import get_object_or_404

from rules.core.errors import RuleError
from sheets.access.viewers import Grant as Grant
from sheets.access.viewers import Seat as Seat
from sheets.models import Character, Contest, Entry, JournalEntry, Membership, Party, Prompt, User
from sheets.models.characters import CharacterQuerySet
from sheets.models.prompts import PromptQuerySet


def _grant(user: User, character_id: UUID, lock: bool = False) -> Grant:
    characters = Character.objects.select_related("party")
    if lock:
        characters = characters.select_for_update(of=["self"], no_key=True)
    return Grant(get_object_or_404(characters, pk=character_id), user)


def get_visible(user: User, character_id: UUID) -> Grant:
    """For what a card shows, such as the portrait. The party is read with the viewer's seat."""
    grant = Grant(get_object_or_404(Character, pk=character_id), user)
    if not ((grant.seat and not grant.character.is_npc) or grant.can_edit):
        raise Http404
    return grant


def get_readable(user: User, character_id: UUID) -> Grant:
    grant = get_visible(user, character_id)
    if not (grant.can_edit or (grant.seat and grant.seat.can_read(grant.character))):
        raise Http404
    return grant


def get_editable(user: User, character_id: UUID, lock: bool = False) -> Grant:
    grant = _grant(user, character_id, lock)
    if not grant.can_edit:
        raise Http404
    return grant


def get_for_update(user: User, character_id: UUID) -> Grant:
    """For a command that changes this character alone, and so need not hold up its party."""
    return get_editable(user, character_id, lock=True)


def get_placed_npc_for_update(user: User, character_id: UUID) -> Grant:
    grant = get_for_update(user, character_id)
    if not (grant.is_gm and grant.character.is_npc):
        raise Http404
    return grant


def get_with_party_for_update(user: User, character_id: UUID) -> Grant:
    """For a command that may reach other characters, or the encounter."""
    parties = Party.objects.filter(characters=character_id)
    locked = parties.select_for_update(of=["self"], no_key=True).first()
    grant = get_for_update(user, character_id)
    if grant.character.party_id not in (None, locked and locked.pk):
        # It joined another party between the two locks. Taking that lock late risks a deadlock,
        # which the database would end, and the browser would then send the intent again.
        Party.objects.select_for_update(no_key=True).get(pk=grant.character.party_id)
    return grant


def get_manageable(user: User, character_id: UUID, lock: bool = False) -> Grant:
    grant = _grant(user, character_id, lock)
    if not grant.can_manage:
        raise Http404
    return grant


def get_manageable_for_update(user: User, character_id: UUID) -> Grant:
    """With its party, whose places and contests such a change can affect."""
    grant = get_with_party_for_update(user, character_id)
    if not grant.can_manage:
        raise Http404
    return grant


def prompts_for(user: User) -> PromptQuerySet:
    """What a player must answer, for any of their characters."""
    return _owed(_of_player(user))


def prompts_at(seat: Seat) -> PromptQuerySet:
    """A player's own, and for a GM also all that is owed at the table."""
    if not seat.user:
        return Prompt.objects.none()
    own = _of_player(seat.user)
    return _owed(own | Q(character__party=seat.party) if seat.is_gm else own)


def _of_player(user: User) -> Q:
    return Q(character__owner=user, character__is_npc=False, gm_only=False)


def _owed(whose: Q) -> PromptQuerySet:
    waiting = Prompt.Status.WAITING
    return Prompt.objects.filter(whose, owed=True, status=waiting, character__archived=False)


def target_for(grant: Grant, target_id: UUID | None) -> CharacterQuerySet:
    """To a player, a hidden NPC is the same as one that does not exist."""
    if not (grant.seat and target_id):
        return Character.objects.none()
    return grant.seat.characters.filter(pk=target_id)


def contest_of(seat: Seat, contest_id: int) -> Contest:
    """One that this viewer has a hand in."""
    contest = get_object_or_404(seat.contests, pk=contest_id)
    if not seat.can_undo(contest):
        raise Http404
    return contest


def own_journal_entry(seat: Seat, entry_id: UUID) -> JournalEntry:
    """Its author's, and any GM's, to change."""
    entry = get_object_or_404(JournalEntry, pk=entry_id)
    if not seat.can_write(entry):
        raise Http404
    return entry


def journal_entry_to_write(seat: Seat, entry_id: UUID) -> JournalEntry:
    """A new one, if no entry has this id."""
    if JournalEntry.objects.filter(pk=entry_id).exists():
        return own_journal_entry(seat, entry_id)
    return JournalEntry(id=entry_id, party=seat.party, author=seat.user)


def by_share_link(token: str) -> Grant:
    characters = Character.objects.filter(archived=False)
    return Grant(get_object_or_404(characters, share_token=token))


def as_member(user: User, party_id: UUID, lock: bool = False) -> Seat:
    """Whoever locks both a party and characters locks the party first."""
    if lock:
        get_object_or_404(Party.objects.select_for_update(no_key=True), pk=party_id)
    seat = get_object_or_404(Membership.objects.select_related("party"), party=party_id, user=user)
    return Seat(seat.party, user, seat.is_gm)


def as_gm(user: User, party_id: UUID, lock: bool = False) -> Seat:
    seat = as_member(user, party_id, lock)
    if not seat.is_gm:
        raise Http404
    return seat


def by_display_link(token: str) -> Seat:
    return Seat(get_object_or_404(Party, display_token=token, archived=False))


def is_display_paused(token: str) -> bool:
    """Whether this link will work again when its party is restored."""
    return Party.objects.filter(display_token=token, archived=True).exists()


def on_display(token: str, character_id: UUID) -> Character:
    return get_object_or_404(by_display_link(token).with_numbers, pk=character_id)


def entry_of(holder: Grant | Seat, entry_id: int) -> Entry:
    """A line of a character's history, or one of a party's log that is about no one character."""
    entries = holder.entries.filter(character=None) if isinstance(holder, Seat) else holder.entries
    if entry := entries.filter(pk=entry_id).first():
        return entry
    raise RuleError("That is no longer in the history.")


def as_readmitter(user: User, party_id: UUID, member_id: int) -> Seat:
    """Anyone may take back their own leaving. Only a GM may take back a removal."""
    if member_id != user.pk:
        return as_gm(user, party_id, lock=True)
    return Seat(get_object_or_404(Party.objects.select_for_update(no_key=True), pk=party_id), user)


def by_invitation(token: str) -> Party:
    return get_object_or_404(Party, invite_token=token, archived=False)
