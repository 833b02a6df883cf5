"""A character that is typed in can be armed as it is made."""

import pytest

from rules.core.creation import Worksheet
from rules.games.d100 import homebrew
from rules.registry import GAMES


def worksheet_of(game, **answers):
    return Worksheet(game.options_type(), {"name": "Bandit", **answers})


def test_d100_takes_weapons_from_its_list():
    game = GAMES["d100"]
    worksheet = worksheet_of(game)
    field = homebrew.weapons_field(worksheet)
    worksheet[field] = tuple(key for key, name in field.choices.items() if name == "Dagger")
    assert field.key in [each.key for each in game.manual.steps(worksheet)[-1].fields]
    assert [(w.name, w.damage) for w in game.manual.build(worksheet).weapons] == [
        ("Dagger", "1d4+1")
    ]


@pytest.mark.parametrize(
    ("key", "dice"), [("weird-century", "weapon_dice"), ("mva", "weapon_damage")]
)
def test_a_weapon_is_typed_and_needs_a_name(key, dice):
    game = GAMES[key]
    assert game.manual.build(worksheet_of(game)).weapons == []
    armed = game.manual.build(worksheet_of(game, weapon="Cosh", **{dice: "2d6"}))
    assert [(each.name, each.damage) for each in armed.weapons] == [("Cosh", "2d6")]
    unnamed = worksheet_of(game, **{dice: "2d6"})
    assert [fault.field for fault in game.manual.steps(unnamed)[0].faults(unnamed)] == ["weapon"]
