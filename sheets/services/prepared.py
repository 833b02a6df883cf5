"""Encounters that a GM sets up in advance. The party's row is locked."""

from collections.abc import Mapping

from rules.core.errors import RuleError
from rules.core.stats import Severity
from rules.core.words import listed
from sheets.access import Seat
from sheets.models import Character, Entry, PreparedEncounter
from sheets.models.prepared import Foe
from sheets.services import encounters, library, npcs, table
from sheets.services.commands import Changes


def _originals(
    seat: Seat, prepared: PreparedEncounter, counts: Mapping[str, int]
) -> dict[str, Character]:
    """Those that are in the encounter already may be from any of its GMs' libraries."""
    names = {foe["key"]: foe["name"] for foe in prepared.foes}
    found = library.originals(seat.libraries_of_gms, [key for key in counts if key in names])
    found |= library.originals(seat.library, [key for key in counts if key not in names])
    for key in counts:
        if key not in found:
            name = names.get(key, "That NPC")
            raise RuleError(f"{name} is no longer in the library. Take it out of {prepared}.", key)
    return found


def save(
    changes: Changes, seat: Seat, prepared: PreparedEncounter, counts: Mapping[str, int], shown: int
) -> None:
    """`shown` is the revision that the form showed."""
    if shown != prepared.revision:
        raise RuleError("This encounter has been changed since you opened it. Open it again.")
    maximum = PreparedEncounter.MAX_PER_PARTY
    if seat.prepared_encounters.exclude(pk=prepared.pk).count() >= maximum:
        raise RuleError(f"A party can have at most {maximum} prepared encounters.")
    npcs.check_counts(counts)
    found = _originals(seat, prepared, counts)
    prepared.foes = [Foe(key=key, name=found[key].name, count=n) for key, n in counts.items()]
    prepared.revision += 1
    prepared.save()
    table.log(changes, seat, Entry.Kind.MESSAGE, f"Prepared {prepared}.", public=False)


def delete(changes: Changes, seat: Seat, prepared: PreparedEncounter) -> None:
    table.log(changes, seat, Entry.Kind.MESSAGE, f"Deleted {prepared}.", public=False)
    prepared.delete()


def start(changes: Changes, seat: Seat, prepared: PreparedEncounter, meant_for: str) -> None:
    """Its NPCs arrive as parts of one step of the encounter, so that one Undo takes all back.

    The players who can stand join them, unless a fight is on already.
    """
    if meant_for and meant_for != encounters.version_of(seat.party):
        raise RuleError(f"The encounter had already changed, so {prepared} was not started.")
    counts = {foe["key"]: foe["count"] for foe in prepared.foes}
    found = _originals(seat, prepared, counts)
    players = [] if seat.combatants.exists() else changes.lock(seat.characters.filter(is_npc=False))
    standing = [each for each in players if each.stats["vitals"]["severity"] < Severity.DOWN]
    step = encounters.Step(changes, seat.party, "enter")
    foes = npcs.place_all(changes, seat, {found[key]: count for key, count in counts.items()})
    npcs.record_arrivals(changes, foes, step.entry)
    if prepared.reveal:
        for foe in foes:
            changes.update(foe, revealed=True)
    encounters.join(step, seat, [*standing, *map(changes.hold, foes)], {})
    step.finish(f"Started {prepared}, with {listed(foes)}.")
    if prepared.notes.strip():
        table.log(changes, seat, Entry.Kind.MESSAGE, f"{prepared}: {prepared.notes}", public=False)
