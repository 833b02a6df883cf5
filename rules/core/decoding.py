"""From a file's bytes to its text, and from text to JSON, at a bounded cost."""

import json
import re
from dataclasses import dataclass

from charset_normalizer import from_bytes

from rules.core import limits
from rules.core.errors import FileError

ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
    "cp1252",  # Notepad's "ANSI"
]
# A string, which is passed over; a comma; or the start of an object or list that is not empty.
TOKEN = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|(,)|([\[{])(?!\s*+[\]}])', re.DOTALL)
JSON_START = re.compile(r'\s*+(?:\{|\[\s*+(?:[\[\]{"\d-]|\Z))')
CHARACTERS_A_ROW = 10  # "Evade 50%," makes a row of a sheet
ROWS_A_LINE = 2  # a line of text takes about as long to read as two rows


@dataclass
class Allowance:
    """How much more one import may hold. Memory goes by the number of values, not by bytes."""

    values: int = limits.IMPORT_VALUES
    rows: int = limits.IMPORT_ROWS
    foreign_rows: int = limits.IMPORT_ROWS

    @property
    def overdrawn(self) -> bool:
        return self.values < 0 or self.rows < 0

    def count(self, text: str) -> None:
        """Take off what JSON holds, without building any of it."""
        for number, token in enumerate(TOKEN.finditer(text)):
            if token[1]:
                self.values -= 1
            elif token[2]:
                self.rows -= 1
            elif number > 3 * (limits.IMPORT_VALUES + limits.IMPORT_ROWS):
                self.values = -1  # strings with nothing between them
            if self.values < 0 or self.rows < 0:
                return

    def spend_on_json(self, text: str) -> None:
        self.count(text)
        if self.overdrawn:
            raise FileError(
                f"One import can hold at most {limits.IMPORT_VALUES:,} values, in "
                f"{limits.IMPORT_ROWS:,} objects and lists. Import fewer characters at a time."
            )

    def spend_on_foreign(self, rows: int) -> None:
        """Another tool's file can make a whole row of a sheet from one word."""
        self.foreign_rows -= rows
        if self.foreign_rows < 0:
            raise FileError(
                f"One import can hold at most {limits.IMPORT_ROWS:,} "
                "skills, weapons and other rows."
            )

    def spend_on_text(self, text: str) -> None:
        cost = len(text) // CHARACTERS_A_ROW
        self.rows -= cost if cost > self.rows else max(cost, ROWS_A_LINE * len(text.splitlines()))
        if self.overdrawn:
            raise FileError(
                f"One import can hold at most {limits.IMPORT_ROWS * CHARACTERS_A_ROW:,} characters "
                f"of text that is not JSON, in {limits.IMPORT_ROWS // ROWS_A_LINE:,} lines."
            )


def decode(content: bytes) -> str:
    # The library scores prose, and would take a line of symbols for a sign of the wrong encoding.
    # So no reading is dropped for its score, and valid UTF-8 comes before those that score better.
    readings = from_bytes(
        content, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False
    )
    for reading in sorted(readings, key=lambda each: each.encoding != "utf_8"):
        text = str(reading)
        if text.count("\0") * 100 <= len(text):  # more, and it is UTF-16 or 32 read too narrowly
            return text.removeprefix("\ufeff")
    raise FileError("This is not a text file.")


def unfenced(text: str) -> str:
    """What is pasted from a chat comes between Markdown fences. Its lines keep their numbers."""
    opening = re.match(r"(\s*+)```[A-Za-z]*", text)
    return opening[1] + text[opening.end() :].rstrip().removesuffix("```") if opening else text


def is_json(text: str) -> bool:
    """Whether text starts as an object or a list does. A Markdown link does not."""
    return JSON_START.match(text) is not None


def parse_json(text: str) -> object:
    too_deep = FileError(f"The file is nested more than {limits.IMPORT_DEPTH} levels deep.")
    try:
        data = json.loads(text, strict=False)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        cut = error.msg.startswith("Unterminated") or _ends_at(text, error)
        cause = "The JSON is cut off." if cut else f"This is not valid JSON: {error.msg.lower()}."
        raise FileError(cause, f"line {error.lineno}, column {error.colno}") from None
    except ValueError:
        raise FileError("The file holds a number with thousands of digits.") from None
    level = [data]
    for _ in range(limits.IMPORT_DEPTH + 1):
        holders = [each for each in level if isinstance(each, dict | list)]
        if not holders:
            return data
        if max(map(len, holders)) > limits.IMPORT_ENTRIES:
            raise FileError(
                f"An object or list can have at most {limits.IMPORT_ENTRIES:,} entries."
            )
        level = [v for each in holders for v in (each.values() if isinstance(each, dict) else each)]
    raise too_deep


def _ends_at(text: str, error: json.JSONDecodeError) -> bool:
    """Whether the JSON stops at its fault, or within the word or number there."""
    rest = re.compile(r"[\w.+\\-]*+\s*+").fullmatch(text, error.pos)
    return error.msg != "Extra data" and rest is not None
