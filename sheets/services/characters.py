"""A character's life outside its sheet: being made, copied, moved between parties and archived."""

import logging
import re
from collections import Counter

from rules.core import limits, patch
from rules.core.errors import RuleError
from sheets.models import Character, Entry, Membership, Party, Portrait, User
from sheets.models.parties import new_token
from sheets.services import commands, contests, former, prompts
from sheets.services.commands import Changes

logger = logging.getLogger(__name__)

# For the entry of a new character, whose undo then archives it.
ARRIVAL = patch.diff({"archived": True}, {"archived": False})


def add(
    changes: Changes, characters: list[Character], party: Party | None = None
) -> list[Character]:
    """Store new characters, in a party if one is given. The party's row is locked."""
    if party:
        party.check_room(len(characters))
    for owner, count in Counter(character.owner for character in characters).items():
        owner.check_room_for_characters(count)
    for character in characters:
        if party:
            character.party = party
            character.options = party.options_for(character.rules)
        if party or not character.stats:  # those read from a file come with their stats
            character.recompute()
    return changes.create(characters)


def copies(
    changes: Changes,
    source: Character,
    owner: User,
    names: list[str],
    party: Party | None = None,
    **values: object,
) -> list[Character]:
    """Copies have the sheet and the portrait, but no history, share link, or notes kept apart."""
    kept = {
        key: getattr(source, key)
        for key in ("game", "version", "options", "sheet", "portrait", "is_npc")
    } | values
    new = [Character(owner=owner, name=name, origin={"way": "Copied"}, **kept) for name in names]
    made = add(changes, new, party)
    for portrait in source.portraits.filter(digest=source.portrait):
        Portrait.objects.bulk_create(
            Portrait(character=copy, digest=portrait.digest, jpeg=portrait.jpeg) for copy in made
        )
    return made


def with_suffix(name: str, suffix: str) -> str:
    return f"{name[: limits.NAME - len(suffix)]}{suffix}"


def set_status(
    changes: Changes, character: Character, text: str, batch: Entry | None = None, **values: object
) -> Entry:
    """Change something outside the sheet, with a line of history that can undo it."""
    entry = Entry(kind=Entry.Kind.STATUS, character=character, text=text, batch=batch)
    entry.audience = Entry.Audience.SHEET
    entry.in_log = batch is None
    entry.patch = changes.update(character, **values)
    return changes.record(entry, report=batch is None)


def adopt_options(changes: Changes, character: Character, party: Party) -> str:
    """Give a character its party's options, and say which numbers that changed."""
    options = party.options_for(character.rules)
    if options == character.options:
        return ""
    old = character.stats["stat"]
    changes.update(character, options=options)
    differences = [
        f"{stat['label']} {old[key]['text']} to {stat['text']}"
        for key, stat in character.stats["stat"].items()
        if key in old and old[key]["text"] != stat["text"]
    ]
    if not differences:
        return ""
    text = f"The party's options change {', '.join(differences)}."
    changes.record(Entry(character=character, audience=Entry.Audience.SHEET, text=text))
    return text


def leave_table(changes: Changes, character: Character) -> None:
    """Nobody is left waiting for a character that is no longer there."""
    former.remember(character)
    contests.drop_all(changes, character)
    prompts.withdraw_all(changes, character)


def move(changes: Changes, character: Character, party: Party | None) -> str:
    """Into a party, whose row is locked, or out of one. Returns the numbers that change."""
    if character.is_npc:
        raise RuleError("An NPC is copied into a party from the library, and does not move.")
    if party == character.party:
        return ""
    if party and not character.archived:
        party.check_room(1)
    leave_table(changes, character)
    changes.update(character, party=party)
    return adopt_options(changes, character, party) if party else ""


def give(changes: Changes, character: Character, owner: User) -> None:
    """What was private to the former owner does not go with it."""
    character.notes.filter(party=None).delete()
    character.entries.filter(audience=Entry.Audience.OWNER).delete()
    changes.update(character, owner=owner, share_token=None)
    if character.party:
        Membership.objects.get_or_create(party=character.party, user=owner)


def archive(changes: Changes, character: Character, batch: Entry | None = None) -> None:
    leave_table(changes, character)
    set_status(changes, character, "Archived.", batch, archived=True)


def delete(changes: Changes, character: Character) -> None:
    if not character.archived:
        raise RuleError(f"{character} is not archived, so it was not deleted.")
    changes.delete(character)


def restore(changes: Changes, character: Character) -> None:
    if character.archived:
        set_status(
            changes, character, "Restored.", None, archived=False, **values_on_return(character)
        )


def values_on_return(character: Character) -> dict[str, str]:
    """What must change for an archived character to come back: an NPC's name may be taken."""
    if not character.party:
        return {}
    character.party.check_room(1)
    if character.is_npc and character.name in character.party.names_on_table():
        return {"name": numbered_names(character.name, character.party, 1)[0]}
    return {}


def without_number(name: str) -> str:
    return re.sub(r" [0-9]{1,4}$", "", name)


def numbered_names(name: str, party: Party, count: int) -> list[str]:
    """Names for more NPCs of one kind, which no NPC or player's character on the table has."""
    stem = without_number(name)[: limits.NAME - 5]
    pattern = re.compile(rf"{re.escape(stem)}(?: ([0-9]{{1,4}}))?")
    matches = map(pattern.fullmatch, party.names_on_table())
    last = max((int(match[1] or 1) for match in matches if match), default=0)
    if count == 1 and not last:
        return [name]
    return [with_suffix(stem, f" {last + number}") for number in range(1, count + 1)]


def set_shared(changes: Changes, character: Character, shared: bool) -> None:
    changes.update(character, share_token=new_token() if shared else None)


def refresh_all() -> None:
    """Bring every stored sheet and its stats up to this release's rules."""
    for stored in Character.objects.iterator(chunk_size=100):
        before = (stored.version, stored.sheet, dict(stored.stats))
        try:
            stored.recompute()
        except (RuleError, KeyError) as error:
            logger.error("Character %s was left as it is: %s", stored.pk, error)
            continue
        if before != (stored.version, stored.sheet, stored.stats.stored()):
            with commands.unchecked() as changes:
                for character in changes.lock(Character.objects.filter(pk=stored.pk)):
                    if character.version != character.rules.version:
                        # These patches are of the old shape, so they can no longer be undone.
                        character.entries.filter(note=None).update(patch=[])
                    changes.update(character, sheet=character.sheet)
