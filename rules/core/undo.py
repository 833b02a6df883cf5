"""Taking back one change to a sheet, and leaving later ones alone."""

from collections.abc import Callable, Mapping, Sequence

from rules.core import endings, patch
from rules.core.actions import AnyPlay
from rules.core.dice import NoDice
from rules.core.errors import FileError, RuleError
from rules.core.game import AnyGame
from rules.core.patch import Change, Json
from rules.core.paths import value_at


def undo(
    game: AnyGame,
    sheet: Json,
    options: Json,
    changes: Sequence[Change],
    new_id: Callable[[], str],
    forgiving: bool = False,
) -> Json:
    """The sheet without `changes`, or a refusal if later changes stand in the way.

    When `forgiving`, points that a later round has already given back do not stand in the way.
    """
    _check_still_held(game, sheet, changes)
    if forgiving:
        changes = [_within_reach(change, sheet, game.turn_tallies) for change in changes]
    causes = {row["id"]: row.get("causes", 1) for row in sheet.get("conditions", ())}
    changes = [_as_one_cause(change, causes) for change in changes]
    reverted, merged = patch.revert(sheet, changes, game.all_tallies, game.all_clocks)
    try:
        before = game.begin(sheet, options, NoDice(), new_id)
        play = game.begin(reverted, options, NoDice(), new_id)
        _follow_names(play, changes)
        play.sheet.conditions = [row for row in play.sheet.conditions if row.causes]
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


def _check_still_held(game: AnyGame, sheet: Json, changes: Sequence[Change]) -> None:
    """What was added may have been given away. Undoing its purchase must not bring a refund."""
    for change in changes:
        match change:
            case {"path": [among, row], "before": None, "after": {"name": name}} if (
                among in game.lists and game.lists[among].portable
            ):
                if not any(each["id"] == row for each in sheet[among]):
                    raise RuleError(f"{name} has left the sheet since. Undo that first.")


def _follow_names(play: AnyPlay, changes: Sequence[Change]) -> None:
    """A renaming from before conditions had keys recorded none, so the key is found afresh."""
    paths = {tuple(change["path"]) for change in changes}
    for row in play.sheet.conditions:
        if ("conditions", row.id, "name") in paths and ("conditions", row.id, "key") not in paths:
            row.key = ""


def _as_one_cause(change: Change, causes: Mapping[str, int]) -> Change:
    """Undoing what added a condition leaves it standing if something has caused it again since."""
    match change:
        case {"path": ["conditions", row], "before": None, "after": dict(added)}:
            if causes.get(row, 0) > (own := added.get("causes", 1)):
                return Change(path=["conditions", row, "causes"], before=0, after=own)
    return change


def _within_reach(change: Change, sheet: Json, tallies: Sequence[str]) -> Change:
    """A change to one of `tallies`, cut down so that taking it back stops at 0."""
    path = ".".join(change["path"])
    if path not in tallies:
        return change
    current = value_at(sheet, path) or 0
    earlier = current - (change["after"] or 0) + (change["before"] or 0)
    return change if earlier >= 0 else Change(path=change["path"], before=0, after=current)
