"""Spending Action Points, and what becomes of the weapons in a character's hands."""

from rules.core.lists import stat_key
from rules.games.d100.magic.wielding import Wielder
from rules.games.d100.pools import ACTIONS, pay
from rules.games.d100.sheet import OutOfHand, Sheet, Weapon
from rules.games.d100.stats import Play
from rules.games.d100.weapon_state import is_in_hand

NO_ACTION_POINT = "No Action Point was left."


def spend_actions(play: Play, points: int = 1) -> bool:
    """Spend as many as are left, and return whether that was enough. The table may go ahead."""
    left = play.recompute().pool(ACTIONS).current
    if left:
        pay(play, ACTIONS, min(points, left))
    return left >= points


def spend_or_warn(play: Play, points: int = 1) -> None:
    if not spend_actions(play, points):
        play.say(
            f"Warning: {NO_ACTION_POINT}" if points == 1 else "Warning: too few Action Points."
        )


def wielder_of(play: Play) -> Wielder:
    return Wielder(play.sheet, play.stats.number("POW"))


def in_hand(play: Play) -> list[Weapon]:
    """The weapons that can be used, each as powers and spells make it."""
    held = (weapon for weapon in play.sheet.weapons if is_in_hand(play.sheet, weapon))
    return list(map(wielder_of(play).wielded, held))


def stop_warding(sheet: Sheet, weapon: str) -> None:
    sheet.warded = {place: by for place, by in sheet.warded.items() if by != weapon}


def lose_hold(sheet: Sheet, weapon: str, how: OutOfHand) -> None:
    """The weapon may have been taken off the sheet since the exchange began."""
    if any(each.id == weapon for each in sheet.weapons):
        sheet.out_of_hand[weapon] = how
        stop_warding(sheet, weapon)


def traits_with(sheet: Sheet, skill: str) -> frozenset[str]:
    """A trait goes with its own Combat Style. Any other skill has the traits of them all."""
    own = [style for style in sheet.styles if stat_key("styles", style.id) == skill]
    return frozenset(trait for style in own or sheet.styles for trait in style.traits)
