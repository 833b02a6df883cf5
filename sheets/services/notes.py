"""Private notes and GM notes, which are kept apart from the sheet."""

from rules.core import patch
from rules.core.fields import Prose
from rules.core.patch import Change
from sheets.access import Grant
from sheets.live import announce, topics
from sheets.models import Character, Entry, Note, Party
from sheets.services import edits
from sheets.services.commands import Changes
from sheets.services.edits import Edit

PRIVATE = Prose("private_notes", "Private notes", help="Only you can read these, not the GM.")
GM = Prose("gm_notes", "GM notes", help="Only the GMs can read these.")


def field_of(note: Note) -> Prose:
    return GM if note.party_id else PRIVATE


def kept_by(grant: Grant) -> dict[Prose, Party | None]:
    """The notes that a viewer keeps on a character, and the party that each belongs to."""
    return {GM if party else PRIVATE: party for party in grant.notebooks}


def note_on(character: Character | None, party: Party | None) -> Note:
    return Note.objects.get_or_create(character=character, party=party)[0]


def set_note_or_field(changes: Changes, grant: Grant, edit: Edit) -> None:
    """Apply an edit to the note that its path names, or else to the character."""
    for field in (PRIVATE, GM):
        if edit.path == field.key and field in (kept := kept_by(grant)):
            write(changes, note_on(grant.character, kept[field]), edit)
            return
    edits.set_field(changes, grant.character, edit)


def announce_change(changes: Changes, note: Note) -> None:
    if note.character_id:
        changes.announce.beside_sheet(
            note.character_id, topics.GM if note.party_id else topics.OWNER
        )
    changes.announce.party(note.party_id, announce.LOG, players_too=False)
    changes.beyond_sheet = True


def store(changes: Changes, note: Note, text: str) -> list[Change]:
    difference = patch.diff({"text": note.text}, {"text": text})
    note.text = text
    note.save()
    announce_change(changes, note)
    return difference


def write(changes: Changes, note: Note, edit: Edit) -> None:
    field = field_of(note)
    earlier = edit.earlier(changes.actor, note=note)
    old = note.text
    new = field.read(edit.text)
    if edit.overwrites(field, old, earlier):
        note.clashes.update_or_create(
            author=changes.actor, path=field.key, run=edit.run, defaults={"text": new}
        )
        announce_change(changes, note)
        return
    if new == old:
        changes.reported += [earlier] if earlier else []
        return
    difference = store(changes, note, new)
    if earlier and edits.continues(earlier, old):
        edits.extend_run(changes, earlier, old, new)
        return
    changes.record(
        Entry(
            kind=Entry.Kind.NOTE,
            note=note,
            character=note.character,
            party_id=note.party_id,
            audience=Entry.Audience.GM if note.party_id else Entry.Audience.OWNER,
            text=f"Rewrote {field.label}.",
            patch=difference,
            run=edit.run,
        )
    )
