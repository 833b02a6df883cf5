"""The actions that every game has."""

from rules.core import dice, limits
from rules.core.actions import AnyPlay, Kind, action, given
from rules.core.condition_actions import check_ending, ending_fields
from rules.core.document import REMOVED, Counter, Ends, Modifier, find
from rules.core.errors import RuleError
from rules.core.fields import Choice, DiceText, Number, Text, named
from rules.core.outcome import Roll
from rules.core.stats import Stat, time_left
from rules.core.words import signed, with_minus

DIRECTION = Choice("direction", "Change", default="up", choices={"up": "Add", "down": "Subtract"})


def _stat(play: AnyPlay, key: str) -> Stat:
    stats: dict[str, Stat] = play.stats.stat
    if key not in stats:
        raise RuleError(REMOVED)
    return stats[key]


def _report(play: AnyPlay, before: Stat, cause: str) -> None:
    play.say(f"{before.label} {before.text} to {play.recompute().stat[before.key].text}: {cause}.")


@action(
    "Add modifier",
    given("stat"),
    DIRECTION,
    Number("amount", "Amount", default=1, low=-limits.SCORE),
    Text("name", "Reason", required=True, help="Such as a poison, a spell or a house rule."),
    ending_fields,
    key="add_modifier",
    kind=Kind.EDIT,
)
def add_modifier(
    play: AnyPlay,
    stat: str,
    direction: str,
    amount: int,
    name: str,
    ends: Ends,
    length: int,
    location: str,
) -> None:
    before = _stat(play, stat)
    if before.kind == "text":
        raise RuleError(f"{before.label} is not a number. Override it instead.")
    amount = -abs(amount) if direction == "down" else amount
    check_ending(play, ends, length, location)
    modifier = Modifier(
        id=play.new_id(),
        name=name,
        stat=stat,
        amount=amount,
        ends=ends,
        length=length,
        location=location,
    )
    play.sheet.modifiers.append(modifier)
    left = time_left(modifier, play.stats.locations)
    _report(play, before, f"{name} {signed(amount)}{left and f' ({left})'}")


@action("Remove modifier", given("row"), key="remove_modifier", kind=Kind.EDIT)
def remove_modifier(play: AnyPlay, row: str) -> None:
    modifier = find(play.sheet.modifiers, row)
    before = play.stats.stat.get(modifier.stat)
    play.sheet.modifiers.remove(modifier)
    if before:
        _report(play, before, f"{modifier.name} removed")
    else:
        play.say(f"Removed modifier: {modifier.name}.")


@action(
    "Override",
    given("stat"),
    Text("value", "Override", required=True),
    key="override",
    kind=Kind.EDIT,
)
def override(play: AnyPlay, stat: str, value: str) -> None:
    before = _stat(play, stat)
    reader = play.stats.override_field(stat)
    play.sheet.overrides[stat] = reader.write(reader.read(value))
    _report(play, before, "overridden")


@action("Remove override", given("stat"), key="remove_override", kind=Kind.EDIT)
def remove_override(play: AnyPlay, stat: str) -> None:
    before = _stat(play, stat)
    if play.sheet.overrides.pop(stat, None) is None:
        raise RuleError(f"{before.label} has no override.")
    _report(play, before, "override removed")


@action(
    "Add or subtract",
    Choice("among", "List", hidden=True, choices=named(("gear", "money", "counters"))),
    given("row"),
    DIRECTION,
    Number("amount", "Amount", default=1, low=1, high=limits.TALLY),
    key="count",
    kind=Kind.EDIT,
)
def count(play: AnyPlay, among: str, row: str, direction: str, amount: int) -> None:
    counter: Counter = find(getattr(play.sheet, among), row)
    before = counter.quantity
    if direction == "down" and amount > before:
        raise RuleError(f"{counter.name}: only {before:,} to take from.", "amount")
    counter.quantity += -amount if direction == "down" else amount
    play.say(f"{counter.name} {before:,} to {counter.quantity:,}.")


@action(
    "Roll dice",
    DiceText("expression", "Dice"),
    key="roll_dice",
    kind=Kind.ROLL,
    dice_hint="each die, in order",
)
def roll_dice(play: AnyPlay, expression: str) -> None:
    play.show(Roll(with_minus(expression), *dice.parse(expression).roll(play.dice)))
