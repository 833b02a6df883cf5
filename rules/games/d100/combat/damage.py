"""The blow: rolling its damage and location, and taking it through parry, ward and armour."""

from dataclasses import replace

from rules.core import dice
from rules.core.contests import OPPONENT, Inputs, MoveForm, Question
from rules.core.dice import Dice, Expression, Term
from rules.core.numbers import divide_up
from rules.core.outcome import Offer
from rules.core.strikes import hand_over
from rules.core.words import figure, listed, with_minus
from rules.games.d100.body import Location, Wound, location_at
from rules.games.d100.combat.consequences import Hit, apply_effects
from rules.games.d100.combat.last_step import recording
from rules.games.d100.combat.readiness import in_hand
from rules.games.d100.combat.resisting import resolve_foregone
from rules.games.d100.combat.state import ATTACKER, DEFENDER, Blow, Exchange, Fight
from rules.games.d100.combat.tables import neighbours, past_guard
from rules.games.d100.combat.wounding import wound
from rules.games.d100.stats import Place

ROLL_DAMAGE = "roll_damage"
SHIFT = "shift"


def victim_of(state: Exchange) -> str:
    """Whose body the blow lands on, if anyone's in this exchange."""
    if state.times("accidental_injury", DEFENDER):
        return ATTACKER
    return "" if state.goes_astray or state.other_game or state.times("damage_weapon") else DEFENDER


def _body(fight: Fight) -> list[Location]:
    victim = victim_of(fight.state)
    return fight.play(victim).sheet.locations if victim else []


def offers(fight: Fight) -> list[Offer]:
    """A chosen location and the damage are one tap."""
    if fight.state.times("choose_location") and (body := _body(fight)):
        return [
            Offer(f"Roll damage: {place.name}", ROLL_DAMAGE, {"location": place.id})
            for place in reversed(body)
        ]
    return [Offer("Roll damage", ROLL_DAMAGE)]


def _weapon_dice(state: Exchange) -> tuple[Expression, int]:
    """The dice that are left to roll, and what the largest ones give by being maximised."""
    terms = list(dice.parse(state.weapon.damage).terms)
    maximised = 0
    for _ in range(state.times("maximise_damage")):
        rolled = (term for term in terms if term.sides and term.count and term.sign > 0)
        largest = max(rolled, key=lambda term: term.sides)
        terms[terms.index(largest)] = Term(1, largest.count - 1, largest.sides)
        maximised += largest.sides
    return Expression(tuple(term for term in terms if term.count)), maximised


def form(fight: Fight) -> MoveForm:
    state = fight.state
    left, _ = _weapon_dice(state)
    expressions = [left] * (2 if state.times("impale") else 1) + [dice.parse(state.modifier)]
    needed = [f"{t.count}d{t.sides}" for each in expressions for t in each.terms if t.sides]
    if state.blow is None and _body(fight) and not state.times("choose_location"):
        needed.append("the d20 for the location")
    return MoveForm(dice_hint=listed(needed, "and then"))


def roll_dice(state: Exchange, source: Dice) -> tuple[int, str]:
    """The damage before any parry, and how it was reached."""
    left, maximised = _weapon_dice(state)
    totals = [maximised + left.roll(source)[1] for _ in range(2 if state.times("impale") else 1)]
    why = with_minus(state.weapon.damage) + (", maximised," if maximised else "")
    why += f" gives {figure(max(totals))}"
    why += f" (the better of {listed(map(figure, totals))})" if len(totals) > 1 else ""
    bonus = dice.parse(state.modifier).roll(source)[1]
    why += f", {with_minus(state.modifier)} gives {figure(bonus)}" if state.modifier != "+0" else ""
    total = max(0, max(totals) + bonus)
    if state.halved:
        return divide_up(total, 2), f"{why}: {total}, halved for the distance"
    return total, why


def roll_damage(fight: Fight, inputs: Inputs) -> None:
    state = fight.state
    source = fight.play(ATTACKER).dice
    total, why = roll_dice(state, source)
    blow = state.blow = Blow(total=total, why=why, typed=source.typed)
    body = _body(fight)
    if body and state.times("choose_location"):
        blow.location = inputs["location"]
    elif body:
        blow.d20 = source.die(20)
        blow.location = location_at(body, blow.d20).id
        trained = state.ranged and "ranged_marksman" in state.traits and not state.goes_astray
        if (trained or state.times("marksman")) and neighbours(body, blow.location):
            blow.waits_for = "marksman"
            return
    land(fight, blow)


def reroll_damage(fight: Fight, blow: Blow) -> None:
    source = fight.play(ATTACKER).dice
    before = blow.total
    blow.total, why = roll_dice(fight.state, source)
    blow.why = f"{why}; after Luck on {before}"
    blow.typed = source.typed
    land(fight, blow)


def marksman_question(fight: Fight, blow: Blow) -> Question:
    body = _body(fight)
    struck = next((place.name for place in body if place.id == blow.location), "first location")
    choices = [Offer(f"Keep {struck}", SHIFT, {"location": blow.location})]
    choices += [
        Offer(f"Move to {place.name}", SHIFT, {"location": place.id})
        for place in neighbours(body, blow.location)
    ]
    return Question("marksman", ATTACKER, "Move the hit to a neighbouring location?", choices)


def _armour(state: Exchange, place: Place) -> tuple[int, int]:
    """The worn and the natural armour that stand in the blow's way."""
    worn = place.armour - place.natural_armour
    bypassed = 2 * state.weapon.is_unarmed if state.goes_astray else state.times("bypass_armour")
    if bypassed == 1:
        return (0, place.natural_armour) if worn >= place.natural_armour else (worn, 0)
    return (0, 0) if bypassed else (worn, place.natural_armour)


def _sunder(fight: Fight, location: str, excess: int, met: tuple[int, int]) -> int:
    """Destroy the armour that was met, the worn first, and return what is left for the body."""
    play = fight.play(DEFENDER)
    destroyed = remaining = min(excess, sum(met))
    before = play.stats.place(location)
    for layer, points in zip((play.sheet.armour, play.sheet.natural_armour), met, strict=True):
        if taken := min(remaining, points, layer.get(location, 0)):
            layer[location] -= taken
            remaining -= taken
    if destroyed > remaining:  # what remains is the armour of a power, which is not worn down
        after = before.armour - destroyed + remaining
        text = f"{before.name} armour {before.armour} to {after}, sundered."
        play.say(text)
        fight.note(DEFENDER, text, f"{before.name}: its armour is sundered.")
    return excess - destroyed


def _past_guards(fight: Fight, blow: Blow) -> tuple[int, list[str]]:
    state = fight.state
    play = fight.play(DEFENDER)
    damage = state.past_parry(blow.total)
    steps = [f"parried to {damage}"] if damage != blow.total else []
    if (
        state.parried
        and state.guard
        and damage
        and not steps
        and not state.times("circumvent_parry")
    ):
        steps.append(f"none stopped by a parry of Size {state.guard.size}")
    for weapon in in_hand(play):
        warded = past_guard(damage, state.weapon.size, weapon.size)
        if play.sheet.warded.get(blow.location) == weapon.id and warded != damage:
            damage = warded
            steps.append(f"warded to {damage}")
    return damage, steps


def _strike_body(fight: Fight, blow: Blow, victim: str) -> Hit:
    state = fight.state
    play = fight.play(victim)
    damage, steps = _past_guards(fight, blow) if victim == DEFENDER else (blow.total, [])
    met = _armour(state, play.stats.place(blow.location)) if damage else (0, 0)
    armour = sum(met)
    lost = max(0, damage - armour)
    if state.times("sunder") and victim == DEFENDER:
        lost = _sunder(fight, blow.location, lost, met)
    place = play.stats.place(blow.location)
    if blow.softened:
        lost = max(0, min(lost, place.current + place.maximum - 1))
        steps.append("softened by Luck")
    steps += [f"less {armour} armour"] if armour else []
    # The sum would give away the damage that a hidden attacker rolled.
    told = "" if fight.side(ATTACKER).hidden else ", ".join([f"{blow.total} damage", *steps])
    wound(fight, victim, place, lost, told)
    if play.stats.place(place.id).wound is Wound.MAJOR and lost:
        state.aftermath.major_wound = victim
    return Hit(blow.total, place.id, lost)


def _knock_back(fight: Fight, damage: int) -> None:
    play = fight.play(DEFENDER)
    size = play.stats.number("SIZ")
    if size and damage > size and not fight.state.times("bash"):
        stands = not (play.sheet.has_condition("prone") or play.stats.vitals.is_down)
        footing = " Easy Acrobatics or Athletics, or fall prone." * stands
        fight.note(DEFENDER, f"Knocked back {divide_up(damage - size, 5)} m.{footing}")


def land(fight: Fight, blow: Blow) -> None:
    """Apply the blow and the attacker's effects, as one step that can be taken back."""
    state = fight.state
    blow.waits_for = ""
    if state.other_game:
        hand_over(fight.side(DEFENDER), blow.total)
        return
    victim = victim_of(state)
    with recording(fight):
        hit = Hit(blow.total)
        if any(place.id == blow.location for place in _body(fight)):
            hit = _strike_body(fight, blow, victim)
        elif victim:
            fight.note(victim, "Has no such hit location, so the GM applies the damage.")
        elif state.goes_astray:
            fight.note(ATTACKER, f"Hits a bystander for {blow.total}.", headline=True)
        if victim == DEFENDER:
            _knock_back(fight, blow.total)
        # The effects are resisted before the wound is.
        waiting = state.aftermath.waiting
        wounds = [each for each in waiting if each.threat == "wound"]
        waiting[:] = [each for each in waiting if each.threat != "wound"]
        apply_effects(fight, ATTACKER, hit if victim != ATTACKER else replace(hit, lost=0))
        for each in wounds:
            each.against = state.roll_of(OPPONENT[each.role])
        waiting += wounds
        resolve_foregone(fight)
