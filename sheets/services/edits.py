"""Setting one field. A run of keystrokes is one line of history, and no text overwrites another."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.utils import timezone

from rules.core import patch, paths
from rules.core.dice import NoDice
from rules.core.errors import RuleError
from rules.core.fields import NAME, AnyField, Prose, Text
from sheets.live import topics
from sheets.models import Character, Entry, User
from sheets.services.commands import Changes


@dataclass(frozen=True)
class Edit:
    """`run` is the same until Enter, or until the field is left. `base` is the text before it."""

    path: str
    text: str
    run: str = ""
    base: str | None = None
    first: bool = False  # of its run, which spares looking for an earlier one

    def overwrites(self, field: AnyField, current: Any, earlier: Entry | None) -> bool:
        """Whether the stored text is one that this edit's author never saw."""
        if self.base is None or not isinstance(field, Text) or continues(earlier, current):
            return False
        return current not in (field.tidy(self.base), field.tidy(self.text))

    def earlier(self, actor: User | None, **place: object) -> Entry | None:
        """The entry that this run has already made."""
        if self.first or not self.run:
            return None
        # Excluding the blank lets the database use the partial index, and so does not ordering.
        runs = Entry.objects.exclude(run="").order_by()
        made = runs.filter(run=self.run, actor=actor, undone=False, **place)
        return max((each for each in made if each.patch), key=lambda each: each.pk, default=None)


def continues(earlier: Entry | None, current: Any) -> bool:
    """Whether a value is still as its run left it. Someone else may have changed it since."""
    return earlier is not None and patch.stands(earlier.patch[0], current)


def extend_run(changes: Changes, entry: Entry, old: Any, new: Any) -> None:
    """Make a run's entry end at a new value. A run that is back where it began leaves none."""
    [change] = entry.patch
    if new == (start := patch.original(change, old)):
        changes.erase(entry)
        return
    entry.patch = [patch.between(change["path"], start, new)]
    entry.created = timezone.now()
    changes.record(entry)


class Target:
    """One field of a character: its name, one of its options, or a value on its sheet."""

    def __init__(self, character: Character, path: str) -> None:
        rules = character.rules
        self.character = character
        self.path = path
        self.play = character.begin_play(NoDice())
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

    def values_with(self, value: Any) -> dict[str, Any]:
        """The character's fields that this value changes."""
        if self.path == "name":
            return {"name": value}
        if self.path.startswith("options."):
            return {"options": self.character.options | {self.path.removeprefix("options."): value}}
        paths.put(self.play.sheet, self.path, value)
        self.character.rules.check(self.play)
        return {"sheet": self.play.sheet.model_dump(mode="json"), "stats": self.play.stats}

    def sentence(self, old: Any, new: Any) -> str:
        if isinstance(self.field, Prose):
            return f"Rewrote {self.label}."
        return f"{self.label} {self.field.show(old)} to {self.field.show(new)}."


def set_field(changes: Changes, character: Character, edit: Edit) -> None:
    target = Target(character, edit.path)
    earlier = edit.earlier(changes.actor, character=character)
    old = target.value
    new = target.field.read(edit.text)
    if edit.overwrites(target.field, old, earlier):
        character.clashes.update_or_create(
            path=edit.path, author=changes.actor, run=edit.run, defaults={"text": new}
        )
        announce_clash(changes, character)
        return
    if new == old:
        changes.reported += [earlier] if earlier else []
        return
    difference = changes.update(character, **target.values_with(new))
    if earlier and continues(earlier, old) and len(earlier.patch) == len(difference) == 1:
        earlier.character = character
        earlier.text = target.sentence(patch.original(earlier.patch[0], old), new)
        # A blank may be stored as absent, so the value is read back from the sheet.
        extend_run(changes, earlier, old, new or Target(character, edit.path).value)
        return
    changes.record(
        Entry(
            kind=Entry.Kind.FIELD,
            data={"path": edit.path},
            character=character,
            audience=Entry.Audience.SHEET,
            text=target.sentence(old, new),
            patch=difference,
            run=edit.run,
        )
    )


def announce_clash(changes: Changes, character: Character) -> None:
    changes.announce.beside_sheet(character.pk, topics.OWNER, topics.GM)
    changes.beyond_sheet = True


def abandon_run(changes: Changes, character: Character, edit: Edit) -> None:
    """After a bad value, put back the value from before its run.

    Long text is left as it was last saved: more of it is wanted than not.
    """
    earlier = edit.earlier(changes.actor, character=character)
    with suppress(RuleError):  # the field is gone, or someone else has changed it since
        if earlier and not isinstance(Target(character, edit.path).field, Prose):
            state, _ = patch.revert(character.state, earlier.patch, (), ())
            field = earlier.patch[0]["path"][0]
            changes.update(character, **{field: state[field]})
            changes.erase(earlier)


def preview(character: Character, edit: Edit) -> None:
    """Change a character in memory alone. Text that cannot be read yet changes nothing."""
    with suppress(RuleError):
        target = Target(character, edit.path)
        values = target.values_with(target.field.read(edit.text))
        for name, value in values.items():
            setattr(character, name, value)
        if "options" in values:
            character.recompute()
