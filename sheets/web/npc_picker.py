"""The list in which a GM says how many of each NPC are wanted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.core.fields import Number
from sheets.access import Seat
from sheets.models import Party
from sheets.models.prepared import Foe
from sheets.services import library
from sheets.services.library import Listing

SHOWN = 20  # of a library's NPCs. The search finds the rest


@dataclass(frozen=True)
class Picker:
    chosen: Sequence[Foe]
    library: Sequence[Listing]
    more: int
    bestiary: Sequence[Listing]
    query: str


def picker(seat: Seat, query: str = "", chosen: Sequence[Foe] = ()) -> Picker:
    taken = {foe["key"] for foe in chosen}

    def matching(listings: list[Listing]) -> list[Listing]:
        return [each for each in listings if each.key not in taken and each.matches(query)]

    own = matching(library.listings(seat.library))
    return Picker(chosen, own[:SHOWN], len(own[SHOWN:]), matching(library.bestiary()), query)


def counts_in(values: Mapping[str, str]) -> dict[str, int]:
    """How many of each are wanted, by their keys, leaving out those with none."""
    counts = {
        key: Number(key, "How many", blank=0, high=Party.MAX_CHARACTERS).read(text)
        for key, text in values.items()
        if library.is_key(key)
    }
    return {key: count for key, count in counts.items() if count}
