"""Bringing JSON as people save it into the shape that a model expects.

Keys may be in another case, numbers in quotes, text padded with spaces, and a list of one may be
the bare object. What cannot be mended is left as it is, for validation to name.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel

from rules.core import limits
from rules.core.errors import FileError, RuleError
from rules.core.fields import UNSTORABLE
from rules.core.numbers import read_decimal, read_whole
from rules.core.words import key_of

A = TypeVar("A")
B = TypeVar("B")

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
PROSE = frozenset(("description", "background", "notes", "private_notes"))


def each_character(rows: Sequence[A], read: Callable[[A], B]) -> list[B]:
    """Read the characters of a file, naming the one that is wrong."""
    if len(rows) > limits.IMPORT_CHARACTERS:
        maximum = limits.IMPORT_CHARACTERS
        raise FileError(f"A file can hold at most {maximum} characters, not {len(rows):,}.")
    found = []
    for number, row in enumerate(rows, 1):
        try:
            found.append(read(row))
        except FileError as error:
            raise error.within(f"character {number}") from None
    return found


@lru_cache(maxsize=1_000)
def fold(key: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", key).casefold())


def member(data: object, key: str) -> Any:
    """An object's value for a key, however the key is spelt."""
    pairs = data.items() if isinstance(data, dict) else ()
    return next((value for name, value in pairs if fold(name) == fold(key)), None)


def describe(value: object) -> str:
    """Any JSON value as a line for people to read."""
    if isinstance(value, dict):
        pairs = ((key, describe(each)) for key, each in value.items())
        return "; ".join(f"{describe(key)} {text}" for key, text in pairs if text)
    if isinstance(value, list):
        return ", ".join(filter(None, map(describe, value)))
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else cleaned(str(value)).strip()


def cleaned(text: str) -> str:
    """Text without what cannot be stored or a terminal's colours, and with its accents composed."""
    return unicodedata.normalize("NFC", COLOUR_CODE.sub("", UNSTORABLE.sub("", text)))


def conform(shape: Any, value: Any, leftovers: list[str], key: str = "") -> Any:
    """`value`, nearer to `shape`. Values with no place in it are described in `leftovers`."""
    origin = get_origin(shape)
    parts = get_args(shape)
    if origin is Annotated and isinstance(value, str) and (pattern := _pattern(parts[1:])):
        text = UNSTORABLE.sub("", value).strip()
        spellings = (text, text.lower(), key_of(text), "".join(text.upper().split()))
        return next((each for each in spellings if re.fullmatch(pattern, each)), text)
    if origin in (Annotated, Union, UnionType):
        return conform(parts[0], value, leftovers, key)
    if origin is list:
        rows = value if isinstance(value, list) else [value]
        return [conform(parts[0], row, leftovers) for row in rows]
    if origin is dict and isinstance(value, dict):
        pairs = ((name, each) for name, each in value.items() if each is not None)
        return {conform(parts[0], k, leftovers): conform(parts[1], v, leftovers) for k, v in pairs}
    if isinstance(shape, type) and issubclass(shape, BaseModel) and isinstance(value, dict):
        return _object(shape, value, leftovers)
    if origin is Literal and isinstance(value, str):
        text = UNSTORABLE.sub("", value)
        return next((each for each in parts if fold(each) == fold(text)), text)
    return _scalar(shape, value, key)


def _pattern(notes: Sequence[Any]) -> str:
    """The pattern that an annotation holds its text to, if any."""
    rules = (rule for note in notes for rule in getattr(note, "metadata", (note,)))
    return next((rule.pattern for rule in rules if getattr(rule, "pattern", None)), "")


@cache
def _fields(model: type[BaseModel]) -> dict[str, tuple[str, Any]]:
    return {
        fold(name): (name, field.rebuild_annotation()) for name, field in model.model_fields.items()
    }


def _object(model: type[BaseModel], data: dict[str, Any], leftovers: list[str]) -> dict[str, Any]:
    conformed = {}
    for spelt, value in data.items():
        name, shape = _fields(model).get(fold(spelt), ("", None))
        if name and name not in conformed:
            if value is not None:
                conformed[name] = conform(shape, value, leftovers, name)
        elif text := describe(value):
            leftovers.append(f"{describe(spelt).replace('_', ' ').capitalize()}: {text}")
    return conformed


def _scalar(shape: Any, value: Any, key: str) -> Any:
    if shape is str and isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    if shape in (int, float) and isinstance(value, bool):
        return str(value)  # so that validation refuses it, rather than reading 1
    if not isinstance(value, str):
        return value
    text = UNSTORABLE.sub("", value)
    if shape in (int, float):
        with suppress(RuleError):
            return read_whole(text) if shape is int else read_decimal(text)
    return text.replace("\r\n", "\n") if key in PROSE else text.strip()
