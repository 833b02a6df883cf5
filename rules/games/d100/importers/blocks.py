"""Parting a paste into its creatures. Another has begun when something is stated a second time."""

from collections.abc import Iterator
from itertools import groupby

from rules.core.loose import fold
from rules.games.d100.importers import labels
from rules.games.d100.importers.convert_skills import STANDARD
from rules.games.d100.importers.lines import Line
from rules.games.d100.importers.phrases import Fact

SCORES = frozenset(labels.SCORES.values())
STATED_ONCE = frozenset((*labels.FIGURES.values(), "name", "creature", "type"))


def split(lines: list[Line]) -> Iterator[list[Line]]:
    start = 0
    while start < len(lines):
        end = _end_of_block(lines, start)
        yield lines[start:end]
        start = end


def name_line(lines: list[Line]) -> int | None:
    """Which of some lines without facts is the name of what follows them.

    It is the last heading, or else the first line of the last paragraph of short lines.
    """
    candidates = [number for number, line in enumerate(lines) if line.could_be_a_name]
    if headings := [number for number in candidates if lines[number].heading]:
        return headings[-1]
    if not candidates:
        return None
    first = candidates[-1]
    while first and lines[first - 1].could_be_a_name and not lines[first - 1].in_notes:
        first -= 1
    return first


def _identity(fact: Fact) -> str:
    """The same for two facts that one creature would not both have."""
    if fact.key == "skill" and fold(fact.label) in STANDARD:
        return f"skill {fold(fact.label)}"
    if fact.key == "location":
        return f"location {fact.cells['span']} {fold(fact.label)}"
    return fact.key if fact.key in STATED_ONCE else ""


def _end_of_block(lines: list[Line], start: int) -> int:
    seen: dict[str, tuple[int, str]] = {}
    for number in range(start, len(lines)):
        line = lines[number]
        for fact in line.facts:
            identity = _identity(fact)
            earlier, value = seen.get(identity, (number, ""))
            seen[identity] = (number, fact.value)
            if not identity or earlier == number:
                continue
            if line.in_front_matter:
                return _start_of_front_matter(lines, earlier, number)
            if lines[earlier].in_front_matter and fold(value) == fold(fact.value):
                continue  # the body repeats its front matter
            if title := _title_between(lines, earlier, number):
                return title
            if identity in SCORES or identity in ("name", "creature"):
                return number
    return len(lines)


def _start_of_front_matter(lines: list[Line], earlier: int, later: int) -> int:
    """The line after the last break in the front matter, if there is one between the two."""
    breaks = (n + 1 for n in range(later - 1, earlier, -1) if not lines[n].in_front_matter)
    return next(breaks, later)


def _title_between(lines: list[Line], earlier: int, later: int) -> int | None:
    """The last line between two others that names a creature."""
    backwards = range(later - 1, earlier, -1)
    for has_facts, numbers in groupby(backwards, lambda number: bool(lines[number].facts)):
        gap = sorted(numbers)
        if not has_facts and (found := name_line([lines[number] for number in gap])) is not None:
            return gap[found]
    return None
