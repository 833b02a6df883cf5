"""The skills and their bases, difficulty grades, and reading a d100."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules.core.lists import stat_key
from rules.core.numbers import divide_up
from rules.core.outcome import Success
from rules.core.words import key_of, signed


def _by_name(table: dict[str, str]) -> dict[str, str]:
    return dict(sorted((name, base) for base, names in table.items() for name in names.split(", ")))


STANDARD = _by_name(
    {
        "CHA+DEX": "Dance",
        "CHA+INT": "Deceit, Native Tongue",
        "CHA+POW": "Sing",
        "CHA+CHA": "Influence",
        "CON+STR": "Boating, Swim",
        "CON+CON": "Endurance",
        "DEX+INT": "First Aid, Stealth",
        "DEX+POW": "Conceal, Drive, Ride",
        "DEX+STR": "Athletics, Unarmed",
        "DEX+DEX": "Evade",
        "INT+POW": "Insight, Perception",
        "INT+INT": "Customs, Locale",
        "POW+POW": "Willpower",
        "SIZ+STR": "Brawn",
    }
)
PROFESSIONAL = _by_name(
    {
        "CHA+DEX": "Musicianship, Sleight",
        "CHA+INT": "Commerce, Courtesy, Disguise, Language, Linguistics, Politics, Seduction, "
        "Teach",
        "CHA+POW": "Art, Magic, Oratory, Streetwise",
        "CHA+CHA": "Acting",
        "CON+INT": "Seamanship, Track",
        "CON+POW": "Survival",
        "DEX+INT": "Craft, Electronics, Forgery, Mechanisms, Pilot",
        "DEX+STR": "Acrobatics",
        "DEX+DEX": "Lockpicking",
        "INT+POW": "Demolitions, Gambling, Healing, Navigation, Research, Sensors",
        "INT+INT": "Astrogation, Bureaucracy, Comms, Computers, Culture, Engineering, Literacy, "
        "Lore, Science",
    }
)
STANDARD_KEYS = {key_of(name): name for name in STANDARD}
ATHLETICS = stat_key("standard", "athletics")
BRAWN = stat_key("standard", "brawn")
ENDURANCE = stat_key("standard", "endurance")
EVADE = stat_key("standard", "evade")
PERCEPTION = stat_key("standard", "perception")
RIDE = stat_key("standard", "ride")
UNARMED = stat_key("standard", "unarmed")
WILLPOWER = stat_key("standard", "willpower")
HEAD_START = {"Customs": 40, "Native Tongue": 40}
STYLE_BASE = "DEX+STR"
# Creation asks for these skills' specialities. On the sheet any skill can have one.
SPECIALISED = frozenset(
    "Art Craft Culture Language Literacy Lore Musicianship Pilot Science".split()
)


class Regard(NamedTuple):
    label: str
    base: str


PASSIONS = {
    "person": Regard("A person or a trait", "CHA+POW"),
    "group": Regard("A group or a place", "INT+POW"),
    "thing": Regard("A species or an object", "POW+POW"),
}


class Grade(NamedTuple):
    name: str
    factor: Fraction
    shift: int


GRADES = {
    "very_easy": Grade("Very Easy", Fraction(2), 40),
    "easy": Grade("Easy", Fraction(3, 2), 20),
    "standard": Grade("Standard", Fraction(1), 0),
    "hard": Grade("Hard", Fraction(2, 3), -20),
    "formidable": Grade("Formidable", Fraction(1, 2), -40),
    "herculean": Grade("Herculean", Fraction(1, 5), -80),
    "hopeless": Grade("Hopeless", Fraction(0), 0),
}
EASIEST_FIRST = tuple(GRADES)
VERDICTS = {
    Success.CRITICAL: "Critical",
    Success.SUCCESS: "Success",
    Success.FAILURE: "Failure",
    Success.FUMBLE: "Fumble",
}


def base_of(base: str, scores: dict[str, int]) -> tuple[int, str]:
    """The value of a base such as "DEX+STR", and its terms."""
    first, second = base.split("+")
    if first == second:
        return 2 * scores[first], f"{first} {scores[first]} × 2"
    return scores[first] + scores[second], f"{first} {scores[first]} + {second} {scores[second]}"


def hardest(*grades: str) -> str:
    return max(filter(None, grades), key=EASIEST_FIRST.index)


def shifted(grade: str, steps: int) -> str:
    """The grade that is so many steps harder, or easier if they are negative."""
    position = EASIEST_FIRST.index(grade) + steps
    return EASIEST_FIRST[min(max(0, position), len(EASIEST_FIRST) - 1)]


def graded(skill: int, grade: str, simplified: bool) -> tuple[int, str]:
    """A skill at a grade, and what was done to it."""
    _, factor, shift = GRADES[grade]
    if simplified:
        return max(0, skill + shift), signed(shift)
    return ceil(skill * factor), f"× {factor}"


def success_of(roll: int, target: int, hopeless: bool = False) -> Success:
    if hopeless:
        return Success.FAILURE
    if roll == 100 or (roll == 99 and target <= 100):
        return Success.FUMBLE
    if roll >= 96 or roll > max(5, target):
        return Success.FAILURE
    return Success.CRITICAL if roll <= divide_up(target, 10) else Success.SUCCESS


def swap_digits(roll: int) -> int:
    tens, ones = divmod(roll % 100, 10)
    return 10 * ones + tens or 100
