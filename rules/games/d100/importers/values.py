"""The shapes that values take in more than one tool's files."""

import html
import re
from fractions import Fraction
from math import ceil

from rules.core.errors import FileError
from rules.core.numbers import plain
from rules.games.d100 import body, skills
from rules.games.d100.attributes import CHARACTERISTICS
from rules.games.d100.importers.totals import Place, Totals, is_blank

METRES_IN_A_FOOT = Fraction(3, 10)  # as the rules convert: 10 feet is 3 m
RATE = re.compile(
    r"(?<![\d.])(\d{1,3}(?:[.,]\d{1,2})?)(?!\d) ?"
    r"(?:(?P<feet>['’′]|ft\b\.?|feet\b|foot\b)|(?P<metres>m\b|met(?:re|er)s?\b))?",
    re.IGNORECASE,
)
INITIATIVE = re.compile(r"([+-]?\d{1,3})(?:\(([+-]?\d{1,3})(-\d{1,3})?\))?")


def read_movement(totals: Totals, text: str) -> None:
    """The first rate, in metres. Text that says more than that is kept."""
    if is_blank(text):
        return
    rate = RATE.search(plain(text))
    if not rate or re.search(r"\dd\d|^-", plain(text), re.IGNORECASE):
        totals.puzzle("Movement", text)
        return
    metres = Fraction(rate[1].replace(",", ".")) * (METRES_IN_A_FOOT if rate["feet"] else 1)
    totals.attributes["movement"] = ceil(metres)
    if rate["feet"] or metres != ceil(metres) or rate[0] != plain(text):
        totals.warn(f"Movement “{text[:60]}” is read as {ceil(metres)} m.")
        totals.leftovers.append(f"Movement: {text}")


def read_initiative(totals: Totals, text: str) -> None:
    """It is written "13", "+8 (10)" or "9(12-3)". Of two numbers, the lower is after armour."""
    if given := INITIATIVE.fullmatch(plain(text).replace(" ", "")):
        numbers = int(given[1]), int(given[2] or given[1])
        totals.attributes["initiative"] = numbers[1] if given[3] else max(numbers)
        totals.attributes["initiative_net"] = numbers[0] if given[3] else min(numbers)
    elif not is_blank(text):
        totals.puzzle("Initiative", text, "It follows from DEX and INT")


def read_span(text: str, place: str) -> tuple[int, int]:
    given = re.fullmatch(r"(\d{1,2})(?: ?(?:-|to|\.\.) ?(\d{1,2}))?", plain(text))
    rolls = [int(roll) for roll in given.groups() if roll] if given else []
    if not rolls or not all(1 <= roll <= 20 for roll in rolls):
        raise FileError("It must be a d20 range, such as 01-03 or 17.", place)
    return min(rolls), max(rolls)


def humanoid() -> list[Place]:
    return [Place(each.name, each.low, each.high) for each in body.locations_of()]


def assume_humanoid(totals: Totals) -> None:
    """For a file with no hit locations, unless it is of something with no body."""
    if not totals.places and totals.score("SIZ"):
        totals.places = humanoid()
        totals.warn("No hit locations were found. It has a humanoid's, with no armour.")


def assign_armour(totals: Totals) -> None:
    """For a file that does not say which armour is worn: what costs no Initiative is natural."""
    if totals.attributes.get("initiative", 0) == totals.attributes.get("initiative_net", 1):
        for place in totals.places:
            place.natural += place.worn
            place.worn = 0


def base_from(first: str, second: str) -> str:
    """A skill's base in our spelling, or "" unless both are characteristics."""
    pair = sorted(each.strip(" @{}").upper() for each in (first, second))
    return "+".join(pair) if all(each in CHARACTERISTICS for each in pair) else ""


def base_value(totals: Totals, base: str) -> int:
    return skills.base_of(base, {key: totals.score(key) for key in CHARACTERISTICS})[0]


def without_markdown(text: str) -> str:
    text = re.sub(r"!?\[([^\[\]]*+)\]\([^()]*+\)|\[\[([^\[\]]*+)\]\]", r"\1\2", text)
    text = re.sub(r"(?<![\w_])(_{1,3})([^_]++)\1(?![\w_])", r"\2", text)
    # An asterisk between two digits multiplies.
    return re.sub(r"(?<!\d)\*++|\*++(?!\d)|\*{2,}|`", "", text)


def without_html(text: str) -> str:
    text = re.sub(r"<(?:br|/p|/div|/li|/h\d|/tr)\b[^<>]*+>", "\n", text, flags=re.IGNORECASE)
    text = re.sub(r"</?[A-Za-z][^<>]*+>", "", text)
    # Python refuses to read a character's number that has thousands of digits.
    return html.unescape(re.sub(r"&#\d{9,}", "", text)).replace("\xa0", " ").strip()
