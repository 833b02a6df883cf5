"""Taking back one change to a sheet, and leaving later ones alone."""

from collections.abc import Callable, Sequence

from rules.core import endings, patch
from rules.core.actions import AnyPlay
from rules.core.dice import NoDice
from rules.core.errors import FileError, RuleError
from rules.core.game import AnyGame
from rules.core.patch import Change, Json


def undo(
    game: AnyGame, sheet: Json, options: Json, changes: Sequence[Change], new_id: Callable[[], str]
) -> Json:
    """The sheet without `changes`, or a refusal if later changes stand in the way."""
    reverted, merged = patch.revert(sheet, changes, game.all_tallies, game.all_clocks)
    try:
        before = game.begin(sheet, options, NoDice(), new_id)
        play = game.begin(reverted, options, NoDice(), new_id)
        _follow_names(play, changes)
        if merged:
            game.repair_after_undo(play)
        play.sheet = game.load_sheet(play.sheet.model_dump())
        game.catalogue.refuse_doubles(play.sheet.conditions, before.stored_doubles)
        if any(row.ends == "healed" for row in (*play.sheet.conditions, *play.sheet.modifiers)):
            healed = before.stats.disabled_locations - play.recompute().disabled_locations
            play.end(endings.waiting_for(play, healed))
        return game.evaluate(play.sheet.model_dump(mode="json"), options)[0]
    except FileError:
        raise RuleError("Later changes depend on it. Undo those first.") from None


def _follow_names(play: AnyPlay, changes: Sequence[Change]) -> None:
    """A renaming from before conditions had keys recorded none, so the key is found afresh."""
    paths = {tuple(change["path"]) for change in changes}
    for row in play.sheet.conditions:
        if ("conditions", row.id, "name") in paths and ("conditions", row.id, "key") not in paths:
            row.key = ""
