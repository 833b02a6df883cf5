"""Finished d100 characters for the sample party."""

from rules.games.d100.arms import WEAPONS
from rules.games.d100.sheet import Sheet


def _weapons(*names: str) -> list[dict[str, object]]:
    return [WEAPONS[name].model_dump() for name in names]


ASHA = {
    "characteristics": {"STR": 14, "CON": 14, "SIZ": 13, "DEX": 12, "INT": 13, "POW": 9, "CHA": 10},
    "culture": "Nomadic",
    "career": "Warrior",
    "age": "24",
    "height": 1.76,
    "description": "Tall and sunburnt, with a braid to her belt and a borrowed shield.",
    "background": "She guarded salt caravans until one was sold out by its own master. "
    "She still carries his seal, and means to give it back.",
    "standard": {
        "athletics": 35,
        "brawn": 25,
        "endurance": 40,
        "evade": 30,
        "first_aid": 20,
        "locale": 10,
        "perception": 30,
        "ride": 25,
        "unarmed": 15,
        "willpower": 15,
    },
    "skills": [
        {"name": "Survival", "base": "CON+POW", "points": 25},
        {"name": "Track", "base": "CON+INT", "points": 15},
        {"name": "Lore", "speciality": "Tactics", "base": "INT+INT", "points": 15},
    ],
    "styles": [{"name": "Caravan guard", "points": 50, "detail": "Spear, shield and bow"}],
    "passions": [
        {"name": "Loyalty to the clan", "regard": "group", "points": 40},
        {"name": "Hatred of Master Orvane", "regard": "person", "points": 30},
    ],
    "weapons": _weapons("One-handed spear", "Round or riot shield", "Bow"),
    "armour": {"head": 4, "chest": 4, "abdomen": 4, "right_arm": 2, "left_arm": 2},
    "damage": {"left_arm": 2},
    "gear": [{"name": "Waterskin", "quantity": 2}, {"name": "Rope"}, {"name": "Orvane's seal"}],
    "money": [{"name": "Silver", "quantity": 42}],
    "counters": [{"name": "Arrows", "quantity": 18}, {"name": "Rations", "quantity": 5}],
}
CORIN = {
    "characteristics": {"STR": 9, "CON": 10, "SIZ": 11, "DEX": 13, "INT": 16, "POW": 15, "CHA": 13},
    "culture": "Civilized",
    "career": "Magician",
    "age": "26",
    "height": 1.7,
    "description": "Ink on both cuffs, and always one question too many.",
    "background": "Expelled from the college library for reading after it had closed, for a year.",
    "standard": {
        "conceal": 15,
        "customs": 5,
        "deceit": 25,
        "evade": 15,
        "influence": 30,
        "insight": 35,
        "locale": 15,
        "perception": 25,
        "stealth": 15,
        "willpower": 35,
    },
    "skills": [
        {"name": "Magic", "base": "CHA+POW", "points": 45},
        {"name": "Lore", "speciality": "Ruins", "base": "INT+INT", "points": 30},
        {"name": "Literacy", "speciality": "Old speech", "base": "INT+INT", "points": 20},
        {"name": "Streetwise", "base": "CHA+POW", "points": 15},
    ],
    "styles": [{"name": "Back-street brawler", "points": 25}],
    "passions": [{"name": "Desire for lost books", "regard": "thing", "points": 40}],
    "weapons": _weapons("Dagger", "Sling"),
    "spells": [
        {"name": name, "key": name.lower()} for name in ("Befuddle", "Heal", "Light", "Witchsight")
    ],
    "armour": {"chest": 2, "abdomen": 2},
    "gear": [{"name": "Notebook"}, {"name": "Candles", "quantity": 6}, {"name": "Chalk"}],
    "money": [{"name": "Silver", "quantity": 67}],
    "counters": [{"name": "Sling stones", "quantity": 12}],
}


def samples() -> list[tuple[str, Sheet]]:
    return [("Asha Varr", Sheet.model_validate(ASHA)), ("Corin Quill", Sheet.model_validate(CORIN))]
