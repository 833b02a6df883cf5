"""Setting one field. A run of keystrokes is one line of history, and no text overwrites another."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.utils import timezone

from rules.core import patch, paths
from rules.core.errors import RuleError
from rules.core.fields import NAME, AnyField, Prose, Text
from rules.core.patch import Json
from sheets.live import announce, topics
from sheets.models import Character, Entry, User
from sheets.services import changes
from sheets.services.undoing import put_back


@dataclass(frozen=True)
class Edit:
    """`run` is the same from entering a field to leaving it. `base` is the text it started with."""

    path: str
    text: str
    run: str = ""
    base: str | None = None
    first: bool = False  # of its run, which spares looking for an earlier one

    def overwrites(self, field: AnyField, current: Any, earlier: Entry | None) -> bool:
        """Whether the stored text is one that this edit's author never saw."""
        if self.base is None or not isinstance(field, Text):
            return False
        if earlier and patch.stands(earlier.patch[0], current):
            return False
        return current not in (field.tidy(self.base), field.tidy(self.text))

    def earlier(self, actor: User, **place: object) -> Entry | None:
        """The entry that this run has already made."""
        if self.first or not self.run:
            return None
        runs = Entry.objects.exclude(run="").filter(
            run=self.run, actor=actor, undone=False, **place
        )
        return max(
            (each for each in runs.order_by() if each.patch), key=lambda each: each.pk, default=None
        )


class Target:
    """One field of a character: its name, one of its options, or a value on its sheet."""

    def __init__(self, character: Character, path: str) -> None:
        self.character, self.path = character, path
        self.play, rules = changes.begin(character), character.rules
        options = {} if character.party_id else {f"options.{f.key}": f for f in rules.option_fields}
        own: dict[str, AnyField] = {"name": NAME, **options}
        self.field = replace(own[path], key=path) if path in own else rules.field(self.play, path)
        self.label = rules.label(self.play, self.field)

    @property
    def value(self) -> Any:
        if self.path == "name":
            return self.character.name
        if self.path.startswith("options."):
            return getattr(self.play.options, self.path.removeprefix("options."))
        return paths.value_at(self.play.sheet, self.path)

    def put(self, value: Any) -> None:
        if self.path == "name":
            self.character.name = value
        elif self.path.startswith("options."):
            self.character.options = self.character.options | {
                self.path.removeprefix("options."): value
            }
        else:
            paths.put(self.play.sheet, self.path, value)
            self.character.sheet = self.play.sheet.model_dump(mode="json")

    def sentence(self, old: Any, new: Any) -> str:
        if isinstance(self.field, Prose):
            return f"Rewrote {self.label}."
        return f"{self.label} {self.field.show(old)} to {self.field.show(new)}."


def set_field(character: Character, actor: User, edit: Edit) -> Entry | None:
    target, earlier = Target(character, edit.path), edit.earlier(actor, character=character)
    value = target.field.read(edit.text)
    if edit.overwrites(target.field, target.value, earlier):
        character.clashes.update_or_create(
            path=edit.path, author=actor, run=edit.run, defaults={"text": value}
        )
        announce.aside(character, topics.OWNER, topics.GM)
        return None
    before, old = character.state, target.value
    if value == old:
        return earlier
    target.put(value)
    if not earlier or not patch.stands(
        earlier.patch[0], old
    ):  # someone else may have changed it since
        text = target.sentence(old, value)
        return changes.record(
            character, actor, before, Entry.Audience.SHEET, text=text, run=edit.run
        )
    changes.store(character)
    earlier.text = target.sentence(patch.original(earlier.patch[0], old), value)
    stored = value or Target(character, edit.path).value  # a blank may be stored as absent
    return extend_run(earlier, old, stored, character.revision)


def extend_run(entry: Entry, old: Any, value: Any, revision: int = 0) -> Entry | None:
    """Make a run's entry end at a new value. A run that is back where it began leaves none."""
    [change] = entry.patch
    if value == (start := patch.original(change, old)):
        entry.delete()
        return None
    entry.patch, entry.revision, entry.created = (
        [patch.between(change["path"], start, value)],
        revision,
        timezone.now(),
    )
    entry.save(update_fields=["text", "patch", "revision", "created"])
    return entry


def abandon_run(character: Character, actor: User, edit: Edit) -> None:
    """After a bad value, put back the value from before the field was entered.

    Long text is left as it was last saved: more of it is wanted than not.
    """
    earlier = edit.earlier(actor, character=character)
    with suppress(RuleError):  # the field is gone, or someone else has changed it since
        if earlier and not isinstance(Target(character, edit.path).field, Prose):
            put_back(character, earlier)
            earlier.delete()
            changes.store(character)


def preview(character: Character, edit: Edit) -> None:
    """Change a character in memory alone. Text that cannot be read yet changes nothing."""
    stored: Json = character.state
    try:
        target = Target(character, edit.path)
        target.put(target.field.read(edit.text))
        character.recompute()
    except RuleError:
        character.sheet = stored["sheet"]
