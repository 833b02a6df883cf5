"""What the page of a party's homebrew shows."""

from dataclasses import dataclass
from uuid import UUID

from rules.core.game import AnyGame
from rules.core.homebrew import HomebrewKind
from rules.core.words import counted, listed
from rules.registry import GAMES
from sheets.access import Seat
from sheets.services import homebrew
from sheets.services.homebrew import Merged

NAMES_TOLD = 10


@dataclass(frozen=True)
class Line:
    id: UUID
    name: str
    facts: list[tuple[str, str]]


@dataclass(frozen=True)
class Shelf:
    kind: HomebrewKind
    lines: list[Line]


@dataclass(frozen=True)
class Section:
    game: AnyGame
    shelves: list[Shelf]
    played: bool


def sections(seat: Seat) -> list[Section]:
    """The games that the party plays come first. Players see only those that have entries."""
    lines: dict[tuple[str, str], list[Line]] = {}
    for entry in homebrew.entries_of(seat.party):
        line = Line(entry.pk, entry.name, entry.declared.facts(entry.values))
        lines.setdefault((entry.game, entry.kind), []).append(line)
    played = set(seat.characters.order_by().values_list("game", flat=True).distinct())
    found = []
    for game in GAMES.values():
        kinds = (kind for kind in game.homebrew_kinds if (game.key, kind.key) in lines)
        shelves = [Shelf(kind, lines[game.key, kind.key]) for kind in kinds]
        if shelves or (seat.is_gm and game.homebrew_kinds):
            found.append(Section(game, shelves, bool(shelves) or game.key in played or not played))
    return sorted(found, key=lambda section: not section.played)


def report(merged: Merged, replaced: bool) -> str:
    sentences = [f"Added {counted(merged.added, 'entry', 'entries')}."]
    if merged.same:
        sentences.append(f"The party had {merged.same} already.")
    if names := merged.differing[:NAMES_TOLD]:
        more = [f"{len(rest)} more"] if (rest := merged.differing[NAMES_TOLD:]) else []
        told = listed([*names, *more])
        sentences.append(f"Replaced {told}." if replaced else f"Kept the party's own {told}.")
    if merged.house_rules:
        sentences.append("The file's house rules are added to the party's.")
    return " ".join(sentences)
