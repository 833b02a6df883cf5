"""The attributes, the prices of abilities, the professions and the difficulties."""

from typing import NamedTuple

ATTRIBUTES = {
    "STR": "Strength",
    "DEX": "Dexterity",
    "CON": "Constitution",
    "PSY": "Psyche",
    "WIL": "Willpower",
    "PER": "Perception",
    "CHA": "Charisma",
    "FOC": "Focus",
}
TRACKS = {"light": "Light", "extensive": "Extensive", "critical": "Critical"}
DIFFICULTIES = {
    "1": "Very easy",
    "2": "Easy",
    "3": "Normal",
    "4": "Hard",
    "5": "Very hard",
    "6": "Extreme",
}

CLASS_POINTS = 60
FREE_POINTS = 20
FIRST_LEVEL = 5
# The highest level at each price. Above them all, a level costs 12.
PRICES = ((5, 2), (10, 1), (15, 2), (18, 4), (20, 8))


def price_of(level: int) -> int:
    """What it costs to reach a level from the one below. Level 5 is the price of the ability."""
    return next((price for highest, price in PRICES if level <= highest), 12)


def cost_of(level: int) -> int:
    """What it costs to buy an ability and raise it to a level."""
    priced = min(level, PRICES[-1][0])
    return sum(map(price_of, range(FIRST_LEVEL, priced + 1))) + (level - priced) * price_of(level)


class Strain(NamedTuple):
    dice: int
    text: str


# From the mildest to the worst.
STRAINS = {
    "none": Strain(0, ""),
    "strained": Strain(1, "Strained: all rolls take 1 more die until rested."),
    "drained": Strain(2, "Drained: all rolls take 2 more dice, and no Focus, until rested."),
    "unconscious": Strain(2, "Unconscious until Focus is back to 0."),
}


class Profession(NamedTuple):
    abilities: tuple[str, ...]
    choices: tuple[tuple[str, tuple[str, ...]], ...] = ()  # a label, and names to suggest
    focus: str = ""


PROFESSIONS = {
    "Navigator": Profession(
        (
            *("Navigation", "Cartography", "Repair"),
            *("Knowledge (Astronomy)", "Knowledge (Ships)", "Knowledge (Geography)"),
        )
    ),
    "Ship Captain": Profession(
        (
            *("Air and sea shipping", "Ship battle", "Leadership", "Repair", "Pistol", "Brawling"),
            *("Barter", "Knowledge (Ships)", "Knowledge (Factions and societies)"),
        )
    ),
    "Sharpshooter": Profession(
        ("Knowledge (Ranged weapons)", "Repair", "Mechanics", "Acrobatics", "Combat Experience"),
        (
            ("Ranged weapon", ("Rifle", "Pistol")),
            ("Crafting", ("Crafting (Woodworking)", "Crafting (Metalworking)")),
        ),
        "Sharpshooting",
    ),
    "Steamtech": Profession(
        ("Mechanics", "Craft (Metalworking)", "Knowledge (Metallurgy)", "Vaporology"),
        (("Weapon", ("Pistol", "Rifle", "Brawling")),),
    ),
}
ABILITIES = tuple(sorted({name for each in PROFESSIONS.values() for name in each.abilities}))
