"""Choosing between two versions of a text that two people rewrote at once."""

from dataclasses import dataclass

from rules.core.errors import RuleError
from rules.core.fields import Prose
from sheets.access import Grant, Seat
from sheets.models import Character, Clash, Note
from sheets.services import edits, notes
from sheets.services.commands import Changes
from sheets.services.edits import Edit, Target


@dataclass(frozen=True)
class Versions:
    """`stored` is None when the row that held the text has been removed."""

    id: int
    path: str
    run: str
    author: str
    waiting: str
    label: str = "a row that has been removed"
    stored: str | None = None
    joins: bool = False  # whether both can be kept, one after the other


def waiting(access: Grant | Seat, kept: list[Note]) -> list[Versions]:
    """All that this viewer can choose between. `kept` are the notes that they keep here."""
    character = access.character if isinstance(access, Grant) else None
    found = access.clashes(kept).prefetch_related("author", "note")
    return [versions_of(clash, character) for clash in found]


def versions_of(clash: Clash, character: Character | None) -> Versions:
    known = (clash.pk, clash.path, clash.run, clash.author.username, clash.text)
    if clash.note:
        return Versions(*known, notes.field_of(clash.note).label, clash.note.text, joins=True)
    assert character
    try:
        target = Target(character, clash.path)
    except RuleError:
        return Versions(*known)
    return Versions(*known, target.label, target.value, isinstance(target.field, Prose))


def resolve(changes: Changes, access: Grant | Seat, clash_id: int, keep: str) -> None:
    """Keep the "stored" text, the "waiting" one, or "both".

    The waiting text is written even when it is turned down, so that Undo can bring it back.
    """
    if not (clash := access.clashes(access.notes).filter(pk=clash_id).first()):
        raise RuleError("Someone has already chosen between those two.")
    character = access.character if isinstance(access, Grant) else None
    stored = versions_of(clash, character).stored
    choices = {
        "stored": [clash.text, stored or ""],
        "waiting": [clash.text],
        "both": [f"{stored}\n\n{clash.text}"],
    }
    if keep not in choices:
        raise RuleError("Choose which version to keep.")
    clash.delete()
    texts = [] if stored is None else choices[keep]
    if clash.note:
        notes.announce_change(changes, clash.note)
        for text in texts:
            notes.write(changes, clash.note, Edit(clash.path, text))
    elif character:
        edits.announce_clash(changes, character)
        for text in texts:
            edits.set_field(changes, character, Edit(clash.path, text))
    del changes.reported[:-1]
