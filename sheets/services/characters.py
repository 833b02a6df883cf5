"""A character's life outside its sheet: being made, copied, moved between parties and archived."""

import logging

from django.db import transaction

from rules.core import limits
from rules.core.errors import RuleError
from rules.core.patch import Json
from sheets.live import announce
from sheets.models import Character, Entry, Membership, Party, Portrait, User
from sheets.models.parties import new_token
from sheets.services import changes

logger = logging.getLogger(__name__)


def add(characters: list[Character], party: Party | None = None) -> list[Character]:
    """Store new characters, in a party if one is given. The party's row is locked."""
    if party:
        party.check_room(len(characters))
        announce.party(party.pk, announce.BOARD, any(not each.hidden for each in characters))
    for character in characters:
        if party:
            character.party, character.options = party, party.options_for(character.rules)
        if party or not character.stats:  # those read from a file come with their stats
            character.recompute()
    return Character.objects.bulk_create(characters, batch_size=50)


def copies(
    original: Character, owner: User, names: list[str], party: Party | None = None
) -> list[Character]:
    """Copies have the sheet and the portrait, but no history, share link, or notes kept apart."""
    kept = {
        key: getattr(original, key)
        for key in ("game", "version", "options", "sheet", "portrait", "is_npc")
    }
    origin = {"way": "Copied"}
    made = add([Character(owner=owner, name=name, origin=origin, **kept) for name in names], party)
    for portrait in original.portraits.filter(digest=original.portrait):
        Portrait.objects.bulk_create(
            Portrait(character=copy, digest=portrait.digest, jpeg=portrait.jpeg) for copy in made
        )
    return made


def with_suffix(name: str, suffix: str) -> str:
    return f"{name[: limits.NAME - len(suffix)]}{suffix}"


def adopt_options(character: Character, actor: User, party: Party) -> str:
    """Give a character its party's options, and say which numbers that changed."""
    options, old = party.options_for(character.rules), character.stats["stat"]
    if options == character.options:
        return ""
    character.options = options
    changes.store(character)
    differences = [
        f"{stat['label']} {old[key]['text']} to {stat['text']}"
        for key, stat in character.stats["stat"].items()
        if key in old and old[key]["text"] != stat["text"]
    ]
    if not differences:
        return ""
    text = f"The party's options change {', '.join(differences)}."
    place: Json = {"character": character, "party": party, "revision": character.revision}
    Entry.objects.create(actor=actor, audience=Entry.Audience.SHEET, text=text, **place)
    return text


def move(character: Character, actor: User, party: Party | None) -> str:
    """Into a party, whose row is locked, or out of one. Returns the numbers that change."""
    if character.is_npc:
        raise RuleError("An NPC is copied into a party from the library, and does not move.")
    if party:
        party.check_room(1)
    announce_departure(character)
    character.party, character.asked = party, {}
    character.revision += 1
    character.save(update_fields=["party", "asked", "revision"])
    announce.party(character.party_id, announce.BOARD, not character.hidden)
    return adopt_options(character, actor, party) if party else ""


def give(character: Character, owner: User) -> None:
    """What was private to the former owner does not go with it."""
    character.notes.filter(party=None).delete()
    character.entries.filter(audience=Entry.Audience.OWNER).delete()
    character.owner, character.share_token = owner, None
    character.save(update_fields=["owner", "share_token"])
    if character.party:
        Membership.objects.get_or_create(party=character.party, user=owner)
    announce_departure(character)


def set_archived(
    character: Character, actor: User, archived: bool, batch: Entry | None = None
) -> Entry:
    if character.party and character.archived and not archived:
        character.party.check_room(1)
    before, character.archived = character.state, archived
    text = "Archived." if archived else "Restored."
    return changes.record(character, actor, before, Entry.Audience.SHEET, text=text, batch=batch)


def announce_departure(character: Character) -> None:
    announce.recheck_character(character)
    announce.party(character.party_id, announce.BOARD, not character.hidden)


def set_shared(character: Character, shared: bool) -> None:
    character.share_token = new_token() if shared else None
    character.save(update_fields=["share_token"])
    announce.recheck_character(character)


def refresh_all() -> None:
    """Bring every stored sheet and its stats up to this release's rules."""
    for stored in Character.objects.iterator(chunk_size=100):
        before = (stored.version, stored.sheet, stored.stats)
        try:
            stored.recompute()
        except (RuleError, KeyError) as error:
            logger.error("Character %s was left as it is: %s", stored.pk, error)
            continue
        if before != (stored.version, stored.sheet, stored.stats):
            with transaction.atomic():
                for character in Character.objects.filter(pk=stored.pk).locked():
                    if character.version != character.rules.version:
                        character.entries.filter(note=None).update(patch=[])  # of the old shape
                    changes.store(character)
