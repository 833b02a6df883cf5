"""Derived values that explain themselves, and can be modified or overruled."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import TypeVar

from rules.core.aliases import field_aliases
from rules.core.document import REMOVED, Lasting, Modifier, Row, Sheet
from rules.core.errors import FileError, RuleError
from rules.core.fields import AnyField, DiceText, Field, Measure, Number, Text
from rules.core.outcome import Offer
from rules.core.time import duration
from rules.core.words import counted, figure, key_of, signed, with_minus

V = TypeVar("V")

OVERRIDES: dict[str, AnyField] = {
    "number": Number("value", "Override", low=-9_999, high=9_999),
    "measure": Measure("value", "Override"),
    "dice": DiceText("value", "Override"),
    "text": Text("value", "Override", required=True, longest=20),
}


@dataclass(slots=True)
class Stat:
    key: str
    label: str
    value: int | float | str
    text: str
    why: list[str]
    adjusted: bool = False
    kind: str = "number"


@dataclass(slots=True)
class Check:
    """Something that a character can roll. `key` is also the key of its stat."""

    key: str
    name: str
    text: str
    adjusted: bool = False
    note: str = ""


@dataclass(slots=True)
class Attack:
    """A weapon, ready to use: what it is rolled with, and its damage with everything added."""

    id: str
    name: str
    skill: Check
    damage: str
    detail: str
    ready: bool = True  # if it is not, `detail` says why
    bonus: str = ""  # all that is added to the dice, in a game where the skill is only a part of it

    def __str__(self) -> str:
        chance = self.bonus or self.skill.text
        return f"{self.name} {chance}, {with_minus(self.damage)} ({self.detail})"


def listing(checks: Iterable[Check]) -> str:
    return ", ".join(f"{check.name} {check.text}" for check in checks)


class Severity(IntEnum):
    UNHURT = 0
    HURT = 1
    BADLY_HURT = 2
    DOWN = 3
    DEAD = 4


@dataclass(slots=True)
class Vitals:
    """How a character is doing. `turns` is None in a game where everyone acts once a round."""

    severity: Severity
    condition: str
    turns: int | None = None

    @property
    def is_down(self) -> bool:
        return self.severity >= Severity.DOWN


@dataclass(slots=True)
class ActiveCondition:
    """A condition on a sheet. `left` is as "2 turns", and is empty for one that ends by hand."""

    id: str
    key: str
    name: str
    effect: str
    note: str
    left: str


def time_left(row: Lasting, locations: Mapping[str, str]) -> str:
    length = max(1, row.length)
    if row.ends in ("turns", "rounds"):
        return counted(length, row.ends.removesuffix("s"))
    if row.ends == "minutes":
        return duration(length)
    if row.ends == "healed" and row.location in locations:
        return f"until {locations[row.location]} is above 0"
    return "this scene" if row.ends == "encounter" else ""


@dataclass(slots=True)
class Notice:
    """Something that the player should know, and what they can do about it."""

    text: str
    offers: list[Offer] = field(default_factory=list)
    grave: bool = False
    about: str = ""  # the key of a stat, whose explanation then shows it too


@field_aliases(most="maximum")
@dataclass(slots=True)
class Pool:
    """Points that are spent and regained."""

    key: str
    name: str
    label: str
    current: int
    maximum: int
    adjusted: bool = False
    # The released name is a field, since a game's templates read it from the stats' JSON.
    most: int = field(init=False)

    def __post_init__(self) -> None:
        self.most = self.maximum


@dataclass(slots=True)
class Named:
    """A row of a list, with its particulars in one line."""

    id: str
    name: str
    note: str
    asks: bool = False  # using it starts with its form, since there is a target to choose


def named_row(row: Row, *particulars: object) -> Named:
    return Named(row.id, row.name, " · ".join(str(each) for each in particulars if each))


@dataclass(kw_only=True)
class Stats:
    """All that is derived from a sheet. Order is kept in lists: Postgres reorders JSON keys."""

    stat: dict[str, Stat]
    vitals: Vitals
    headline: list[Stat]
    checks: list[Check] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    conditions: list[ActiveCondition] = field(default_factory=list)  # filled in by `Game`

    @cached_property
    def locations(self) -> dict[str, str]:
        """The names of the body's locations by id, in a game that has them."""
        return {}

    @property
    def disabled_locations(self) -> set[str]:
        """The ids of the locations that are at 0 or below."""
        return set()

    def override_field(self, key: str) -> AnyField:
        """What reads a typed override of a stat."""
        return OVERRIDES[self.stat[key].kind]

    def number(self, key: str) -> int:
        return int(self.stat[key].value)

    def check(self, key: str) -> Check:
        return _one(check for check in self.checks if check.key == key)

    def attack(self, weapon: str) -> Attack:
        return _one(attack for attack in self.attacks if attack.id == weapon)


def _one(found: Iterable[V]) -> V:
    for each in found:
        return each
    raise RuleError(REMOVED)


@dataclass(frozen=True)
class Effect:
    """A last step in a stat's sum, such as fatigue halving Movement."""

    why: str
    apply: Callable[[int], int]


class NameIndex:
    """Finds the first of some checks whose name occurs, as whole words, in another name."""

    def __init__(self, checks: Iterable[Check]) -> None:
        self.source = checks
        self.by_words: dict[tuple[str, ...], tuple[int, str]] = {}
        for position, check in enumerate(checks):
            self.by_words.setdefault(tuple(key_of(check.name).split("_")), (position, check.key))
        self.lengths = {len(words) for words in self.by_words}

    def find(self, name: str) -> str:
        words = tuple(key_of(name).split("_"))
        runs = (words[at : at + n] for n in self.lengths for at in range(len(words) - n + 1))
        return min((self.by_words[run] for run in runs if run in self.by_words), default=(0, ""))[1]


class Ledger:
    """Records stats as they are derived: the rule, then modifiers, effects and the override."""

    def __init__(self, sheet: Sheet) -> None:
        self.stat: dict[str, Stat] = {}
        self.overrides = sheet.overrides
        self._skills: NameIndex | None = None
        self.locations = sheet.location_names
        self.modifiers: defaultdict[str, list[Modifier]] = defaultdict(list)
        for modifier in sheet.modifiers:
            self.modifiers[modifier.stat].append(modifier)

    def number(
        self,
        key: str,
        label: str,
        value: int,
        why: str,
        *,
        minimum: int | None = 0,
        unit: str = "",
        effect: Effect | None = None,
        least: int | None = 0,  # the released name of `minimum`
    ) -> int:
        if least != 0:
            minimum = least
        steps = [why]
        adjusted = self.adjusted(key)
        if adjusted:
            steps += self.reasons(key)
            value += self.shift(key)
        if effect:
            value = effect.apply(value)
            steps.append(effect.why)
        if adjusted:
            value = self.overruled(key, OVERRIDES["number"], value, steps)
        if minimum is not None and value < minimum:
            value = minimum
            steps.append(f"Never below {figure(minimum)}")
        self.stat[key] = Stat(key, label, value, figure(value) + unit, steps, adjusted)
        return value

    def other(self, key: str, label: str, value: V, why: str, kind: str, unit: str = "") -> V:
        """A stat that is not a whole number. The caller has already applied `shift` to it."""
        steps = [why, *self.reasons(key)]
        value = self.overruled(key, OVERRIDES[kind], value, steps)
        shown = value if isinstance(value, float) else str(value)
        text = figure(shown) if isinstance(shown, float) else with_minus(shown)
        self.stat[key] = Stat(key, label, shown, text + unit, steps, self.adjusted(key), kind)
        return value

    def check(self, key: str, note: str = "") -> Check:
        stat = self.stat[key]
        return Check(key, stat.label, stat.text, stat.adjusted, note)

    def skill_for(self, weapon: str, chosen: str, skills: Iterable[Check], otherwise: str) -> Check:
        """The chosen skill, or else one that the weapon is named after: Rifle for a long rifle."""
        if chosen in self.stat:
            return self.check(chosen)
        return self.check(self._index(skills).find(weapon) or otherwise)

    def _index(self, skills: Iterable[Check]) -> NameIndex:
        """One index serves all of a sheet's weapons, for as long as they give the same skills."""
        if self._skills is None or self._skills.source is not skills:
            self._skills = NameIndex(skills)
        return self._skills

    def pick(self, *keys: str) -> list[Stat]:
        return [self.stat[key] for key in keys]

    def shift(self, key: str) -> int:
        return sum(each.amount for each in self.modifiers[key]) if key in self.modifiers else 0

    def reasons(self, key: str) -> list[str]:
        reasons = []
        for each in self.modifiers.get(key, ()):
            left = time_left(each, self.locations)
            reasons.append(f"{each.name}: {signed(each.amount)}{left and f' ({left})'}")
        return reasons

    def adjusted(self, key: str) -> bool:
        return key in self.modifiers or key in self.overrides

    def overruled(self, key: str, reader: Field[V], value: V, steps: list[str]) -> V:
        if key not in self.overrides:
            return value
        try:
            override = reader.read(self.overrides[key])
        except RuleError as error:
            raise FileError(error.message, f"overrides.{key}") from None
        if override is None:
            return value
        steps.append(with_minus(f"Overridden: {reader.write(override)} in place of {value}"))
        return override
