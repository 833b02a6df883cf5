"""Reading a line of a gear list, where a leading number may or may not be a count."""

import re
from typing import NamedTuple

LEADING_NUMBER = re.compile(r"(?P<number>[0-9]{1,9})(?:(?P<times> ?× ?| ?[xX] )| )(?P<name>\S.*)")
# What follows the thing itself: "flasks of oil", "torches (lit)", "arrows, barbed".
QUALIFIER = re.compile(r" (?:of|for|with|in) |[,(;:]")
# After one of these the number is a measure: "50 ft rope" is one rope, not fifty.
UNITS = frozenset(
    "mm cm m km metre metres meter meters in inch inches ft foot feet yd yard yards mile miles "
    "g gram grams kg kilo kilos oz ounce ounces lb lbs pound pounds ton tons "
    "ml l litre litres liter liters pint pints quart quarts gallon gallons "
    "minute minutes hour hours day days night nights week weeks month months year years "
    "gauge bore cal calibre caliber carat man person by".split()
)
IRREGULAR_PLURALS = frozenset("dice teeth geese mice oxen sheep fish deer cattle".split())
YEARS = range(1700, 2000)


class GearLine(NamedTuple):
    name: str
    quantity: int = 1


def _is_count(number: int, name: str) -> bool:
    """In doubt it is not, since a line that is kept whole has lost nothing."""
    words = re.findall(r"[^\W\d_]+", QUALIFIER.split(name)[0].lower())
    if not words or words[0] in UNITS or number in YEARS:
        return False
    noun = words[-1]
    return number == 1 or noun in IRREGULAR_PLURALS or (noun[-1] == "s" and noun[-2:] != "ss")


def read_line(line: str) -> GearLine:
    """Both "3 torches" and "3 x rope" are three things. "1911 Colt" is one."""
    if match := LEADING_NUMBER.fullmatch(line):
        number = int(match["number"])
        name = match["name"]
        # In "2 x 4 plank" the sign joins two measures.
        counted = not name[0].isdigit() if match["times"] else _is_count(number, name)
        if counted:
            return GearLine(name, number)
    return GearLine(line)
