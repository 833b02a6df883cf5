"""Numbers as people type them, and the arithmetic that rulebooks use."""

import re
import unicodedata

from rules.core.errors import RuleError
from rules.core.words import quoted

DASHES = str.maketrans(dict.fromkeys("−–—‐‑", "-"))
WHOLE = re.compile(r"([+-]?) ?([0-9]{1,18}|[0-9]{1,3}(?:[, ][0-9]{3}){1,5})(?:[.,]0{1,2})? ?%?")
DECIMAL = re.compile(r"([+-]?(?:[0-9]{1,18}(?:[.,][0-9]{0,18})?|[.,][0-9]{1,18})) ?(?:m|kg)?")


def plain(text: str) -> str:
    """Fold full-width digits, typographic minus signs and odd spaces to ASCII."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(DASHES).split())


def read_whole(text: str) -> int:
    match = WHOLE.fullmatch(plain(text))
    if not match:
        raise RuleError(f"{quoted(text)} is not a whole number.")
    return int(match[1] + re.sub("[, ]", "", match[2]))


def read_decimal(text: str) -> float:
    match = DECIMAL.fullmatch(plain(text).lower())
    if not match:
        raise RuleError(f"{quoted(text)} is not a number.")
    if re.fullmatch("[+-]?[1-9][0-9]{0,2},[0-9]{3}", match[1]):
        whole = match[1].replace(",", "")
        decimal = match[1].replace(",", ".")
        raise RuleError(f"{quoted(text)} can be read two ways. Write {whole} or {decimal}.")
    return float(match[1].replace(",", ".")) + 0.0  # adding 0 takes the sign off a zero


def divide_up(amount: int, by: int) -> int:
    return -(-amount // by)
