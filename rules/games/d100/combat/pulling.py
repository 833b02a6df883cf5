"""Pulling an impaled weapon out of its victim, straight after the blow."""

from rules.core import dice
from rules.core.contests import MoveForm, Question
from rules.core.dice import Dice
from rules.core.numbers import divide_up
from rules.core.outcome import Offer
from rules.core.words import with_minus
from rules.games.d100.combat.readiness import NO_ACTION_POINT, spend_actions
from rules.games.d100.combat.resisting import resolve_foregone
from rules.games.d100.combat.skill_rolls import judge, mark_fumble, roll_skill
from rules.games.d100.combat.state import ATTACKER, DEFENDER, Fight, Resistance
from rules.games.d100.grading import rate
from rules.games.d100.sheet import Lodged
from rules.games.d100.skills import BRAWN

PULL = "pull_out"


def tear(lodged: Lodged, source: Dice) -> int:
    """Half the weapon's dice, or all of them if it is barbed, with no modifier and no armour."""
    total = max(0, dice.parse(lodged.damage).roll(source)[1])
    return total if lodged.barbed else divide_up(total, 2)


def questions(fight: Fight) -> list[Question]:
    state = fight.state
    if not state.aftermath.lodged_in:
        return []
    stuck = fight.play(ATTACKER).sheet.out_of_hand.get(state.weapon.id) == "impaled"
    if not stuck or state.aftermath.lodged_in not in fight.play(DEFENDER).sheet.lodged:
        return []
    hint = "An Action Point and a Brawn roll. It wounds again, and frees the foe of its hindrance."
    offers = [Offer(f"Pull out {state.weapon.name}", PULL, help=hint)]
    key = f"pull:{len(state.aftermath.notes)}"
    return [Question(key, ATTACKER, f"{state.weapon.name} is in the wound.", offers, True)]


def form(fight: Fight) -> MoveForm:
    damage = with_minus(fight.state.weapon.damage)
    return MoveForm(dice_hint=f"the d100, then {damage} if it succeeds")


def pull(fight: Fight) -> None:
    state = fight.state
    play = fight.play(ATTACKER)
    location = state.aftermath.lodged_in
    state.last_step = None
    if state.in_encounter and not spend_actions(play):
        fight.note(ATTACKER, NO_ACTION_POINT)
    roll = roll_skill(play, BRAWN, rate(play, BRAWN))
    judged = judge(roll, None)
    mark_fumble(play, judged)
    result = "pulls at the weapon" if judged.succeeded else "the weapon stays in"
    text = f"Brawn {roll.rolled:02}"
    fight.note(ATTACKER, f"{text} against {roll.target}: {result}.", f"{text}: {result}.")
    if judged.succeeded:
        amount = tear(fight.play(DEFENDER).sheet.lodged[location], play.dice)
        state.aftermath.waiting.append(
            Resistance(role=DEFENDER, threat="pull", against=roll, subject=location, amount=amount)
        )
        resolve_foregone(fight)
