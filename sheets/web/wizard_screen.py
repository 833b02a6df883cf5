"""What a step of creation shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.core.creation import Budget, Step
from rules.core.errors import RuleError
from rules.core.fields import Number
from rules.core.stats import Stat
from rules.core.words import listed
from sheets.services.drafts import DraftEditor
from sheets.web.forms.declared import DeclaredForm


class Unspent(NamedTuple):
    budget: Budget
    step: Step


def party_notice(editor: DraftEditor) -> str:
    """Why a draft that was begun for a party does not join it."""
    if editor.party or not editor.draft.party:
        return ""
    if editor.draft.party.archived:
        return "The party is archived, so this character is made outside it."
    role = "a GM of" if editor.draft.is_npc else "in"
    return f"You are no longer {role} the party, so this character is made outside it."


def homebrew_notice(editor: DraftEditor) -> str:
    if not (editor.party and (names := editor.deleted_homebrew())):
        return ""
    return (
        f"The GM has deleted or renamed {listed(names)}. "
        "This character keeps what you chose, unless you choose again."
    )


@dataclass
class WizardScreen:
    """`checked` is whether Next has been refused here, after which the faults are shown."""

    editor: DraftEditor
    step: Step
    checked: bool = False

    @cached_property
    def steps(self) -> list[Step]:
        return self.editor.navigator.steps

    @property
    def position(self) -> int:
        return [each.key for each in self.steps].index(self.step.key) + 1

    @property
    def is_last(self) -> bool:
        return self.step.key == self.steps[-1].key

    @cached_property
    def faults(self) -> list[RuleError]:
        return self.step.faults(self.editor.worksheet)

    @cached_property
    def stats(self) -> list[Stat]:
        return self.editor.preview()

    @property
    def left_out(self) -> list[RuleError]:
        """Why numbers on this step are not in the preview, which uses their defaults instead."""
        unreadable = {
            each.key
            for each in self.step.fields
            if isinstance(each, Number) and not self.editor.worksheet.is_readable(each)
        }
        return [fault for fault in self.faults if fault.field in unreadable]

    @cached_property
    def unspent(self) -> list[Unspent]:
        """Each budget with points left, and the last step on which they can be spent."""
        by_name = {
            budget.name: Unspent(budget, step)
            for step in self.steps[:-1]
            for budget in step.budgets
            if budget.left > 0
        }
        return list(by_name.values())

    def page_context(self) -> dict[str, object]:
        form = DeclaredForm(self.step.fields, typed=self.editor.worksheet.answers)
        form.show_faults(self.faults if self.checked else [])
        return {
            "screen": self,
            "draft": self.editor.draft,
            "step": self.step,
            "form": form,
            "party_notice": party_notice(self.editor) or homebrew_notice(self.editor),
        }
