"""What was released keeps its names: actions, their inputs and choices, and the game contract."""

import json

import pytest

from rules.core import creation, document
from rules.core.actions import Action, action
from rules.core.fields import Choices
from rules.core.game import RENAMED, Game
from rules.core.lists import RowList
from rules.core.stats import Ledger, Pool
from rules.registry import GAMES
from tests.fourth_game import Candle
from tests.rules.playing import FIXTURES, Character, d100

# By game and action, each input's key with its fixed choices.
RELEASED = json.loads((FIXTURES / "actions-released.json").read_text())


@pytest.mark.parametrize("game", RELEASED)
def test_every_released_action_takes_its_released_inputs(game):
    stats = Character(game, GAMES[game].samples()[0][1].model_dump(mode="json")).stats
    for key, inputs in RELEASED[game].items():
        fields = {each.key: each for each in GAMES[game].action(key).fields(lambda: stats)}
        assert inputs.keys() <= fields.keys(), key
        for name, choices in inputs.items():
            assert set(choices) <= set(getattr(fields[name], "choices", ())), (key, name)
        for name in fields.keys() - inputs.keys():
            fields[name].read(None)  # a released request does not send it, so it needs a default


def test_a_released_offer_of_luck_can_still_be_taken():
    hero = d100(damage={"head": 6}, fumbled={"standard:endurance": True})
    values = {"stat": "standard:endurance", "label": "Endurance", "why": "Endurance 28%"}
    values |= {"purpose": "endure", "subject": "head", "target": 28, "against": 10}
    outcome = hero.do("reroll", 20, rolled=99, paid=0, marked=1, lucky=0, **values)
    assert ("holds" in outcome.text, hero.sheet["fumbled"]) == (True, {})


def test_renamed_arguments_and_fields_answer_to_their_old_names():
    declared = action("Burn", dice="a d6")(print)
    assert (declared.key, declared.dice_hint, declared.dice) == ("print", "a d6", "a d6")
    assert Action("burn", "Burn", print, dice="a d6").dice_hint == "a d6"
    assert RowList("a", "a", document.Row, (), asked=(print,)).add_fields == (print,)
    choices = Choices("a", "A", least=1, most=2)
    assert (choices.minimum, choices.maximum, choices.least, choices.most) == (1, 2, 1, 2)
    pool = Pool("a", "A", "A", current=1, most=3)
    assert (pool.maximum, pool.most) == (3, 3)
    assert Ledger(document.Sheet()).number("a", "A", -5, "", least=-2) == -2
    assert (creation.Way, creation.Draft) == (creation.Wizard, creation.Worksheet)
    assert document.Dice == document.DiceExpression


def test_a_game_can_declare_and_read_its_parts_by_their_old_names():
    assert RENAMED == {"paper": "manual", "behind": "stat_controls", "settle": "repair_after_undo"}
    parts = {old: object() for old in RENAMED}
    old_style = type("Old", (Game,), parts)
    for old, new in RENAMED.items():
        assert getattr(old_style, new) is parts[old]
        assert all(getattr(game, old) == getattr(game, new) for game in GAMES.values())
    assert Candle().manual is Candle.paper
