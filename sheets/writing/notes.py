"""Private notes and GM notes, and choosing between two versions of any text."""

from dataclasses import replace

from rules.core import patch
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Prose
from sheets.live import announce, topics
from sheets.models import Character, Clash, Entry, Note, Party, User
from sheets.writing.editing import Edit, Target, set_field

PRIVATE = Prose("private_notes", "Private notes", help="Only you can read these, not the GM.")
GM = Prose("gm_notes", "GM notes", help="Only the GMs can read these.")


def field_of(note: Note) -> Prose:
    return GM if note.party_id else PRIVATE


def note_on(character: Character | None, party: Party | None) -> Note:
    return Note.objects.get_or_create(character=character, party=party)[0]


def write_note(note: Note, actor: User, edit: Edit) -> Entry | None:
    field, earlier = field_of(note), edit.earlier(actor, note=note)
    text, old = field.read(edit.text), note.text
    announce.note(note)
    if edit.overwrites(field, note.text, earlier):
        Clash.objects.update_or_create(
            note=note, author=actor, path=field.key, defaults={"text": text}
        )
        return None
    if earlier and earlier.patch[0]["after"] == note.text:
        old = earlier.patch[0]["before"]
        earlier.delete()
    note.text = text
    note.save()
    if text == old:
        return None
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


def stored_version(clash: Clash, character: Character | None) -> tuple[AnyField, str]:
    """The field that a clash is about, and the text that it holds now."""
    if clash.note:
        return field_of(clash.note), clash.note.text
    assert character
    try:
        target = Target(character, clash.path)
    except RuleError:
        return Prose(clash.path, "A row that has been removed"), ""
    return replace(target.field, label=target.label), target.value


def settle_clash(clash: Clash, character: Character | None, actor: User, keep: str) -> Entry | None:
    """Keep the "stored" text, the "waiting" one, or "both"."""
    if keep not in ("stored", "waiting", "both"):
        raise RuleError("Choose which version to keep.")
    _, stored = stored_version(clash, character)
    edit = Edit(
        clash.path, {"stored": stored, "waiting": clash.text}.get(keep, f"{stored}\n\n{clash.text}")
    )
    clash.delete()
    if clash.note:
        return write_note(clash.note, actor, edit)
    assert character
    announce.aside(character, topics.OWNER, topics.GM)
    return None if keep == "stored" else set_field(character, actor, edit)
