"""Fatigue, and passing time. Wounds, fatigue and Magic Points recover side by side."""

from rules.core.actions import action
from rules.core.errors import RuleError
from rules.core.stats import Severity
from rules.core.time import HOUR, SPAN, duration, minutes_in
from rules.games.d100 import fatigue
from rules.games.d100.body import Wound
from rules.games.d100.derive_body import healing_of
from rules.games.d100.pools import MAGIC, repay
from rules.games.d100.stats import Play
from rules.games.d100.wounds import set_damage


def _set_fatigue(play: Play, level: str, rested: int = 0) -> None:
    if level != play.sheet.fatigue:
        before = fatigue.LEVELS[play.sheet.fatigue]
        play.say(f"Fatigue {before.name} to {fatigue.LEVELS[level].name}.")
    play.sheet.fatigue, play.sheet.rested["fatigue"] = level, rested


def _step_fatigue(play: Play, by: int) -> None:
    position = fatigue.ORDER.index(play.sheet.fatigue) + by
    if not 0 <= position < len(fatigue.ORDER):
        raise RuleError(f"Fatigue is already at {play.stats.fatigue}.")
    _set_fatigue(play, fatigue.ORDER[position])


@action("More fatigue", key="tire")
def tire(play: Play) -> None:
    _step_fatigue(play, 1)


@action("Less fatigue", key="refresh")
def refresh(play: Play) -> None:
    _step_fatigue(play, -1)


@action("Rest", *SPAN, key="rest")
def rest(play: Play, length: int, unit: str) -> None:
    minutes, sheet = minutes_in(length, unit), play.sheet
    if play.stats.vitals.severity is Severity.DEAD:
        play.say("The dead do not heal.")
        return
    play.say(f"Rested for {duration(minutes)}.")
    rate = play.stats.number("healing_rate")
    _mend_wounds(play, minutes, rate)
    _regain_magic(play, minutes, rate)
    rested = minutes + sheet.rested.get("fatigue", 0)
    _set_fatigue(play, *fatigue.recover(sheet.fatigue, rested, rate))


def _mend_wounds(play: Play, minutes: int, rate: int) -> None:
    sheet = play.sheet
    for place in [place for place in play.stats.places if place.wound is not Wound.NONE]:
        healing = healing_of(sheet, place.id, place.maximum, rate)
        damage, carried = sheet.damage[place.id], sheet.mending.get(place.id, 0)
        left, sheet.mending[place.id] = healing.after(damage, carried, minutes)
        if left != damage:
            set_damage(play, place, left)
        elif place.wound is Wound.MAJOR and not healing.treated:
            play.say(f"Warning: the Major Wound to {place.name} is untreated. The GM decides.")


def _regain_magic(play: Play, minutes: int, rate: int) -> None:
    period, pace = (1, 1) if play.sheet.superhero else (HOUR, rate)
    minutes += min(play.sheet.rested.get("magic_points", 0), period - 1)
    periods, play.sheet.rested["magic_points"] = divmod(minutes, period)
    repay(play, MAGIC, periods * pace)
