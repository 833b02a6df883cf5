"""Taking back one change to a sheet, and leaving later ones alone."""

from collections.abc import Callable, Sequence

from rules.core import patch
from rules.core.dice import NoDice
from rules.core.errors import FileError, RuleError
from rules.core.game import AnyGame
from rules.core.patch import Change, Json


def undo(
    game: AnyGame, sheet: Json, options: Json, changes: Sequence[Change], new_id: Callable[[], str]
) -> Json:
    """The sheet without `changes`, or a refusal if later changes stand in the way."""
    sheet, merged = patch.revert(sheet, changes, game.all_tallies, game.clocks)
    try:
        play = game.begin(sheet, options, NoDice(), new_id)
        if merged:
            game.repair_after_undo(play)
        return game.evaluate(play.sheet.model_dump(mode="json"), options)[0]
    except FileError:
        raise RuleError("Later changes depend on it. Undo those first.") from None
