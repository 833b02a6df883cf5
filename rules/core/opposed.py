"""An opposed roll, for any game that says which of two rolls wins."""

from collections.abc import Mapping

from rules.core.contests import (
    FIRST,
    SECOND,
    ContestRules,
    Inputs,
    Line,
    Question,
    Report,
    Sides,
)
from rules.core.document import Document
from rules.core.errors import RuleError
from rules.core.outcome import Roll
from rules.core.reporting import joined, naming, plain, roll_line

OPPOSED = "opposed"


class Opposed(Document):
    rolls: dict[str, Roll]


def check_same_game(sides: Sides) -> None:
    if sides[FIRST].game.key != sides[SECOND].game.key:
        raise RuleError("An opposed roll needs two characters of the same game.")


def opposed_report(sides: Sides, lines: list[Line], winner: str | None) -> Report:
    title = naming(sides, "{first} against {second}")
    result = naming(sides, f"{{{winner}}} wins.") if winner else plain("Neither wins.")
    return Report(title, [*lines, result], joined(title, result, between=": "))


class OpposedRules(ContestRules[Opposed]):
    """Each side makes its game's `roll`, and nothing is left to decide."""

    key = OPPOSED
    state_type = Opposed

    def start(self, sides: Sides, inputs: Mapping[str, Inputs]) -> Opposed:
        check_same_game(sides)
        rolls = {}
        for role in (FIRST, SECOND):
            side = sides[role]
            side.game.run(side.play, "roll", inputs[role])
            rolls[role] = side.play.outcome.rolls.pop()
            # A reroll that was taken as an ordinary prompt would not change who has won.
            side.play.outcome.offers.clear()
        return Opposed(rolls=rolls)

    def questions(self, state: Opposed, sides: Sides) -> list[Question]:
        return []

    def answer(self, state: Opposed, sides: Sides, role: str, move: str, inputs: Inputs) -> None:
        raise RuleError("This roll has nothing left to decide.")

    def report(self, state: Opposed, sides: Sides) -> Report:
        better = sides[FIRST].game.winner(state.rolls[FIRST], state.rolls[SECOND])
        winner = next((role for role, roll in state.rolls.items() if roll is better), None)
        lines = [roll_line(sides[role], state.rolls[role]) for role in (FIRST, SECOND)]
        return opposed_report(sides, lines, winner)
