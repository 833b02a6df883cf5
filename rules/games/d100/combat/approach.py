"""How an attack is made: its range, a charge, from a mount, or after aiming."""

from dataclasses import dataclass, replace
from typing import Any

from rules.core.document import find
from rules.core.fields import AnyField, Choice, Flag
from rules.core.words import with_minus
from rules.games.d100 import attributes, skills
from rules.games.d100.circumstances import CIRCUMSTANCES, POOR_LIGHT
from rules.games.d100.combat.readiness import traits_with, wielder_of
from rules.games.d100.combat.tables import resized
from rules.games.d100.grading import Rating, rate
from rules.games.d100.sheet import Weapon
from rules.games.d100.skills import RIDE
from rules.games.d100.stats import Play, Stats

BANDS = {
    "effective": "Close or Effective",
    "close": "Close, at someone still or unaware",
    "long": "Long: half damage",
}
# What a character has set up for their next attack, which that attack uses up.
PREPARATIONS = ("aiming", "charging", "delaying")


def approach_fields(stats: Stats) -> list[AnyField]:
    throws = "throw_weapons" in stats.style_traits
    shoots = throws or any(arm.ranged for arm in stats.arms)
    return [
        Choice(
            "band", "Range, for a missile", default="effective", choices=BANDS, hidden=not shoots
        ),
        Flag("charge", "Charging"),
        Flag("mounted", "Mounted"),
        Flag("throw", "Throw a hand weapon, for half damage", hidden=not throws),
    ]


@dataclass(frozen=True)
class Approach:
    weapon: Weapon  # with the Size or Force that it has for this attack
    skill: str
    rating: Rating
    modifier: str
    traits: frozenset[str]
    ranged: bool
    halved: bool
    remarks: list[str]


def unhindered_by(traits: frozenset[str]) -> tuple[str, ...]:
    return ("blinded", *POOR_LIGHT) if "blind_fighting" in traits else ()


def _damage_modifier(play: Play, weapon: Weapon, charging: bool) -> str:
    if not weapon.adds_modifier:
        return "+0"
    modifier = str(play.stats.stat["damage_modifier"].value)
    if not charging:
        return modifier
    return attributes.stepped_up(modifier, 2 if play.sheet.has_four_legs else 1)


def _capped_by_ride(play: Play, rating: Rating) -> Rating:
    cap, _ = skills.graded(play.stats.number(RIDE), rating.grade, play.options.simplified_grades)
    if cap >= rating.target:
        return rating
    return replace(rating, target=cap, why=f"{rating.why}, capped at {cap} by Ride")


def make_approach(
    play: Play,
    row: str,
    band: str,
    charge: bool,
    mounted: bool,
    throw: bool,
    target_prone: bool = False,
    **difficulty: Any,
) -> Approach:
    """Work out an attack from the inputs of its form, and use up any aim or charge."""
    sheet = play.sheet
    skill = play.stats.attack(row).skill.key
    weapon = wielder_of(play).wielded(find(sheet.weapons, row))
    traits = traits_with(sheet, skill)
    throw = throw and not weapon.range and not weapon.natural
    ranged = throw or bool(weapon.range)
    distant = ranged and band == "long"
    charging = not ranged and (charge or sheet.has_condition("charging"))
    lancer = mounted and "beast_back_lancer" in traits
    grades = [("Charging", "hard")] if charging and not lancer else []
    if ranged and target_prone:
        grades.append(CIRCUMSTANCES["target_prone"])
    difficulty |= {
        "grades": grades,
        "shooting": ranged,
        # A gun is as easily fired from the ground.
        "ignore": (*unhindered_by(traits), *["prone"] * weapon.firearm),
    }
    rating = rate(play, skill, **difficulty)
    penalised = skills.hardest(rating.grade, "standard") != "standard"
    if ranged and penalised and sheet.has_condition("aiming"):
        expert = "combat_expert_ranged" in sheet.power_keys and rating.grade != "hard"
        rating = rate(play, skill, steps=[("aiming", -2 if expert else -1)], **difficulty)
    if mounted and "mounted_combat" not in traits:
        rating = _capped_by_ride(play, rating)

    size = resized(weapon.size, charging - distant)
    weapon = weapon.model_copy(update={"size": size, "thrown": weapon.thrown or throw})
    modifier = _damage_modifier(play, weapon, charging)
    remarks = [f"A charge: Size {size}, and Damage Modifier {with_minus(modifier)}."] * charging
    remarks += [f"Long range: half damage, and Force {size}."] * distant
    remarks += ["Thrown: half damage."] * (throw and not distant)
    play.end([each for each in sheet.conditions if each.key in PREPARATIONS])
    return Approach(weapon, skill, rating, modifier, traits, ranged, distant or throw, remarks)
