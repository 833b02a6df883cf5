"""Changing a result: by Luck, which each side may use once on an action, or by the GM's word."""

from rules.core import limits
from rules.core.contests import GM, OPPONENT, Inputs, MoveForm, Question
from rules.core.fields import AnyField, Choice, Number, read_all
from rules.core.outcome import Offer, Success
from rules.games.d100 import skills
from rules.games.d100.combat import damage, resisting
from rules.games.d100.combat.last_step import take_back
from rules.games.d100.combat.skill_rolls import (
    D100,
    REROLL,
    has_luck,
    luck_offers,
    reroll,
    seen_roll,
    use_luck,
)
from rules.games.d100.combat.state import ATTACKER, DEFENDER, Blow, Fight, LastStep, Resistance
from rules.games.d100.luck import SWAP
from rules.games.d100.pools import LUCK, pay

LEVEL = Choice(
    "level",
    "It counts as",
    default="success",
    choices={level.name.lower(): name for level, name in skills.VERDICTS.items()},
)
DAMAGE = Number("amount", "Damage, before any parry or armour", default=-1, high=limits.BLOW)


def _luck_on_rolls(fight: Fight, role: str) -> list[Offer]:
    state = fight.state
    judged = state.judged(role)
    if role in state.lucky:
        return []
    offers = luck_offers(judged) if judged else []
    # Until the defence is made, the defender may not know whether a hidden attacker rolled well.
    unknown = fight.side(ATTACKER).hidden and not state.defence
    threatens = unknown or state.success(ATTACKER) >= Success.SUCCESS
    if role == DEFENDER and threatens and state.attack.rolled and state.attack.overruled is None:
        offers.append(Offer("Luck: make them reroll the attack", "force_reroll"))
    return offers


def _luck_on_blow(fight: Fight, role: str, blow: Blow) -> list[Offer]:
    state = fight.state
    offers = []
    if state.aftermath.major_wound == role and not blow.softened:
        offers.append(Offer("Luck: make it Serious", "soften"))
    if role in state.lucky or blow.softened or blow.overruled or not damage.form(fight).dice_hint:
        return offers
    if role == ATTACKER:
        offers.append(Offer("Luck: reroll the damage", "reroll_damage"))
    elif not state.goes_astray:
        offers.append(Offer("Luck: make them reroll the damage", "force_damage"))
    return offers


def _luck_on_resistance(fight: Fight, role: str, resistance: Resistance) -> list[Offer]:
    if resistance.role != role or resistance.lucky or resistance.overruled is not None:
        return []
    judged = resisting.judged(resistance)
    against = seen_roll(fight.side(OPPONENT[role]), resistance.against, resistance.roll)
    offers = luck_offers(judged, against) if judged and not resisting.holds(resistance) else []
    if resistance.stun > 1:
        offers.append(Offer("Luck: reroll the stun", "reroll_stun"))
    return offers


def _rulings(fight: Fight) -> list[Offer]:
    state = fight.state
    step = state.last_step
    if not state.rolls_stand:
        names = {ATTACKER: "attack", DEFENDER: "defence"}
        return [
            Offer(f"Overrule the {name}", "overrule_roll", {"whose": role}, asks=True, folded=True)
            for role, name in names.items()
            if state.roll_of(role)
        ]
    if step is None:
        return []
    if step.resistance is None:
        return [Offer("Overrule the damage", "overrule_damage", asks=True, folded=True)]
    label = "Overrule: it is lost" if resisting.holds(step.resistance) else "Overrule: it holds"
    rulings = [Offer(label, "overrule_resistance", folded=True)]
    blinded = step.resistance.threat == "blind_opponent" and not resisting.holds(step.resistance)
    if blinded and not step.resistance.severe:
        rulings.append(Offer("Make the blindness Formidable", "worsen"))
    return rulings


def _subject(fight: Fight) -> str:
    step = fight.state.last_step
    if step and step.resistance:
        return f"the roll against {resisting.THREATS[step.resistance.threat].name}"
    return "the damage" if step else "this exchange"


def questions(fight: Fight) -> list[Question]:
    state = fight.state
    step = state.last_step
    if state.must_reroll:
        return []
    # A new key for each step, so that a late tap cannot fall on a result that it was not meant for.
    stage = f"{state.rolls_stand:d}{state.blow is not None:d}:{len(state.aftermath.resisted)}"
    subject = _subject(fight)
    found = []
    for role in (ATTACKER,) if state.other_game else OPPONENT:
        offers = []
        if not state.rolls_stand:
            offers = _luck_on_rolls(fight, role)
        elif step and step.resistance:
            offers = _luck_on_resistance(fight, role, step.resistance)
        elif step and state.blow:
            offers = _luck_on_blow(fight, role, state.blow)
        if offers and has_luck(fight.play(role)):
            text = f"Use Luck on {subject}?"
            found.append(Question(f"luck:{role}:{stage}", role, text, offers, optional=True))
    if rulings := _rulings(fight):
        found.append(
            Question(f"overrule:{stage}", GM, f"Overrule {subject}?", rulings, optional=True)
        )
    return found


def _damage_fields(fight: Fight) -> list[AnyField]:
    victim = damage.victim_of(fight.state)
    places = fight.play(victim).stats.locations if victim else {}
    choices = {"": "As it is", **places}
    return [DAMAGE, Choice("location", "Location", choices=choices, hidden=not places)]


def form(fight: Fight, move: str) -> MoveForm:
    if move == "overrule_roll":
        return MoveForm([LEVEL])
    if move == "overrule_damage":
        return MoveForm(_damage_fields(fight))
    if move == "reroll_damage":
        return damage.form(fight)
    hints = {REROLL: D100, "reroll_attack": D100, "reroll_stun": "the d3"}
    return MoveForm(dice_hint=hints.get(move, ""))


def _change_roll(fight: Fight, role: str, move: str, inputs: Inputs) -> None:
    """The exchange is worked out afresh, so any effects that were picked are picked again."""
    state = fight.state
    roll = state.roll_of(inputs["whose"] if role == GM else role)
    state.picks = []
    if move == "force_reroll":
        pay(fight.play(role), LUCK, reason="to make the attacker reroll")
        state.lucky.append(role)
        state.must_reroll = True
    elif move == "reroll_attack":
        reroll(fight.play(role), state.attack)
        state.must_reroll = False
    elif roll and move == "overrule_roll":
        roll.overruled = Success[LEVEL.read(inputs.get(LEVEL.key)).upper()]
    elif roll:
        use_luck(fight.play(role), roll, move)
        state.lucky.append(role)


def _change_blow(fight: Fight, role: str, move: str, inputs: Inputs, blow: Blow) -> None:
    if move == "overrule_damage":
        ruling = read_all(_damage_fields(fight), inputs)
        blow.total = ruling["amount"]
        blow.location = ruling["location"] or blow.location
        blow.why = "As the GM rules"
        blow.overruled = True
        damage.land(fight, blow)
    elif move == "soften":
        pay(fight.play(role), LUCK, reason="to make a Major Wound Serious")
        blow.softened = True
        damage.land(fight, blow)
    else:
        pay(fight.play(role), LUCK, reason="for the damage to be rerolled")
        fight.state.lucky.append(role)
        if role == ATTACKER:
            damage.reroll_damage(fight, blow)
        else:
            blow.waits_for = "reroll"


def _change_resistance(fight: Fight, move: str, resistance: Resistance) -> None:
    play = fight.play(resistance.role)
    if move == "overrule_resistance":
        resistance.overruled = not resisting.holds(resistance)
    elif move == "worsen":
        resistance.severe = True
    elif move in (REROLL, SWAP) and resistance.roll:
        use_luck(play, resistance.roll, move)
        resistance.lucky = True
    else:
        pay(play, LUCK, reason="to reroll the stun")
        resistance.stun = play.dice.die(3)
        resistance.lucky = True
    resisting.resolve(fight, resistance)


def answer(fight: Fight, role: str, move: str, inputs: Inputs) -> None:
    step: LastStep | None = fight.state.last_step
    if step is None:
        _change_roll(fight, role, move, inputs)
        return
    take_back(fight, step)
    if step.resistance:
        _change_resistance(fight, move, step.resistance)
    elif fight.state.blow:
        _change_blow(fight, role, move, inputs, fight.state.blow)
