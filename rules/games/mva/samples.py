"""A finished MVA character for the sample party."""

from rules.games.mva.sheet import Sheet

JORUN = {
    "age": 27,
    "attributes": {"STR": 3, "END": 4, "AGI": 3, "WIL": 3, "CHA": 1, "SIXTH": 2},
    "sixth_name": "Wits",
    "description": "Broad, quiet, and never without the ferry pole.",
    "background": "He worked the river crossing until something began to ring the bell at night.",
    "skills": [
        {"id": "staff", "name": "Staff fighting", "rank": 5, "attribute": "AGI"},
        {"name": "Boating", "rank": 5, "attribute": "STR"},
        {"name": "Swimming", "rank": 4, "attribute": "END"},
        {"name": "Searching", "rank": 3, "attribute": "SIXTH"},
        {"name": "First aid", "rank": 3, "attribute": "WIL"},
    ],
    "specials": [{"name": "Hardy", "slots": 2, "detail": "A life outdoors"}],
    "armour": [
        {
            "name": "Padded coat",
            "absorb": 1,
            "convert": 2,
            "agility_penalty": 1,
            "covers": "Body and arms",
        }
    ],
    "weapons": [
        {"name": "Ferry pole", "damage": "1d6", "lethal": False, "reach": 2, "skill": "staff"}
    ],
    "damage": {"lethal": 1, "non_lethal": 4},
    "toughness": 2,
    "gear": [{"name": "Lantern"}, {"name": "Rope"}, {"name": "Bandages", "quantity": 4}],
    "money": [{"name": "Marks", "quantity": 18}],
    "counters": [{"name": "Lamp oil", "quantity": 3}],
}


def samples() -> list[tuple[str, Sheet]]:
    return [("Jorun Pike", Sheet.model_validate(JORUN))]
