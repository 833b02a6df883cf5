"""What one viewer may see and do: of a character by a `Grant`, and of a party by a `Seat`."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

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
from sheets.models.history import EntryQuerySet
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
    def notes(self) -> list[Note]:
        parties = [party and party.pk for party in self.notebooks]
        found = Note.objects.filter(character=self.character) if parties else []
        return [note for note in found if note.party_id in parties]

    def clashes(self, notes: list[Note]) -> QuerySet[Clash]:
        """Those on the sheet, and those on this viewer's `notes`."""
        seen = Q(character=self.character)
        if notes:
            seen |= Q(note__in=notes)
        return Clash.objects.filter(seen) if self.can_edit else Clash.objects.none()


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
    def notes(self) -> list[Note]:
        return list(Note.objects.filter(party=self.party, character=None)) if self.is_gm else []

    def clashes(self, notes: list[Note]) -> QuerySet[Clash]:
        """Those on this viewer's `notes`."""
        return Clash.objects.filter(note__in=notes) if notes else Clash.objects.none()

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
    def entries(self) -> EntryQuerySet:
        """The log. Edits leave it with their character, since they quote what is on its sheet."""
        seen = Q(audience=Audience.TABLE)
        if self.is_gm:
            seen |= Q(audience__in=[Audience.GM, Audience.SECRET])
            seen |= Q(audience=Audience.SHEET, character__party=self.party)
        elif self.user:
            seen |= Q(audience=Audience.SECRET, actor=self.user, character__owner=self.user)
        return Entry.objects.filter(seen, party=self.party)

    def entries_among(self, ids: list[int]) -> dict[int, Entry]:
        return self.entries.as_lines().in_bulk(ids)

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
