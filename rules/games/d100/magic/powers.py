"""The listed superpowers, their Boosts and the Limits, and the tables that they go by."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal

from rules.core.conditions import ConditionType
from rules.core.words import key_of


@dataclass(frozen=True)
class Listed:
    """`line` may name the hero's {POW}, and a {half}, {third} or {fifth} of it."""

    name: str
    line: str
    cost: int = 0
    kind: Literal["Power", "Boost", "Limit"] = "Power"
    needs: tuple[str, ...] = ()  # for a Boost, the keys of the powers that it can go with

    @property
    def key(self) -> str:
        return key_of(self.name)


# Each power's line, and its Boost's cost and line.
_TABLE = {
    "Animation": (
        "Brings 2 m³ of matter within {POW} m to life, with STR 2d6+16, SIZ 1d6+12 and DEX 1d6+8. "
        "Pay 2, 4, 6 or 8 points for as much armour.",
        (2, "Moves the life into other matter of the same kind."),
    ),
    "Combat Expert": (
        "",  # it comes in two kinds, below
        (2, "One more Action Point, to attack or to ready a weapon."),
    ),
    "Durability": (
        "POW adds to Hit Points, and half of it to the Healing Rate.",
        (2, "Heals the Healing Rate in Hit Points, or a level of fatigue. Takes no action."),
    ),
    "Elemental Control": (
        "Shapes {half} m³ of an element within {POW} m, and strikes with it, near or far.",
        (3, "For the scene: {fifth} armour, or its damage on unarmed blows, given and taken."),
    ),
    "Energy Blast": (
        "A ranged attack that grows with POW.",
        (2, "With an action: the next blast does +1d6."),
    ),
    "Enhanced Reactions": (
        "A tenth of Athletics adds to Initiative, and an Evade leaves you standing.",
        (1, "The next Athletics or Acrobatics roll is a grade easier."),
    ),
    "Enhanced Speed": (
        "Multiplies Movement. You travel at ten times that, in km/h.",
        (2, "One more Action Point, to move, change range or outmanoeuvre."),
    ),
    "Enhanced Strength": (
        "POW adds to the Damage Modifier. Fists are Large, and hand and thrown weapons a Size up.",
        (3, "Lifts twice as much, once."),
    ),
    "Flight": (
        "Flies {POW} m, and travels at ten times that, in km/h.",
        (3, "Charges in the course of a flying move."),
    ),
    "Heightened Sense": (
        "One keen sense makes Perception a grade easier.",
        (2, "Another sense is as keen."),
    ),
    "Inherent Armour": (
        "A third of CON is natural armour everywhere.",
        (1, "One more point of armour against one hit, for each point spent."),
    ),
    "Life Support": (
        "Immune to two things, such as vacuum and cold.",
        (0, "Immune to two more."),
    ),
    "Lucky": (
        "Luck Points come from CHA and half of POW.",
        (3, "After rolling doubles: one more Luck Point, for the scene."),
    ),
    "Regeneration": (
        "Each round, every wound short of Major heals by 1.",
        (1, "Once an hour, a Major Wound heals by 1."),
    ),
    "Savant": (
        "Three skills that share a characteristic are a grade easier. Name them under Detail.",
        (3, "Borrows a speciality, for one task."),
    ),
    "Teleport": (
        "Goes to any spot in sight within {POW} m, as a move.",
        (2, "Jumps {half} m, and takes no action."),
    ),
    "Vaporous Form": (
        "As mist, flies {third} m and takes no physical harm. Energy takes half its damage from "
        "Power Points; at 0, make a Hard Endurance roll or be out for 1d6+1 minutes.",
        (3, "Makes one location solid, for one action."),
    ),
}
_EXPERTS = (
    Listed(
        "Combat Expert (Melee)", "One more Action Point, for defence. Hand weapons are a Size up."
    ),
    Listed("Combat Expert (Ranged)", "Aiming takes off two grades, and Load is 1 less."),
)
_LIMITS = (
    ("Activation Cost", "A power costs 2 to start, or 1 a turn, or its Boost costs 2 more.", 2),
    ("External Source", "The power is in a thing that can be taken, or takes a minute to don.", 0),
    ("Fatal Flaw", "Every 4 hours without a need met: an ever harder Endurance roll, or tire.", 0),
    ("Limited Control", "The power fumbles on 90 or more.", 0),
    ("Limited Power", "The power works only in some cases.", 0),
    ("Physical Limitation", "The body has a lasting handicap.", 0),
    ("Vulnerability", "One thing does double damage, or tires you within 5 m: Hard Endurance.", 0),
)


def _powers() -> list[Listed]:
    listed = []
    for name, (line, (cost, boost)) in _TABLE.items():
        cores = (Listed(name, line),) if line else _EXPERTS
        needs = tuple(core.key for core in cores)
        listed += [*cores, Listed(f"{name} Boost", boost, cost, "Boost", needs)]
    return listed + [Listed(name, line, cost, "Limit") for name, line, cost in _LIMITS]


POWERS = {power.key: power for power in _powers()}
POWER_CONDITIONS = (
    ConditionType("blast_charged", "Blast charged", "The next blast does +1d6.", "encounter"),
    ConditionType("elemental_armour", "Elemental armour", "A fifth of POW is armour.", "encounter"),
    ConditionType(
        "elemental_fists", "Elemental fists", "Unarmed blows add the element's damage.", "encounter"
    ),
    ConditionType("poised", "Poised", "The next Athletics or Acrobatics is easier.", "encounter"),
)

# The damage and the Size or Force of each attack power, up to a POW of 8, 12, 15 and 18, and above.
ATTACKS = {
    "elemental_control": ("1d4 T", "1d6 S", "1d8 M", "1d10 M", "1d12 L"),
    "energy_blast": ("1d6 S", "1d8 M", "1d10 M", "1d12 L", "2d6 L"),
}
RANGES = {"elemental_control": ("8/24/100", ""), "energy_blast": ("10/30/120",)}


def power_key(name: str) -> str:
    """The key of the listed power, Boost or Limit that has this name, or nothing."""
    key = key_of(name).replace("armor", "armour")
    key = "combat_expert_melee" if key == "combat_expert" else key
    return key if key in POWERS else ""


def attack_of(key: str, power: int) -> list[str]:
    return ATTACKS[key][bisect_left((8, 12, 15, 18), power)].split()


def speed_factor(dexterity_and_power: int) -> int:
    return (2, 3, 4, 5)[bisect_left((12, 24, 36), dexterity_and_power)]


def tons_lifted(strength_and_power: int) -> int:
    return (1, 2, 3, 5)[bisect_left((12, 24, 36), strength_and_power)]


def core_powers(power: int, constitution: int, intelligence: int) -> int:
    return 1 + bisect_left((12, 20, 30, 40), power + max(constitution, intelligence))
