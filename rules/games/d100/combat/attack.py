"""The start of an exchange: the attack roll, and what the attack costs."""

from rules.core.contests import Inputs, Sides
from rules.core.fields import read_all
from rules.games.d100.combat.approach import Approach, make_approach
from rules.games.d100.combat.readiness import (
    NO_ACTION_POINT,
    lose_hold,
    spend_actions,
    stop_warding,
)
from rules.games.d100.combat.skill_rolls import roll_skill
from rules.games.d100.combat.state import ATTACKER, DEFENDER, Exchange, Note
from rules.games.d100.grading import warn
from rules.games.d100.sheet import Weapon
from rules.games.d100.stats import Play
from rules.games.d100.weapon_state import ammunition_of, hindrance_of


def _objections(play: Play, approach: Approach) -> list[str]:
    """Why the rules would not allow this attack. The table may go ahead all the same."""
    sheet = play.sheet
    objections = warn(play, offensive=True)
    if hindrance := hindrance_of(sheet, approach.weapon):
        objections.append(f"Warning: {approach.weapon.name} is not ready ({hindrance.lower()}).")
    if sheet.has_condition("surprised"):
        objections.append("Warning: the surprised cannot attack this round.")
    if approach.ranged and sheet.has_condition("pinned"):
        objections.append("Warning: those who are pinned down cannot return fire.")
    return objections


def _shoot(play: Play, weapon: Weapon) -> list[str]:
    """Use up a shot, and return any warning. A repeating gun is loaded until its counter is out."""
    sheet = play.sheet
    counter = ammunition_of(sheet, weapon)
    empty = counter is not None and counter.quantity <= 1
    if weapon.thrown and (empty or not counter):
        lose_hold(sheet, weapon.id, "dropped")
    elif weapon.load and (empty or not weapon.repeating):
        sheet.loading[weapon.id] = weapon.load
    if counter is None:
        return []
    if not counter.quantity:
        return [f"Warning: no {counter.name} were left."]
    counter.quantity -= 1
    play.say(f"{counter.name} {counter.quantity + 1:,} to {counter.quantity:,}.")
    return []


def open_exchange(sides: Sides, inputs: Inputs, in_encounter: bool) -> Exchange:
    attacker = sides[ATTACKER]
    target = sides[DEFENDER]
    play: Play = attacker.play
    values = read_all(attacker.game.action("attack").fields(play.recompute), inputs)
    approach = make_approach(play, target_prone=target.play.sheet.has_condition("prone"), **values)
    weapon = approach.weapon
    other_game = target.game.key != attacker.game.key
    helpless = target.play.stats.vitals.is_down
    off_guard = not other_game and target.play.sheet.has_condition("off_guard")

    roll = roll_skill(play, approach.skill, approach.rating, "Attack")
    roll.automatic = helpless and not approach.ranged
    remarks = [*approach.remarks, *_objections(play, approach)]
    remarks += ["A helpless target is always hit."] * roll.automatic
    if in_encounter and not spend_actions(play):
        remarks.append(NO_ACTION_POINT)
    if approach.ranged:
        remarks += _shoot(play, weapon)
    if in_encounter and any(style.defensive_minded for style in play.sheet.styles):
        play.sheet.attacked = True
    stop_warding(play.sheet, weapon.id)
    if weapon.power == "energy_blast":
        play.end_condition("blast_charged")
    notes = [Note(role=ATTACKER, text=text) for text in remarks]
    if target.play.sheet.has_condition("spell_befuddle"):
        target.play.end_condition("spell_befuddle")
        notes.append(Note(role=DEFENDER, text="Being attacked ends Befuddle."))
    play.recompute()
    return Exchange(
        weapon=weapon,
        modifier=approach.modifier,
        attack=roll,
        traits=sorted(approach.traits),
        ranged=approach.ranged,
        sitting_target=values["band"] == "close",
        halved=approach.halved,
        off_guard=off_guard,
        in_encounter=in_encounter,
        other_game=other_game,
        remarks=notes,
    )
