"""Private notes and GM notes, and choosing between two versions of any text."""

from rules.core import patch
from rules.core.errors import RuleError
from rules.core.fields import Prose
from rules.core.patch import Json
from sheets.access import Grant
from sheets.live import announce, topics
from sheets.models import Character, Clash, Entry, Note, Party, User
from sheets.services.editing import Edit, Target, extend_run, set_field

PRIVATE = Prose("private_notes", "Private notes", help="Only you can read these, not the GM.")
GM = Prose("gm_notes", "GM notes", help="Only the GMs can read these.")


def field_of(note: Note) -> Prose:
    return GM if note.party_id else PRIVATE


def kept_by(grant: Grant) -> dict[Prose, Party | None]:
    """The notes that a viewer keeps on a character, and the party that each belongs to."""
    return {GM if party else PRIVATE: party for party in grant.notebooks}


def note_on(character: Character | None, party: Party | None) -> Note:
    return Note.objects.get_or_create(character=character, party=party)[0]


def write(grant: Grant, actor: User, edit: Edit) -> Entry | None:
    """Apply an edit to the note that its path names, or else to the character."""
    for field in (PRIVATE, GM):
        if edit.path == field.key and field in (kept := kept_by(grant)):
            return write_note(note_on(grant.character, kept[field]), actor, edit)
    return set_field(grant.character, actor, edit)


def write_note(note: Note, actor: User, edit: Edit) -> Entry | None:
    field, earlier = field_of(note), edit.earlier(actor, note=note)
    text, old = field.read(edit.text), note.text
    announce.note(note)
    if edit.overwrites(field, note.text, earlier):
        note.clashes.update_or_create(
            author=actor, path=field.key, run=edit.run, defaults={"text": text}
        )
        return None
    if text == old:
        return earlier
    note.text = text
    note.save()
    if earlier and patch.stands(earlier.patch[0], old):
        return extend_run(earlier, old, text)
    return Entry.objects.create(
        note=note,
        character=note.character,
        party=note.party,
        actor=actor,
        audience=Entry.Audience.GM if note.party_id else Entry.Audience.OWNER,
        text=f"Rewrote {field.label}.",
        patch=patch.diff({"text": old}, {"text": text}),
        run=edit.run,
    )


def both_versions(clash: Clash, character: Character | None) -> Json:
    shown = {
        "id": clash.pk,
        "run": clash.run,
        "waiting": clash.text,
        "author": clash.author.username,
    }
    if clash.note:
        return shown | {
            "label": field_of(clash.note).label,
            "stored": clash.note.text,
            "joins": True,
        }
    assert character
    try:
        target = Target(character, clash.path)
    except RuleError:
        return shown | {"label": "a row that has been removed", "stored": None, "joins": False}
    joins = isinstance(target.field, Prose)
    return shown | {"label": target.label, "stored": target.value, "joins": joins}


def settle(
    clash: Clash | None, character: Character | None, actor: User, keep: str
) -> list[Entry | None]:
    """Keep the "stored" text, the "waiting" one, or "both".

    The waiting text is written even when it is turned down, so that Undo can bring it back.
    """
    if not clash:
        raise RuleError("Someone has already chosen between those two.")
    stored, waiting = both_versions(clash, character)["stored"], clash.text
    texts = {"stored": [waiting, stored], "waiting": [waiting], "both": [f"{stored}\n\n{waiting}"]}
    if keep not in texts:
        raise RuleError("Choose which version to keep.")
    edits = [] if stored is None else [Edit(clash.path, text) for text in texts[keep]]
    clash.delete()
    if clash.note:
        return [write_note(clash.note, actor, edit) for edit in edits][-1:]
    assert character
    announce.aside(character, topics.OWNER, topics.GM)
    return [set_field(character, actor, edit) for edit in edits][-1:]
