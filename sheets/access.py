"""Who may see and do what. Every page, partial, stream, PDF and export asks here.

A look-up answers 404 for anything that the viewer may not have, so that nobody learns it exists.
"""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import Http404
from django.shortcuts import get_object_or_404

from rules.core.patch import Json
from sheets.live import topics
from sheets.models import Character, Entry, Membership, Note, Party, User
from sheets.models.characters import CharacterQuerySet

Audience = Entry.Audience


@dataclass(frozen=True)
class Grant:
    """One viewer's hold on one character. A share link's holder has no `user`."""

    character: Character
    user: User | None = None
    is_gm: bool = False
    is_member: bool = False

    @property
    def is_owner(self) -> bool:
        return self.user is not None and self.user.pk == self.character.owner_id

    @property
    def can_edit(self) -> bool:
        return self.is_owner or self.is_gm

    @property
    def sees_card(self) -> bool:
        """Of a revealed NPC, players get no card: only its name and a rough condition."""
        return self.can_edit or not self.character.is_npc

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
        entries = self.character.entries.select_related("actor")
        return entries.filter(seen) if self.can_edit else entries.none()

    @property
    def notes(self) -> QuerySet[Note]:
        seen = Q(pk__in=[])
        if self.is_owner:
            seen |= Q(party=None)
        if self.is_gm:
            seen |= Q(party=self.character.party_id)
        return self.character.notes.filter(seen)

    @property
    def topics(self) -> list[str]:
        character = self.character
        heard = [topics.character(character.pk)]
        if self.is_owner:
            heard.append(topics.character(character.pk, topics.OWNER))
        if self.is_gm:
            heard.append(topics.character(character.pk, topics.GM))
        if self.is_member and character.party_id:
            heard.append(topics.encounter(character.party_id))
        return heard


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

    def grant(self, character: Character) -> Grant:
        return Grant(character, self.user, self.is_gm, is_member=self.user is not None)

    def can_read(self, character: Character) -> bool:
        open_to_players = self.party.sheets_open and self.user and not character.is_npc
        return bool(self.grant(character).can_edit or open_to_players)

    def can_change(self, entry: Entry) -> bool:
        """Whether this seat may undo a line of the log, or take up its offers."""
        about = entry.character
        if about is None:
            return self.is_gm
        return about.party_id == self.party.pk and not about.put_away and self.grant(about).can_edit

    @property
    def entries(self) -> QuerySet[Entry]:
        """The log. Edits leave it with their character, since they quote what is on its sheet."""
        seen = Q(audience=Audience.TABLE)
        if self.is_gm:
            seen |= Q(audience__in=[Audience.GM, Audience.SECRET])
            seen |= Q(audience=Audience.SHEET, character__party=self.party)
        elif self.user:
            seen |= Q(audience=Audience.SECRET, actor=self.user)
        entries = self.party.entries.filter(seen).select_related("actor", "character")
        return entries.defer("character__sheet", "character__stats", "character__origin")

    @property
    def topics(self) -> list[str]:
        return [topics.party(self.party.pk, topics.GM if self.is_gm else topics.PLAYERS)]


def _grant(user: User, character_id: UUID, lock: bool) -> Grant:
    seat = Membership.objects.filter(party=OuterRef("party"), user=user).values("is_gm")
    characters = Character.objects.select_related("party", "owner").annotate(gm=Subquery(seat))
    if lock:
        characters = characters.select_for_update(of=["self"], no_key=True)
    character = get_object_or_404(characters, pk=character_id)
    gm: bool | None = vars(character)["gm"]  # None for someone who is not in its party
    seated = gm is not None and (not character.put_away or character.owner_id == user.pk)
    return Grant(character, user, is_gm=seated and bool(gm), is_member=seated)


def to_glimpse(user: User, character_id: UUID) -> Grant:
    """For what a card shows, such as the portrait."""
    grant = _grant(user, character_id, lock=False)
    if not (grant.can_edit or (grant.is_member and grant.sees_card)):
        raise Http404
    return grant


def to_read(user: User, character_id: UUID) -> Grant:
    grant = to_glimpse(user, character_id)
    party = grant.character.party
    if not (grant.can_edit or (party and party.sheets_open)):
        raise Http404
    return grant


def to_edit(user: User, character_id: UUID, lock: bool = False) -> Grant:
    grant = _grant(user, character_id, lock)
    if not grant.can_edit:
        raise Http404
    return grant


def to_own(user: User, character_id: UUID, lock: bool = False) -> Grant:
    """For copying, archiving, sharing and moving. An NPC in a party belongs to all of its GMs."""
    grant = to_edit(user, character_id, lock)
    if not (grant.is_owner or grant.character.is_npc):
        raise Http404
    return grant


def by_share_link(token: str) -> Grant:
    characters = Character.objects.select_related("owner").filter(archived=False)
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


def by_invitation(token: str) -> Party:
    return get_object_or_404(Party, invite_token=token, archived=False)
