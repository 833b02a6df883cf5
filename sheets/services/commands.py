"""The one write path.

A command is a function of a `Changes` and of its caller's access. `run` checks that access, locks
the rows, and calls it in one transaction. Only `Changes` stores a sheet, writes history or
publishes, so no command can forget one of the three.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import IntegrityError, transaction

from rules.core import patch
from rules.core.errors import RuleError
from rules.core.patch import Change
from sheets.access import Grant, Seat
from sheets.live import announce, topics
from sheets.models import Character, Entry, Party, Receipt, User
from sheets.models.characters import CharacterQuerySet

Access = TypeVar("Access", Grant, Seat)
Value = TypeVar("Value")

# A change to one of these can change who may see a character.
PLACEMENT = frozenset(("party", "owner", "archived", "revealed", "share_token"))


class Changes:
    """All that one command changes. `reported` are the entries that its caller is shown."""

    def __init__(self, actor: User | None) -> None:
        self.actor = actor
        self.reported: list[Entry] = []
        self.announce = announce.Announcements()
        self.beyond_sheet = False  # whether a prompt, a note or the encounter has changed
        self._locked: dict[UUID, Character] = {}
        self.revised: set[UUID] = set()

    def hold(self, character: Character) -> Character:
        """The one copy of a locked character that this command works on."""
        return self._locked.setdefault(character.pk, character)

    def lock(self, characters: CharacterQuerySet) -> list[Character]:
        return [self.hold(character) for character in characters.locked()]

    def create(self, characters: list[Character]) -> list[Character]:
        for character in characters:
            self._announce_board(character)
        return Character.objects.bulk_create(characters, batch_size=50)

    def update(self, character: Character, **values: Any) -> list[Change]:
        """Store new values, and return the difference, for an entry to hold.

        The stats are derived afresh, unless an action has just done so and gives them.
        """
        before = character.state
        moved = not PLACEMENT.isdisjoint(values)
        if moved:
            self._announce_board(character)
            self.announce.end_character_streams(character.pk)
        for name, value in values.items():
            setattr(character, name, value)
        if character.pk not in self.revised:
            self.revised.add(character.pk)
            character.revision += 1
        character.save(update_fields=[*values, "revision"])
        self.announce.character(character)
        if moved:
            self._announce_board(character)
        return patch.diff(before, character.state)

    def delete(self, character: Character) -> None:
        self._announce_board(character)
        self.announce.end_character_streams(character.pk)
        character.delete()

    def _announce_board(self, character: Character) -> None:
        self.announce.party(character.party_id, announce.BOARD, not character.hidden)

    def update_party(self, party: Party, **values: Any) -> None:
        """For all but its encounter. Its pages reconnect, and so catch up."""
        for name, value in values.items():
            setattr(party, name, value)
        party.save(update_fields=list(values))
        self.announce.end_party_streams(party.pk)

    def record(self, entry: Entry, report: bool = True) -> Entry:
        """Write a line of history, or rewrite one, and tell those who may read it."""
        entry.actor = entry.actor or self.actor
        if character := entry.character:
            entry.character_name = character.name
            if not entry.note_id:  # a note's entry is in the note's own party, or in none
                entry.party_id = character.party_id
            if character.is_npc and entry.audience == Entry.Audience.TABLE:
                entry.audience = Entry.Audience.SHEET
            if character.pk in self.revised:
                entry.revision = character.revision
        entry.save()
        if not entry.revision:  # otherwise its character's new revision is announced
            self.announce_entry(entry)
        if report:
            self.reported.append(entry)
        return entry

    def erase(self, entry: Entry) -> None:
        """For a run of keystrokes that has ended where it began."""
        self.announce_entry(entry)
        entry.delete()

    def announce_entry(self, entry: Entry) -> None:
        audience = Entry.Audience(entry.audience)
        if entry.character_id:
            readers = {
                Entry.Audience.OWNER: (topics.OWNER,),
                Entry.Audience.GM: (topics.GM,),
                Entry.Audience.SECRET: (topics.GM,),
            }.get(audience, (topics.OWNER, topics.GM))
            self.announce.beside_sheet(entry.character_id, *readers)
        if entry.in_log:
            self.announce.party(entry.party_id, announce.LOG, audience is Entry.Audience.TABLE)


@contextmanager
def unchecked(actor: User | None = None) -> Iterator[Changes]:
    """For what has nobody's access to check: making something new, the host, and upgrades."""
    with transaction.atomic():
        changes = Changes(actor)
        yield changes
        changes.announce.publish(actor.pk if actor else None)


def run(
    actor: User, authorise: Callable[[], Access], command: Callable[[Changes, Access], Value]
) -> Value:
    """Run a command. `authorise` is a look-up of `sheets.access` that locks what it finds."""
    with unchecked(actor) as changes:
        access = authorise()
        if isinstance(access, Grant):
            changes.hold(access.character)
        return command(changes, access)


@dataclass
class Result(Generic[Access]):
    """The state after an intent, with the entries that it made or the reason that it made none."""

    access: Access
    entries: list[Entry] = field(default_factory=list)
    refusal: RuleError | None = None
    beyond_sheet: bool = True
    changed: set[UUID] = field(default_factory=set)  # the characters that have a new revision


def run_once(
    actor: User,
    key: str,
    authorise: Callable[[], Access],
    command: Callable[[Changes, Access], object],
    if_refused: Callable[[Changes, Access], object] | None = None,
) -> Result[Access]:
    """Run an intent's command exactly once, however often the browser sends its key.

    A repeat waits for the same lock as the first, and then finds its receipt. A refusal gets a
    receipt too, or its repeat might succeed later, out of order.
    """

    def attempt(changes: Changes, access: Access) -> Result[Access]:
        for receipt in Receipt.objects.filter(user=actor, key=key):  # there is at most one
            return _replay(receipt, access)
        command(changes, access)
        made = [entry.pk for entry in changes.reported]
        try:
            Receipt.objects.create(user=actor, key=key, entries=made)
        except IntegrityError:  # the same key came for another character at the same moment
            raise RuleError("That key has been used for another change.") from None
        return Result(access, changes.reported, None, changes.beyond_sheet, changes.revised)

    try:
        return run(actor, authorise, attempt)
    except RuleError as error:
        refusal = {"refusal": [error.message, error.field]}

    def refuse(changes: Changes, access: Access) -> Result[Access]:
        receipt, first = Receipt.objects.get_or_create(user=actor, key=key, defaults=refusal)
        if first and if_refused:
            if_refused(changes, access)
        return _replay(receipt, access)

    return run(actor, authorise, refuse)


def _replay(receipt: Receipt, access: Access) -> Result[Access]:
    entries = access.entries_among(receipt.entries)
    reported = [entries[pk] for pk in receipt.entries if pk in entries]
    return Result(access, reported, RuleError(*receipt.refusal) if receipt.refusal else None)
