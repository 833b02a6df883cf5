"""The difference between two documents, and taking it back without touching later changes."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from fnmatch import fnmatchcase
from typing import Any, NotRequired, TypedDict

from rules.core.errors import RuleError

Json = dict[str, Any]


class Change(TypedDict):
    """One changed value. None stands for absent; `index` is where a removed row stood."""

    path: list[str]
    before: Any
    after: Any
    index: NotRequired[int]


def diff(before: Json, after: Json) -> list[Change]:
    return list(_changes(before, after, []))


def _changes(before: Any, after: Any, path: list[str]) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            yield from _changes(before.get(key), after.get(key), [*path, key])
    elif isinstance(before, list) and isinstance(after, list) and _in_step(before, after):
        old, new = _by_id(before), _by_id(after)
        for key in (key for key in new if key not in old):
            yield Change(path=[*path, key], before=None, after=new[key])
        for index, (key, row) in enumerate(old.items()):
            if key in new:
                yield from _changes(row, new[key], [*path, key])
            else:
                yield Change(path=[*path, key], before=row, after=None, index=index)
    else:
        yield Change(path=path, before=before, after=after)


def _by_id(rows: list[Json]) -> dict[str, Json]:
    return {row["id"]: row for row in rows}


def _in_step(before: list[Any], after: list[Any]) -> bool:
    """Whether both are lists of rows, and the rows that they share are in the same order."""
    if not all(isinstance(row, dict) for row in before + after):
        return False
    old, new = _by_id(before), _by_id(after)
    return [key for key in old if key in new] == [key for key in new if key in old]


def revert(
    document: Json, changes: Sequence[Change], tallies: Sequence[str], clocks: Sequence[str]
) -> tuple[Json, bool]:
    """The document without `changes`, and whether later changes to the same values were kept.

    A tally, such as damage, gives back the amount that was added to it. A clock, such as time
    spent healing, stays as it is if it has run on. Any other value must still be as it was left.
    """
    document, merged = deepcopy(document), False
    for change in changes:
        *parents, key = change["path"]
        holder = _holder(document, parents)
        current: Any = (_by_id(holder) if isinstance(holder, list) else holder).get(key)
        if current == change["after"]:
            _restore(holder, key, change)
        elif _matches(change, tallies):
            holder[key] = (current or 0) - (change["after"] or 0) + (change["before"] or 0)
            merged = True
            if holder[key] < 0:
                raise RuleError("Later changes have already taken back some of it.")
        elif not _matches(change, clocks) and current != change["before"]:
            raise RuleError("The same thing has been changed again since. Undo that first.")
    return document, merged


def _matches(change: Change, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(".".join(change["path"]), pattern) for pattern in patterns)


def _holder(document: Json, path: list[str]) -> Any:
    holder: Any = document
    for key in path:
        holder = (_by_id(holder) if isinstance(holder, list) else holder).get(key)
        if holder is None:
            raise RuleError("What it changed has been removed since. Undo that first.")
    return holder


def _restore(holder: Any, key: str, change: Change) -> None:
    if isinstance(holder, list) and change["before"] is None:
        holder.remove(change["after"])
    elif isinstance(holder, list):
        holder.insert(change["index"], change["before"])
    elif change["before"] is None:
        del holder[key]
    else:
        holder[key] = change["before"]
