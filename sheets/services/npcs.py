"""NPCs at the table. The party's row is locked."""

from collections.abc import Iterable, Mapping

from rules.core.errors import RuleError
from rules.core.words import listed
from sheets.access import Seat
from sheets.models import Character, Entry, Party, User
from sheets.services import characters, library, table
from sheets.services.commands import Changes


def place(
    changes: Changes, original: Character, gm: User, party: Party, count: int
) -> list[Character]:
    """Add numbered copies of an NPC to a party."""
    names = characters.numbered_names(original.name, party, count)
    # A bestiary's creature is nobody's, and is not stored.
    kept_as = original if original.owner_id else None
    return characters.copies(changes, original, gm, names, party, original=kept_as)


def check_counts(counts: Mapping[str, int]) -> None:
    if not counts:
        raise RuleError("Say how many of at least one NPC.")
    if sum(counts.values()) > Party.MAX_CHARACTERS:
        raise RuleError(f"A party can hold at most {Party.MAX_CHARACTERS} characters and NPCs.")


def place_all(changes: Changes, seat: Seat, counts: Mapping[Character, int]) -> list[Character]:
    assert seat.user
    return [
        npc
        for original, count in counts.items()
        for npc in place(changes, original, seat.user, seat.party, count)
    ]


def record_arrivals(changes: Changes, added: list[Character], batch: Entry) -> None:
    """Undoing `batch` takes them all off the table again."""
    for npc in added:
        entry = Entry(kind=Entry.Kind.STATUS, character=npc, text="Added.", batch=batch)
        entry.audience = Entry.Audience.SHEET
        entry.in_log = False
        entry.patch = characters.ARRIVAL
        changes.record(entry, report=False)


def place_several(changes: Changes, seat: Seat, counts: Mapping[str, int]) -> None:
    """One line of the log, with one Undo. `counts` goes by the keys of `library`."""
    check_counts(counts)
    found = library.originals(seat.library, counts)
    for key in counts.keys() - found.keys():
        raise RuleError("One of those NPCs is no longer in your library.", key)
    added = place_all(changes, seat, {found[key]: count for key, count in counts.items()})
    record_arrivals(changes, added, _log(changes, seat, f"Added, hidden: {listed(added)}."))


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
