"""The homebrew file: reading it as people really save it, and writing it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rules.core import decoding
from rules.core.decoding import Allowance
from rules.core.errors import FileError, RuleError, check_version
from rules.core.fields import AnyField, Choice, Flag, Number, Text
from rules.core.game import AnyGame
from rules.core.homebrew import HOUSE_RULES, HomebrewKind, NameList, Values, identity
from rules.core.loose import fold, member
from rules.core.words import listed, quoted
from rules.registry import GAMES

FORMAT = "tableside.homebrew"
VERSION = 1
MAX_BYTES = 20 * 2**20  # more than a party can export
YES = ("true", "yes", "on", "1")
NO = ("false", "no", "off", "0", "")


@dataclass(frozen=True)
class Entry:
    game: AnyGame
    kind: HomebrewKind
    values: Values

    @property
    def name(self) -> str:
        return str(self.values["name"])

    @property
    def identity(self) -> tuple[str, str, str]:
        return (self.game.key, self.kind.key, identity(self.name))


@dataclass(frozen=True)
class Contents:
    house_rules: str = ""
    entries: list[Entry] = field(default_factory=list)


def write(contents: Contents) -> bytes:
    entries = [
        {"game": each.game.key, "kind": each.kind.key, **each.values} for each in contents.entries
    ]
    data = {"format": FORMAT, "version": VERSION, "house_rules": contents.house_rules}
    return json.dumps(data | {"entries": entries}, ensure_ascii=False, indent=1).encode()


def read(content: bytes) -> Contents:
    """All that a file holds, checked as the forms check it, or else a FileError."""
    if len(content) > MAX_BYTES:
        raise FileError(f"A homebrew file can be at most {MAX_BYTES // 2**20} MB.")
    text = decoding.unfenced(decoding.decode(content))
    if not text.strip():
        raise FileError("The file is empty.")
    if not decoding.is_json(text):
        raise FileError("This is not a homebrew file, which is JSON and starts with {.")
    allowance = Allowance()
    allowance.count(text)
    if allowance.overdrawn:
        raise FileError("The file holds far more entries than a party can have.")
    data = decoding.parse_json(text)
    if isinstance(data, list) and len(data) == 1:
        data = data[0]
    _check_head(data)
    head = _members(data, ("format", "version", "house_rules", "entries"))
    house_rules = _read(HOUSE_RULES, head.get("house_rules"))
    rows = head.get("entries", [])
    entries = _entries(rows if isinstance(rows, list) else [rows])
    if not (entries or house_rules.strip()):
        raise FileError("The file holds no entries and no house rules.")
    return Contents(house_rules, entries)


def _check_head(data: object) -> None:
    found = member(data[0] if isinstance(data, list) and data else data, "format")
    if fold(str(found)) != fold(FORMAT):
        cause = f"It is {quoted(str(found))}" if found else "It is missing"
        raise FileError(f"{cause}, and a homebrew file has “{FORMAT}”.", "format")
    version = _read(Number("version", "The version", low=1), member(data, "version") or "")
    check_version(version, VERSION)


def _members(data: object, keys: Iterable[str]) -> dict[str, object]:
    """An object's values, under `keys` however it spells them. A misspelt one is never lost."""
    if not isinstance(data, dict):
        raise FileError("It must be an object, in curly brackets.")
    known = {fold(key): key for key in keys}
    members = {}
    for spelt, value in data.items():
        if value is None:
            continue
        if not (key := known.get(fold(spelt))):
            raise FileError(f"{quoted(spelt)} is not one of {listed(known.values(), 'or')}.")
        if key in members:
            raise FileError("It is given twice.", key)
        members[key] = value
    return members


def _entries(rows: list[object]) -> list[Entry]:
    entries: dict[object, Entry] = {}
    for number, row in enumerate(rows, 1):
        try:
            entry = _entry(row)
            if entries.setdefault(entry.identity, entry) is not entry:
                raise FileError(f"An earlier {entry.kind.noun} has this name.")
        except FileError as error:
            name = member(row, "name")
            called = f" ({quoted(name)})" if isinstance(name, str) and name else ""
            raise error.within(f"entry {number}{called}") from None
    return list(entries.values())


def _one_of(row: object, key: str, choices: Iterable[str]) -> str:
    known = {fold(each): each for each in choices}
    if (spelt := fold(str(member(row, key)))) not in known:
        raise FileError(f"It must be {listed(known.values(), 'or')}.", key)
    return known[spelt]


def _entry(row: object) -> Entry:
    if not isinstance(row, dict):
        raise FileError("It must be an object, in curly brackets.")
    game = GAMES[_one_of(row, "game", (key for key in GAMES if GAMES[key].homebrew_kinds))]
    kinds = {kind.key: kind for kind in game.homebrew_kinds}
    kind = kinds[_one_of(row, "kind", kinds)]
    fields = {each.key: each for each in kind.all_fields}
    given = _members(row, ("game", "kind", *fields))
    values, faults = kind.read(
        {key: _typed(each, given[key]) for key, each in fields.items() if key in given}
    )
    if faults:
        raise FileError(faults[0].message, faults[0].field)
    return Entry(game, kind, values)


def _read(declared: AnyField, value: object) -> Any:
    try:
        return declared.read(None if value is None else _typed(declared, value))
    except FileError:
        raise
    except RuleError as error:
        raise FileError(error.message, error.field) from None


def _typed(declared: AnyField, value: object) -> str:
    """A JSON value as it would be typed into the field's input."""
    if isinstance(declared, NameList) and isinstance(value, list):
        return ", ".join(_typed(Text(declared.key, declared.label), each) for each in value)
    if isinstance(value, dict | list):
        raise FileError("It must be a single value, not a list or an object.", declared.key)
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    if isinstance(declared, Flag):
        if text.strip().lower() not in (*YES, *NO):
            raise FileError(f"It must be true or false, not {quoted(text)}.", declared.key)
    elif isinstance(value, bool):
        raise FileError("It cannot be true or false.", declared.key)
    elif isinstance(declared, Choice):
        for key, label in declared.choices.items():
            if fold(text) in (fold(key), fold(label)):
                return key
        keys = listed(filter(None, declared.choices), "or")
        raise FileError(f"It must be {keys}, not {quoted(text)}.", declared.key)
    return text
