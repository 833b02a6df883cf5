"""The character file: reading it as people really save it, and writing it."""

from dataclasses import dataclass, field
from functools import partial, reduce
from operator import or_
from typing import Any, Literal

from pydantic import BaseModel, Field, TypeAdapter, create_model

from rules import lookalikes
from rules.core import decoding, limits
from rules.core.decoding import Allowance
from rules.core.document import Notes, load
from rules.core.errors import FileError, RuleError, UnreadableError
from rules.core.game import AnyGame, Foreign
from rules.core.loose import conform, each_character, fold, member
from rules.core.patch import Json
from rules.core.words import listed, quoted
from rules.registry import GAMES

FORMAT = "tableside.character"


class Head(BaseModel):
    """What every version of the format has, so that a newer one can be refused by name."""

    format: str
    version: int = Field(ge=1)
    game: str


class Envelope(Head):
    name: str = Field(min_length=1, max_length=limits.NAME)
    options: Any = {}
    sheet: Any
    portrait: str = Field("", description="An image, in Base64.")
    private_notes: Notes = ""
    npc: bool = False
    archived: bool = False


@dataclass
class Parsed:
    """A character from a file, checked and with its stats. See `Foreign` for the last two."""

    game: AnyGame
    name: str
    options: Json
    sheet: Json
    stats: Json
    portrait: str = ""
    private_notes: str = ""
    npc: bool = False
    archived: bool = False
    leftovers: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def write(game: AnyGame, name: str, options: Json, sheet: Json, **extras: str | bool) -> Json:
    head = {"format": FORMAT, "version": game.version, "game": game.key, "name": name}
    return {**head, "options": options, "sheet": sheet, **{k: v for k, v in extras.items() if v}}


def read(content: bytes, allowance: Allowance | None = None) -> list[Parsed]:
    """Every character in a file of ours or of a tool that a game can read, or else a FileError.

    The files of one import share an `allowance`.
    """
    if len(content) > limits.IMPORT_BYTES:
        raise FileError(f"A file can be at most {limits.IMPORT_BYTES // 2**20} MB.")
    lookalikes.check_signature(content)
    text = decoding.unfenced(decoding.decode(content))
    if not text or text.isspace():
        raise FileError("The file is empty.")
    allowance = allowance or Allowance()
    try:
        if decoding.is_json(text):
            allowance.spend_on_json(text)
            return _from_json(decoding.parse_json(text), allowance)
        allowance.spend_on_text(text)
        return _from_text(text, allowance)
    except UnreadableError as error:
        raise lookalikes.refusal(error.cause, error.place) from None


def _from_text(text: str, allowance: Allowance) -> list[Parsed]:
    lookalikes.check_text(text)
    for game in GAMES.values():
        if (found := game.read_text(text)) is not None:
            return _all_foreign(game, found, allowance)
    raise lookalikes.of_text(text)


def _from_json(data: object, allowance: Allowance) -> list[Parsed]:
    rows = data if isinstance(data, list) else [data]
    if not rows:
        raise FileError("The file holds no characters.")
    if any(member(row, "format") is not None for row in rows[: limits.IMPORT_CHARACTERS]):
        return each_character(rows, _ours)
    for game in GAMES.values():
        if (found := game.read_foreign(data)) is not None:
            return _all_foreign(game, found, allowance)
    raise lookalikes.of_json(data)


def _ours(row: object) -> Parsed:
    leftovers: list[str] = []
    if not isinstance(row, dict):
        raise FileError("It must be an object, in curly brackets.")
    if fold(str(member(row, "format"))) != fold(FORMAT):
        raise FileError(f"It must be “{FORMAT}”.", "format")
    head = load(Head, conform(Head, row, []))
    game = next((game for key, game in GAMES.items() if fold(key) == fold(head.game)), None)
    if game is None:
        raise FileError(f"{quoted(head.game)} is not {listed(GAMES, 'or')}.", "game")
    game.check_version(head.version)
    given = load(Envelope, conform(Envelope, row, leftovers))
    if not isinstance(given.sheet, dict):
        raise FileError("It must be an object, in curly brackets.", "sheet")
    sheet = conform(game.sheet_type, game.upgrade(given.sheet, head.version), leftovers)
    options = conform(game.options_type, given.options, leftovers)
    if leftovers and isinstance(sheet.get("notes", ""), str):
        sheet["notes"] = "\n\n".join(filter(None, (sheet.get("notes"), "\n".join(leftovers))))
    parsed = _checked(game, given.name, options, sheet, leftovers)
    parsed.portrait = given.portrait
    parsed.private_notes = given.private_notes
    parsed.npc = given.npc
    parsed.archived = given.archived
    return parsed


def _all_foreign(game: AnyGame, found: list[Foreign], allowance: Allowance) -> list[Parsed]:
    lists = (rows for each in found for rows in each.sheet.values() if isinstance(rows, list))
    allowance.spend_on_foreign(sum(map(len, lists)))
    return each_character(found, partial(_foreign, game))


def _foreign(game: AnyGame, found: Foreign) -> Parsed:
    parsed = _checked(game, found.name, {}, found.sheet, found.leftovers)
    if len(found.private_notes) > limits.NOTES:
        raise FileError(f"It must have at most {limits.NOTES} characters.", "the GM's text")
    parsed.private_notes = found.private_notes
    parsed.warnings = list(found.warnings)
    return parsed


def _checked(game: AnyGame, name: str, options: Json, sheet: Json, leftovers: list[str]) -> Parsed:
    part = "options"
    try:
        options = load(game.options_type, options).model_dump(mode="json")
        part = "sheet"
        sheet, stats = game.evaluate(sheet, options)
        if (respelt := _respell_stats(sheet, stats)) != sheet:
            sheet, stats = game.evaluate(respelt, options)
    except FileError as error:
        raise FileError(error.cause, f"{part}.{error.place}".rstrip(".")) from None
    except RuleError as error:
        raise FileError(error.message, part) from None
    return Parsed(game, " ".join(name.split()), options, sheet, stats, leftovers=leftovers)


def _respell_stats(sheet: Json, stats: Json) -> Json:
    """The sheet, with its overrides and modifiers naming each stat as the game does."""
    if not (sheet["overrides"] or sheet["modifiers"]):
        return sheet
    known = {fold(key): key for key in stats["stat"]}

    def spelling(key: str) -> str:
        return key if key in stats["stat"] else known.get(fold(key), key)

    return sheet | {
        "overrides": {spelling(key): value for key, value in sheet["overrides"].items()},
        "modifiers": [row | {"stat": spelling(row["stat"])} for row in sheet["modifiers"]],
    }


def schema() -> Json:
    """A JSON Schema for character files, generated from the models."""
    literal: Any = Literal  # of values that are known only when this runs
    kinds = [
        create_model(
            f"{type(game).__name__}Character",
            __base__=Envelope,
            format=(literal[FORMAT], ...),
            version=(int, Field(ge=1, le=game.version)),
            game=(literal[game.key], ...),
            options=(game.options_type, {}),
            sheet=(game.sheet_type, ...),
        )
        for game in GAMES.values()
    ]
    character: Any = reduce(or_, kinds)
    adapter: TypeAdapter[Any] = TypeAdapter(character | list[character])
    head = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Tableside character file",
    }
    return head | adapter.json_schema()
