"""Starting a party, and who is in it. These run in a transaction, with the party's row locked."""

from uuid import UUID

from rules.core.errors import RuleError
from rules.core.patch import Json
from sheets.live import announce
from sheets.models import Character, Membership, Party, User
from sheets.services import characters


def start(name: str, gm: User) -> Party:
    party = Party.objects.create(name=name)
    Membership.objects.create(party=party, user=gm, is_gm=True)
    return party


def join(party: Party, user: User) -> None:
    Membership.objects.get_or_create(party=party, user=user)


def configure(party: Party, gm: User, name: str, sheets_open: bool, options: Json) -> None:
    party.name, party.sheets_open, party.options = name, sheets_open, options
    party.save(update_fields=["name", "sheets_open", "options"])
    for character in Character.objects.filter(party=party).locked():
        characters.adopt_options(character, gm, party)
    announce.recheck_party(party.pk)


def _other_gm(party: Party, user: User) -> User | None:
    seat = party.memberships.filter(is_gm=True).exclude(user=user).order_by("pk").first()
    return seat.user if seat else None


def _step_down(party: Party, user: User) -> None:
    """A party's NPCs stay with its GMs, and any share link to them ends."""
    heir = _other_gm(party, user)
    if not heir:
        raise RuleError("A party needs a GM. Hand it over first, or archive it.")
    if not party.memberships.filter(user=user, is_gm=True).exists():
        return
    for npc in Character.objects.filter(party=party, is_npc=True).locked():
        characters.give(npc, heir if npc.owner_id == user.pk else npc.owner)


def set_gm(party: Party, user: User, is_gm: bool) -> None:
    if not is_gm:
        _step_down(party, user)
    party.memberships.filter(user=user).update(is_gm=is_gm)
    announce.recheck_party(party.pk)


def remove(party: Party, user: User, actor: User) -> list[UUID]:
    """End a membership. The member keeps their characters, whose ids are returned."""
    _step_down(party, user)
    theirs = Character.objects.filter(party=party, owner=user).locked()
    for character in theirs:
        characters.move(character, actor, None)
    party.memberships.filter(user=user).delete()
    announce.recheck_party(party.pk)
    return [character.pk for character in theirs]


def readmit(party: Party, user: User, is_gm: bool, character_ids: list[str], actor: User) -> None:
    Membership.objects.get_or_create(party=party, user=user, defaults={"is_gm": is_gm})
    for character in Character.objects.filter(
        owner=user, party=None, pk__in=character_ids
    ).locked():
        characters.move(character, actor, party)


def lose(party: Party, user: User) -> None:
    """For an account that is being deleted. Without a GM the party ends, and characters stay."""
    if _other_gm(party, user):
        remove(party, user, user)
    else:
        dissolve(party)


def dissolve(party: Party) -> None:
    for character in Character.objects.filter(party=party).locked():
        announce.recheck_character(character)
    announce.recheck_party(party.pk)
    party.entries.filter(character=None).delete()
    party.delete()
