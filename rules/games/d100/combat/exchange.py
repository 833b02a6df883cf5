"""An attack on a target, from the first roll to the last: who is asked what, and in what order."""

from collections.abc import Mapping
from typing import Any

from rules.core.actions import AnyPlay
from rules.core.contests import (
    GM,
    OPPONENT,
    ContestRules,
    Inputs,
    MoveForm,
    Question,
    Report,
    Sides,
)
from rules.core.errors import RuleError
from rules.core.outcome import Offer
from rules.core.words import counted
from rules.games.d100.combat import damage, defence, picking, pulling, resisting, second_chances
from rules.games.d100.combat.approach import make_approach
from rules.games.d100.combat.attack import open_exchange
from rules.games.d100.combat.consequences import apply_effects
from rules.games.d100.combat.effects import EFFECTS
from rules.games.d100.combat.report import report
from rules.games.d100.combat.skill_rolls import mark_fumble
from rules.games.d100.combat.state import ATTACKER, DEFENDER, Exchange, Fight

DEFENCES = ("parry", "evade", "no_defence")
RESISTANCES = (resisting.RESIST, resisting.GIVE_IN)


def _effects_question(fight: Fight, role: str) -> Question:
    """The attacker's "Roll damage" stands beside the effects, and forgoes any not picked."""
    state = fight.state
    left = state.picks_left(role)
    strikes = role == ATTACKER and state.needs_damage
    offers = picking.offers(fight, role) + (damage.offers(fight) if strikes else [picking.FORGO])
    offers += picking.second_thoughts(fight, role)
    text = f"Choose {counted(left, 'Special Effect')}." if left else "Roll the damage."
    return Question(f"effects:{role}:{len(state.picks)}", role, text, offers)


def _next_question(fight: Fight) -> Question | None:
    state = fight.state
    blow = state.blow
    if state.must_reroll:
        again = [Offer("Reroll the attack", "reroll_attack")]
        return Question("reroll", ATTACKER, "Luck makes you reroll the attack.", again)
    if not state.defence:
        return defence.question(fight)
    if state.picks_left(DEFENDER):
        return _effects_question(fight, DEFENDER)
    if blow is None and (state.picks_left(ATTACKER) or state.needs_damage):
        return _effects_question(fight, ATTACKER)
    if blow and blow.waits_for == "marksman":
        return damage.marksman_question(fight, blow)
    if blow and blow.waits_for == "reroll":
        again = [Offer("Roll damage", damage.ROLL_DAMAGE)]
        return Question("damage", ATTACKER, "Luck makes you reroll the damage.", again)
    return resisting.question(fight) if state.aftermath.waiting else None


def _advance(fight: Fight) -> None:
    """Do whatever needs no decision."""
    state = fight.state
    if not state.defence and not defence.can_defend(fight):
        state.defence = "none"
    for role in OPPONENT:
        if judged := state.judged(role):
            mark_fumble(fight.play(role), judged)
    defence.keep_footing(fight)
    if state.other_game or state.blow or state.picks_left(DEFENDER):
        return
    apply_effects(fight, DEFENDER)
    if not state.picks_left(ATTACKER) and not state.needs_damage:
        apply_effects(fight, ATTACKER)
        resisting.resolve_foregone(fight)


def _strike(fight: Fight, move: str, inputs: Inputs) -> None:
    blow = fight.state.blow
    if blow is None:
        picking.forgo(fight)
        damage.roll_damage(fight, inputs)
    elif move == damage.SHIFT:
        blow.location = inputs["location"]
        damage.land(fight, blow)
    else:
        damage.reroll_damage(fight, blow)


class ExchangeRules(ContestRules[Exchange]):
    key = "exchange"
    action = "attack"
    rival_actions = ("endure", "stun", "cheat_fate")
    state_type = Exchange

    def outlook(self, play: AnyPlay, values: Mapping[str, Any]) -> str:
        return make_approach(play, **values).rating.outlook

    def will_settle(self, state: Exchange, role: str, inputs: Inputs) -> bool:
        return any(each.is_for_wound(role, inputs) for each in state.aftermath.waiting)

    def has_settled(self, state: Exchange, role: str, inputs: Inputs) -> bool:
        return any(each.is_for_wound(role, inputs) for _, each in state.aftermath.resisted)

    def start(self, sides: Sides, inputs: Mapping[str, Inputs]) -> Exchange:
        in_encounter = inputs.get(GM, {}).get("encounter") == "on"
        state = open_exchange(sides, inputs[ATTACKER], in_encounter)
        _advance(Fight(state, sides))
        return state

    def questions(self, state: Exchange, sides: Sides) -> list[Question]:
        fight = Fight(state, sides)
        needed = _next_question(fight)
        return [
            *([needed] if needed else pulling.questions(fight)),
            *second_chances.questions(fight),
        ]

    def answer(self, state: Exchange, sides: Sides, role: str, move: str, inputs: Inputs) -> None:
        self._check_on_offer(state, sides, role, move, inputs)
        fight = Fight(state, sides)
        if move in DEFENCES:
            defence.defend(fight, move, inputs)
        elif move in EFFECTS:
            picking.pick(fight, role, move, inputs)
        elif move == picking.UNPICK:
            state.picks.pop()
        elif move == picking.FORGO.action:
            picking.forgo(fight, role)
        elif move in (damage.ROLL_DAMAGE, damage.SHIFT):
            _strike(fight, move, inputs)
        elif move in RESISTANCES:
            resisting.resist(fight, move, inputs)
        elif move == pulling.PULL:
            pulling.pull(fight)
        else:
            second_chances.answer(fight, role, move, inputs)
        _advance(fight)

    def form(self, state: Exchange, sides: Sides, role: str, move: str) -> MoveForm:
        fight = Fight(state, sides)
        if move in DEFENCES:
            return defence.form(fight, move)
        if move in EFFECTS:
            return picking.form(fight, role, move)
        if move == damage.ROLL_DAMAGE:
            return damage.form(fight)
        if move in RESISTANCES:
            return resisting.form(fight, move)
        if move == pulling.PULL:
            return pulling.form(fight)
        return second_chances.form(fight, move)

    def report(self, state: Exchange, sides: Sides) -> Report:
        return report(Fight(state, sides))

    def _check_on_offer(
        self, state: Exchange, sides: Sides, role: str, move: str, inputs: Inputs
    ) -> None:
        """A sheet can change while a question waits, as when a shield is dropped."""
        asked = [each for each in self.questions(state, sides) if each.role == role]
        offers = (offer for each in asked for offer in each.offers if offer.action == move)
        if not any(offer.values.items() <= inputs.items() for offer in offers):
            left = [offer.label for each in asked if not each.optional for offer in each.offers]
            other = f"“{left[0]}”" if len(left) == 1 else "something else"
            raise RuleError(f"A sheet has changed since that was offered. Choose {other}.")
