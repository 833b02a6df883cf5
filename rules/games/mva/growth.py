"""What follows from age, and from height and weight."""

from typing import NamedTuple

ATTRIBUTES = {
    "STR": "Strength",
    "END": "Endurance",
    "AGI": "Agility",
    "WIL": "Willpower",
    "CHA": "Charisma",
    "SIXTH": "Sixth attribute",  # the player names it
}
ADULT = 20


def attribute_points(age: int) -> int:
    return 6 + min(age, ADULT) // 2


def skill_points(age: int) -> int:
    return min(age, ADULT)


def highest_rank(age: int) -> int:
    return max(1, min(age, ADULT) // 4)


def die_type(age: int) -> int:
    """The sides of a check's dice. Under 4 there are none."""
    return 2 * (min(age, ADULT) // 4)


class Size(NamedTuple):
    name: str
    metres: float  # the height and weight at which the next size starts
    kilos: int
    reach: int


SIZES = {
    "T": Size("Tiny", 0.5, 10, 0),
    "S": Size("Small", 1.5, 50, 1),
    "M": Size("Medium", 2.5, 150, 2),
    "L": Size("Large", 3.5, 300, 3),
}
BEYOND_LARGE = "Beyond Large"


def size_named(text: str) -> str | None:
    """The key of the size that has this key or name, in any case."""
    written = text.strip().casefold()
    return next(
        (key for key, size in SIZES.items() if written in (key.lower(), size.name.lower())), None
    )


def human_size(slots: int) -> str:
    return "S" if slots <= 12 else "M"


def size_by_age(age: int) -> str:
    return "S" if age <= 12 else "M"


def size_by_height(metres: float) -> str | None:
    """None is beyond Large."""
    return next((key for key, size in SIZES.items() if metres < size.metres), None)


def size_by_weight(kilos: float) -> str | None:
    return next((key for key, size in SIZES.items() if kilos < size.kilos), None)
