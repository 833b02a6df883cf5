"""Walking another tool's JSON, in which any part may be missing or of an unexpected kind."""

import re
from functools import cached_property

from rules.core.errors import FileError
from rules.core.fields import UNSTORABLE
from rules.core.loose import describe, fold
from rules.core.words import quoted

YES = ("true", "1", "yes", "on", "y")
NO = ("false", "0", "no", "off", "n")
NOTHING = ("", "0", "-", "none", "false")


class Node:
    """One value, and its place in the file. An object remembers which keys were asked for."""

    def __init__(self, value: object, place: str = "") -> None:
        self.value = value
        self.place = place
        self.visited: dict[str, Node] = {}

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Node":
        """The member with this key, however it is spelt. A missing one is a Node of None."""
        if fold(key) not in self.visited:
            value = self._folded.get(fold(key))
            self.visited[fold(key)] = Node(value, f"{self.place}.{key}".lstrip("."))
        return self.visited[fold(key)]

    @property
    def _members(self) -> dict[str, object]:
        return self.value if isinstance(self.value, dict) else {}

    @cached_property
    def _folded(self) -> dict[str, object]:
        return {fold(key): value for key, value in reversed(self._members.items())}

    @property
    def text(self) -> str:
        return " ".join(describe(self.value).split())

    @property
    def prose(self) -> str:
        return describe(self.value).replace("\r\n", "\n")

    @property
    def rows(self) -> list["Node"]:
        """A list's entries. A list of one may have been saved as the bare entry."""
        values = self.value if isinstance(self.value, list) else [self.value]
        return [
            Node(value, f"{self.place}[{number}]")
            for number, value in enumerate(values)
            if value not in (None, "")
        ]

    @property
    def pairs(self) -> list[tuple[str, "Node"]]:
        named = ((" ".join(describe(key).split()), value) for key, value in self._members.items())
        return [(key, Node(value, f"{self.place}.{key[:40]}")) for key, value in named]

    def flag(self, default: bool) -> bool:
        word = self.text.lower()
        if word not in (*YES, *NO, ""):
            raise FileError(f"{quoted(word)} is not true or false.", self.place)
        return word in YES if word else default

    def unread(self, ignoring: str = "") -> list[str]:
        """In words, each member that says something and was not asked for."""
        passed = {*self.visited, *map(fold, ignoring.split())}
        described = ((key, in_words(node)) for key, node in self.pairs if fold(key) not in passed)
        lines = [f"{label_of(key)}: {text}" for key, text in described if text]
        if not isinstance(self.value, dict) and (text := in_words(self)):
            lines.append(f"{label_of(self.place)}: {text}")
        return lines


def label_of(key: str) -> str:
    """A key as words: "spirit_damage" and "spiritDamage" both give "Spirit damage"."""
    words = re.sub("(?<=[a-z])(?=[A-Z])|_", " ", UNSTORABLE.sub("", key)).split()
    return " ".join(words).capitalize()


def in_words(node: Node) -> str:
    if isinstance(node.value, dict):
        described = ((key, in_words(each)) for key, each in node.pairs)
        return "; ".join(f"{label_of(key).lower()} {text}" for key, text in described if text)
    if isinstance(node.value, list):
        return ", ".join(filter(None, map(in_words, node.rows)))
    return "" if node.text.lower() in NOTHING else node.text
