"""Homebrew: what a party adds to a game's own lists. A game declares the kinds that it takes."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from rules.core import limits
from rules.core.actions import Action
from rules.core.document import load
from rules.core.errors import RuleError
from rules.core.fields import NAME, AnyField, Choices, Prose, Text
from rules.core.lists import RowList
from rules.core.words import key_of, quoted

Values = Mapping[str, Any]  # one entry, by the keys of its kind's fields
Homebrew = Mapping[str, Mapping[str, Values]]  # a party's for one game, by kind and then by name

MAX_OF_A_KIND = 200
# Short enough to be part of another name, such as that of a career's Combat Style.
ENTRY_NAME = replace(NAME, longest=60)
HOUSE_RULES = Prose("house_rules", "House rules")


def identity(name: str) -> str:
    """Equal for names that differ only in case or punctuation, as the keys made from them are."""
    return key_of(name.casefold())


def split_names(text: str) -> list[str]:
    """A comma within brackets is part of a name."""
    parts = re.findall(r"(?:\([^()\n]*+\)|[^,;\n])++", text)
    return [" ".join(part.split()) for part in parts if part.strip()]


@dataclass(frozen=True, kw_only=True)
class NameList(Prose):
    """Names with commas or new lines between. With `known`, each must be one of those."""

    longest: int = limits.DETAIL
    noun: str
    known: Collection[str] = ()
    minimum: int = 0
    maximum: int = 20

    def parse(self, text: str) -> str:
        names = [self._spelt(name) for name in split_names(super().parse(text))]
        if not self.minimum <= len(names) <= self.maximum:
            raise RuleError(
                f"{self.label}: name from {self.minimum} to {self.maximum}, not {len(names)}."
            )
        return ", ".join(names)

    def _spelt(self, name: str) -> str:
        if not self.known:
            return replace(ENTRY_NAME, label=f"The name of each {self.noun}").parse(name)
        known = {identity(each): each for each in self.known}
        if identity(name) in known:
            return known[identity(name)]
        close = get_close_matches(identity(name.partition("(")[0]), known, n=1, cutoff=0.75)
        hint = f" Did you mean {known[close[0]]}?" if close else ""
        raise RuleError(f"{quoted(name)} is not a {self.noun}.{hint}")


def choice_key(name: str) -> str:
    """Several choices are sent with commas between, so a key can hold none."""
    return name.replace(",", "_")


@dataclass(frozen=True, kw_only=True)
class Picks(Choices):
    """Choices that a GM can take away. One that has gone is refused, not dropped in silence."""

    def parse(self, text: str) -> tuple[str, ...]:
        for key in text.split(","):
            if key and key not in self.choices:
                raise RuleError(f"{quoted(key)} is not on offer any more. Go on without it.")
        return super().parse(text)


def _in_a_line(field: AnyField, value: object) -> str:
    """A ticked box is told by its label alone."""
    if isinstance(field, Text):
        return " / ".join(filter(None, str(value).splitlines()))
    return "" if value is True else field.show(value)


@dataclass(frozen=True)
class HomebrewKind:
    """One kind of entry, such as a career. Every entry has a name, and then `fields`.

    `check` yields the faults of values that could each be read. `listed` are the names that the
    rules have taken. `question` is the key of the field that offers the entries in creation.
    On a sheet, `offer` puts them on the form of the action whose key is `action`. That form sends
    an entry's figures and not its name alone, so that running an action never needs homebrew.
    """

    key: str
    noun: str
    plural: str
    fields: Sequence[AnyField]
    check: Callable[[Values], Iterable[RuleError]] = lambda values: ()
    listed: Collection[str] = ()
    question: str = ""
    action: str = ""
    offer: Callable[[Action, Sequence[Values]], Action] = lambda action, entries: action

    @property
    def all_fields(self) -> list[AnyField]:
        return [ENTRY_NAME, *self.fields]

    def read(self, typed: Mapping[str, str]) -> tuple[Values, list[RuleError]]:
        """An entry's values, and all that is wrong with them."""
        values = {}
        faults = []
        for field in self.all_fields:
            try:
                values[field.key] = field.read(typed.get(field.key))
            except RuleError as error:
                faults.append(error)
        if "name" in values and (fault := self._name_fault(values["name"])):
            faults.append(RuleError(fault, "name"))
        return values, faults or list(self.check(values))

    def _name_fault(self, name: str) -> str:
        if not identity(name):
            return "A name needs a letter or a digit."
        for other in self.listed:
            if identity(other) == identity(name):
                return f"The rules have {quoted(other)} already. Give yours another name."
        return ""

    def complete(self, stored: Values) -> Values:
        """Stored values, with the default for any field that the game has added since."""
        return {each.key: stored.get(each.key, each.default) for each in self.all_fields}

    def typed(self, values: Values) -> dict[str, str]:
        return {each.key: each.write(values[each.key]) for each in self.all_fields}

    def facts(self, values: Values) -> list[tuple[str, str]]:
        """The label and text of each value that is worth telling."""
        told = (
            each
            for each in self.fields
            if values[each.key] != each.default or (each.kind == "dice" and not each.group)
        )
        return [(each.label, _in_a_line(each, values[each.key])) for each in told]

    def entries(self, homebrew: Homebrew) -> Mapping[str, Values]:
        return homebrew.get(self.key, {})

    def picks(self, homebrew: Homebrew, label: str) -> Picks:
        """The question for a kind of which several can be chosen: the rules' own, then these."""
        names = (*self.listed, *self.entries(homebrew))
        return Picks(self.question, label, choices={choice_key(name): name for name in names})

    def chosen(self, homebrew: Homebrew, answers: Mapping[str, str]) -> dict[str, Values]:
        """The entries that the answer to its question names."""
        answer = answers.get(self.question, "")
        return {
            name: values
            for name, values in self.entries(homebrew).items()
            if name == answer or choice_key(name) in answer.split(",")
        }


def kind_of_rows(rows: RowList, plural: str, listed: Collection[str] = ()) -> HomebrewKind:
    """Entries that become rows of a list, with those of its fields that need no character."""

    def offer(action: Action, entries: Sequence[Values]) -> Action:
        own = [load(rows.row, values) for values in entries]
        return replace(action, presets=(*own, *action.presets))

    fields = [each for each in rows.fields if not callable(each) and each.key != NAME.key]
    return HomebrewKind(
        key_of(rows.noun),
        rows.noun,
        plural,
        fields,
        listed=listed,
        question=rows.key,
        action=rows.actions[0].key,
        offer=offer,
    )
