"""How values are put into sentences."""

import re
from collections.abc import Iterable
from functools import lru_cache


def with_minus(value: object) -> str:
    """A number or dice as they stand in a sentence. What is stored or typed keeps its hyphen."""
    return str(value).replace("-", "−")


def figure(number: float) -> str:
    """A number with a true minus sign, and no needless decimals."""
    text = str(number) if isinstance(number, int) else f"{number:.3f}".rstrip("0").rstrip(".")
    return with_minus(text)


def signed(number: int) -> str:
    return with_minus(f"{number:+}")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{figure(number)} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def quoted(text: str) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in text.strip()[:41])
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


@lru_cache(maxsize=1_024)  # the same names are read at every derivation
def key_of(name: str) -> str:
    """A name in lower case with underscores: "Right Arm" gives "right_arm"."""
    return re.sub(r"\W+", "_", name.strip().lower()).strip("_")
