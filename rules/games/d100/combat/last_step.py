"""Keeping what the latest blow or resistance did to both sheets, and taking it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from rules.core import patch
from rules.core.contests import OPPONENT, Side
from rules.core.undo import undo
from rules.games.d100.combat.state import Fight, LastStep, Resistance


def _stored(side: Side) -> patch.Json:
    side.game.check(side.play)
    return side.game.result(side.play)[0]


@contextmanager
def recording(fight: Fight, resistance: Resistance | None = None) -> Iterator[None]:
    before = {role: _stored(fight.side(role)) for role in OPPONENT}
    aftermath = fight.state.aftermath.model_copy(deep=True)
    yield
    changes = {
        role: [dict(change) for change in patch.diff(sheet, _stored(fight.side(role)))]
        for role, sheet in before.items()
    }
    fight.state.last_step = LastStep(changes=changes, aftermath=aftermath, resistance=resistance)


def take_back(fight: Fight, step: LastStep) -> None:
    for role, changes in step.changes.items():
        if not changes:
            continue
        side = fight.side(role)
        play = side.play
        options = play.options.model_dump(mode="json")
        recorded = cast(list[patch.Change], changes)
        play.sheet = side.game.load_sheet(
            undo(side.game, _stored(side), options, recorded, play.new_id)
        )
        play.recompute()
        play.say("The last result is taken back, and worked out again.")
    fight.state.aftermath = step.aftermath
    fight.state.last_step = None
