"""The rolls that follow a blow or a Special Effect, against the winner's own d100."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.contests import OPPONENT, Inputs, MoveForm, Question
from rules.core.numbers import divide_up
from rules.core.outcome import Offer
from rules.core.stats import Severity, time_left
from rules.games.d100.body import Location, Wound
from rules.games.d100.combat.defence import acrobatics_of, skill_with
from rules.games.d100.combat.last_step import recording
from rules.games.d100.combat.readiness import in_hand, lose_hold
from rules.games.d100.combat.skill_rolls import D100, Judged, judge, mark_fumble, roll_skill
from rules.games.d100.combat.state import ATTACKER, Fight, Resistance
from rules.games.d100.combat.wounding import wound
from rules.games.d100.grading import Rating, rate
from rules.games.d100.injuries import GRAVE, lose_endurance
from rules.games.d100.skills import ATHLETICS, BRAWN, ENDURANCE, EVADE, UNARMED, WILLPOWER
from rules.games.d100.stats import Play

RESIST = "resist"
GIVE_IN = "give_in"


def _location(play: Play, resistance: Resistance) -> Location | None:
    return next((each for each in play.sheet.locations if each.id == resistance.subject), None)


def _succumb(fight: Fight, resistance: Resistance) -> None:
    play = fight.play(resistance.role)
    place = play.stats.place(resistance.subject)
    if place.wound in GRAVE:
        lose_endurance(play, place.id, resistance.amount)
    else:
        fight.note(resistance.role, f"{place.name} has healed too far for that to matter.")


def _stun(fight: Fight, resistance: Resistance) -> None:
    play = fight.play(resistance.role)
    state = fight.state
    place = _location(play, resistance)
    knockout = state.off_guard and "knockout_blow" in state.traits
    key = "stunned"
    if place and place.limb:
        key = "useless"
    elif place and place.is_a("head"):
        key = "senseless"
    play.add_condition(
        key,
        ends="minutes" if knockout else "turns",
        length=resistance.amount,
        location=resistance.subject if key == "useless" else "",
    )


def _drop(fight: Fight, resistance: Resistance) -> None:
    play = fight.play(resistance.role)
    minutes = divide_up(60, max(1, play.stats.number("healing_rate")))
    play.add_condition("in_shock", ends="minutes", length=minutes)


def _disarm(fight: Fight, resistance: Resistance) -> None:
    sheet = fight.play(resistance.role).sheet
    lose_hold(sheet, resistance.subject, "dropped")
    where = f"{resistance.amount} m away" if resistance.amount else "at their feet"
    for weapon in sheet.weapons:
        if weapon.id == resistance.subject:
            fight.note(resistance.role, f"{weapon.name} lands {where}.", headline=True)


def _blind(fight: Fight, resistance: Resistance) -> None:
    play = fight.play(resistance.role)
    grade = "formidable" if resistance.severe else "hard"
    if not play.sheet.has_condition("blinded"):  # blindness from another cause may be worse
        play.add_condition("blinded", ends="turns", length=resistance.amount, grade=grade)


def _pin(fight: Fight, resistance: Resistance) -> None:
    fight.play(resistance.role).add_condition("pinned", ends="turns", length=resistance.amount)


def _pull(fight: Fight, resistance: Resistance) -> None:
    play = fight.play(resistance.role)
    free_wound(play, resistance.subject)
    fight.play(ATTACKER).sheet.out_of_hand.pop(fight.state.weapon.id, None)
    fight.state.aftermath.lodged_in = ""
    fight.note(resistance.role, "The weapon is pulled out.")
    cause = "" if fight.side(ATTACKER).hidden else f"{resistance.amount} damage"
    wound(fight, resistance.role, play.stats.place(resistance.subject), resistance.amount, cause)
    for each in fight.state.aftermath.waiting:
        each.against = each.against or fight.state.attack


def free_wound(play: Play, location: str) -> None:
    """End what a weapon in one location was doing to its victim."""
    play.sheet.lodged.pop(location, None)
    rows = play.sheet.conditions
    play.end([row for row in rows if row.key == "impaled" and row.location == location])
    if not play.sheet.has_condition("impaled"):
        play.end_condition("transfixed")


def _gain(condition: str) -> Callable[[Fight, Resistance], object]:
    return lambda fight, resistance: fight.play(resistance.role).add_condition(condition)


@dataclass(frozen=True)
class Threat:
    name: str
    lose: Callable[[Fight, Resistance], object]
    involuntary: bool = False  # the body resists it, so even the unconscious roll
    at_a_location: bool = False


THREATS = {
    "wound": Threat("the wound", _succumb, involuntary=True, at_a_location=True),
    "bleed": Threat("Bleed", _gain("bleeding"), involuntary=True),
    "drop_foe": Threat("Drop Foe", _drop, involuntary=True),
    "stun_location": Threat("Stun Location", _stun, involuntary=True, at_a_location=True),
    "trip_opponent": Threat("Trip Opponent", _gain("prone")),
    "disarm_opponent": Threat("Disarm Opponent", _disarm),
    "blind_opponent": Threat("Blind Opponent", _blind),
    "pin_down": Threat("Pin Down", _pin),
    "pull": Threat("the pull", _pull, at_a_location=True),
}


def _skills(play: Play, resistance: Resistance) -> list[str]:
    if THREATS[resistance.threat].involuntary:
        return [ENDURANCE]
    held = in_hand(play)
    if resistance.threat == "trip_opponent":
        return [BRAWN, EVADE, *acrobatics_of(play.sheet), *[ATHLETICS] * play.sheet.has_four_legs]
    if resistance.threat == "disarm_opponent":
        skills = [skill_with(play, each) for each in held if each.id == resistance.subject]
        return skills or [UNARMED]
    if resistance.threat == "blind_opponent":
        return [skill_with(play, each) for each in held if each.shield][:1] or [EVADE]
    return [WILLPOWER if resistance.threat == "pin_down" else BRAWN]


def _ratings(play: Play, resistance: Resistance) -> dict[str, Rating]:
    """The skills that can be rolled, the best first."""
    if play.stats.vitals.is_down and not THREATS[resistance.threat].involuntary:
        return {}
    ratings = {}
    for skill in _skills(play, resistance):
        steps = [("the weapons' Sizes", resistance.steps)] if resistance.steps else []
        steps += [("four legs", -1)] if skill == ATHLETICS else []
        ratings[skill] = rate(play, skill, grade="standard", steps=steps)
    best_first = sorted(ratings.items(), key=lambda item: -item[1].target)
    return {skill: rating for skill, rating in best_first if not rating.hopeless}


def stuns(play: Play, resistance: Resistance) -> bool:
    if resistance.threat != "wound" or not _location(play, resistance):
        return False
    return play.stats.place(resistance.subject).wound is Wound.SERIOUS


def question(fight: Fight) -> Question:
    aftermath = fight.state.aftermath
    resistance = aftermath.waiting[0]
    play = fight.play(resistance.role)
    offers = [
        Offer(f"Roll {rating.name}", RESIST, {"stat": skill}, help=f"{rating.target}%")
        for skill, rating in _ratings(play, resistance).items()
    ]
    offers.append(Offer("Do not resist", GIVE_IN, folded=bool(offers)))
    text = f"Resist {THREATS[resistance.threat].name}"
    if resistance.against and not fight.side(OPPONENT[resistance.role]).hidden:
        text += f", against a roll of {resistance.against.rolled:02}"
    key = f"resist:{len(aftermath.resisted)}:{resistance.threat}"
    return Question(key, resistance.role, f"{text}.", offers)


def form(fight: Fight, move: str) -> MoveForm:
    resistance = fight.state.aftermath.waiting[0]
    needed = [D100] * (move == RESIST)
    needed += ["the d3 for the stun"] * stuns(fight.play(resistance.role), resistance)
    return MoveForm(dice_hint=", then ".join(needed))


def resist(fight: Fight, move: str, inputs: Inputs) -> None:
    resistance = fight.state.aftermath.waiting.pop(0)
    play = fight.play(resistance.role)
    if move == RESIST:
        skill = inputs["stat"]
        resistance.roll = roll_skill(play, skill, _ratings(play, resistance)[skill])
    if stuns(play, resistance):
        resistance.stun = play.dice.die(3)
    resolve(fight, resistance)


def judged(resistance: Resistance) -> Judged | None:
    return judge(resistance.roll, resistance.against) if resistance.roll else None


def holds(resistance: Resistance) -> bool:
    if resistance.overruled is not None:
        return resistance.overruled
    own = judged(resistance)
    theirs = judge(resistance.against, resistance.roll) if resistance.against else None
    return own is not None and own.holds_against(theirs)


def _apply(fight: Fight, resistance: Resistance) -> None:
    aftermath = fight.state.aftermath
    play = fight.play(resistance.role)
    threat = THREATS[resistance.threat]
    aftermath.resisted.append((len(aftermath.notes), resistance))
    had = {row.id: row.model_copy() for row in play.sheet.conditions}
    if threat.at_a_location and not _location(play, resistance):
        return
    if resistance.threat == "wound":
        play.sheet.endurance_rolled[resistance.subject] = True
    if resistance.stun:
        play.sheet.stun_rolled[resistance.subject] = True
        play.add_condition("stunned", ends="turns", length=resistance.stun)
    ruling = ", as the GM rules" if resistance.overruled is not None else ""
    if holds(resistance):
        fight.note(resistance.role, f"Holds against {threat.name}{ruling}.")
    else:
        own = judged(resistance)
        beaten = ", since the opposing roll was better" if own and own.succeeded else ""
        fight.note(resistance.role, f"Loses to {threat.name}{ruling or beaten}.")
        threat.lose(fight, resistance)
    for row in play.sheet.conditions:
        if row != had.get(row.id) and resistance.threat != "pull":
            # How long it lasts can be the Hit Points lost, which would give away an NPC's armour.
            left = time_left(row, play.stats.locations) if row.ends != "encounter" else ""
            fight.note(resistance.role, f"{row.name}{left and f' ({left})'}.", f"{row.name}.", True)
    for role in OPPONENT:
        fight.play(role).recompute()


def resolve(fight: Fight, resistance: Resistance) -> None:
    """Apply a resistance that has been rolled, as one step that can be taken back."""
    if own := judged(resistance):
        mark_fumble(fight.play(resistance.role), own)
    with recording(fight, resistance):
        _apply(fight, resistance)
        resolve_foregone(fight)


def resolve_foregone(fight: Fight) -> None:
    """Ask for no roll whose result is known: the dead resist nothing, and the doomed lose."""
    waiting = fight.state.aftermath.waiting
    while waiting:
        play = fight.play(waiting[0].role)
        dead = play.recompute().vitals.severity is Severity.DEAD
        if dead and waiting[0].threat != "pull":
            waiting.pop(0)
        elif waiting[0].doomed or not _ratings(play, waiting[0]):
            _apply(fight, waiting.pop(0))
        else:
            return
