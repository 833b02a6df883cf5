"""A finished Weird Century character for the sample party."""

from rules.games.weird_century.sheet import Sheet

ODILE = {
    "attributes": {
        "STR": 10,
        "DEX": 15,
        "CON": 13,
        "PSY": 10,
        "WIL": 12,
        "PER": 14,
        "CHA": 9,
        "FOC": 8,
    },
    "profession": "Sharpshooter",
    "description": "A weathered greatcoat, brass spectacles, and very steady hands.",
    "background": "Twelve years in the lookout's nest of the airship Perpetua, "
    "which she left by parachute and has been trying to find since.",
    "abilities": [
        {"id": "rifle", "name": "Rifle", "level": 16, "class_ability": True},
        {"name": "Knowledge (Ranged weapons)", "level": 12, "class_ability": True},
        {"name": "Acrobatics", "level": 11, "class_ability": True},
        {"name": "Combat Experience", "level": 13, "class_ability": True},
        {"name": "Repair", "level": 9, "class_ability": True},
        {"id": "brawling", "name": "Brawling", "level": 11},
        {"name": "Navigation", "level": 10},
        {"name": "Barter", "level": 7},
    ],
    "focus_abilities": [{"name": "Sharpshooting"}],
    "weapons": [
        {"name": "Long rifle", "damage": "2d6", "ability": "rifle"},
        {"name": "Fists", "damage": "0", "track": "light", "ability": "brawling"},
    ],
    "damage": {"light": 7},
    "destiny": 6,
    "gear": [{"name": "Spyglass"}, {"name": "Gun oil"}, {"name": "Signal flares", "quantity": 3}],
    "money": [{"name": "Crowns", "quantity": 31}],
    "counters": [{"name": "Cartridges", "quantity": 24}],
}


def samples() -> list[tuple[str, Sheet]]:
    return [("Odile Fenwick", Sheet.model_validate(ODILE))]
