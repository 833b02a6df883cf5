"""The characteristics, and the attributes that follow from them. Every division rounds up."""

from typing import NamedTuple

from rules.core.numbers import divide_up


class Characteristic(NamedTuple):
    name: str
    dice: int
    bonus: int
    at_zero: str


CHARACTERISTICS = {
    "STR": Characteristic("Strength", 3, 0, "cannot move or lift"),
    "CON": Characteristic("Constitution", 3, 0, "dead"),
    "SIZ": Characteristic("Size", 2, 6, ""),
    "DEX": Characteristic("Dexterity", 3, 0, "paralysed"),
    "INT": Characteristic("Intelligence", 2, 6, "mindless"),
    "POW": Characteristic("Power", 3, 0, "no will of their own"),
    "CHA": Characteristic("Charisma", 3, 0, "socially incapable"),
}

ACTION_POINTS = 2
MOVEMENT = 6
CRAWL = 2

# One step for each 5 of STR + SIZ up to 50, then one for each 10.
DAMAGE_STEPS = (
    *("-1d8", "-1d6", "-1d4", "-1d2", "+0", "+1d2", "+1d4", "+1d6", "+1d8", "+1d10"),
    *("+1d12", "+2d6", "+1d8+1d6", "+2d8", "+1d10+1d8"),
)
MAX_STEP = 210  # beyond that of the highest STR and SIZ
SMALL_DICE = ("", "+1d2", "+1d4", "+1d6", "+1d8")


def sixes(score: int) -> int:
    """1 up to a score of 6, and one more for each further 6: Healing Rate and Luck Points."""
    return max(1, divide_up(score, 6))


def experience_modifier(charisma: int) -> int:
    return sixes(charisma) - 2


def initiative(dexterity: int, intelligence: int) -> int:
    return divide_up(dexterity + intelligence, 2)


def hit_point_band(constitution: int, size: int) -> int:
    return max(1, divide_up(constitution + size, 5))


def damage_step(strength_and_size: int) -> int:
    if strength_and_size <= 50:
        return max(1, divide_up(strength_and_size, 5)) - 1
    return 9 + divide_up(strength_and_size - 50, 10)


def damage_modifier(step: int) -> str:
    """From +2d10 on, the small die grows through d2 to d8 and then becomes another d10."""
    if step < len(DAMAGE_STEPS):
        return DAMAGE_STEPS[max(0, step)]
    tens, small = divmod(step - len(DAMAGE_STEPS), len(SMALL_DICE))
    return f"+{2 + tens}d10{SMALL_DICE[small]}"


def stepped_up(modifier: str, steps: int) -> str:
    """A Damage Modifier further along the table. One that is not on it gains a d2 for each step."""
    table = [damage_modifier(step) for step in range(MAX_STEP)]
    if modifier in table:
        return damage_modifier(table.index(modifier) + steps)
    return f"{modifier}+{steps}d2"


def climb_penalty(worn_armour: int) -> int:
    return min(5, worn_armour // 8)
