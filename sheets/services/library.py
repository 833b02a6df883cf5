"""Where NPCs come from: a GM's library, and the games' bestiaries.

A key names one of them: a library NPC's id, or for a creature its game and name, "game:bear".
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from rules.core.words import key_of
from rules.registry import GAMES
from sheets.access import Grant
from sheets.models import Character, Entry, Portrait, User
from sheets.models.characters import CharacterQuerySet
from sheets.services import characters
from sheets.services.commands import Changes


@dataclass(frozen=True)
class Listing:
    key: str
    name: str
    game: str  # the game's name

    def matches(self, query: str) -> bool:
        """In Python, since SQLite ignores the case of English letters only."""
        text = f"{self.name} {self.game}".casefold()
        return all(word in text for word in query.casefold().split())


def _creatures() -> dict[str, Character]:
    """They are not stored: only their copies are."""
    return {
        f"{game.key}:{key_of(name)}": Character(
            game=game.key,
            version=game.version,
            name=name,
            sheet=sheet.model_dump(mode="json"),
            is_npc=True,
        )
        for game in GAMES.values()
        for name, sheet in game.bestiary()
    }


def bestiary() -> list[Listing]:
    return [Listing(key, each.name, each.rules.name) for key, each in _creatures().items()]


def listings(library: CharacterQuerySet) -> list[Listing]:
    """The newest first."""
    rows = library.order_by("-created", "name").values_list("pk", "name", "game")
    return [Listing(str(pk), name, GAMES[game].name) for pk, name, game in rows]


def is_key(text: str) -> bool:
    return bool(_ids([text])) or ":" in text


def _ids(keys: Iterable[str]) -> list[UUID]:
    ids = []
    for key in keys:
        with suppress(ValueError):
            ids.append(UUID(key))
    return ids


def originals(library: CharacterQuerySet, keys: Collection[str]) -> dict[str, Character]:
    """By their keys. Any that is no longer there is left out."""
    found = {str(each.pk): each for each in library.filter(pk__in=_ids(keys)).defer("stats")}
    if len(found) < len(keys):
        found |= _creatures()
    return {key: found[key] for key in keys if key in found}


def save_back(changes: Changes, grant: Grant, library: CharacterQuerySet) -> None:
    """Keep an NPC as it is on the table, without what a fight did to it.

    It replaces the one that it was copied from, if that is in this library.
    """
    assert grant.user
    npc = grant.character
    sheet = npc.rules.unhurt(npc.sheet)
    sheet["modifiers"] = [each for each in sheet["modifiers"] if each["ends"] == "hand"]
    if npc.original_id and (found := changes.lock(library.filter(pk=npc.original_id))):
        _replace(changes, found[0], npc, sheet)
    else:
        _add(changes, grant.user, npc, sheet)


def _replace(
    changes: Changes, original: Character, npc: Character, sheet: dict[str, object]
) -> None:
    for portrait in npc.portraits.filter(digest=npc.portrait):
        Portrait.objects.get_or_create(
            character=original, digest=portrait.digest, defaults={"jpeg": portrait.jpeg}
        )
    text = f"Saved over {original} in your library, without wounds or conditions."
    characters.set_status(changes, original, text, sheet=sheet, portrait=npc.portrait)


def _add(changes: Changes, owner: User, npc: Character, sheet: dict[str, object]) -> None:
    name = characters.without_number(npc.name)
    [kept] = characters.copies(changes, npc, owner, [name], sheet=sheet)
    text = f"Added {kept} to your library, without wounds or conditions."
    entry = Entry(kind=Entry.Kind.STATUS, character=kept, text=text, patch=characters.ARRIVAL)
    entry.audience = Entry.Audience.SHEET
    changes.record(entry)
    changes.update(npc, original=kept)
