"""Experience Rolls: awarding, saving and spending them."""

from rules.core import limits
from rules.core.actions import AWARD, Kind, action, given
from rules.core.errors import RuleError
from rules.core.fields import Number
from rules.core.outcome import Roll
from rules.core.paths import put, value_at
from rules.core.words import counted, signed
from rules.games.d100.stats import Play

FROM_A_FUMBLE = ", learning from a fumble"
VALUE = Number("value", "Value, %", default=-1, help="The total, as on a paper sheet.")


def points_path(stat: str) -> str:
    """Where the points of a skill, Combat Style or passion are stored."""
    among, _, row = stat.partition(":")
    return f"standard.{row}" if among == "standard" else f"{among}.{row}.points"


def _add_points(play: Play, stat: str, points: int) -> None:
    path = points_path(stat)
    put(play.sheet, path, (value_at(play.sheet, path) or 0) + points)


def _gain(play: Play, stat: str, points: int, cause: str) -> None:
    before = play.stats.check(stat)
    _add_points(play, stat, points)
    play.say(f"{before.name} {before.text} to {play.recompute().check(stat).text}{cause}.")


def _learn_from_fumble(play: Play, stat: str) -> None:
    if play.sheet.fumbled.pop(stat, False):
        _gain(play, stat, 1, FROM_A_FUMBLE)


def spend_rolls(play: Play, rolls: int) -> None:
    saved = play.sheet.experience_rolls
    if rolls > saved:
        raise RuleError(f"That takes {counted(rolls, 'Experience Roll')}, and you have {saved}.")
    play.sheet.experience_rolls -= rolls
    play.say(f"Experience Rolls {saved} to {saved - rolls}.")


@action("Award experience", AWARD, key="award_experience")
def award_experience(play: Play, amount: int) -> None:
    modifier = play.stats.number("experience_modifier")
    before = play.sheet.experience_rolls
    play.sheet.experience_rolls += max(0, amount + modifier)
    play.say(
        f"Experience Rolls {before} to {play.sheet.experience_rolls}, "
        f"from {amount} awarded with a modifier of {signed(modifier)}."
    )
    before_learning = [check for check in play.stats.checks if check.key in play.sheet.fumbled]
    for check in before_learning:
        del play.sheet.fumbled[check.key]
        _add_points(play, check.key, 1)
    stats = play.recompute()
    for check in before_learning:
        play.say(f"{check.name} {check.text} to {stats.stat[check.key].text}{FROM_A_FUMBLE}.")


@action(
    "Spend an Experience Roll",
    given("stat"),
    key="improve",
    dice_hint="the d100, then a d4 if it gains",
)
def improve(play: Play, stat: str) -> None:
    name = play.stats.check(stat).name
    if stat in play.sheet.improved:
        raise RuleError(f"{name} has had its Experience Roll for this game session.")
    if stat in play.sheet.overrides:
        raise RuleError(
            f"{name} is overridden, so it would gain nothing. Remove the override first."
        )
    spend_rolls(play, 1)
    _learn_from_fumble(play, stat)
    # What has been learnt does not depend on a spell or a poison.
    lasting = play.derive(
        play.sheet.model_copy(update={"modifiers": [], "conditions": []}), play.options
    )
    value = lasting.number(stat)
    intelligence = lasting.number("INT")
    faces = [play.dice.die(100)]
    total = faces[0] + intelligence
    faces += [play.dice.die(4)] if total >= value else []
    gain = sum(faces[1:]) + 1
    why = f"d100 + INT {intelligence}. Reaching {value} gains 1d4+1; otherwise 1"
    play.show(Roll(f"Experience in {name}", faces, total, why, value, f"Gains {gain}"))
    play.sheet.improved[stat] = True
    _gain(play, stat, gain, "")


@action("Set the value", given("stat"), VALUE, key="set_skill", kind=Kind.EDIT)
def set_skill(play: Play, stat: str, value: int) -> None:
    name = play.stats.check(stat).name
    if stat in play.sheet.overrides:
        raise RuleError(f"{name} is overridden. Remove the override first.", "value")
    _gain(play, stat, value - _unfloored(play, stat), "")


def _unfloored(play: Play, stat: str) -> int:
    """A skill's sum, which may be below the 0 that the sheet shows for it."""
    raised = play.sheet.model_copy(deep=True)
    path = points_path(stat)
    put(raised, path, (value_at(raised, path) or 0) + limits.TALLY)
    return play.derive(raised, play.options).number(stat) - limits.TALLY
