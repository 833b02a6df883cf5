"""Where a wizard's buttons lead. Steps are named by key, since answers add and remove steps."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from rules.core.creation import Step, Wizard, Worksheet
from rules.core.dice import Dice
from rules.core.document import Options
from rules.core.fields import AnyField, Choice, Number


class Reason(Enum):
    """Why Next led to a step."""

    NEXT = auto()
    REFUSED = auto()  # it is the same step, which has faults
    UNFINISHED = auto()  # it is an earlier step, which has faults
    UNSEEN = auto()  # it is an earlier step, with dice or defaults that were never shown


@dataclass(frozen=True)
class Destination:
    key: str
    reason: Reason = Reason.NEXT


def _questions(step: Step) -> list[AnyField]:
    """The fields that leave the player something to decide."""
    return [
        each
        for each in step.fields
        if not (isinstance(each, Choice) and len(each.choices) == 1)
        and not (isinstance(each, Number) and each.low == each.high)
    ]


@dataclass(frozen=True)
class Navigator:
    wizard: Wizard[Any, Any]
    worksheet: Worksheet[Any]

    @property
    def steps(self) -> list[Step]:
        return self.wizard.steps(self.worksheet)

    def step(self, key: str) -> Step:
        """The step with that key, or else the first."""
        steps = self.steps
        return steps[_position(steps, key)]

    def open(self, key: str, dice: Dice) -> Step:
        """Make a step ready to show: roll its dice, and take its defaults as seen."""
        self.step(key).roll(self.worksheet, dice)
        step = self.step(key)
        for each in self._unseen_defaults(step):
            self.worksheet[each] = each.default
        return step

    def back(self, key: str) -> Destination:
        """Back is never refused."""
        steps = self.steps
        return Destination(steps[max(0, _position(steps, key) - 1)].key)

    def forward(self, key: str) -> Destination | None:
        """Where Next leads, or None when the character can be finished."""
        steps = self.steps
        position = _position(steps, key)
        if steps[position].faults(self.worksheet):
            # An earlier step's fault can be the cause of this one's, so it is mended first.
            first = next(step for step in steps if step.faults(self.worksheet))
            reason = Reason.REFUSED if first is steps[position] else Reason.UNFINISHED
            return Destination(first.key, reason)
        if position + 1 < len(steps):
            return Destination(steps[position + 1].key)
        for step in steps:
            if step.unrolled(self.worksheet) or self._unseen_defaults(step):
                return Destination(step.key, Reason.UNSEEN)
            if step.faults(self.worksheet):
                return Destination(step.key, Reason.UNFINISHED)
        return None

    def first_changed(self, old_options: Options, key: str) -> Destination:
        """The first step that asked something else under the old options, up to this one."""
        old_steps = self.wizard.steps(replace(self.worksheet, options=old_options))
        old_by_key = {step.key: step for step in old_steps}
        steps = self.steps
        reached = steps[: _position(steps, key) + 1]
        changed = (step for step in reached if _asks_more(step, old_by_key.get(step.key)))
        return Destination(next(changed, reached[-1]).key)

    def _unseen_defaults(self, step: Step) -> list[AnyField]:
        """Fields whose default would reach the sheet though the player has never seen it."""
        return [
            each
            for each in _questions(step)
            if each.key not in self.worksheet.answers and each.write(each.default)
        ]


def _position(steps: list[Step], key: str) -> int:
    return next((position for position, step in enumerate(steps) if step.key == key), 0)


def _asks_more(step: Step, old: Step | None) -> bool:
    return (
        old is None
        or (step.intro, step.budgets, step.throws) != (old.intro, old.budgets, old.throws)
        or any(each not in old.fields for each in _questions(step))
    )
