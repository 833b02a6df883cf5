"""Taking a draft through a game's creation steps, and turning it into a character."""

from collections.abc import Mapping
from typing import Any

from rules.core import creation
from rules.core.creation import Step, Way
from rules.core.document import load
from rules.core.fields import NAME
from rules.core.stats import Stat
from sheets import characters
from sheets.models import Character, Draft
from sheets.writing import changes


class Making:
    """A stored draft, as its game sees it. Its party's options are read afresh each time."""

    def __init__(self, stored: Draft) -> None:
        self.stored, rules = stored, stored.rules
        self.options = (
            stored.party.options_for(rules) if stored.party else rules.options_type().model_dump()
        )
        self.way: Way[Any, Any] = rules.paper if stored.way == Draft.Way.PAPER else rules.guided
        self.draft = creation.Draft(
            load(rules.options_type, self.options), stored.answers, stored.rolls
        )

    @property
    def steps(self) -> list[Step]:
        return self.way.steps(self.draft)

    def open(self, key: str) -> Step:
        """Go to a step, or to the first, and roll whatever dice it needs."""
        keys = [step.key for step in self.steps]
        self.stored.step = key if key in keys else keys[0]
        self.way.roll(self.draft, changes.server_dice(), self.stored.step)
        return self.steps[keys.index(self.stored.step)]

    def answer(self, typed: Mapping[str, str]) -> None:
        self.draft.answers.update(typed)

    def improvise(self) -> None:
        self.stored.rules.improvise(self.draft, changes.server_dice())

    def preview(self) -> list[Stat]:
        """The stats so far, once the first dice have fallen."""
        rolling = next((step for step in self.steps if step.throws), None)
        if rolling and rolling.results and rolling.throws.keys() - self.draft.rolls.keys():
            return []
        rules = self.stored.rules
        sheet = load(rules.sheet_type, self.way.build(self.draft).model_dump())
        return rules.preview(rules.derive(sheet, self.draft.options))

    def finish(self) -> Character:
        """An NPC goes to its maker's library, and a copy of it to the party."""
        stored, rules = self.stored, self.stored.rules
        rolls = [
            f"{name}: {' '.join(map(str, faces))}" for name, faces in sorted(stored.rolls.items())
        ]
        character = Character(
            owner=stored.owner,
            game=stored.game,
            version=rules.version,
            name=self.draft[NAME],
            options=self.options,
            sheet=self.way.build(self.draft).model_dump(mode="json"),
            origin={
                "way": stored.get_way_display(),
                "method": self.way.method(self.draft),
                "rolls": rolls,
            },
            is_npc=stored.is_npc,
        )
        characters.add([character], None if stored.is_npc else stored.party)
        if stored.is_npc and stored.party:
            characters.place_npcs(character, stored.owner, stored.party, 1)
        return character
