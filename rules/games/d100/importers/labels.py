"""The words that stat blocks label things with. Each is looked up with `fold`."""

import re

from rules.core.loose import fold
from rules.games.d100.attributes import CHARACTERISTICS


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {spelling: key for key, spellings in table.items() for spelling in spellings.split(", ")}


def _pattern(spellings: dict[str, str]) -> str:
    longest_first = sorted(spellings, key=len, reverse=True)
    return "|".join(re.escape(each).replace(r"\ ", "[ _-]?") for each in longest_first)


OTHER_GAMES_SCORES = ("WIS", "EDU")
_SCORES = _spellings(
    {key: f"{key}, {each.name}" for key, each in CHARACTERISTICS.items()}
    | {"INS": "INS, Instinct", "APP": "APP", "WIS": "WIS, Wisdom", "EDU": "EDU"}
)
_ATTRIBUTES = _spellings(
    {
        "action_points": "Action Points, Action Point, Combat Actions",
        "damage_modifier": "Damage Modifier, Damage Mod, Damage Bonus",
        "initiative": "Initiative, Initiative Bonus, Strike Rank",
        "initiative_net": "Net Initiative",
        "armour_penalty": "Armour Penalty, Armor Penalty, Armour Penalty to Initiative, "
        "Armor Penalty to Initiative",
        "luck_points": "Luck Points, Luck",
        "magic_points": "Magic Points",
        "power_points": "Power Points",
        "healing_rate": "Healing Rate",
        "experience_modifier": "Experience Modifier, Experience Mod",
        "experience_rolls": "Experience Rolls",
        "movement": "Move, Movement, Movement Rate",
    }
)
# These take any words, so they count as labels only before a colon or in a cell of their own.
_DETAILS = _spellings(
    {
        "name": "Name",
        "creature": "Creature",
        "type": "Type",
        "culture": "Culture",
        "career": "Career",
        "age": "Age",
        "tier": "Tier",
        "height": "Height, Height m",
        "fatigue": "Fatigue",
        "points_left": "Points left",
    }
)
_SECTIONS = _spellings(
    {
        "figures": "Characteristics, Characteristic, Chars, Attributes, Attribute, Stats, Stat, "
        "Statistics",
        "locations": "Locations, Hit Locations, Hit Location, Hit Locations & Armor, "
        "Hit Locations & Armour, Hit Locations and Armor, Hit Locations and Armour",
        "skill": "Skills, Standard Skills, Professional Skills, Magic Skills",
        "style": "Combat Style, Combat Styles, Combat Style & Weapons, Combat Styles & Weapons",
        "passion": "Passions, Passion",
        "weapons": "Weapons, Weapon, Weapon Details, Attacks, Melee Weapons, Ranged Weapons",
        "traits": "Traits, Abilities, Creature Abilities, Features",
        "spells": "Spells, Magic, Folk Magic, Folk Spells, Theism Spells, Sorcery Spells, "
        "Mysticism Spells",
        "powers": "Powers",
        "conditions": "Conditions",
        "gear": "Gear, Equipment",
        "armour": "Armour, Armor",
        "notes": "Notes",
    }
)
_COLUMNS = _spellings(
    {
        "span": "d20, 1d20, Roll",
        "location": "Location, Hit Location",
        "ap_hp": "AP/HP, Armour/HP, Armor/HP",
        "hp_ap": "HP/AP",
        "ap": "AP, Armour, Armor, Armour Points, Armor Points",
        "hp": "HP, Hit Points",
        "construction": "Construction",
        "weapon": "Weapon, Weapons, Attack",
        "size": "Size, Force, Size/Force",
        "reach": "Reach, Reach/Range",
        "range": "Range",
        "load": "Load",
        "damage": "Damage",
        "effects": "Effects, Combat Effects, Special, Special Effects, Notes, Traits",
        "enc": "ENC",
        "name": "Name",
        "skill": "Skill, Skills",
        "style": "Combat Style, Style",
        "passion": "Passion",
        "value": "Value, Score, Total, Chance, Percent",
        "spell": "Spell, Spell / Ability",
    }
)
# Headings within a stat block, which are not the name of the next one.
SUBHEADINGS = frozenset(
    "appearance background combat description details money overview special tactics".split()
)

SCORES, ATTRIBUTES, DETAILS, SECTIONS, COLUMNS = (
    {fold(spelling): key for spelling, key in table.items()}
    for table in (_SCORES, _ATTRIBUTES, _DETAILS, _SECTIONS, _COLUMNS)
)
FIGURES = SCORES | ATTRIBUTES
FIGURE_PATTERN = _pattern(_SCORES | _ATTRIBUTES)
SECTION_PATTERN = _pattern(_SECTIONS)
ANY_PATTERN = _pattern(_SCORES | _ATTRIBUTES | _DETAILS | _SECTIONS)


def column_of(heading: str) -> str:
    return "value" if heading == "%" else COLUMNS.get(fold(heading), "")


def is_label(text: str) -> bool:
    return any(fold(text) in table for table in (FIGURES, DETAILS, SECTIONS))
