"""Turning character files into characters: all of them, or none."""

import base64
from dataclasses import dataclass
from pathlib import Path

from django.core.management.base import CommandError

from rules import files
from rules.core import limits
from rules.core.decoding import Allowance
from rules.core.errors import FileError, RuleError
from rules.core.loose import each_character
from sheets.models import Character, Note, Party, Portrait, User
from sheets.services import characters, images, npcs, portraits
from sheets.services.commands import Changes
from sheets.transfer import uploads
from sheets.transfer.uploads import Source


@dataclass(frozen=True)
class Arrival:
    """A character that has been read and checked, and is not stored yet."""

    character: Character
    jpeg: bytes
    private_notes: str
    leftovers: list[str]
    warnings: list[str]


def read(sources: list[Source]) -> list[Arrival]:
    """The characters of one import. A fault names its file."""
    arrivals: list[Arrival] = []
    allowance = Allowance()
    for source in sources:
        try:
            arrivals += each_character(files.read(source.content, allowance), _arrival)
        except FileError as error:
            raise FileError(f"{source.name}: {error.message}") from None
        if len(arrivals) > limits.IMPORT_ALL_CHARACTERS:
            maximum = limits.IMPORT_ALL_CHARACTERS
            raise FileError(f"One import can hold at most {maximum:,} characters.")
    return arrivals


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
        is_npc=parsed.npc,
        archived=parsed.archived,
        origin={"way": "Imported from a file"},
    )
    return Arrival(character, jpeg, parsed.private_notes, parsed.leftovers, parsed.warnings)


def read_paths(paths: list[Path]) -> list[Arrival]:
    """For commands: a bad file is one line that names the file, the place and the cause."""
    arrivals = []
    for path in paths:
        try:
            with path.open("rb") as file:
                source = Source(str(path), file.read(limits.IMPORT_BYTES + 1))
            arrivals += read(uploads.unpack([source]))
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}.") from None
        except FileError as error:
            raise CommandError(" ".join(error.message.split())) from None
    return arrivals


def warnings_of(arrivals: list[Arrival]) -> str:
    """What a preview would list as changed or not understood, for commands."""
    return "".join(f"{each.character}: {line}\n" for each in arrivals for line in each.warnings)


def store(
    changes: Changes,
    arrivals: list[Arrival],
    owner: User,
    as_npcs: bool,
    party: Party | None,
    is_gm: bool,
) -> list[Character]:
    """Characters join the party, unless they are archived.

    NPCs go to their owner's library, and a copy of each to a party that the owner runs.
    """
    made = [arrival.character for arrival in arrivals]
    for character in made:
        character.owner = owner
        character.is_npc |= as_npcs
    characters.add(changes, [each for each in made if each.is_npc or each.archived], None)
    if joining := [each for each in made if not (each.is_npc or each.archived)]:
        characters.add(changes, joining, party)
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
    if party and is_gm:
        for npc in (each for each in made if each.is_npc and not each.archived):
            npcs.place(changes, npc, owner, party, 1)
    return made
