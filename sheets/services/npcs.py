"""NPCs at the table. The party's row is locked."""

from collections.abc import Iterable, Mapping

from rules.core import patch
from rules.core.errors import RuleError
from rules.core.words import listed
from sheets.access import Seat
from sheets.models import Character, Entry, Party, User
from sheets.services import characters, table
from sheets.services.commands import Changes


def place(
    changes: Changes, original: Character, gm: User, party: Party, count: int
) -> list[Character]:
    """Add numbered copies of an NPC to a party."""
    names = characters.numbered_names(original.name, party, count)
    return characters.copies(changes, original, gm, names, party)


def place_several(changes: Changes, seat: Seat, counts: Mapping[Character, int]) -> list[Character]:
    """One line of the log, whose Undo takes them all off the table again."""
    assert seat.user
    added = [
        npc
        for original, count in counts.items()
        if count
        for npc in place(changes, original, seat.user, seat.party, count)
    ]
    if not added:
        raise RuleError("Say how many of at least one NPC.")
    batch = _log(changes, seat, f"Added, hidden: {listed(added)}.")
    arrival = patch.diff({"archived": True}, {"archived": False})
    for npc in added:
        entry = Entry(kind=Entry.Kind.STATUS, character=npc, text="Added.", batch=batch)
        entry.audience = Entry.Audience.SHEET
        entry.in_log = False
        entry.patch = arrival
        changes.record(entry, report=False)
    return added


def remove(changes: Changes, seat: Seat, chosen: list[Character]) -> None:
    """One line of the log, whose Undo brings them all back."""
    batch = _log(changes, seat, f"Removed {listed(chosen)}.")
    for npc in chosen:
        characters.archive(changes, npc, batch)


def reveal(changes: Changes, seat: Seat, chosen: Iterable[Character], revealed: bool) -> None:
    verb = "Revealed" if revealed else "Hid"
    if npcs := [each for each in chosen if each.is_npc and each.revealed != revealed]:
        batch = _log(changes, seat, f"{verb} {listed(npcs)}.")
        for npc in npcs:
            characters.set_status(changes, npc, f"{verb} {npc}.", batch, revealed=revealed)


def _log(changes: Changes, seat: Seat, text: str) -> Entry:
    return table.log(changes, seat, Entry.Kind.BATCH, text, public=False)
