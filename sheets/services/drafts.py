"""Taking a draft through a game's creation steps, and turning it into a character."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction

from rules.core import limits
from rules.core.creation import Step, Wizard, Worksheet
from rules.core.document import load
from rules.core.errors import RuleError
from rules.core.fields import NAME, UNSTORABLE, AnyField, Text
from rules.core.homebrew import Homebrew
from rules.core.navigation import Destination, Navigator
from rules.core.stats import Stat
from sheets.models import Character, Draft, Party, User
from sheets.services import actions, characters, commands, homebrew, npcs

# Requests can overtake each other by moments. An older time than that is another device's clock.
OVERTAKEN_MS = 10_000


@transaction.atomic
def start(draft: Draft) -> None:
    """Store a new draft. Discarded ones, kept only for Undo, give way to it."""
    # The lock stops two requests from both taking the last place.
    User.objects.select_for_update(no_key=True).get(pk=draft.owner_id)
    drafts = Draft.objects.filter(owner=draft.owner)
    if drafts.filter(discarded=False).count() >= Draft.MAX_PER_USER:
        raise RuleError(
            f"An account can have at most {Draft.MAX_PER_USER} unfinished characters. "
            "Finish or discard one on the home page."
        )
    if drafts.count() >= Draft.MAX_PER_USER:
        drafts.filter(discarded=True).delete()
    draft.save()


def _oversize(field: AnyField, text: str) -> RuleError | None:
    """Text that is somewhat too long is kept, to be shortened. Far more than that is not."""
    longest = field.longest if isinstance(field, Text) else limits.DETAIL
    if len(text) <= max(2 * longest, limits.DETAIL):
        return None
    message = f"{field.label} was not saved: it can have at most {longest:,} characters"
    return RuleError(f"{message}, not {len(text):,}.", field.key)


class DraftEditor:
    """A draft as its game sees it. `party` is the one that it can still join, if any.

    The party's options are read afresh each time. Without it, the draft keeps those that it had.
    """

    def __init__(self, draft: Draft, party: Party | None) -> None:
        self.draft = draft
        self.party = party
        self.rules = draft.rules
        self.wizard: Wizard[Any, Any] = (
            self.rules.manual if draft.mode == Draft.Mode.MANUAL else self.rules.guided
        )
        options = party.options_for(self.rules) if party else draft.options or {}
        self.on_offer = homebrew.for_game(party, self.rules) if party else {}
        self.worksheet = Worksheet(
            load(self.rules.options_type, options), draft.answers, draft.rolls, self._homebrew()
        )
        self.navigator = Navigator(self.wizard, self.worksheet)

    def _homebrew(self) -> Homebrew:
        """The party's, and the draft's own copy of any chosen entry that the party has lost."""
        return {
            kind.key: {
                **{
                    name: kind.complete(each)
                    for name, each in kind.entries(self.draft.homebrew).items()
                },
                **kind.entries(self.on_offer),
            }
            for kind in self.rules.homebrew_kinds
        }

    def _copy_homebrew(self) -> None:
        """An earlier copy stays as it is, until `accept_homebrew` has told of the difference."""
        self.draft.homebrew = {
            kind.key: {
                name: kind.entries(self.draft.homebrew).get(name, values)
                for name, values in kind.chosen(self.worksheet.homebrew, self.draft.answers).items()
            }
            for kind in self.rules.homebrew_kinds
        }

    def deleted_homebrew(self) -> list[str]:
        return [
            name
            for kind in self.rules.homebrew_kinds
            for name in kind.entries(self.draft.homebrew)
            if name not in kind.entries(self.on_offer)
        ]

    def accept_homebrew(self) -> list[str]:
        """Take on the GM's changes to chosen entries, and name those entries."""
        changed = []
        for kind in self.rules.homebrew_kinds:
            for name, copy in kind.entries(self.draft.homebrew).items():
                if (values := self.worksheet.homebrew[kind.key][name]) != kind.complete(copy):
                    self.draft.homebrew[kind.key][name] = values
                    changed.append(name)
        return changed

    def open(self, key: str) -> Step:
        """Go to a step, and roll whatever dice it needs."""
        step = self.navigator.open(key, actions.server_dice())
        self.draft.step = step.key
        self.draft.options = self.worksheet.options.model_dump(mode="json")
        return step

    def changed_options(self) -> list[str]:
        """What the GM has changed since a step was last shown, a sentence for each option."""
        if self.draft.options is None:
            return []
        old = load(self.rules.options_type, self.draft.options)
        return [
            f"{field.label} is now {field.show(value)}."
            for field in self.rules.option_fields
            if (value := getattr(self.worksheet.options, field.key)) != getattr(old, field.key)
        ]

    def accept_options(self, key: str) -> Destination:
        """Take on the changed options, and find the step to return to from this one."""
        old = load(self.rules.options_type, self.draft.options)
        self.draft.options = self.worksheet.options.model_dump(mode="json")
        return self.navigator.first_changed(old, key)

    def answer(self, typed: Iterable[tuple[AnyField, str]], at: int) -> list[RuleError]:
        """Keep what was typed, right or wrong. Returns why any of it could not be kept.

        `at` is the browser's time of the last keystroke, in milliseconds.
        """
        if 0 < self.draft.answered_at - at < OVERTAKEN_MS:
            return []
        self.draft.answered_at = at or self.draft.answered_at
        # Housekeeping deletes discarded drafts, and this one is evidently still wanted.
        self.draft.discarded = False
        refusals = []
        for field, text in typed:
            if refusal := _oversize(field, text):
                refusals.append(refusal)
            else:
                self.worksheet.answers[field.key] = UNSTORABLE.sub("", text)
        self._copy_homebrew()
        return refusals

    def improvise(self) -> None:
        self.rules.improvise(self.worksheet, actions.server_dice())

    def preview(self) -> list[Stat]:
        """The stats so far, once the scores have been rolled."""
        if any(step.results and step.unrolled(self.worksheet) for step in self.navigator.steps):
            return []
        sheet = load(self.rules.sheet_type, self.wizard.build(self.worksheet).model_dump())
        return self.rules.preview(self.rules.derive(sheet, self.worksheet.options))

    def finish(self) -> Character:
        """Use the draft up, with its party's row locked.

        The character takes the draft's id, so the draft's address can lead to it afterwards.
        An NPC goes to its maker's library, and a copy to the party.
        """
        draft = self.draft
        rolls = [f"{name}: {' '.join(map(str, faces))}" for name, faces in draft.rolls.items()]
        origin = {
            "way": draft.get_mode_display(),
            "method": self.wizard.method(self.worksheet),
            "rolls": sorted(rolls),
        }
        character = Character(
            id=draft.pk,
            owner=draft.owner,
            game=draft.game,
            version=self.rules.version,
            name=self.worksheet[NAME],
            options=self.worksheet.options.model_dump(mode="json"),
            sheet=self.wizard.build(self.worksheet).model_dump(mode="json"),
            origin=origin,
            is_npc=draft.is_npc,
        )
        Draft.objects.filter(pk=draft.pk).delete()
        with commands.unchecked(draft.owner) as changes:
            characters.add(changes, [character], None if draft.is_npc else self.party)
            if draft.is_npc and self.party:
                npcs.place(changes, character, draft.owner, self.party, 1)
        return character
