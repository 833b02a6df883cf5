"""Saying what a file that cannot be read looks like, and what can be read."""

import re
from itertools import islice

from rules.core.errors import FileError
from rules.core.loose import member
from rules.core.words import listed, quoted
from rules.registry import GAMES

SIGNATURES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a ZIP or office file",
    b"\xd0\xcf\x11\xe0": "an office file",
    b"{\\rtf": "a word processor's file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def readable() -> str:
    foreign = (name for game in GAMES.values() for name in game.foreign_formats)
    return f"Tableside reads {listed(['its own character files', *foreign])}."


def refusal(what: str, place: str = "") -> FileError:
    return FileError(f"{what} {readable()}", place)


def check_signature(content: bytes) -> None:
    for start, kind in SIGNATURES.items():
        if content.startswith(start):
            raise refusal(f"This is {kind}, not a character file.")


def of_json(data: object) -> FileError:
    first = data[0] if isinstance(data, list) else data
    system = member(member(first, "_stats"), "systemId")
    if isinstance(system, str):
        looks = f"It looks like a Foundry export from the system {quoted(system)}."
    elif member(first, "prototypeToken") is not None:
        looks = "It looks like a Foundry export from another system."
    elif member(member(first, "character") or first, "attribs") is not None:
        looks = "It looks like a Roll20 character with another game's sheet."
    elif isinstance(first, dict) and first:
        looks = f"It starts with {listed(map(quoted, islice(first, 4)))}."
    else:
        looks = "It starts with no character."
    return refusal(
        f"This is JSON, but from a tool that Tableside cannot read. {looks}", "top level"
    )


def _first_line(text: str) -> str:
    return text.lstrip()[:2_000].partition("\n")[0].strip()


def check_text(text: str) -> None:
    """Refuse what a game might take for one of its stat blocks, and misread."""
    if re.search(r'\{\s*+"[^"\n]*+"\s*+:', text[:2_000]):
        raise refusal("This looks like JSON with something before it. Remove what comes first.")
    for game in GAMES.values():
        if not game.foreign_formats and _first_line(text).endswith(f" ({game.name})"):
            raise refusal(f"This is a stat block of {game.name}. Export its sheet as a file.")


def of_text(text: str) -> FileError:
    title = _first_line(text)
    if re.match("<[!?A-Za-z]", title):
        return refusal("This looks like a web page's source, or XML. Copy the page's text instead.")
    return refusal(f"This looks like prose, with no stat block in it. It starts {quoted(title)}.")
