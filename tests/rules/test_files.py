"""Character files as people really save them, and files that cannot be read."""

import json
from copy import deepcopy
from random import Random

import jsonschema
import pytest

from rules import files
from rules.core import limits
from rules.core.decoding import Allowance
from rules.core.errors import FileError
from rules.registry import GAMES
from tests.rules.playing import FIXTURES, d100

pytestmark = pytest.mark.slow

ADJUSTED = d100(
    overrides={"luck_points": "7", "STR": "30"},
    modifiers=[{"name": "Poison", "stat": "CON", "amount": -4}],
    fumbled={"standard:first_aid": True},
    fatigue="semi_conscious",
    rested={"fatigue": 5},
    spent={"magic_points": 2},
)
OURS = [files.write(ADJUSTED.game, "Zoë", {"simplified_grades": True}, ADJUSTED.sheet)] + [
    files.write(game, name, {}, game.evaluate(sheet.model_dump(), {})[0])
    for game in GAMES.values()
    for name, sheet in game.samples()
]
MEG = [json.loads((FIXTURES / f"meg-{name}.json").read_text())[0] for name in ("guard", "beast")]
PROSE = ("notes", "description", "background")


def saved(data):
    return json.dumps(data).encode()


def rewritten(data, key=lambda key: key, value=lambda value: value):
    """The same data with other spellings. Prose, and the names of a creature's skills, stay."""
    if isinstance(data, list):
        return [rewritten(each, key, value) for each in data]
    if not isinstance(data, dict):
        return value(data)
    return {
        name if ": " in name or "(" in name else key(name): (
            each if name in PROSE else rewritten(each, key, value)
        )
        for name, each in data.items()
    }


def text(data):
    return json.dumps(data, indent=2, ensure_ascii=False)


SAVINGS = {
    "byte-order mark": lambda data: text(data).encode("utf-8-sig"),
    "UTF-16": lambda data: text(data).encode("utf-16"),
    "UTF-16, big end first": lambda data: ("\ufeff" + text(data)).encode("utf-16-be"),
    "ANSI": lambda data: text(data).encode("cp1252"),
    "CRLF": lambda data: text(data).replace("\n", "\r\n").replace("\\n", "\\r\\n").encode(),
    "from a chat": lambda data: f"```json\n{text(data)}\n```\n".encode(),
    "one object": lambda data: saved(data[0]),
    "upper-case keys": lambda data: saved(rewritten(data, key=str.upper)),
    "lower-case keys": lambda data: saved(rewritten(data, key=str.lower)),
    "title-case keys": lambda data: saved(rewritten(data, key=str.title)),
    "quoted numbers": lambda data: saved(
        rewritten(data, value=lambda v: str(v) if isinstance(v, int | float) else v)
    ),
    "stray spaces": lambda data: saved(
        rewritten(data, " {} ".format, lambda v: f" {v} " if isinstance(v, str) else v)
    ),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("character", OURS + MEG, ids=lambda character: character["name"])
def test_a_file_reads_the_same_however_it_was_saved(character, saving):
    assert files.read(SAVINGS[saving]([character])) == files.read(saved([character]))


def ours(sheet=None, **changes):
    return OURS[0] | {"sheet": {"characteristics": {"STR": 11}} | (sheet or {})} | changes


def test_fixed_words_are_read_in_any_case():
    given = {
        "fatigue": "Semi-conscious",
        "tier": "PULP",
        "skills": [{"name": "Lore", "base": "str + int"}],
        "modifiers": [{"name": "Spell", "stat": "str", "amount": 2}],
    }
    (parsed,) = files.read(saved(ours(given)))
    assert (parsed.sheet["fatigue"], parsed.sheet["tier"]) == ("semi_conscious", "pulp")
    assert parsed.stats["stat"]["skills:r1"]["value"] == 13


def test_what_has_no_place_is_shown_and_kept_in_the_notes():
    (parsed,) = files.read(saved(ours({"notes": "Mine.", "eye_colour": "grey"})))
    assert parsed.leftovers == ["Eye colour: grey"]
    assert parsed.sheet["notes"] == "Mine.\n\nEye colour: grey"


def nested(depth):
    return [nested(depth - 1)] if depth else "deep"


CATALOGUE = [{"name": "Orc", "race": "Orc", "rank": 2, "owner": "x", "tags": [], "id": 1}]
REFUSALS = {
    "The file is empty": b" \r\n",
    "holds no characters": b"[]",
    "enemies: The file holds no characters": b'{"enemies": []}',
    "line 2, column 9: The JSON is cut off": b'[{"a": 1,\n"name": "As',
    "line 1, column 8: The JSON is cut off": b'[{"a": tru',
    "line 1, column 10: This is not valid JSON": b'[{"a": 1 "b": 2}]',
    "looks like prose.* It starts “Asha”. Tableside reads its own": b"Asha",
    "looks like a web page's source": b"<!DOCTYPE html><html>",
    "looks like JSON with something before it": b'Here you are: {"name": "Asha"}',
    "This is a stat block of MVA": b"Rook (MVA)\nAttributes: Speed 3",
    "This is not a text file": bytes(range(256)) * 3 + b"\0",
    "Foundry export from the system “dnd5e”": saved({"_stats": {"systemId": "dnd5e"}}),
    "Roll20 character with another game's sheet": saved({"attribs": [{"name": "wisdom"}]}),
    "It starts with “name” and “level”": saved({"name": "Bob", "level": 3}),
    "This is a PDF": b"%PDF-1.7\n\xe2\xe3",
    "This is a picture": b"\x89PNG\r\n",
    "catalogue": saved(CATALOGUE),
    "top level: This is JSON, but from a tool": saved({"name": "Bob", "system": {"hp": 3}}),
    "from a tool that Tableside cannot read": saved({"name": "Bob", "stats": {"STR": 9, "WIS": 8}}),
    "character 1, format: It must be": saved(ours(format="gcs")),
    "character 1, version: This is version 2, from a newer": saved(ours(version=2) | {"sheet": 1}),
    "character 1, game: “gurps” is not d100, weird-century or mva": saved(ours(game="gurps")),
    "character 2: It must be an object": saved([ours(), 3]),
    "character 2, sheet.characteristics.STR: .* 999": saved(
        [ours(), ours({"characteristics": {"STR": 1000}})]
    ),
    "sheet.characteristics.STR: .* integer": saved(ours({"characteristics": {"STR": True}})),
    "sheet.fatigue: It must be fresh, winded, ": saved(ours({"fatigue": "sleepy"})),
    "sheet.weapons.0..damage: “lots” is not": saved(
        ours({"weapons": [{"name": "Axe", "damage": "lots"}]})
    ),
    "sheet.overrides.STR: “x” is not a whole": saved(ours({"overrides": {"str": "x"}})),
    "damage.tail is for a location": saved(ours({"damage": {"tail": 1}})),
    "options.tier": saved(ours(options={"tier": "god"})),
    "name: .* at most 120": saved(ours(name="x" * 121)),
    "sheet.notes: .* at most 50000": saved(ours({"notes": "x" * 50_001})),
    "sheet.gear: .* at most 500": saved(ours({"gear": [{"name": "Rope"}] * 501})),
    "at most 500 characters, not 501": saved([ours()] * 501),
    "at most 500 characters, not 502": saved(MEG * 251),
    "more than 32 levels": saved(ours(extra=nested(32))),
    "nested more than 32": b"[" * 100_000,
    "at most 10,000 entries": saved(ours({"gear": [0] * 10_001})),
    "thousands of digits": b"[" + b"9" * 5_000 + b"]",
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_bad_file_is_refused_with_the_cause_and_the_place(message):
    with pytest.raises(FileError, match=message):
        files.read(REFUSALS[message])


def test_a_file_at_the_limits_is_read():
    assert len(files.read(saved([ours()] * 500))) == 500
    assert files.read(saved(ours(extra=nested(31))))[0].leftovers == ["Extra: deep"]


def test_a_file_over_50_mb_is_refused():
    with pytest.raises(FileError, match="at most 50 MB"):
        files.read(b" " * (50 * 2**20 + 1))


@pytest.mark.parametrize("piece", ["{},", "0,", '"",', '{"a":1},', "[[0]],", '""'])
def test_a_file_of_countless_values_is_refused_before_they_are_built(piece, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_VALUES", 1_000)
    monkeypatch.setattr(limits, "IMPORT_ROWS", 100)
    monkeypatch.delattr(json, "loads")
    with pytest.raises(FileError, match="at most 1,000 values"):
        files.read(f"[{piece * 5_000}0]".encode(), Allowance(1_000, 100))


def test_the_files_of_one_import_share_its_limit_on_rows():
    allowance = Allowance(foreign_rows=100)
    wordy = saved(MEG[0] | {"folk_spells": ["Light"] * 60})
    assert len(files.read(wordy, allowance)[0].sheet["spells"]) == 60
    with pytest.raises(FileError, match="skills, weapons and other rows"):
        files.read(wordy, allowance)


def test_commas_and_brackets_in_notes_do_not_count_as_values():
    notes = '\\",[{' * 5_000
    assert files.read(saved(ours({"notes": notes})), Allowance(50, 10))[0].sheet["notes"] == notes


@pytest.mark.parametrize("name", ["Zo\u200bë", "½ € £", "é" * 100, "★☆" * 30, "Владимир 李 😀"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unusual_letters_do_not_change_how_a_file_is_decoded(name, encoding):
    assert files.read(text(ours(name=name)).encode(encoding))[0].name == name


def test_a_file_cut_off_anywhere_is_called_cut_off():
    content = saved([ours({"height": 1.75, "standard": {"evade": -3}, "age": None})])
    for length in range(1, len(content)):
        with pytest.raises(FileError, match="cut off"):
            files.read(content[:length])


ODD = (None, True, -1, 0, 999, 10**30, 1.5, float("nan"), "", " ", "x" * 3_000, "\0", "\ud800")
ODD += (
    [],
    {},
    [[]],
    [None],
    {"": {}},
    {"a": 1},
    "1d0",
    "Passion: ( )",
    "Combat Style ( )",
    "ß" * 99,
)


def mutated(data, random):
    data = deepcopy([data])
    for _ in range(random.choice((1, 1, 2, 4))):
        holder, key = data, 0
        while isinstance(inner := holder[key], dict | list) and inner and random.random() < 0.9:
            holder = inner
            key = random.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        odd = deepcopy(random.choice(ODD))
        if isinstance(holder, dict) and isinstance(odd, str) and random.random() < 0.5:
            holder[odd] = holder.pop(key)
        else:
            holder[key] = odd
    content = bytearray(saved(data))
    if random.random() < 0.1:
        content[random.randrange(len(content))] = random.randrange(256)
    return bytes(content)


@pytest.mark.parametrize("character", OURS + MEG, ids=lambda character: character["name"])
def test_a_damaged_file_is_refused_or_gives_a_character_that_can_be_exported(character):
    random, accepted = Random(character["name"]), 0
    for _ in range(300):
        try:
            found = files.read(mutated(character, random))
        except FileError as error:
            error.message.encode()
            continue
        for each in found:
            accepted += 1
            written = files.write(each.game, each.name, each.options, each.sheet)
            assert "\\u0000" not in json.dumps([written, each.leftovers], allow_nan=False)
            assert files.read(text(written).encode())[0].sheet == each.sheet
    assert accepted > 10


def test_the_schema_takes_real_files_and_refuses_wrong_ones():
    schema = files.schema()
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    cases = [case["character"] for case in json.loads((FIXTURES / "cases.json").read_text())]
    for good in (OURS, cases, ours()):
        validator.validate(good)
    for bad in (ours(version=2), ours(game="mva"), ours({"characteristics": {"STR": -1}}), MEG):
        assert not validator.is_valid(bad)
