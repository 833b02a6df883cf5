"""NPCs at the table. The party's row is locked."""

import re
from collections.abc import Iterable

from rules.core import limits, patch
from rules.core.errors import RuleError
from rules.core.words import listed
from sheets.access import Seat
from sheets.live import announce
from sheets.models import Character, Entry, Party, User
from sheets.services import characters, table


def place(original: Character, gm: User, party: Party, count: int) -> list[Character]:
    """Add numbered copies of an NPC to a party, carrying on from those already there."""
    stem = re.sub(r" [0-9]{1,4}$", "", original.name)[: limits.NAME - 5]
    present = party.characters.filter(is_npc=True, archived=False).values_list("name", flat=True)
    matches = (re.fullmatch(rf"{re.escape(stem)}(?: ([0-9]{{1,4}}))?", name) for name in present)
    last = max((int(match[1] or 1) for match in matches if match), default=0)
    names = [characters.with_suffix(stem, f" {last + number}") for number in range(1, count + 1)]
    return characters.copies(
        original, gm, [original.name] if count == 1 and not last else names, party
    )


def place_several(seat: Seat, gm: User, counts: dict[Character, int]) -> Entry:
    """One line of the log, whose Undo takes them all off the table again."""
    added = [
        npc for each, count in counts.items() if count for npc in place(each, gm, seat.party, count)
    ]
    if not added:
        raise RuleError("Say how many of at least one NPC.")
    line = table.log_line(seat, f"Added, hidden: {listed(added)}.", public=False, undoable=True)
    arrival = patch.diff({"archived": True}, {"archived": False})
    details = {"party": seat.party, "actor": gm, "audience": Entry.Audience.SHEET, "batch": line}
    Entry.objects.bulk_create(
        Entry(character=npc, text="Added.", patch=arrival, **details) for npc in added
    )
    return line


def remove(seat: Seat, gm: User, chosen: list[Character]) -> Entry:
    """One line of the log, whose Undo brings them all back."""
    line = table.log_line(seat, f"Removed {listed(chosen)}.", public=False, undoable=True)
    for npc in chosen:
        characters.set_archived(npc, gm, True, line)
    return line


def reveal(seat: Seat, chosen: Iterable[Character], revealed: bool) -> None:
    for npc in (each for each in chosen if each.is_npc):
        npc.revealed = revealed
        npc.revision += 1
        npc.save(update_fields=["revealed", "revision"])
    announce.party(seat.party.pk, announce.BOARD)
