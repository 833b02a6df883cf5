"""The difference between two documents, and taking it back without touching later changes."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from fnmatch import fnmatchcase
from hashlib import blake2b
from typing import Any, NotRequired, TypedDict

from rules.core.errors import RuleError

Json = dict[str, Any]


LONG_TEXT = 200


class Splice(TypedDict):
    """Where in a long text a change starts, and the digest of the text that it left."""

    start: int
    digest: str


class Change(TypedDict):
    """One changed value. None stands for absent; `index` is where a removed row stood.

    With a `splice`, `before` and `after` are only the part of a text that differs. Otherwise one
    letter added to long notes would store them twice. With `order`, they are the ids of a list's
    rows, which have only changed places.
    """

    path: list[str]
    before: Any
    after: Any
    index: NotRequired[int]
    splice: NotRequired[Splice]
    order: NotRequired[bool]


def diff(before: Json, after: Json) -> list[Change]:
    return list(_changes(before, after, []))


def _changes(before: Any, after: Any, path: list[str]) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            yield from _changes(before.get(key), after.get(key), [*path, key])
    elif _are_rows(before, after) and _is_reordered(before, after):
        yield Change(path=path, before=list(_by_id(before)), after=list(_by_id(after)), order=True)
    elif _are_rows(before, after) and _in_step(before, after):
        old = _by_id(before)
        new = _by_id(after)
        for key in (key for key in new if key not in old):
            yield Change(path=[*path, key], before=None, after=new[key])
        for index, (key, row) in enumerate(old.items()):
            if key in new:
                yield from _changes(row, new[key], [*path, key])
            else:
                yield Change(path=[*path, key], before=row, after=None, index=index)
    else:
        yield between(path, before, after)


def between(path: list[str], before: Any, after: Any) -> Change:
    """The change of one value."""
    if not (isinstance(before, str) and isinstance(after, str) and len(before) > LONG_TEXT):
        return Change(path=path, before=before, after=after)
    start = _common_length(before, after)
    end = _common_length(before[start:][::-1], after[start:][::-1])
    return Change(
        path=path,
        before=before[start : len(before) - end],
        after=after[start : len(after) - end],
        splice=Splice(start=start, digest=_digest(after)),
    )


def _common_length(first: str, second: str) -> int:
    differing = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=12).hexdigest()


def stands(change: Change, current: Any) -> bool:
    """Whether a value is still as a change left it."""
    after = change["after"]
    if "splice" in change:
        return isinstance(current, str) and _digest(current) == change["splice"]["digest"]
    if isinstance(after, dict) and isinstance(current, dict) and "id" in after:
        # A row may have gained fields, in a later release, that the change could not record.
        return all(current.get(key) == value for key, value in after.items())
    return bool(current == after)


def original(change: Change, current: Any) -> Any:
    """The value from before a change that still stands."""
    if "splice" not in change:
        return change["before"]
    start = change["splice"]["start"]
    return current[:start] + change["before"] + current[start + len(change["after"]) :]


def _by_id(rows: list[Json]) -> dict[str, Json]:
    return {row["id"]: row for row in rows}


def _are_rows(*values: Any) -> bool:
    return all(
        isinstance(rows, list) and all(isinstance(row, dict) for row in rows) for rows in values
    )


def _is_reordered(before: list[Json], after: list[Json]) -> bool:
    return _by_id(before) == _by_id(after)


def _in_step(before: list[Json], after: list[Json]) -> bool:
    """Whether the rows that they share are in the same order."""
    old = _by_id(before)
    new = _by_id(after)
    return [key for key in old if key in new] == [key for key in new if key in old]


def revert(
    document: Json, changes: Sequence[Change], tallies: Sequence[str], clocks: Sequence[str]
) -> tuple[Json, bool]:
    """The document without `changes`, and whether later changes to the same values were kept.

    A tally, such as damage, gives back the amount that was added to it. A clock, such as time
    spent healing, stays as it is if it has run on. Any other value must still be as it was left.
    """
    document = deepcopy(document)
    merged = False
    for change in changes:
        *parents, key = change["path"]
        holder = _holder(document, parents)
        if holder is None:
            if _matches(change["path"], clocks):
                continue
            raise RuleError("What it changed has been removed since. Undo that first.")
        current: Any = (_by_id(holder) if isinstance(holder, list) else holder).get(key)
        if change.get("order"):
            _restore_order(current, change)
        elif stands(_without_clocks(change, clocks), current):
            _restore(holder, key, change, current)
        elif _matches(change["path"], tallies):
            holder[key] = (current or 0) - (change["after"] or 0) + (change["before"] or 0)
            merged = True
            if holder[key] < 0:
                raise RuleError("Later changes have already taken back some of it.")
        elif not _matches(change["path"], clocks) and (
            "splice" in change or current != change["before"]
        ):
            raise RuleError("The same thing has been changed again since. Undo that first.")
    return document, merged


def _restore_order(rows: list[Json], change: Change) -> None:
    """Rows that were added since keep their places, and edits to any row stay."""
    present = _by_id(rows)
    moved = set(change["after"])
    places = [index for index, row in enumerate(rows) if row["id"] in moved]
    if [rows[index]["id"] for index in places] != [k for k in change["after"] if k in present]:
        raise RuleError("The list has been reordered again since. Undo that first.")
    for index, key in zip(places, (k for k in change["before"] if k in present), strict=True):
        rows[index] = present[key]


def _matches(path: list[str], patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(".".join(path), pattern) for pattern in patterns)


def _without_clocks(change: Change, clocks: Sequence[str]) -> Change:
    """An added row can be taken back although its clocks have run on."""
    row = change["after"]
    if not (isinstance(row, dict) and "id" in row):
        return change
    kept = {key: row[key] for key in row if not _matches([*change["path"], key], clocks)}
    return {**change, "after": kept}


def _holder(document: Json, path: list[str]) -> Any:
    holder: Any = document
    for key in path:
        holder = (_by_id(holder) if isinstance(holder, list) else holder).get(key)
        if holder is None:
            break
    return holder


def _restore(holder: Any, key: str, change: Change, current: Any) -> None:
    if isinstance(holder, list) and change["before"] is None:
        holder.remove(current)
    elif isinstance(holder, list):
        holder.insert(change["index"], change["before"])
    elif change["before"] is None:
        del holder[key]
    else:
        holder[key] = original(change, current)
