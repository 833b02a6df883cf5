"""Playing a character without the web app: scripted dice, and actions on a JSON sheet."""

from itertools import count
from pathlib import Path
from random import Random

from hypothesis import HealthCheck, settings

from rules.core import patch, paths
from rules.core.creation import Worksheet
from rules.core.dice import Dice, TypedDice
from rules.core.document import load
from rules.core.undo import undo
from rules.registry import GAMES

FIXTURES = Path(__file__).parent.parent / "fixtures"


def examples(number):
    """Hypothesis settings that give the same run every time."""
    return settings(
        max_examples=number,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


class Scripted(Dice):
    """Dice that fall as listed. The action has to use every one, and no more."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def die(self, sides):
        assert self.faces, f"An unexpected d{sides} was rolled."
        assert 1 <= self.faces[0] <= sides, f"A d{sides} cannot show {self.faces[0]}."
        return self.faces.pop(0)

    def finish(self):
        assert not self.faces, f"These dice were never rolled: {self.faces}."


def seeded(seed):
    return Dice(Random(seed))


class Character:
    """A stored sheet. A refused change leaves it as it was."""

    def __init__(self, game, sheet, options=None):
        self.game = GAMES[game]
        self.options = options or {}
        self.ids = (f"n{number}" for number in count(1))
        self.changes = []
        self.sheet, _ = self.game.evaluate(sheet, self.options)

    def begin(self, dice=None):
        return self.game.begin(self.sheet, self.options, dice or Scripted(), self.ids.__next__)

    @property
    def stats(self):
        return self.begin().stats

    @property
    def report(self):
        return self.game.report(self.stats)

    @property
    def conditions(self):
        return [row["name"] for row in self.sheet["conditions"]]

    def __getitem__(self, stat):
        return self.stats.stat[stat].value

    def keep(self, play):
        before = self.sheet
        self.sheet, _ = self.game.evaluate(play.sheet.model_dump(mode="json"), self.options)
        self.changes = patch.diff(before, self.sheet)

    def do(self, action, *faces, typed=None, **values):
        play = self.begin(Scripted(*faces) if typed is None else TypedDice(typed))
        outcome = self.game.perform(play, action, {k: str(v) for k, v in values.items()})
        self.keep(play)
        return outcome

    def take(self, outcome, label, *faces, **values):
        offer = next(offer for offer in outcome.offers if offer.label == label)
        return self.do(offer.action, *faces, **values, **offer.values)

    def rest(self, length, unit="days"):
        return self.do("rest", length=length, unit=unit)

    def set(self, path, text):
        play = self.begin()
        paths.put(play.sheet, path, self.game.field(play, path).read(str(text)))
        self.game.check(play)
        self.keep(play)

    def reach(self, *moments):
        """Let moments of an encounter come, and return what is said."""
        play = self.begin()
        for moment in moments:
            self.game.reach(play, moment)
            self.game.check(play)
        self.keep(play)
        return play.outcome.text

    def undo(self, changes):
        before = self.sheet
        self.sheet = undo(self.game, before, self.options, changes, self.ids.__next__)
        self.changes = patch.diff(before, self.sheet)


def labels(outcome):
    return [offer.label for offer in outcome.offers]


def _split(given, scores):
    """Scores, whose keys are in capitals, and the rest of a sheet."""
    own = {key: value for key, value in given.items() if key.isupper()}
    return scores | own, {key: value for key, value in given.items() if key not in own}


def d100(options=None, **given):
    """Legs and head 6, abdomen 7, chest 8, arms 5. Healing Rate 3, Luck 2, Magic Points 9."""
    usual = {"STR": 11, "CON": 14, "SIZ": 13, "DEX": 12, "INT": 13, "POW": 9, "CHA": 10}
    scores, sheet = _split(given, usual)
    return Character("d100", {"characteristics": scores, **sheet}, options)


def weird(options=None, **given):
    """Tracks of 25, 12 and 8, and a Trauma threshold of 12."""
    usual = {"STR": 10, "DEX": 14, "CON": 13, "PSY": 10, "WIL": 12, "PER": 11, "CHA": 9, "FOC": 8}
    scores, sheet = _split(given, usual)
    return Character("weird-century", {"attributes": scores, **sheet}, options)


def mva(options=None, **given):
    """An adult with three slots a row, and Power 6."""
    scores, sheet = _split(given, {"STR": 3, "END": 4, "AGI": 3})
    return Character("mva", {"age": 25, "attributes": scores, **sheet}, options)


def draft_of(game, options=None, rolls=None, **answers):
    answers = {key: str(value) for key, value in answers.items()}
    return Worksheet(load(GAMES[game].options_type, options or {}), answers, dict(rolls or {}))


def improvised(game, seed, options=None, **answers):
    draft = draft_of(game, options, **answers)
    GAMES[game].improvise(draft, seeded(seed))
    return draft


def built(game, draft, way="guided"):
    sheet = getattr(GAMES[game], way).build(draft).model_dump(mode="json")
    return Character(game, sheet, draft.options.model_dump())
