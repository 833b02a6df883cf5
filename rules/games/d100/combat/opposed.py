"""An opposed roll, in which a skill above 100% reduces both sides, and either may use Luck."""

from collections.abc import Mapping

from rules.core.contests import (
    FIRST,
    OPPONENT,
    ContestRules,
    Inputs,
    MoveForm,
    Question,
    Report,
    Sides,
)
from rules.core.document import Document
from rules.core.fields import read_all
from rules.core.opposed import OPPOSED, check_same_game, opposed_report
from rules.core.outcome import Offer
from rules.games.d100.combat.skill_rolls import (
    D100,
    REROLL,
    Judged,
    SkillRoll,
    has_luck,
    judge,
    line_of,
    luck_offers,
    mark_fumble,
    roll_skill,
    seen_roll,
    use_luck,
)
from rules.games.d100.grading import rate


class Opposed(Document):
    rolls: dict[str, SkillRoll]

    def judged(self, role: str) -> Judged:
        return judge(self.rolls[role], self.rolls[OPPONENT[role]])

    @property
    def winner(self) -> str | None:
        for role, other in OPPONENT.items():
            if self.judged(role).succeeded and self.judged(role).rank > self.judged(other).rank:
                return role
        return None


class OpposedRules(ContestRules[Opposed]):
    key = OPPOSED
    state_type = Opposed

    def start(self, sides: Sides, inputs: Mapping[str, Inputs]) -> Opposed:
        check_same_game(sides)
        fields = sides[FIRST].game.action("roll").fields
        state = Opposed(rolls={})
        for role in OPPONENT:
            play = sides[role].play
            values = read_all(fields(play.recompute), inputs[role])
            state.rolls[role] = roll_skill(play, values["stat"], rate(play, **values))
        self._mark_fumbles(state, sides)
        return state

    def questions(self, state: Opposed, sides: Sides) -> list[Question]:
        return [
            Question(f"luck:{role}", role, "Use Luck?", offers, optional=True)
            for role in OPPONENT
            if has_luck(sides[role].play) and not state.rolls[role].before_luck
            if state.winner != role and (offers := self._luck(state, sides, role))
        ]

    def answer(self, state: Opposed, sides: Sides, role: str, move: str, inputs: Inputs) -> None:
        use_luck(sides[role].play, state.rolls[role], move)
        self._mark_fumbles(state, sides)

    def form(self, state: Opposed, sides: Sides, role: str, move: str) -> MoveForm:
        return MoveForm(dice_hint=D100 if move == REROLL else "")

    def report(self, state: Opposed, sides: Sides) -> Report:
        lines = [
            line_of(sides[role], state.judged(role), sides[other])
            for role, other in OPPONENT.items()
        ]
        return opposed_report(sides, lines, state.winner)

    def _luck(self, state: Opposed, sides: Sides, role: str) -> list[Offer]:
        other = OPPONENT[role]
        against = seen_roll(sides[other], state.rolls[other], state.rolls[role])
        return luck_offers(state.judged(role), against)

    def _mark_fumbles(self, state: Opposed, sides: Sides) -> None:
        for role in OPPONENT:
            mark_fumble(sides[role].play, state.judged(role))
