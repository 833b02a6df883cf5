"""Taking a draft through a game's creation steps, and turning it into a character."""

from collections.abc import Mapping
from typing import Any

from rules.core import creation
from rules.core.creation import Step, Wizard
from rules.core.document import load
from rules.core.errors import RuleError
from rules.core.fields import NAME, UNSTORABLE
from rules.core.stats import Stat
from sheets.models import Character, Draft, Party
from sheets.services import changes, characters, npcs

# Requests can overtake each other by moments. An older time than that is another device's clock.
OVERTAKEN_MS = 10_000


class Making:
    """A stored draft, as its game sees it. Its party's options are read afresh each time."""

    def __init__(self, stored: Draft) -> None:
        self.stored, self.rules = stored, stored.rules
        options = load(
            self.rules.options_type, stored.party.options_for(self.rules) if stored.party else {}
        )
        self.way: Wizard[Any, Any] = (
            self.rules.manual if stored.mode == Draft.Mode.MANUAL else self.rules.guided
        )
        self.draft = creation.Worksheet(options, stored.answers, stored.rolls)

    @property
    def steps(self) -> list[Step]:
        return self.way.steps(self.draft)

    def step(self, key: str) -> Step:
        """The step with that key, or else the first."""
        steps = self.steps
        return next((step for step in steps if step.key == key), steps[0])

    def open(self, key: str) -> Step:
        """Go to a step, and roll whatever dice it needs."""
        self.stored.step = self.step(key).key
        self.way.roll(self.draft, changes.server_dice(), self.stored.step)
        return self.step(key)

    def answer(self, typed: Mapping[str, str], at: int) -> None:
        """`at` is the browser's time of the last keystroke, in milliseconds."""
        if not 0 < self.stored.answered_at - at < OVERTAKEN_MS:
            self.stored.answered_at = at
            self.draft.answers.update(
                {key: UNSTORABLE.sub("", text) for key, text in typed.items()}
            )

    def leave(self, step: Step, back: bool) -> tuple[Step | None, bool]:
        """The step to show next, and whether that is for its faults. None when all is done."""
        keys = [each.key for each in self.steps]
        position = keys.index(step.key) + (-1 if back else 1)
        if not back and step.faults(self.draft):
            return self.open(step.key), True
        if position < len(keys):
            return self.open(keys[max(0, position)]), False
        unfinished = self.way.first_unfinished(self.draft)
        return unfinished and self.open(unfinished.key), True

    def improvise(self) -> None:
        self.rules.improvise(self.draft, changes.server_dice())

    def preview(self) -> list[Stat]:
        """The stats so far, once the scores have been rolled."""
        if any(
            step.results and step.throws.keys() - self.draft.rolls.keys() for step in self.steps
        ):
            return []
        sheet = load(self.rules.sheet_type, self.way.build(self.draft).model_dump())
        return self.rules.preview(self.rules.derive(sheet, self.draft.options))

    def finish(self, party: Party | None) -> Character:
        """The draft is used up. An NPC goes to its maker's library, and a copy to the party."""
        stored = self.stored
        if not Draft.objects.filter(pk=stored.pk).delete()[0]:
            raise RuleError("That character has been finished already.")
        rolls = [f"{name}: {' '.join(map(str, faces))}" for name, faces in stored.rolls.items()]
        origin = {
            "way": stored.get_mode_display(),
            "method": self.way.method(self.draft),
            "rolls": sorted(rolls),
        }
        character = Character(
            owner=stored.owner,
            game=stored.game,
            version=self.rules.version,
            name=self.draft[NAME],
            options=self.draft.options.model_dump(mode="json"),
            sheet=self.way.build(self.draft).model_dump(mode="json"),
            origin=origin,
            is_npc=stored.is_npc,
        )
        characters.add([character], None if stored.is_npc else party)
        if stored.is_npc and party:
            npcs.place(character, stored.owner, party, 1)
        return character
