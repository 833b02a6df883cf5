"""PDFs. Users' text reaches typst as JSON, so it is only ever data.

typst takes about 5 MB for each character, and keeps it. So it runs in a bounded child process, a
few characters at a time, and the pieces are joined here.
"""

import base64
import json
import logging
import re
import time
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from django.db import connection
from django.template import Engine

from rules.core.creation import Worksheet
from rules.core.errors import RuleError
from rules.core.fields import Flag, Text
from rules.core.patch import Json
from rules.core.paths import value_at
from rules.core.words import listed
from rules.registry import GAMES
from sheets.models import Character
from sheets.services.bounded import BoundedProcess, ProcessDiedError
from sheets.transfer.exporting import stat_block
from sheets.transfer.typesetting import TypesettingError, typeset

logger = logging.getLogger(__name__)
typesetter = BoundedProcess(max_mb=700, max_kept_mb=250, max_seconds=60)

PAPERS = {"a4": "a4", "letter": "us-letter"}
STAND_IN = "?"
# Control characters, as JSON spells them. An escaped backslash is matched first, and kept.
UNPRINTABLE = re.compile(r"(\\\\)|\\u00[01][0-9a-f]|\\[bfr]|[\x7f-\x9f\ufeff\ufffe\uffff]")
MAX_MISSING = 12
BATCH_SIZE = 150_000  # letters of JSON: about six whole characters
MAX_SECONDS = 240  # for all the batches of one PDF


class PdfError(RuleError):
    """The PDF could not be made. The message says why."""


class MissingGlyphsError(PdfError):
    def __init__(self, letters: list[str]) -> None:
        named = [f"“{each}” (U+{ord(each[0]):04X})" for each in letters[:MAX_MISSING]]
        more = ["others"] if len(letters) > MAX_MISSING else []
        super().__init__(f"No font on this server can print {listed(named + more)}.")


@dataclass(frozen=True)
class Printing:
    paper: str = "a4"
    wounds: bool = True
    notes: bool = True
    stand_ins: bool = False  # print a question mark for a letter that no font has


def _template(name: str) -> Path:
    return Path(Engine.get_default().get_template(name).origin.name)


def _as_printed(character: Character, printing: Printing) -> Character:
    if not printing.wounds:
        character = copy(character)
        character.sheet = character.rules.unhurt(character.sheet)
        character.recompute()
    return character


def _details(character: Character) -> list[dict[str, str]]:
    """The sheet's Details that have been filled in, in the words that the screen uses."""
    details = []
    for field in character.rules.own_fields:
        value = value_at(character.sheet, field.key)
        if field.group == "details" and value and value != field.default:
            shown = value if isinstance(field, Text) else field.show(value)
            text = field.label if isinstance(field, Flag) else f"{field.label}: {shown}"
            details.append({"key": field.key, "text": text})
    return details


def _sheet(character: Character, jpeg: bytes, printing: Printing) -> Json:
    character = _as_printed(character, printing)
    rules = character.rules
    return {
        "game": rules.key,
        "game_name": rules.name,
        "credit": rules.credit,
        "name": character.name,
        "portrait": base64.b64encode(jpeg).decode(),
        "options": rules.options_type.model_validate(character.options).model_dump(mode="json"),
        "sheet": character.sheet if printing.notes else character.sheet | {"notes": ""},
        "stats": character.stats.whole(),
        "details": _details(character),
        "marks": printing.wounds,
        "blank": False,
    }


def sheets(characters: Iterable[tuple[Character, bytes]], printing: Printing) -> bytes:
    pages = (_sheet(character, jpeg, printing) for character, jpeg in characters)
    return _in_batches(pages, lambda batch, _: _compile_sheets(batch, printing))


@lru_cache(maxsize=32)
def blank_sheet(game_key: str, paper: str) -> bytes:
    rules = GAMES[game_key]
    sheet = rules.manual.build(Worksheet(rules.options_type())).model_dump(mode="json")
    character = Character(game=game_key, version=rules.version, sheet=sheet)
    printing = Printing(paper, wounds=False)
    return _compile_sheets([_sheet(character, b"", printing) | {"blank": True}], printing)


def stat_blocks(
    title: str, characters: Iterable[Character], printing: Printing, summary: bool
) -> bytes:
    """NPCs several to a page, or with `summary` a whole party on one."""
    blocks = (
        {
            "name": character.name,
            "game_name": character.rules.name,
            "credit": character.rules.credit,
            "player": "" if character.is_npc else character.owner.username,
            "lines": stat_block(character),
            "notes": character.sheet["notes"] if printing.notes and not summary else "",
            "condition": character.stats["vitals"]["condition"],
        }
        for character in (_as_printed(each, printing) for each in characters)
    )
    source = _template("paper/summary.typ" if summary else "paper/blocks.typ")

    def compile_batch(batch: list[Json], first_page: int) -> bytes:
        credits = sorted({block["credit"] for block in batch})
        data = {"title": title, "blocks": batch, "credits": credits, "first_page": first_page}
        return _compile({"main.typ": source.read_bytes()}, data, printing)

    return _in_batches(blocks, compile_batch)


def _batches(items: Iterable[Json]) -> Iterator[list[Json]]:
    batch: list[Json] = []
    total = 0
    for item in items:
        size = len(json.dumps(item, ensure_ascii=False))
        if batch and total + size > BATCH_SIZE:
            yield batch
            batch = []
            total = 0
        batch.append(item)
        total += size
    yield batch


def _in_batches(items: Iterable[Json], compile_batch: Callable[[list[Json], int], bytes]) -> bytes:
    """`compile_batch` is given some of the items, and the number of their first page."""
    deadline = time.monotonic() + MAX_SECONDS
    pieces: list[bytes] = []
    first_page = 1
    for batch in _batches(items):
        if time.monotonic() > deadline:
            raise PdfError(
                f"It would take more than {MAX_SECONDS // 60} minutes. "
                "Print the characters one at a time."
            )
        if pieces:
            first_page += _page_count(pieces[-1])
        try:
            pieces.append(compile_batch(batch, first_page))
        except ProcessDiedError:
            longest = max(batch, key=lambda item: len(json.dumps(item)))
            raise PdfError(
                f"The server ran out of memory or time while laying out {longest['name']}. "
                "Try it without notes, or use the browser's Print."
            ) from None
    return pieces[0] if len(pieces) == 1 else _joined(pieces)


def _page_count(piece: bytes) -> int:
    # Only a large party is printed in pieces, and loading pypdf would slow every command's start.
    from pypdf import PdfReader

    return len(PdfReader(BytesIO(piece)).pages)


def _joined(pieces: list[bytes]) -> bytes:
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter()
    writer.metadata = PdfReader(BytesIO(pieces[0])).metadata
    for piece in pieces:
        writer.append(BytesIO(piece))
    joined = BytesIO()
    writer.write(joined)
    return joined.getvalue()


def _compile_sheets(pages: list[Json], printing: Printing) -> bytes:
    project = {"main.typ": _template("paper/sheets.typ").read_bytes()}
    for game in {page["game"] for page in pages}:
        layout = _template(f"games/{game}/sheet.typ")
        project[f"{game}.typ"] = layout.read_bytes()
        project |= {
            f"{game}/{art.name}": art.read_bytes() for art in layout.parent.glob("static/*.svg")
        }
    return _compile(project, {"characters": pages}, printing)


def release_connection() -> None:
    """Give the database connection back before a wait, or waiting PDFs would use up the pool."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


def _compile(project: dict[str, bytes], data: Json, printing: Printing) -> bytes:
    sources = project | {"parts.typ": _template("paper/parts.typ").read_bytes()}
    text = UNPRINTABLE.sub(
        r"\1", json.dumps(data | {"paper": PAPERS[printing.paper]}, ensure_ascii=False)
    )
    release_connection()
    while True:
        try:
            return typesetter.call(typeset, sources, text)
        except TypesettingError as error:
            missing = _missing_letters(str(error))
            if not any(letter in text for letter in missing):
                logger.error("typst could not make a PDF: %s", error)
                raise PdfError("Its layout failed, and the cause is in the log.") from None
            if not printing.stand_ins:
                raise MissingGlyphsError(missing) from None
            text = text.translate(dict.fromkeys(map(ord, missing), STAND_IN))


def _missing_letters(diagnostic: str) -> list[str]:
    quoted = "".join(re.findall(r'the text `"(.*?)"`', diagnostic))
    letters = re.sub(r"\\u\{([0-9a-f]+)\}", lambda code: chr(int(code[1], 16)), quoted)
    return [letter for letter in dict.fromkeys(letters) if not letter.isascii()]
