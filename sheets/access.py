"""Who may see and do what. Every page, partial, stream, PDF and export asks here.

A look-up answers 404 for anything that the viewer may not have, so that nobody learns it exists.
"""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from rules.core.errors import RuleError
from rules.core.patch import Json
from sheets.models import (
    Character,
    Clash,
    Contest,
    Entry,
    FormerCharacter,
    JournalEntry,
    Membership,
    Note,
    Party,
    PreparedEncounter,
    Prompt,
    User,
)
from sheets.models.characters import CharacterQuerySet
from sheets.models.contests import ContestQuerySet
from sheets.models.prompts import PromptQuerySet

Audience = Entry.Audience


@dataclass
class Grant:
    """One viewer's hold on one character. A share link's holder has no `user`."""

    character: Character
    user: User | None = None

    @cached_property
    def seat(self) -> "Seat | None":
        """The viewer's place at the character's party. An owner's tap never needs to ask."""
        party_id = self.character.party_id
        if not (self.user and party_id) or (self.character.archived_by_owner and not self.is_owner):
            return None
        found = Membership.objects.select_related("party").filter(party=party_id, user=self.user)
        for membership in found:
            self.character.party = membership.party
            return Seat(membership.party, self.user, membership.is_gm)
        return None

    @property
    def is_gm(self) -> bool:
        return self.seat is not None and self.seat.is_gm

    @property
    def is_owner(self) -> bool:
        return self.user is not None and self.user.pk == self.character.owner_id

    @property
    def can_edit(self) -> bool:
        return self.is_owner or self.is_gm

    @property
    def can_manage(self) -> bool:
        """Copying, archiving, sharing and moving. An NPC in a party belongs to all of its GMs."""
        return self.is_owner or (self.is_gm and self.character.is_npc)

    @property
    def sheet(self) -> Json:
        return self.character.sheet if self.can_edit else {**self.character.sheet, "notes": ""}

    @property
    def entries(self) -> QuerySet[Entry]:
        """The history that this viewer may read."""
        seen = Q(audience__in=[Audience.TABLE, Audience.SHEET])
        seen |= Q(audience=Audience.SECRET, actor=self.user)
        if self.is_owner:
            seen |= Q(audience=Audience.OWNER)
        if self.is_gm:
            seen |= Q(audience__in=[Audience.GM, Audience.SECRET], party=self.character.party_id)
        entries = self.character.entries.select_related("actor", "contest").defer("contest__state")
        return entries.filter(seen) if self.can_edit else entries.none()

    def entries_among(self, ids: list[int]) -> dict[int, Entry]:
        """Those that this viewer may read, in the character's history or in its party's log."""
        return (self.seat.entries_among(ids) if self.seat else {}) | self.entries.in_bulk(ids)

    @property
    def prompts(self) -> PromptQuerySet:
        """Those that this viewer may answer. The GM can answer for anyone."""
        prompts = Prompt.objects.filter(character=self.character)
        if self.is_gm:
            return prompts
        return prompts.filter(gm_only=False) if self.is_owner else prompts.none()

    @property
    def notebooks(self) -> list[Party | None]:
        """The parties of the notes that this viewer keeps: None for private notes."""
        private = self.is_owner and not (self.character.is_npc and self.character.party_id)
        return [*([None] if private else []), *([self.character.party] if self.is_gm else [])]

    @property
    def notes(self) -> QuerySet[Note]:
        seen = Q(pk__in=[])
        for party in self.notebooks:
            seen |= Q(party=party)
        return self.character.notes.filter(seen)

    @property
    def clashes(self) -> QuerySet[Clash]:
        seen = Q(character=self.character) | Q(note__in=self.notes)
        clashes = Clash.objects.filter(seen) if self.can_edit else Clash.objects.none()
        return clashes.prefetch_related("author", "note")


@dataclass(frozen=True)
class Seat:
    """One viewer's place at one party. The table display has no `user`."""

    party: Party
    user: User | None = None
    is_gm: bool = False

    @property
    def characters(self) -> CharacterQuerySet:
        present = Character.objects.filter(party=self.party, archived=False)
        return present if self.is_gm else present.filter(Q(is_npc=False) | Q(revealed=True))

    def sees_numbers(self, of_npc: bool) -> bool:
        """Of a revealed NPC, players get only the name and a rough condition."""
        return self.is_gm or not of_npc

    @property
    def with_numbers(self) -> CharacterQuerySet:
        return (
            self.characters
            if self.sees_numbers(of_npc=True)
            else self.characters.filter(is_npc=False)
        )

    @property
    def combatants(self) -> CharacterQuerySet:
        return self.characters.filter(pk__in=self.party.current_encounter.ids)

    @property
    def former_foes(self) -> CharacterQuerySet:
        """The NPCs of an encounter that has ended, which are still on the table."""
        ended = self.party.last_encounter
        return self.characters.filter(is_npc=True, pk__in=ended.ids if ended.over else [])

    @property
    def former_characters(self) -> QuerySet[FormerCharacter]:
        former = self.party.former_characters.exclude(character__in=self.characters)
        return former if self.is_gm else former.none()

    @property
    def removed_npcs(self) -> CharacterQuerySet:
        removed = Character.objects.filter(party=self.party, is_npc=True, archived=True)
        return removed if self.is_gm else removed.none()

    @property
    def libraries_of_gms(self) -> CharacterQuerySet:
        """Any GM can start what another has prepared, with NPCs from the other's library."""
        gms = self.party.memberships.filter(is_gm=True).values("user")
        kept = Character.objects.filter(owner__in=gms, is_npc=True, archived=False, party=None)
        return kept if self.is_gm else kept.none()

    @property
    def library(self) -> CharacterQuerySet:
        return self.libraries_of_gms.filter(owner=self.user)

    @property
    def prepared_encounters(self) -> QuerySet[PreparedEncounter]:
        prepared = self.party.prepared_encounters.all()
        return prepared if self.is_gm else prepared.none()

    @property
    def known_characters(self) -> CharacterQuerySet:
        """Those that a player may know by name, removed NPCs among them."""
        known = Q(is_npc=False, archived=False) | Q(is_npc=True, revealed=True)
        return Character.objects.filter(known, party=self.party)

    def receivers(self, giver: Character | None) -> CharacterQuerySet:
        """Whom goods can go to. From the stash, a player takes only for their own characters."""
        if giver:
            return self.characters.exclude(pk=giver.pk)
        return self.characters.filter(Q() if self.is_gm else Q(owner=self.user, is_npc=False))

    @property
    def journal(self) -> QuerySet[JournalEntry]:
        """An entry that a session opened, and that nobody has saved, goes with its undoing."""
        entries = self.party.journal.exclude(revision=0, session__undone=True)
        if not self.user:
            return entries.none()
        return entries if self.is_gm else entries.filter(gm_only=False)

    def can_write(self, entry: JournalEntry) -> bool:
        own = self.user is not None and entry.author_id == self.user.pk
        return entry.party_id == self.party.pk and (self.is_gm or (own and not entry.gm_only))

    @property
    def has_ended_encounter(self) -> bool:
        return self.is_gm and bool(self.party.encounter.get("over"))

    @property
    def has_foes_to_clear(self) -> bool:
        """Asked at every refresh of a dashboard, so the database is the last resort."""
        return self.has_ended_encounter and self.former_foes.exists()

    @property
    def notes(self) -> QuerySet[Note]:
        notes = self.party.notes.filter(character=None)
        return notes if self.is_gm else notes.none()

    @property
    def clashes(self) -> QuerySet[Clash]:
        return Clash.objects.filter(note__in=self.notes).prefetch_related("author", "note")

    def grant(self, character: Character) -> Grant:
        grant = Grant(character, self.user)
        grant.seat = self if self.user else None
        return grant

    def can_read(self, character: Character) -> bool:
        open_to_players = self.party.sheets_open and self.user and not character.is_npc
        return bool(self.grant(character).can_edit or open_to_players)

    def can_change(self, entry: Entry) -> bool:
        """Whether this seat may undo a line of the log."""
        about = entry.character
        if about is None:
            return self.is_gm
        return (
            about.party_id == self.party.pk
            and not about.archived_by_owner
            and self.grant(about).can_edit
        )

    @property
    def entries(self) -> QuerySet[Entry]:
        """The log. Edits leave it with their character, since they quote what is on its sheet."""
        seen = Q(audience=Audience.TABLE)
        if self.is_gm:
            seen |= Q(audience__in=[Audience.GM, Audience.SECRET])
            seen |= Q(audience=Audience.SHEET, character__party=self.party)
        elif self.user:
            seen |= Q(audience=Audience.SECRET, actor=self.user, character__owner=self.user)
        entries = self.party.entries.filter(seen).select_related("actor", "character", "contest")
        own = (field.name for field in Entry._meta.concrete_fields)
        about = ("name", "game", "owner", "party", "is_npc", "archived")
        told = ("party", "report", "status", "secret")
        return entries.only(
            *own,
            "actor__username",
            *(f"character__{name}" for name in about),
            *(f"contest__{name}" for name in told),
        )

    def entries_among(self, ids: list[int]) -> dict[int, Entry]:
        return self.entries.in_bulk(ids)

    @property
    def contests(self) -> ContestQuerySet:
        contests = Contest.objects.filter(party=self.party)
        return contests if self.is_gm else contests.filter(secret=False)

    def can_answer(self, prompt: Prompt) -> bool:
        own = self.user is not None and prompt.character.owner_id == self.user.pk
        return self.is_gm or (own and not prompt.gm_only and not prompt.character.is_npc)

    def can_undo(self, contest: Contest) -> bool:
        """A contest is undone by a GM, or by the player of either side."""
        owners = {side.owner_id for side in (contest.first, contest.second) if side}
        return self.is_gm or (self.user is not None and self.user.pk in owners)


def _grant(user: User, character_id: UUID, lock: bool = False) -> Grant:
    characters = Character.objects.select_related("party")
    if lock:
        characters = characters.select_for_update(of=["self"], no_key=True)
    return Grant(get_object_or_404(characters, pk=character_id), user)


def get_visible(user: User, character_id: UUID) -> Grant:
    """For what a card shows, such as the portrait."""
    grant = _grant(user, character_id)
    if not (grant.can_edit or (grant.seat and not grant.character.is_npc)):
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
    own = Prompt.objects.waiting().filter(character__owner=user, character__is_npc=False)
    return own.filter(owed=True, gm_only=False, character__archived=False)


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
