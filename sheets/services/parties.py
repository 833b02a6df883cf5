"""Starting a party, and who is in it. The party's row is locked."""

from uuid import UUID

from django.db import transaction

from rules.core.errors import RuleError
from rules.core.patch import Json
from sheets.models import Character, Entry, Membership, Party, User
from sheets.services import characters
from sheets.services.commands import Changes


@transaction.atomic
def start(name: str, gm: User) -> Party:
    party = Party.objects.create(name=name)
    join(party, gm, is_gm=True)
    return party


@transaction.atomic
def join(party: Party, user: User, is_gm: bool = False) -> None:
    if not party.memberships.filter(user=user).exists():
        user.check_room_for_party()
        Membership.objects.get_or_create(party=party, user=user, defaults={"is_gm": is_gm})


def configure(changes: Changes, party: Party, name: str, sheets_open: bool, options: Json) -> None:
    changes.update_party(party, name=name, sheets_open=sheets_open, options=options)
    for character in changes.lock(Character.objects.filter(party=party)):
        characters.adopt_options(changes, character, party)


def _other_gm(party: Party, user: User) -> User | None:
    seat = party.memberships.filter(is_gm=True).exclude(user=user).order_by("pk").first()
    return seat.user if seat else None


def _step_down(changes: Changes, party: Party, user: User) -> None:
    """A party's NPCs stay with its GMs, and any share link to them ends."""
    heir = _other_gm(party, user)
    if not heir:
        raise RuleError("A party needs a GM. Hand it over first, or archive it.")
    if not party.memberships.filter(user=user, is_gm=True).exists():
        return
    for npc in changes.lock(Character.objects.filter(party=party, is_npc=True)):
        characters.give(changes, npc, heir if npc.owner_id == user.pk else npc.owner)


def set_gm(changes: Changes, party: Party, user: User, is_gm: bool) -> None:
    if not is_gm:
        _step_down(changes, party, user)
    party.memberships.filter(user=user).update(is_gm=is_gm)
    changes.announce.end_party_streams(party.pk)


def remove(changes: Changes, party: Party, user: User) -> list[UUID]:
    """End a membership. The member keeps their characters, whose ids are returned."""
    _step_down(changes, party, user)
    theirs = changes.lock(Character.objects.filter(party=party, owner=user))
    for character in theirs:
        characters.move(changes, character, None)
    party.memberships.filter(user=user).delete()
    changes.announce.end_party_streams(party.pk)
    return [character.pk for character in theirs]


def readmit(
    changes: Changes, party: Party, user: User, is_gm: bool, character_ids: list[str]
) -> None:
    theirs = changes.lock(Character.objects.filter(owner=user, party=None, pk__in=character_ids))
    join(party, user, is_gm)
    for character in theirs:
        characters.move(changes, character, party)


def dismiss(changes: Changes, character: Character) -> None:
    """Take one character out. Its history tells its player who did so."""
    text = f"Taken out of {character.party}."
    changes.record(Entry(character=character, audience=Entry.Audience.TABLE, text=text))
    characters.move(changes, character, None)


def recall(changes: Changes, party: Party, character_id: str) -> None:
    """Undo a dismissal, unless the character or its player has moved on since."""
    of_members = Character.objects.filter(pk=character_id, owner__memberships__party=party)
    found = changes.lock(of_members)
    if not found or found[0].archived or found[0].party_id not in (None, party.pk):
        raise RuleError("That cannot be undone: the character or its player has moved on.")
    if not found[0].party_id:
        characters.move(changes, found[0], party)
        text = f"Put back in {party}."
        changes.record(Entry(character=found[0], audience=Entry.Audience.TABLE, text=text))


def ending_with(user: User) -> list[Party]:
    """The parties that have no other GM, and so end if this account is deleted."""
    joined = Party.objects.filter(memberships__user=user)
    return [party for party in joined if not _other_gm(party, user)]


def lose(changes: Changes, party: Party, user: User) -> None:
    """For an account that is being deleted. Without a GM the party ends, and characters stay."""
    if _other_gm(party, user):
        remove(changes, party, user)
    else:
        dissolve(changes, party)


def delete(changes: Changes, party: Party) -> None:
    """Its NPCs go with it, or these numbered copies would all land in the GM's library."""
    if not party.archived:
        raise RuleError(f"{party} is not archived, so it was not deleted.")
    for character in changes.lock(Character.objects.filter(party=party)):
        if character.is_npc:
            changes.delete(character)
    dissolve(changes, party)


def dissolve(changes: Changes, party: Party) -> None:
    for character in changes.lock(Character.objects.filter(party=party)):
        changes.announce.end_character_streams(character.pk)
    changes.announce.end_party_streams(party.pk)
    party.entries.filter(character=None).delete()
    # Without their contest, these lines of the characters' histories would have nothing to say.
    party.entries.filter(kind=Entry.Kind.CONTEST).delete()
    party.delete()
