"""How conditions and modifiers end: as turns, rounds and minutes pass, or as a wound heals."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.core.actions import Action, AnyPlay
from rules.core.document import Lasting
from rules.core.time import ROUND_SECONDS, SPAN, Moment, duration, minutes_in

WITH_THE_SCENE = ("turns", "rounds", "encounter")
# What runs by itself, and so never stands in the way of an undo.
CLOCKS = tuple(
    f"{rows}.*.{clock}"
    for rows in ("conditions", "modifiers")
    for clock in ("length", "seconds", "counting", "causes")
)
TALLIES = ("conditions.*.length", "modifiers.*.length", "conditions.*.causes")
# A rest is worked out in stretches, between the moments at which modifiers end. Each stretch
# derives the sheet again, so there is a limit. Modifiers beyond it last until the rest is over.
MAX_STRETCHES = 8


def _rows(play: AnyPlay, *ends: str) -> list[Lasting]:
    return [row for row in (*play.sheet.conditions, *play.sheet.modifiers) if row.ends in ends]


def _count_down(play: AnyPlay, rows: list[Lasting], by: int = 1) -> None:
    for row in rows:
        row.length = max(0, row.length - by)
    play.end([row for row in rows if not row.length])


def reach(play: AnyPlay, moment: Moment) -> None:
    if moment is Moment.TURN_STARTED:
        for row in _rows(play, "turns"):
            row.counting = True
    elif moment is Moment.TURN_ENDED:
        # What began during this turn is not counting yet, so it lasts for whole turns.
        counted = [row for row in _rows(play, "turns") if row.counting]
        for row in counted:
            row.counting = False
        _count_down(play, counted)
    elif moment is Moment.ROUND_ENDED:
        _end_round(play)
    elif moment is Moment.LEFT:
        play.end(_rows(play, *WITH_THE_SCENE))


def _end_round(play: AnyPlay) -> None:
    due = _rows(play, "rounds")
    for row in _rows(play, "minutes"):
        row.seconds = (row.seconds + ROUND_SECONDS) % 60
        if row.seconds < ROUND_SECONDS:
            due.append(row)
    if play.stats.vitals.is_down:
        # Whoever is down gets no turns, so a round stands in for one.
        due += _rows(play, "turns")
    _count_down(play, due)


def waiting_for(play: AnyPlay, locations: set[str]) -> list[Lasting]:
    return [row for row in _rows(play, "healed") if row.location in locations]


def end_healed(play: AnyPlay) -> None:
    """End what waited for a location to be above 0, or for one that the body no longer has."""
    if waiting := {row.location for row in _rows(play, "healed") if row.location}:
        play.end(waiting_for(play, waiting - play.recompute().disabled_locations))


def _pass_time(play: AnyPlay, length: int, unit: str) -> None:
    """The rest of a game that has none of its own, in which only conditions and modifiers pass."""
    if _rows(play, "minutes"):
        play.say(f"Rested for {duration(minutes_in(length, unit))}.")


PLAIN_REST = Action("rest", "Rest", _pass_time, SPAN)


def passing_time(rest: Action) -> Action:
    """A game's `rest`, during which conditions and modifiers run out."""

    def run(play: AnyPlay, **values: Any) -> None:
        play.end(_rows(play, *WITH_THE_SCENE))
        if all(field in rest.inputs for field in SPAN):
            _rest_in_stretches(play, rest.run, **values)
        else:
            rest.run(play, **values)

    return replace(rest, run=run)


def _rest_in_stretches(
    play: AnyPlay, rest: Callable[..., None], length: int, unit: str, **others: object
) -> None:
    """A poison that lowers CON for ten minutes must not slow a month's healing."""
    minutes = minutes_in(length, unit)
    stops = {row.length for row in play.sheet.modifiers if row.ends == "minutes"}
    passed = 0
    for stop in [*sorted(n for n in stops if 0 < n < minutes)[: MAX_STRETCHES - 1], minutes]:
        play.recompute()
        rest(play, length=stop - passed, unit="minutes", **others)
        _count_down(play, _rows(play, "minutes"), stop - passed)
        end_healed(play)
        passed = stop
