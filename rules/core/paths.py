"""Addressing one value in a document, as in "characteristics.CON" or "gear.r3.name"."""

from typing import Any

from rules.core.document import Document, find


def _step(holder: Any, key: str) -> Any:
    if isinstance(holder, dict):
        return holder.get(key)
    return find(holder, key) if isinstance(holder, list) else getattr(holder, key)


def value_at(document: Document | dict[str, Any], path: str) -> Any:
    value: Any = document
    for key in path.split("."):
        value = _step(value, key)
    return value


def put(document: Document, path: str, value: object) -> None:
    parent, _, key = path.rpartition(".")
    holder = value_at(document, parent) if parent else document
    if isinstance(holder, dict):
        holder[key] = value
    else:
        holder.assign(key, value)
