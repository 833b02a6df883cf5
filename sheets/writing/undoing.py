"""Taking back one change, and leaving later ones alone."""

from rules.core import patch
from rules.core.errors import FileError, RuleError
from sheets.live import announce
from sheets.models import Character, Entry, Note, User
from sheets.writing import changes

QUANTITIES = ("gear.*.quantity", "money.*.quantity", "counters.*.quantity")


def put_back(character: Character, entry: Entry) -> None:
    """Remove an entry's changes from a character, in memory."""
    rules = character.rules
    tallies = [f"sheet.{pattern}" for pattern in (*QUANTITIES, *rules.tallies)]
    clocks = [f"sheet.{pattern}" for pattern in rules.clocks]
    state, merged = patch.revert(character.state, entry.patch, tallies, clocks)
    if character.party_id and state["options"] != character.options:
        raise RuleError("The party sets these options now.")
    try:
        sheet, _ = rules.evaluate(state["sheet"], state["options"])
    except FileError:
        raise RuleError("Later changes depend on it. Undo those first.") from None
    for key, value in (state | {"sheet": sheet}).items():
        setattr(character, key, value)
    if merged:
        play = changes.begin(character)
        rules.settle(play)
        character.sheet = play.sheet.model_dump(mode="json")


def _mark_undone(entry: Entry) -> str:
    if not entry.undoable:
        raise RuleError(
            "That has been undone already." if entry.undone else "That changed nothing."
        )
    entry.undone = True
    entry.save(update_fields=["undone"])
    return f"Undid: {entry.text or 'what followed from a roll.'}"


def undo(character: Character, actor: User, entry: Entry, batch: Entry | None = None) -> Entry:
    """The entry stays in the log, with its rolls. Undoing is itself a change that can be undone."""
    if entry.note:
        return undo_note(entry.note, actor, entry)
    before, text = character.state, _mark_undone(entry)
    try:
        put_back(character, entry)
    except RuleError as error:
        raise RuleError(f"That cannot be undone for {character}. {error.message}") from None
    if character.archived != before["archived"]:
        announce.party(character.party_id, announce.BOARD, not character.hidden)
    return changes.record(character, actor, before, entry.audience, text=text, batch=batch)


def undo_note(note: Note, actor: User, entry: Entry) -> Entry:
    before, text = {"text": note.text}, _mark_undone(entry)
    after, _ = patch.revert(before, entry.patch, (), ())
    note.text = after["text"]
    note.save()
    announce.note(note)
    place = {"note": note, "character_id": note.character_id, "party_id": note.party_id}
    change = patch.diff(before, after)
    return Entry.objects.create(
        actor=actor, audience=entry.audience, text=text, patch=change, **place
    )


def undo_batch(actor: User, batch: Entry) -> list[Entry]:
    """Undo a table action for everyone who is still in the party, or for no one."""
    party = batch.party
    assert party
    text = _mark_undone(batch)
    present = Character.objects.filter(party=party, pk__in=batch.parts.values("character")).locked()
    characters = {character.pk: character for character in present}
    header = Entry.objects.create(
        party=party, actor=actor, audience=batch.audience, text=text, is_batch=True
    )
    parts = [
        part for part in batch.parts.all() if part.undoable and part.character_id in characters
    ]
    announce.party(party.pk, announce.LOG, batch.audience == Entry.Audience.TABLE)
    return [
        header,
        *(
            undo(characters[part.character_id], actor, part, header)
            for part in parts
            if part.character_id
        ),
    ]
