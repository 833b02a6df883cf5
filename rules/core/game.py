"""The contract that a game fulfils. The web app knows games through this class alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic

from pydantic_core import to_jsonable_python

from rules.core import endings, limits, shared_actions
from rules.core.actions import Action, O, Play, S, T, actions_in
from rules.core.condition_actions import condition_list, mark_condition
from rules.core.conditions import COMMON, Catalogue, ConditionType
from rules.core.contests import AnyContestRules
from rules.core.creation import Wizard, Worksheet
from rules.core.dice import Dice, Expression
from rules.core.document import find, load
from rules.core.errors import FileError, RuleError, check_version
from rules.core.fields import AnyField, Prose, read_all
from rules.core.homebrew import HomebrewKind
from rules.core.lists import SHARED_LISTS, RowList
from rules.core.opposed import OpposedRules
from rules.core.outcome import Offer, Outcome, Roll
from rules.core.patch import Json
from rules.core.paths import value_at
from rules.core.stats import Stat
from rules.core.time import Moment
from rules.core.words import with_minus

STORY = (Prose("description", "Description"), Prose("background", "Background"))
NOTES = Prose(
    "notes", "Notes", help="For you and your GM. Never shown to other players, or by a link."
)

# What a GM can do to a whole party, by the key of the action in each game that has it.
TABLE_ACTIONS = {
    "new_session": "Start new game session",
    "rest": "Pass time",
    "award_experience": "Award experience",
    "award_luck": "Award Luck or Destiny",
    "blast": "Damage several",
}


RENAMED = {"paper": "manual", "behind": "stat_controls", "settle": "repair_after_undo"}


@dataclass(frozen=True)
class Foreign:
    """A character read from another tool's file.

    `leftovers` had no field, and are in its notes. `warnings` name each value that was changed or
    not understood. `private_notes` is the file's secret text, which only the importer will see.
    """

    name: str
    sheet: Json
    leftovers: list[str]
    warnings: Sequence[str] = ()
    private_notes: str = ""


class Game(ABC, Generic[S, O, T]):
    """A game's documents, stats, actions and ways to make a character.

    Shared screens use these actions, in the games that declare them: `hit`, `roll`, `attack` and
    `roll_damage`; `spend_action` and `new_round` in an encounter; and the TABLE_ACTIONS, whose
    inputs cannot depend on the character.
    """

    key: ClassVar[str]
    name: ClassVar[str]
    blurb: ClassVar[str]
    credit: ClassVar[str]
    link: ClassVar[str] = ""
    opposes: ClassVar[bool] = False
    turn_unit: ClassVar[str] = ""  # what `Vitals.turns` counts, in a game that has them
    foreign_formats: ClassVar[Sequence[str]] = ()  # what `read_foreign` and `read_text` take

    sheet_type: type[S]
    options_type: type[O]
    guided: Wizard[S, O]
    manual: Wizard[S, O]

    # One function for each past version of the sheet document, to turn it into the next.
    upgrades: Sequence[Callable[[Json], Json]] = ()
    option_fields: Sequence[AnyField] = ()
    own_fields: Sequence[AnyField] = ()
    own_lists: Sequence[RowList] = ()
    own_actions: Sequence[Action] = ()
    own_contests: Sequence[AnyContestRules] = ()
    homebrew_kinds: Sequence[HomebrewKind] = ()
    condition_types: Sequence[ConditionType] = COMMON
    # Patterns of paths that undo treats specially: see `patch.revert`.
    tallies: Sequence[str] = ()
    clocks: Sequence[str] = ()
    turn_tallies: Sequence[str] = ()  # the paths of the tallies that each round refills
    # The keys of the sheet that a player would keep in pencil: wounds and points spent.
    marks: Sequence[str] = ()
    # The parts of the stats that no card shows. They are not stored, but derived when read.
    unstored_stats: Sequence[str] = ()

    def __init_subclass__(cls) -> None:
        """A game may still declare its parts by their released names."""
        super().__init_subclass__()
        for old, new in RENAMED.items():
            if old in vars(cls):
                setattr(cls, new, vars(cls)[old])
            else:
                setattr(cls, old, getattr(cls, new, None))

    @abstractmethod
    def derive(self, sheet: S, options: O) -> T:
        """Every number that follows from a sheet."""

    @abstractmethod
    def report(self, stats: T) -> Mapping[str, object]:
        """The plain values that `tableside stats` prints. Their keys are a public format."""

    @abstractmethod
    def improvise(self, worksheet: Worksheet[O], dice: Dice) -> None:
        """Answer guided creation at random, keeping any name and background already chosen."""

    def stat_block(self, sheet: S, stats: T) -> list[tuple[str, str]]:
        """The character in a few headed lines, without notes."""
        return [("Attributes", ", ".join(f"{s.label} {s.text}" for s in stats.headline))]

    def preview(self, stats: T) -> list[Stat]:
        """What to show while a character is being made."""
        return stats.headline

    def samples(self) -> list[tuple[str, S]]:
        """Finished characters, with their names, for the sample party."""
        return []

    def bestiary(self) -> list[tuple[str, S]]:
        """Ready-made creatures, with their names, that any GM can put on the table."""
        return []

    def initiative(self, play: Play[S, O, T]) -> tuple[int, ...] | None:
        """Initiative, then its tie-breakers, highest first. None where it has to be typed in."""
        return None

    def reach(self, play: Play[S, O, T], moment: Moment) -> None:
        """Let a moment of an encounter come for this character."""
        endings.reach(play, moment)
        if moment is Moment.ROUND_STARTED and "new_round" in self.actions:
            self.actions["new_round"].run(play)

    def roll_blow(self, dice: Dice, expression: Expression) -> tuple[list[int], int]:
        """The faces and the total of dice that were typed into a damage field."""
        return expression.roll(dice)

    def manoeuvres(self, stats: T) -> list[Offer]:
        """What a character can do in a fight with one tap, besides attacking."""
        return []

    def winner(self, first: Roll, second: Roll) -> Roll | None:
        """In a game that `opposes`: the better of two rolls, or None when neither wins."""
        return None

    def stat_controls(self, sheet: S, stat: str) -> tuple[list[str], list[Offer]]:
        """The fields and actions to show beside a stat's explanation."""
        return [], []

    def repair_after_undo(self, play: Play[S, O, T]) -> None:
        """Bring a sheet back within the rules after an undo was merged with later changes."""

    def read_foreign(self, data: object) -> list[Foreign] | None:
        """The characters in another tool's file, or None if it is no format of this game."""
        return None

    def read_text(self, text: str) -> list[Foreign] | None:
        """The characters in text that is not JSON, or None if it is no format of this game."""
        return None

    def fields(self, sheet: S) -> Sequence[AnyField]:
        """The single values that can be set on a sheet, each with its path as its key."""
        return (*STORY, NOTES, *self.own_fields)

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    @property
    def all_tallies(self) -> Sequence[str]:
        return (
            *(f"{each.key}.*.quantity" for each in SHARED_LISTS),
            *endings.TALLIES,
            *self.tallies,
        )

    @property
    def all_clocks(self) -> Sequence[str]:
        return (*endings.CLOCKS, *self.clocks)

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.condition_types)

    @cached_property
    def lists(self) -> dict[str, RowList]:
        return {
            each.key: each
            for each in (*SHARED_LISTS, condition_list(self.catalogue), *self.own_lists)
        }

    @cached_property
    def actions(self) -> dict[str, Action]:
        of_lists = (action for each in self.lists.values() for action in each.actions)
        declared = (*actions_in(shared_actions), mark_condition, *of_lists, *self.own_actions)
        actions = {action.key: action for action in declared}
        return actions | {"rest": endings.passing_time(actions.get("rest", endings.PLAIN_REST))}

    @cached_property
    def contests(self) -> dict[str, AnyContestRules]:
        shared = [OpposedRules()] if self.opposes else []
        return {each.key: each for each in (*shared, *self.own_contests)}

    def check_version(self, version: int) -> None:
        check_version(version, self.version)

    def upgrade(self, data: Json, version: int) -> Json:
        self.check_version(version)
        for step in self.upgrades[version - 1 :]:
            data = step(data)
        return data

    def load_sheet(self, data: object) -> S:
        sheet = load(self.sheet_type, data)
        self.catalogue.identify(sheet.conditions, sheet.location_names)
        return sheet

    def stats_of(self, sheet: S, options: O) -> T:
        """What the game derives, with the conditions that every game has."""
        stats = self.derive(sheet, options)
        self.catalogue.describe(sheet.conditions, stats)
        return stats

    def evaluate(self, sheet: Json, options: Json) -> tuple[Json, Json]:
        """A sheet checked and put in its stored form, and its stats."""
        loaded = self.load_sheet(sheet)
        stats = self.stats_of(loaded, load(self.options_type, options))
        return loaded.model_dump(mode="json"), to_jsonable_python(stats)

    def unhurt(self, sheet: Json) -> Json:
        return {
            key: value for key, value in sheet.items() if key not in ("conditions", *self.marks)
        }

    def begin(
        self, sheet: Json, options: Json, dice: Dice, new_id: Callable[[], str]
    ) -> Play[S, O, T]:
        """A private copy of a sheet, for an action to work on."""
        loaded = self.load_sheet(sheet)
        return Play(
            loaded,
            load(self.options_type, options),
            dice,
            new_id,
            self.stats_of,
            catalogue=self.catalogue,
            stored_doubles=len(self.catalogue.doubles(loaded.conditions)),
        )

    def action(self, key: str) -> Action:
        if key not in self.actions:
            raise RuleError(f"{self.name} has no such action.")
        return self.actions[key]

    def check(self, play: Play[S, O, T]) -> None:
        """Put a changed sheet in its stored form, or refuse it for passing a limit."""
        try:
            play.sheet = self.load_sheet(play.sheet.model_dump())
        except FileError as error:
            raise RuleError(f"That would pass a limit of the sheet. {error.message}") from None
        self.catalogue.refuse_doubles(play.sheet.conditions, play.stored_doubles)
        endings.end_healed(play)
        play.recompute()

    def result(self, play: Play[S, O, T]) -> tuple[Json, Json]:
        """A checked play's sheet and stats, as they are stored."""
        return play.sheet.model_dump(mode="json"), to_jsonable_python(play.stats)

    def run(self, play: Play[S, O, T], key: str, typed: Mapping[str, str]) -> None:
        """Run an action on what was typed, as one part of a larger step."""
        action = self.action(key)
        values = read_all(action.fields(lambda: play.stats), typed)
        for name, value in values.items():
            if isinstance(value, Expression):
                faces, total = self.roll_blow(play.dice, value)
                values[name] = min(max(0, total), limits.BLOW)
                play.show(Roll("Damage", faces, values[name], with_minus(value)))
        action.run(play, **values)

    def perform(self, play: Play[S, O, T], key: str, typed: Mapping[str, str]) -> Outcome:
        # A change to the sheet would give an unseen roll away. Only an offer, such as Luck, may.
        secret = play.unseen and not self.action(key).offered
        before = play.sheet.model_copy(deep=True) if secret else None
        self.run(play, key, typed)
        play.dice.finish()
        self.check(play)
        if before and before != play.sheet:
            play.sheet = before
            play.recompute()
            if play.outcome.sentences:
                play.say("None of this is marked on the sheet, since the roll is secret.")
        return play.outcome

    def row_fields(self, play: Play[S, O, T], list_key: str, row_id: str) -> list[AnyField]:
        """The fields of one row, each with its path as its key."""
        if list_key not in self.lists:
            raise RuleError("This sheet has no such list.")
        find(getattr(play.sheet, list_key), row_id)
        editor = replace(self.lists[list_key].actions[0], inputs=self.lists[list_key].fields)
        return [
            replace(each, key=f"{list_key}.{row_id}.{each.key}")
            for each in editor.fields(lambda: play.stats)
        ]

    def field(self, play: Play[S, O, T], path: str) -> AnyField:
        steps = path.split(".")
        in_row = len(steps) == 3 and steps[0] in self.lists
        for each in self.row_fields(play, *steps[:2]) if in_row else self.fields(play.sheet):
            if each.key == path:
                return each
        raise RuleError("This sheet has no such field.", path)

    def label(self, play: Play[S, O, T], field: AnyField) -> str:
        """A field's label, after its row's name if it is in a list."""
        steps = field.key.split(".")
        if len(steps) == 3 and steps[0] in self.lists:
            return f"{value_at(play.sheet, '.'.join(steps[:2])).name}, {field.label.lower()}"
        return field.label


AnyGame = Game[Any, Any, Any]
