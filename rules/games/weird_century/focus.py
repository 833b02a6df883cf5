"""Spending Focus, past zero too."""

from rules.core.actions import action, given
from rules.core.document import find
from rules.core.errors import RuleError
from rules.core.outcome import Success
from rules.core.words import figure
from rules.games.weird_century import throws
from rules.games.weird_century.derive import Play
from rules.games.weird_century.tables import STRAINS

STRAIN_OF = {
    Success.CRITICAL: "none",
    Success.SUCCESS: "strained",
    Success.FAILURE: "drained",
    Success.FUMBLE: "unconscious",
}
PAST_ZERO = f"the Will roll, if Focus goes below zero: {throws.TYPED}"


def set_spent(play: Play, spent: int) -> None:
    before = play.stats.focus
    sheet = play.sheet
    sheet.focus_spent = max(0, spent)
    after = before.maximum - sheet.focus_spent
    if after != before.current:
        play.say(f"Focus {figure(before.current)} to {figure(after)}.")
    if after >= 0 and play.stats.strain != "none":
        play.say("The strain lifts.")
    if max(after, before.current) >= 0:
        sheet.strain = "none"
    if not sheet.focus_spent:
        sheet.rested.pop("focus", None)


def use(play: Play) -> None:
    """The nth use past zero calls for n dice against WIL. Strain does not apply to that roll."""
    sheet = play.sheet
    if play.stats.strain in ("drained", "unconscious"):
        raise RuleError("No more Focus can be used until rested.")
    past_zero = 1 - play.stats.focus.current
    set_spent(play, sheet.focus_spent + 1)
    if past_zero > 0:
        why = f"use {past_zero} past zero, against WIL"
        roll = play.show(
            throws.against(play.dice, "Will", past_zero, play.stats.number("WIL"), why)
        )
        strain = STRAIN_OF[roll.success or Success.FUMBLE]
        sheet.strain = max(sheet.strain, strain, key=list(STRAINS).index)
        play.say(STRAINS[strain].text or "No strain from this use.")


@action("Spend Focus", key="spend_focus", dice_hint=PAST_ZERO)
def spend_focus(play: Play) -> None:
    use(play)


@action("Regain Focus", key="regain_focus")
def regain_focus(play: Play) -> None:
    if not play.sheet.focus_spent:
        raise RuleError("Focus is already full.")
    set_spent(play, play.sheet.focus_spent - 1)


@action(
    "Use focus ability",
    given("row"),
    key="use_focus_ability",
    among="focus_abilities",
    dice_hint=PAST_ZERO,
)
def use_focus_ability(play: Play, row: str) -> None:
    play.say(f"Used {find(play.sheet.focus_abilities, row).name}.")
    use(play)
