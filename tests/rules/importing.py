"""Reading sample files as import does."""

import json

from rules import files
from tests.rules.playing import FIXTURES, Character


def sample(name):
    folder = FIXTURES if name.startswith("meg-") else FIXTURES / "formats"
    text = (folder / name).read_text(encoding="utf-8")
    return json.loads(text) if name.endswith(".json") else text


def read_all(given):
    """Each character, with its `name`, and the preview's `warnings` as one text."""
    found = []
    for parsed in files.read((given if isinstance(given, str) else json.dumps(given)).encode()):
        character = Character("d100", parsed.sheet)
        character.name = parsed.name
        character.warnings = "\n".join(parsed.warnings)
        character.private_notes = parsed.private_notes
        found.append(character)
    return found


def read_one(given):
    (character,) = read_all(given)
    return character


def figures(character):
    """What a player would read off the sheet, by the names that they would use."""
    stats = character.stats
    return {
        **{key: stats.stat[key].value for key in character.report if key in stats.stat},
        **{stat.key: stat.text for stat in stats.scores},
        **character.report["skills"],
        **character.report["passions"],
        **{pool.label: f"{pool.current}/{pool.maximum}" for pool in stats.pools},
        **{p.name: f"{p.span} {p.current}/{p.maximum} AP {p.armour}" for p in stats.places},
        **{f"{each.name} attack": f"{each.skill.text} {each.damage}" for each in stats.attacks},
        "fatigue": stats.fatigue,
        "rolls": character.sheet["experience_rolls"],
    }


def assert_gives(character, expected):
    actual = figures(character)
    assert {key: actual.get(key) for key in expected} == expected


def as_text(name, character):
    """Our own stat block."""
    sheet = character.game.sheet_type.model_validate(character.sheet)
    lines = character.game.stat_block(sheet, character.stats)
    return "\n".join([f"{name} (d100)", *(f"{head}: {text}" for head, text in lines if text)])
