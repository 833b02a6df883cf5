"""The tier, and the four ways to generate characteristics."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rules.core import creation
from rules.core.creation import Budget, Step, best
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Choice, Choices, Number
from rules.core.words import key_of, listed
from rules.games.d100 import homebrew
from rules.games.d100.attributes import CHARACTERISTICS
from rules.games.d100.sheet import ADVANTAGES, TIERS, Options
from rules.games.d100.species import HUMAN

Worksheet = creation.Worksheet[Options]


class Tier(NamedTuple):
    points: int
    bonus_points: int
    advantages: int
    spares: int


TIER_RULES = {
    "ordinary": Tier(80, 0, 0, 0),
    "pulp": Tier(90, 50, 2, 0),
    "paragon": Tier(100, 100, 3, 1),
}
METHODS = {"roll": "Roll", "assign": "Roll and assign", "high": "Roll high", "points": "Points"}


def _setting(key: str, label: str, choices: dict[str, str], fixed: str, note: str) -> Choice:
    if fixed == "any":
        return Choice(key, label, default=next(iter(choices)), choices=choices, help=note)
    only = {fixed: choices[fixed]}
    return Choice(f"{key}_{fixed}", label, default=fixed, choices=only, help="Set by the GM.")


def tier_field(worksheet: Worksheet) -> Choice:
    note = "Pulp and Paragon heroes get better scores, advantages and faster healing."
    return _setting("tier", "Tier", TIERS, worksheet.options.tier, note)


def method_field(worksheet: Worksheet) -> Choice:
    note = "Pulp and Paragon heroes who roll always roll high, and assign."
    return _setting("method", "Characteristics", METHODS, worksheet.options.generation, note)


def tier_of(worksheet: Worksheet) -> Tier:
    return TIER_RULES[worksheet[tier_field(worksheet)]]


def advantages_field(worksheet: Worksheet) -> Choices:
    count = tier_of(worksheet).advantages
    label = f"Advantages (choose {count})"
    return Choices(f"advantages_{count}", label, choices=ADVANTAGES, minimum=count, maximum=count)


class Generation:
    """One worksheet's way to its characteristics."""

    def __init__(self, worksheet: Worksheet) -> None:
        self.worksheet = worksheet
        self.tier = tier_of(worksheet)
        self.species = homebrew.species_of(worksheet)
        self.throws = self.species.throws
        self.groups = self.species.groups
        method = worksheet[method_field(worksheet)]
        heroic = bool(self.tier.advantages)
        self.points = method == "points"
        self.high = method == "high" or heroic
        self.assigned = method == "assign" or heroic
        self.name = "Points" if self.points else METHODS["high" if self.high else method]
        self.name += " and assign" if heroic and not self.points else ""

    def slots(self, group: tuple[str, ...]) -> dict[str, str]:
        """The name of each throw in a group, and the characteristic whose dice it uses."""
        throw = self.throws[group[0]]
        # Other dice need another name, since dice that have fallen never fall again.
        suffix = "" if all(HUMAN.throws[key] == throw for key in group) else f" ({throw})"
        suffix += " (rolled high)" if self.high else ""
        spare = (
            {f"Spare for {group[0]} and its group{suffix}": group[0]} if self.tier.spares else {}
        )
        return {f"{key}{suffix}": key for key in group} | spare

    def rolled(self, group: tuple[str, ...]) -> list[int]:
        return [
            best(self.worksheet.rolls.get(name, ()), self.throws[key].dice) + self.throws[key].bonus
            for name, key in self.slots(group).items()
        ]

    @property
    def fallen(self) -> dict[str, int]:
        pairs = (zip(group, self.rolled(group), strict=False) for group in self.groups)
        return {key: value for pair in pairs for key, value in pair}

    @property
    def fields(self) -> dict[str, Number]:
        if not self.points and not self.assigned:
            return {}
        prefix = "bought" if self.points else f"assigned_{self.high}_{self.tier.spares}".lower()
        if self.throws != HUMAN.throws:
            prefix += f"_{key_of(self.species.name)}"
        fallen = self.fallen
        return {
            key: Number(
                f"{prefix}_{key}",
                f"{key} {each.name}",
                default=self._usual(key) if self.points else fallen[key],
                low=self.throws[key].lowest if self.points else 0,
                high=self.throws[key].highest,
                group="Characteristics",
            )
            for key, each in CHARACTERISTICS.items()
        }

    def _usual(self, key: str) -> int:
        throw = self.throws[key]
        return 11 if throw == HUMAN.throws[key] else max(throw.lowest, int(throw.average) - 1)

    @property
    def budget(self) -> int:
        return self.species.points(self.tier.points)

    @property
    def scores(self) -> dict[str, int]:
        return {key: self.worksheet[field] for key, field in self.fields.items()} or self.fallen

    def check(self) -> Iterator[RuleError]:
        fields = self.fields
        for group in self.groups:
            unused = Counter(self.rolled(group))
            for key in group:
                field = fields[key]
                if not self.worksheet.is_readable(field):
                    continue
                value = self.worksheet[field]
                if unused[value]:
                    unused[value] -= 1
                elif value in unused:
                    yield RuleError(f"{value} is used more often than it was rolled.", field.key)
                elif other := next(
                    (each for each in self.groups if value in self.rolled(each)), ()
                ):
                    yield RuleError(
                        f"{value} was rolled for {listed(other, 'or')}, on other dice. "
                        f"Scores can be swapped only among {listed(group)}.",
                        field.key,
                    )
                else:
                    rolled = listed(self.rolled(group), "or")
                    yield RuleError(f"{key} must be one of the rolls: {rolled}.", field.key)

    def _ranges(self) -> str:
        if self.throws == HUMAN.throws:
            return "SIZ and INT run from 8, the rest from 3, to 18."
        ranges = (f"{key} {each.lowest} to {each.highest}" for key, each in self.throws.items())
        return f"The ranges are {listed(ranges)}."

    def step(self) -> Step:
        advantages = [advantages_field(self.worksheet)] if self.tier.advantages else []
        fields: list[AnyField] = [*self.fields.values(), *advantages]
        if self.points:
            spent = sum(map(self.worksheet.entered, self.fields.values()))
            budget = Budget("Characteristic points", spent, self.budget)
            intro = f"Share {self.budget} points. {self._ranges()}"
            return Step("scores", "Characteristics", intro, fields, [budget])
        throws = {}
        results = []
        for group in self.groups:
            for (name, key), value in zip(
                self.slots(group).items(), self.rolled(group), strict=True
            ):
                throws[name] = (self.throws[key].dice + self.high, self.throws[key].sides)
                faces = " ".join(map(str, self.worksheet.rolls.get(name, ())))
                faces += f" +{bonus}" if (bonus := self.throws[key].bonus) else ""
                results.append((name.split()[0], str(value), faces))
        intro = "The dice have been rolled" + (", dropping the lowest." if self.high else ".")
        swaps = [
            f"{'between' if len(group) == 2 else 'among'} {listed(group)}"
            for group in self.groups
            if len(group) > 1
        ]
        if self.assigned and swaps:
            intro += f" Swap scores {', or '.join(swaps)}."
        rule = self.check if self.assigned else None
        return Step("scores", "Characteristics", intro, fields, (), throws, results, rule)
