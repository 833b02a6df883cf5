"""Fatigue, rounds and rest. Wounds, fatigue and Magic Points recover side by side."""

from rules.core.actions import action
from rules.core.errors import RuleError
from rules.core.stats import Severity
from rules.core.time import HOUR, SPAN, duration, minutes_in
from rules.games.d100 import fatigue
from rules.games.d100.body import Wound
from rules.games.d100.derive_body import healing_of
from rules.games.d100.injuries import record_damage
from rules.games.d100.pools import ACTIONS, MAGIC, outlast_luck, refill, repay
from rules.games.d100.stats import Play


def _set_fatigue(play: Play, level: str, rested: int = 0, cause: str = "") -> None:
    if level != play.sheet.fatigue:
        before = fatigue.LEVELS[play.sheet.fatigue]
        play.say(f"Fatigue {before.name} to {fatigue.LEVELS[level].name}{cause}.")
    play.sheet.fatigue = level
    play.sheet.rested["fatigue"] = rested
    play.sheet.blood_lost = min(play.sheet.blood_lost, fatigue.ORDER.index(level))


def _step_fatigue(play: Play, by: int, cause: str = "") -> None:
    position = fatigue.ORDER.index(play.sheet.fatigue) + by
    if not 0 <= position < len(fatigue.ORDER):
        raise RuleError(f"Fatigue is already at {play.stats.fatigue}.")
    _set_fatigue(play, fatigue.ORDER[position], cause=cause)


@action("More fatigue", key="tire")
def tire(play: Play) -> None:
    _step_fatigue(play, 1)


@action("Less fatigue", key="refresh")
def refresh(play: Play) -> None:
    _step_fatigue(play, -1)


@action("New round", key="new_round")
def new_round(play: Play) -> None:
    alive = play.stats.vitals.severity is not Severity.DEAD
    if alive and "regeneration" in play.sheet.power_keys:
        for place in play.stats.places:
            if place.wound in (Wound.MINOR, Wound.SERIOUS):
                record_damage(play, place, play.sheet.damage[place.id] - 1, ", from Regeneration")
    if alive and play.sheet.has_condition("bleeding") and not play.sheet.has_trait("undead"):
        _step_fatigue(play, 1, ", from bleeding")
        play.sheet.blood_lost += 1
    refill(play, ACTIONS, "for a new round")


@action("Rest", *SPAN, key="rest")
def rest(play: Play, length: int, unit: str) -> None:
    minutes = minutes_in(length, unit)
    sheet = play.sheet
    outlast_luck(play)
    if play.stats.vitals.severity is Severity.DEAD:
        play.say("The dead do not heal.")
        return
    play.say(f"Rested for {duration(minutes)}.")
    rate = play.stats.number("healing_rate")
    _mend_wounds(play, minutes, rate)
    _regain_magic(play, minutes, rate)
    rested = minutes + sheet.rested.get("fatigue", 0)
    bleeding = sheet.bleeds_on
    if bleeding:
        play.say("Warning: still bleeding. The GM decides.")
    if sheet.has_condition("impaled"):
        play.say("Warning: still impaled. Remove that condition once the weapon is out.")
    _set_fatigue(play, *fatigue.recover(sheet.fatigue, rested, rate, sheet.blood_lost, bleeding))
    if ACTIONS in sheet.spent or ACTIONS in sheet.extra:
        play.recompute()
        refill(play, ACTIONS, "after a rest")


def _mend_wounds(play: Play, minutes: int, rate: int) -> None:
    sheet = play.sheet
    sheet.interrupted.clear()
    regenerates = "regeneration" in sheet.power_keys
    for place in [place for place in play.stats.places if place.wound is not Wound.NONE]:
        healing = healing_of(sheet, place.id, place.maximum, rate, regenerates)
        damage = sheet.damage[place.id]
        carried = sheet.mending.get(place.id, 0)
        left, sheet.mending[place.id] = healing.after(damage, carried, minutes)
        if left != damage:
            record_damage(play, place, left)
        elif place.wound is Wound.MAJOR and not healing.treated:
            play.say(f"Warning: the Major Wound to {place.name} is untreated. The GM decides.")


def _regain_magic(play: Play, minutes: int, rate: int) -> None:
    period, pace = (1, 1) if play.sheet.superhero else (HOUR, rate)
    minutes += min(play.sheet.rested.get("magic_points", 0), period - 1)
    periods, play.sheet.rested["magic_points"] = divmod(minutes, period)
    locked = sum(row.causes for row in play.sheet.conditions if row.key == "spell_lock")
    free = max(0, _spent_magic(play) - locked)
    repay(play, MAGIC, min(periods * pace, free))
    if periods * pace >= free:
        play.sheet.rested.pop("magic_points", None)


def _spent_magic(play: Play) -> int:
    held = play.stats.pool(MAGIC).maximum + play.sheet.extra.get(MAGIC, 0)
    return min(play.sheet.spent.get(MAGIC, 0), held)
