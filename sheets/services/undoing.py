"""Taking back one change, and leaving later ones alone."""

from rules.core import patch
from rules.core.document import load
from rules.core.encounter import Encounter
from rules.core.errors import FileError, RuleError
from rules.core.patch import Change, Json
from sheets.access import Seat
from sheets.live import announce
from sheets.models import Character, Entry, Note, User
from sheets.services import changes, table


def put_back(character: Character, entry: Entry) -> None:
    """Remove an entry's changes from a character, in memory."""
    rules = character.rules
    tallies = [f"sheet.{pattern}" for pattern in rules.all_tallies]
    clocks = [f"sheet.{pattern}" for pattern in rules.clocks]
    state, merged = patch.revert(character.state, entry.patch, tallies, clocks)
    if character.party and state["options"] != character.options:
        raise RuleError("The party sets these options now.")
    if character.party and character.archived and not state["archived"]:
        character.party.check_room(1)
    try:
        sheet, _ = rules.evaluate(state["sheet"], state["options"])
    except FileError:
        raise RuleError("Later changes depend on it. Undo those first.") from None
    for key, value in (state | {"sheet": sheet}).items():
        setattr(character, key, value)
    if merged:
        play = changes.begin(character)
        rules.repair_after_undo(play)
        character.sheet = play.sheet.model_dump(mode="json")


def _strike_out(entry: Entry) -> Json:
    """Mark an entry as undone, and return the details of the entry that says so."""
    if not entry.undoable:
        raise RuleError(
            "That has been undone already." if entry.undone else "That changed nothing."
        )
    Entry.objects.filter(pk=entry.pk).update(undone=True)
    if entry.undoes:  # so the original stands again, and is the one to undo next time
        Entry.objects.filter(pk=entry.undoes.pk).update(undone=False)
        return {
            "text": f"Redid: {entry.text.removeprefix('Undid: ')}",
            "patch": [],
            "is_batch": False,
        }
    return {"text": f"Undid: {entry.text or 'what followed from a roll.'}", "undoes": entry}


def undo(character: Character, actor: User, entry: Entry, batch: Entry | None = None) -> Entry:
    """The entry stays in the log, with its rolls. An undo can be undone in its turn."""
    if entry.note:
        return _undo_note(entry.note, actor, entry)
    before, details = character.state, _strike_out(entry)
    try:
        put_back(character, entry)
    except RuleError as error:
        raise RuleError(f"That cannot be undone for {character}. {error.message}") from None
    return changes.record(character, actor, before, entry.audience, batch=batch, **details)


def _undo_note(note: Note, actor: User, entry: Entry) -> Entry:
    before, details = {"text": note.text}, _strike_out(entry)
    after, _ = patch.revert(before, entry.patch, (), ())
    note.text = after["text"]
    note.save()
    announce.note(note)
    place = {"note": note, "character_id": note.character_id, "party_id": note.party_id}
    details = {"patch": patch.diff(before, after), **place, **details}
    return Entry.objects.create(actor=actor, audience=entry.audience, **details)


def _put_back_encounter(seat: Seat, entry: Entry) -> list[Change]:
    """Returns the change that this makes."""
    [step] = entry.patch
    if seat.party.encounter != step["after"]:
        raise RuleError("The encounter has moved on since. Go back through its later steps first.")
    ids = [who for side in ("before", "after") for who in load(Encounter, step[side]).ids]
    concerned = seat.characters.filter(pk__in=ids).only("is_npc", "revealed")
    return table.set_encounter(seat, step["before"], concerned)


def undo_for_party(seat: Seat, actor: User, entry: Entry) -> list[Entry]:
    """A table action is undone for everyone who is still in the party, or for no one."""
    if entry.note:
        return [_undo_note(entry.note, actor, entry)]
    party, details = seat.party, {"is_batch": True, **_strike_out(entry)}
    if entry.patch:
        details = {"patch": _put_back_encounter(seat, entry), **details}
    affected = Character.objects.filter(party=party, pk__in=entry.parts.values("character"))
    present = {each.pk: each for each in affected.locked() if not each.put_away}
    made = [header := party.entries.create(actor=actor, audience=entry.audience, **details)]
    for part in entry.parts.all():
        if part.undoable and part.character_id in present:
            made.append(undo(present[part.character_id], actor, part, header))
    announce.party(party.pk, announce.LOG, entry.audience == Entry.Audience.TABLE)
    return made
