"""Choosing Special Effects."""

from dataclasses import replace

from rules.core import dice
from rules.core.contests import OPPONENT, Inputs, MoveForm
from rules.core.fields import Choice
from rules.core.outcome import Offer
from rules.core.words import with_minus
from rules.games.d100.combat.effects import EFFECTS, legal_effects
from rules.games.d100.combat.state import ATTACKER, DEFENDER, Fight, Pick

UNFOLDED = 3
FORGO = Offer("No more effects", "forgo")
UNPICK = "unpick"
COUNTERED = Choice(
    "effect",
    "The effect to counter",
    choices=dict(sorted((key, effect.name) for key, effect in EFFECTS.items())),
)


def offers(fight: Fight, role: str) -> list[Offer]:
    if not fight.state.picks_left(role):
        return []
    legal = [
        Offer(EFFECTS[key].name, key, asks=key == "prepare_counter", help=EFFECTS[key].help)
        for key in legal_effects(fight, role)
    ]
    return [replace(offer, folded=index >= UNFOLDED) for index, offer in enumerate(legal)]


def second_thoughts(fight: Fight, role: str) -> list[Offer]:
    """The last pick can be taken back, unless dice were rolled for it or it has had its effect."""
    return [
        Offer(f"Take back {EFFECTS[last.effect].name}", UNPICK, folded=True)
        for last in fight.state.picks[-1:]
        if last.role == role and last.effect and not last.applied
        if not _own_dice(fight, role, last.effect)
    ]


def _own_dice(fight: Fight, role: str, effect: str) -> str:
    """What is rolled as an effect is picked, by whoever picks it."""
    modifier = str(fight.play(role).stats.stat["damage_modifier"].value)
    guard = fight.state.guard
    if effect == "blind_opponent":
        return "1d3"
    if effect == "disarm_opponent" and modifier.startswith("+") and modifier != "+0":
        return modifier.removeprefix("+")
    if effect == "entangle" and role == DEFENDER:
        return "1d20"
    if effect == "damage_weapon" and role == DEFENDER and guard:
        return guard.damage + (modifier.removeprefix("+0") if guard.adds_modifier else "")
    return ""


def form(fight: Fight, role: str, effect: str) -> MoveForm:
    expression = _own_dice(fight, role, effect)
    fields = [COUNTERED] if effect == "prepare_counter" else []
    return MoveForm(fields, expression and f"each die of {with_minus(expression)}")


def _is_countered(fight: Fight, role: str, effect: str) -> bool:
    picker = fight.side(role)
    foe = fight.play(OPPONENT[role])
    prepared = foe.sheet.has_condition("counter_prepared") and not foe.stats.vitals.is_down
    return prepared and foe.sheet.prepared.get(effect) in (picker.name, picker.public_name)


def pick(fight: Fight, role: str, effect: str, inputs: Inputs) -> None:
    state = fight.state
    chosen = Pick(role=role, effect=effect)
    chosen.certain = len(state.picks_of(role)) >= state.won(role)
    chosen.countered = not chosen.certain and _is_countered(fight, role, effect)
    if effect == "prepare_counter":
        chosen.named = COUNTERED.read(inputs.get(COUNTERED.key))
    if expression := _own_dice(fight, role, effect):
        chosen.amount = max(0, dice.parse(expression).roll(fight.play(role).dice)[1])
    state.picks.append(chosen)
    if chosen.countered:
        # The counter is sprung and spent, so Luck cannot now take back the roll that met it.
        del fight.play(OPPONENT[role]).sheet.prepared[effect]
        chosen.applied = True


def forgo(fight: Fight, role: str = ATTACKER) -> None:
    fight.state.picks += [Pick(role=role) for _ in range(fight.state.picks_left(role))]
