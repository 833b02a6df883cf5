"""The reference characters, and the values that `tableside stats` must print for them."""

import json

import pytest

from rules import files
from tests.rules.playing import FIXTURES, Character

CASES = json.loads((FIXTURES / "cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["character"]["name"])
def test_a_reference_character_has_its_listed_stats(case):
    (parsed,) = files.read(json.dumps(case["character"]).encode())
    report = Character(parsed.game.key, parsed.sheet, parsed.options).report
    assert {key: report[key] for key in case["stats"]} == case["stats"]
    assert parsed.leftovers == []
