"""An attack on a target in a game that has no defence roll, and damage that crosses games."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace

from rules.core import limits
from rules.core.actions import AnyPlay
from rules.core.contests import (
    FIRST,
    GM,
    SECOND,
    ContestRules,
    Inputs,
    Line,
    MoveForm,
    Question,
    Report,
    Side,
    Sides,
)
from rules.core.document import Document
from rules.core.outcome import Offer, Roll
from rules.core.reporting import about, attack_title, joined, naming, plain, roll_line

HIT = "hit"
ROLL_DAMAGE = "roll_damage"
RULE = "rule"
TAKE = "take"


def hand_over(target: Side, amount: int) -> None:
    """Fill in the "Take a hit" of a character whose game is not the attacker's."""
    if HIT in target.game.actions and amount:
        values = {"amount": str(min(amount, limits.BLOW))}
        offer = Offer(f"Take a hit of {amount}", HIT, values, asks=True, owed=True, urgent=True)
        target.play.outcome.offers.append(offer)


class Strike(Document):
    weapon: str
    rolls: list[Roll] = []
    offers: list[Offer] = []  # what the attacker's own game offers after the latest roll
    ruled_hit: bool | None = None  # the GM's verdict, in a game whose rolls have none
    bought: str = ""  # what the attacker paid to change the result without a roll
    damage: Roll | None = None
    blow: dict[str, str] = {}  # the inputs of the target's `hit`, as far as the weapon gives them
    taken: str | None = None  # what the blow did, once it has arrived


class StrikeRules(ContestRules[Strike]):
    """The game's own `attack`, and the offers that follow it, up to `roll_damage`."""

    key = "strike"
    action = "attack"
    state_type = Strike

    @abstractmethod
    def kind_of_damage(self, play: AnyPlay, weapon: str) -> dict[str, str]:
        """The inputs of this game's `hit` that follow from one of the attacker's weapons."""

    def ways_to_take(self, play: AnyPlay, blow: Inputs) -> list[Offer]:
        """The target's choices, as further inputs of `hit`, if there are any. The move is TAKE."""
        return []

    def start(self, sides: Sides, inputs: Mapping[str, Inputs]) -> Strike:
        attacker = sides[FIRST]
        row = inputs[FIRST].get("row", "")
        state = Strike(weapon=attacker.play.stats.attack(row).name)
        state.blow = self.kind_of_damage(attacker.play, row)
        self._act(state, attacker, self.action, inputs[FIRST])
        return state

    def questions(self, state: Strike, sides: Sides) -> list[Question]:
        if state.damage and state.taken is None:
            ways = self.ways_to_take(sides[SECOND].play, state.blow)
            text = f"How does a hit of {state.damage.total} land?"
            return [Question(TAKE, SECOND, text, ways or [Offer("Take the hit", TAKE)])]
        if self._awaits_verdict(state):
            verdicts = [Offer("Hit", RULE, {"hit": "on"}), Offer("Miss", RULE, {"hit": ""})]
            return [Question(RULE, GM, "Does it hit?", verdicts)]
        if not state.offers:
            return []
        hits = any(offer.action == ROLL_DAMAGE for offer in state.offers)
        text = "How much damage?" if hits else "The miss stands, unless you change it."
        return [Question(f"attack:{len(state.rolls)}", FIRST, text, state.offers, not hits)]

    def answer(self, state: Strike, sides: Sides, role: str, move: str, inputs: Inputs) -> None:
        if move == RULE:
            state.ruled_hit = bool(inputs.get("hit"))
            if not state.ruled_hit:
                state.offers = []
        elif move == TAKE:
            self._take(state, sides[SECOND], inputs)
        else:
            self._act(state, sides[FIRST], move, inputs)
            if move == ROLL_DAMAGE:
                self._deliver(state, sides)

    def form(self, state: Strike, sides: Sides, role: str, move: str) -> MoveForm:
        if move == RULE:
            return MoveForm()
        side = sides[role]
        action = side.game.action(HIT if move == TAKE else move)
        fields = action.fields(lambda: side.play.stats)
        return MoveForm([each for each in fields if each.key not in state.blow], action.dice_hint)

    def report(self, state: Strike, sides: Sides) -> Report:
        title = attack_title(sides, state.weapon)
        lines = [roll_line(sides[FIRST], roll) for roll in state.rolls]
        if state.bought:
            lines.append(about(sides[FIRST], state.bought, "The result is bought."))
        if state.damage:
            # Damage gives away no skill, so even an NPC's total is told.
            total = replace(state.damage, faces=[state.damage.total])
            lines.append(roll_line(sides[FIRST], total))
        result = self._result(state, sides)
        return Report(title, [*lines, result], joined(title, result, between=": "))

    def _result(self, state: Strike, sides: Sides) -> Line:
        target = sides[SECOND]
        if state.damage:
            hit = naming(sides, "{second} is hit.")
            return joined(hit, about(target, state.taken or "", ""))
        if self._awaits_verdict(state):
            return plain("The GM says whether it hits.")
        hits = state.ruled_hit or any(offer.action == ROLL_DAMAGE for offer in state.offers)
        return plain("A hit." if hits else "A miss.")

    def _awaits_verdict(self, state: Strike) -> bool:
        return state.ruled_hit is None and all(roll.success is None for roll in state.rolls)

    def _act(self, state: Strike, attacker: Side, action: str, inputs: Inputs) -> None:
        """Run one of the attacker's actions, and keep its rolls and offers in the contest."""
        outcome = attacker.play.outcome
        attacker.game.run(attacker.play, action, inputs)
        if not outcome.rolls:
            state.bought = outcome.text
        state.rolls += outcome.rolls
        state.offers = list(outcome.offers)
        outcome.rolls.clear()
        outcome.offers.clear()

    def _deliver(self, state: Strike, sides: Sides) -> None:
        target = sides[SECOND]
        state.damage = state.rolls.pop()
        state.offers = []
        state.blow["amount"] = str(min(state.damage.total, limits.BLOW))
        if target.game.key != sides[FIRST].game.key:
            hand_over(target, state.damage.total)
            state.taken = ""
        elif not self.ways_to_take(target.play, state.blow):
            self._take(state, target, {})

    def _take(self, state: Strike, target: Side, inputs: Inputs) -> None:
        sentences = target.play.outcome.sentences
        said = len(sentences)
        target.game.run(target.play, HIT, {**inputs, **state.blow})
        state.taken = " ".join(sentences[said:])
