"""Reading an override of the die type or the size, as the sheet itself writes them."""

import re
from dataclasses import dataclass

from rules.core.errors import RuleError
from rules.core.fields import AnyField, Number, Text
from rules.core.numbers import plain
from rules.core.words import listed, quoted
from rules.games.mva.growth import BEYOND_LARGE, SIZES, size_named


@dataclass(frozen=True, kw_only=True)
class DieType(Number):
    def parse(self, text: str) -> int:
        written = plain(text).lower()
        return 0 if written == "none" else super().parse(re.sub("^2?d ?(?=[0-9])", "", written))


@dataclass(frozen=True, kw_only=True)
class SizeName(Text):
    def parse(self, text: str) -> str:
        if plain(text).casefold() == BEYOND_LARGE.casefold():
            return BEYOND_LARGE
        if size := size_named(text):
            return size
        names = listed([*(each.name for each in SIZES.values()), BEYOND_LARGE], "or")
        raise RuleError(f"{quoted(text)} is not a size. Write {names}.")


OVERRIDES: dict[str, AnyField] = {
    "die": DieType("value", "Die type", high=1_000),
    "size": SizeName("value", "Size"),
}
