"""Turning a character file into characters: all of them, or none."""

import base64
from dataclasses import dataclass
from pathlib import Path

from django.core.management.base import CommandError

from rules import files
from rules.core import limits
from rules.core.errors import FileError, RuleError
from rules.core.loose import each_character
from sheets.models import Character, Note, Party, Portrait, User
from sheets.services import characters, images, npcs, portraits


@dataclass(frozen=True)
class Arrival:
    """A character that has been read and checked, and is not stored yet."""

    character: Character
    jpeg: bytes
    private_notes: str
    leftovers: list[str]


def read(content: bytes) -> list[Arrival]:
    return each_character(files.read(content), _arrival)


def _arrival(parsed: files.Parsed) -> Arrival:
    try:
        encoded = parsed.portrait.rpartition(",")[2]  # a data: address is welcome too
        jpeg = images.prepare(base64.b64decode(encoded)) if encoded else b""
    except ValueError:
        raise FileError("It is not Base64.", "portrait") from None
    except RuleError as error:
        raise FileError(error.message, "portrait") from None
    character = Character(
        game=parsed.game.key,
        version=parsed.game.version,
        name=parsed.name,
        options=parsed.options,
        sheet=parsed.sheet,
        stats=parsed.stats,
        portrait=portraits.digest_of(jpeg),
        origin={"way": "Imported from a file"},
    )
    return Arrival(character, jpeg, parsed.private_notes, parsed.leftovers)


def read_paths(paths: list[Path]) -> list[Arrival]:
    """For commands: a bad file is one line that names the file, the place and the cause."""
    arrivals = []
    for path in paths:
        try:
            with path.open("rb") as file:
                arrivals += read(file.read(limits.IMPORT_BYTES + 1))
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}.") from None
        except FileError as error:
            raise CommandError(f"{path}: {' '.join(error.message.split())}") from None
    return arrivals


def store(
    arrivals: list[Arrival], owner: User, as_npcs: bool, party: Party | None
) -> list[Character]:
    """NPCs go to their owner's library, and a copy of each to the party."""
    for arrival in arrivals:
        arrival.character.owner, arrival.character.is_npc = owner, as_npcs
    made = characters.add([arrival.character for arrival in arrivals], None if as_npcs else party)
    Portrait.objects.bulk_create(
        (
            Portrait(character=a.character, digest=a.character.portrait, jpeg=a.jpeg)
            for a in arrivals
            if a.jpeg
        ),
        batch_size=50,
    )
    Note.objects.bulk_create(
        Note(character=a.character, text=a.private_notes) for a in arrivals if a.private_notes
    )
    if as_npcs and party:
        for npc in made:
            npcs.place(npc, owner, party, 1)
    return made
