"""The defender's choice: parry, evade, or nothing."""

from typing import Any

from rules.core.contests import Inputs, MoveForm, Question
from rules.core.fields import read_all
from rules.core.lists import stat_key
from rules.core.outcome import Offer, Success
from rules.games.d100.combat.approach import unhindered_by
from rules.games.d100.combat.readiness import (
    NO_ACTION_POINT,
    in_hand,
    spend_actions,
    stop_warding,
    traits_with,
    wielder_of,
)
from rules.games.d100.combat.skill_rolls import D100, roll_skill
from rules.games.d100.combat.state import ATTACKER, DEFENDER, Fight, Note
from rules.games.d100.combat.tables import past_guard, resized, sizes_larger
from rules.games.d100.grading import Rating, difficulty_fields, rate
from rules.games.d100.pools import ACTIONS
from rules.games.d100.sheet import Sheet, Weapon
from rules.games.d100.skills import EVADE, UNARMED
from rules.games.d100.stats import Play

BARE_HANDS = Weapon(name="bare hands", damage="1d3", size="S", style="unarmed", natural=True)
FORMIDABLE = "formidable_natural_weapons"  # without it, a beast cannot parry with its body
STOPS = ("Stops all of it", "Stops half of it", "Too small to stop any of it")


def acrobatics_of(sheet: Sheet) -> list[str]:
    known = (each for each in sheet.skills if each.name.casefold() == "acrobatics")
    return [stat_key("skills", each.id) for each in known][:1]


def skill_with(play: Play, weapon: Weapon) -> str:
    """Bare hands, and a weapon that has left the sheet, are used with Unarmed."""
    known = (each.skill.key for each in play.stats.attacks if each.id == weapon.id)
    return next(known, UNARMED)


def _rating(play: Play, skill: str, **difficulty: Any) -> Rating:
    return rate(play, skill, ignore=unhindered_by(traits_with(play.sheet, skill)), **difficulty)


def _guards(fight: Fight) -> list[Weapon]:
    """What can parry this attack, the largest first, each with the Size that it would have."""
    state = fight.state
    play = fight.play(DEFENDER)
    held = in_hand(play)
    if play.stats.humanoid and not any(weapon.is_unarmed for weapon in held):
        held.append(wielder_of(play).wielded(BARE_HANDS))
    if not (play.stats.humanoid or play.sheet.has_trait(FORMIDABLE)):
        held = [weapon for weapon in held if not weapon.is_unarmed]
    if state.ranged:
        held = [weapon for weapon in held if weapon.shield and not state.weapon.firearm]
    guards = []
    for weapon in held:
        traits = traits_with(play.sheet, skill_with(play, weapon))
        size: str = weapon.size
        if weapon.is_unarmed and "unarmed_prowess" in traits and sizes_larger("M", size) > 0:
            size = "M"
        if "defensive_minded" in traits and not play.sheet.attacked:
            size = resized(size, 1)
        guards.append(weapon.model_copy(update={"size": size}))
    return sorted(guards, key=lambda guard: sizes_larger("T", guard.size))


def _offers(fight: Fight) -> list[Offer]:
    play = fight.play(DEFENDER)
    if fight.state.other_game or play.stats.vitals.is_down:
        return []
    offers = []
    for guard in _guards(fight):
        rating = _rating(play, skill_with(play, guard))
        hint = f"{rating.target}%, Size {guard.size}."
        if not fight.side(ATTACKER).hidden:
            hint += f" {STOPS[past_guard(2, fight.state.weapon.size, guard.size)]}."
        if not rating.hopeless:
            label = f"Parry with {guard.name}"
            unarmed = guard.is_unarmed and not play.sheet.has_trait(FORMIDABLE)
            unlikely = unarmed or bool(guard.range)
            offers.append(Offer(label, "parry", {"row": guard.id}, folded=unlikely, help=hint))
    for skill in (EVADE, *acrobatics_of(play.sheet)):
        rating = _rating(play, skill)
        label = "Evade" if skill == EVADE else "Evade with Acrobatics"
        footing = "leaves you prone" if _dives(fight, skill) else "can keep you on your feet"
        if not rating.hopeless:
            hint = f"{rating.target}%. Must beat the attack, and {footing}."
            offers.append(Offer(label, "evade", {"stat": skill}, help=hint))
    return offers


def _dives(fight: Fight, skill: str) -> bool:
    sheet = fight.play(DEFENDER).sheet
    nimble = "enhanced_reactions" in sheet.power_keys or "daredevil" in traits_with(sheet, skill)
    return skill == EVADE and not nimble


def _warnings(fight: Fight) -> list[str]:
    play = fight.play(DEFENDER)
    spent = fight.state.in_encounter and not play.stats.pool(ACTIONS).current
    surprised = play.sheet.has_condition("surprised")
    return [
        *["No Action Point is left to defend with."] * spent,
        *["Surprised: no defence before your own Initiative."] * surprised,
    ]


def can_defend(fight: Fight) -> bool:
    return bool(_offers(fight))


def question(fight: Fight) -> Question:
    nothing = Offer("No defence", "no_defence", help="Counts as a Failure, and costs nothing.")
    text = " ".join(["Choose a defence.", *_warnings(fight)])
    return Question("defence", DEFENDER, text, [*_offers(fight), nothing])


def form(fight: Fight, move: str) -> MoveForm:
    if move == "no_defence":
        return MoveForm()
    return MoveForm(difficulty_fields(fight.play(DEFENDER).stats), D100)


def defend(fight: Fight, move: str, inputs: Inputs) -> None:
    state = fight.state
    play = fight.play(DEFENDER)
    if move == "no_defence":
        state.defence = "none"
        return
    if move == "parry":
        guard = next(each for each in _guards(fight) if each.id == inputs.get("row", ""))
        state.defence = "parry"
        state.guard = guard
        skill = skill_with(play, guard)
        label = f"Parry with {guard.name}"
        stop_warding(play.sheet, guard.id)
    else:
        state.defence = "evade"
        skill = inputs["stat"]
        label = ""
    rating = _rating(play, skill, **read_all(difficulty_fields(play.stats), inputs))
    state.reaction = roll_skill(play, skill, rating, label)
    if state.in_encounter and not spend_actions(play):
        state.remarks.append(Note(role=DEFENDER, text=NO_ACTION_POINT))
    if move == "evade" and _dives(fight, skill):
        state.dived = play.add_condition("prone")
    elif move == "evade":
        enhanced = "enhanced_reactions" in play.sheet.power_keys
        state.dives_on_failure = skill == EVADE and state.ranged and not enhanced


def keep_footing(fight: Fight) -> None:
    """A Daredevil who evades a missile is prone only on a failure, which Luck can change."""
    state = fight.state
    if not state.dives_on_failure or state.rolls_stand:
        return
    play = fight.play(DEFENDER)
    if state.success(DEFENDER) < Success.SUCCESS:
        state.dived = play.add_condition("prone") or state.dived
    elif state.dived:
        play.end_condition("prone")
        state.dived = False
