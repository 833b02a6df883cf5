"""PDFs. Users' text reaches typst as JSON, so it is only ever data."""

import base64
import json
import re
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import typst
from django.template import Engine

from rules.core.creation import Worksheet
from rules.core.errors import RuleError
from rules.core.patch import Json
from rules.core.words import listed
from rules.registry import GAMES
from sheets.models import Character
from sheets.transfer.exporting import stat_block

PAPERS = {"a4": "a4", "letter": "us-letter"}
STAND_IN = "?"
# Control characters, as JSON spells them. An escaped backslash is matched first, and kept.
UNPRINTABLE = re.compile(r"(\\\\)|\\u00[01][0-9a-f]|\\[bfr]|[\x7f-\x9f\ufeff\ufffe\uffff]")
MAX_MISSING = 12


class MissingGlyphsError(RuleError):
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


def _sheet(character: Character, jpeg: bytes, printing: Printing) -> Json:
    character = _as_printed(character, printing)
    rules, sheet, stats = character.rules, character.sheet, character.stats
    return {
        "game": rules.key,
        "game_name": rules.name,
        "credit": rules.credit,
        "name": character.name,
        "portrait": base64.b64encode(jpeg).decode(),
        "options": character.options,
        "sheet": sheet if printing.notes else sheet | {"notes": ""},
        "stats": stats,
        "marks": printing.wounds,
        "blank": False,
    }


def sheets(characters: Iterable[tuple[Character, bytes]], printing: Printing) -> bytes:
    pages = [_sheet(character, jpeg, printing) for character, jpeg in characters]
    return _compile_sheets(pages, printing)


@lru_cache(maxsize=32)
def blank_sheet(game_key: str, paper: str) -> bytes:
    rules = GAMES[game_key]
    sheet = rules.manual.build(Worksheet(rules.options_type())).model_dump(mode="json")
    character = Character(game=game_key, version=rules.version, sheet=sheet)
    character.options = rules.options_type().model_dump(mode="json")
    printing = Printing(paper, wounds=False)
    return _compile_sheets([_sheet(character, b"", printing) | {"blank": True}], printing)


def stat_blocks(
    title: str, characters: list[Character], printing: Printing, summary: bool
) -> bytes:
    """NPCs several to a page, or with `summary` a whole party on one."""
    blocks = [
        {
            "name": character.name,
            "game_name": character.rules.name,
            "player": "" if character.is_npc else character.owner.username,
            "lines": stat_block(character),
            "notes": character.sheet["notes"] if printing.notes and not summary else "",
            "condition": character.stats["vitals"]["condition"],
        }
        for character in (_as_printed(each, printing) for each in characters)
    ]
    credits = sorted({character.rules.credit for character in characters})
    source = _template("paper/summary.typ" if summary else "paper/blocks.typ")
    project = {"main.typ": source.read_bytes()}
    return _compile(project, {"title": title, "blocks": blocks, "credits": credits}, printing)


def _compile_sheets(pages: list[Json], printing: Printing) -> bytes:
    project = {"main.typ": _template("paper/sheets.typ").read_bytes()}
    for game in {page["game"] for page in pages}:
        layout = _template(f"games/{game}/sheet.typ")
        project[f"{game}.typ"] = layout.read_bytes()
        project |= {
            f"{game}/{art.name}": art.read_bytes() for art in layout.parent.glob("static/*.svg")
        }
    return _compile(project, {"characters": pages}, printing)


@cache
def _fonts() -> typst.Fonts:
    """Typst's own, which cover Latin, Greek and Cyrillic, and the system's for other scripts."""
    return typst.Fonts()


def _compile(project: dict[str, bytes], data: Json, printing: Printing) -> bytes:
    """Only when asked for PDF/A does typst say that a glyph is missing, and which."""
    sources: Any = project | {"parts.typ": _template("paper/parts.typ").read_bytes()}
    text = UNPRINTABLE.sub(
        r"\1", json.dumps(data | {"paper": PAPERS[printing.paper]}, ensure_ascii=False)
    )
    while True:
        try:
            return typst.compile(
                sources,
                font_paths=_fonts(),
                sys_inputs={"data": text},
                pdf_standards=["a-2b"],
                pdf_tags=False,
            )
        except typst.TypstError as error:
            missing = _missing_letters(error.diagnostic)
            if not any(letter in text for letter in missing):
                raise
            if not printing.stand_ins:
                raise MissingGlyphsError(missing) from None
            text = text.translate(dict.fromkeys(map(ord, missing), STAND_IN))


def _missing_letters(diagnostic: str) -> list[str]:
    quoted = "".join(re.findall(r'the text `"(.*?)"`', diagnostic))
    letters = re.sub(r"\\u\{([0-9a-f]+)\}", lambda code: chr(int(code[1], 16)), quoted)
    return [letter for letter in dict.fromkeys(letters) if not letter.isascii()]
