"""Spending and regaining Luck, Action Points and Magic Points."""

from rules.core.actions import AWARD, action
from rules.core.errors import RuleError
from rules.core.fields import Choice, named
from rules.core.outcome import Roll
from rules.games.d100.body import Wound
from rules.games.d100.stats import Play

LUCK = "luck_points"
ACTIONS = "action_points"
MAGIC = "magic_points"
POOL = Choice("pool", "Pool", hidden=True, choices=named((LUCK, ACTIONS, MAGIC)))


def pay(play: Play, key: str, points: int = 1, reason: str = "") -> None:
    pool = play.stats.pool(key)
    if points > pool.current:
        have = f"only {pool.current}" if pool.current else "none"
        raise RuleError(f"{pool.label}: that takes {points}, with {have} left.")
    play.sheet.spent[key] = play.sheet.spent.get(key, 0) + points
    _report(play, key, pool.current, reason)


def repay(play: Play, key: str, points: int, reason: str = "") -> None:
    """Regain spent points. Any spent beyond what the pool now holds are forgiven first."""
    pool = play.stats.pool(key)
    owed = min(play.sheet.spent.get(key, 0), pool.maximum + play.sheet.extra.get(key, 0))
    play.sheet.spent[key] = max(0, owed - points)
    if key == MAGIC and not play.sheet.spent[key]:
        play.sheet.rested.pop("magic_points", None)
    _report(play, key, pool.current, reason)


def grant(play: Play, key: str, points: int, reason: str) -> None:
    """Gain points, past the maximum if need be, and even if more are spent than the pool holds."""
    pool = play.stats.pool(key)
    play.sheet.extra[key] = pool.current + points + play.sheet.spent.get(key, 0) - pool.maximum
    _report(play, key, pool.current, reason)


def refill(play: Play, key: str, reason: str) -> None:
    before = play.stats.pool(key).current
    play.sheet.spent.pop(key, None)
    play.sheet.extra.pop(key, None)
    _report(play, key, before, reason)


def _report(play: Play, key: str, before: int, reason: str) -> None:
    pool = play.recompute().pool(key)
    if pool.current != before:
        play.say(f"{pool.label} {before} to {pool.current}{reason and ', ' + reason}.")


@action("Spend", POOL, key="spend")
def spend(play: Play, pool: str) -> None:
    pay(play, pool)
    if not play.stats.pool(pool).current and play.stats.pool(LUCK).current:
        if pool == ACTIONS:
            play.offer("Luck: one more Action Point", "lucky_action")
        elif pool == MAGIC and play.sheet.superhero:
            play.offer("Luck: 1d4+1 Power Points", "lucky_power")


@action("Regain", POOL, key="regain")
def regain(play: Play, pool: str) -> None:
    points = play.stats.pool(pool)
    # An awarded point can be regained. An Action Point bought with Luck is good for one use.
    awarded = 0 if pool == ACTIONS else play.sheet.extra.get(pool, 0)
    if points.current >= points.maximum + awarded:
        raise RuleError(f"{points.label} are already full.")
    repay(play, pool, 1)


@action("Spend an Action Point", key="spend_action")
def spend_action(play: Play) -> None:
    pay(play, ACTIONS)


def outlast_luck(play: Play) -> None:
    """Luck is for the moment of a Major Wound, and is not offered for it once time has passed."""
    for place in play.stats.places:
        if place.wound is Wound.MAJOR:
            play.sheet.beyond_luck[place.id] = True


@action("Start new game session", key="new_session")
def new_session(play: Play) -> None:
    outlast_luck(play)
    refill(play, LUCK, "for a new game session")
    refill(play, ACTIONS, "for a new game session")
    if play.sheet.improved:
        play.sheet.improved.clear()
        play.say("Every skill can be improved again.")


@action("Award Luck", AWARD, key="award_luck")
def award_luck(play: Play, amount: int) -> None:
    grant(play, LUCK, amount, "awarded")


@action("Luck: one more Action Point", key="lucky_action")
def lucky_action(play: Play) -> None:
    if not play.sheet.felt_fatigue.active:
        raise RuleError(f"{play.stats.fatigue}: no activity is possible.")
    pay(play, LUCK)
    grant(play, ACTIONS, 1, "bought with Luck")


@action("Luck: 1d4+1 Power Points", key="lucky_power", dice_hint="the d4")
def lucky_power(play: Play) -> None:
    pool = play.stats.pool(MAGIC)
    if not play.sheet.superhero:
        raise RuleError("Luck buys Power Points, which only a superhero has.")
    if pool.current >= pool.maximum:
        raise RuleError(f"{pool.label} are already full.")
    pay(play, LUCK)
    face = play.dice.die(4)
    repay(play, MAGIC, play.show(Roll("Power Points", [face], face + 1, "1d4+1")).total)
