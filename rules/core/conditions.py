"""The conditions that a game declares, and how a sheet's rows are matched with them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.core.document import Condition, Ends, Lasting
from rules.core.errors import RuleError
from rules.core.stats import ActiveCondition, Severity, Stats, Vitals, time_left

# The ways to end, from the soonest to the latest.
SOONEST_FIRST: tuple[Ends, ...] = ("turns", "rounds", "encounter", "minutes", "healed", "hand")
LOCATION = "{location}"
# A location's name is cut to this length, so that a condition named after it is a valid name.
LOCATION_NAME = 100


@dataclass(frozen=True)
class ConditionType:
    """A condition that a game knows. One that befalls a location has "{location}" in its name."""

    key: str
    name: str
    effect: str = ""
    ends: Ends = "hand"  # unless it is given another end
    severity: Severity | None = None  # DOWN or DEAD, for one that takes a character out of a fight

    @property
    def is_located(self) -> bool:
        return LOCATION in self.name

    def effect_of(self, row: Condition) -> str:
        return self.effect

    def name_at(self, location: str) -> str:
        return self.name.replace(LOCATION, location[:LOCATION_NAME])


UNCONSCIOUS = ConditionType("unconscious", "Unconscious", "Takes no turns.", severity=Severity.DOWN)
DEAD = ConditionType("dead", "Dead", "Takes no turns.", severity=Severity.DEAD)
COMMON = (
    ConditionType("bleeding", "Bleeding"),
    ConditionType("blinded", "Blinded"),
    DEAD,
    ConditionType("poisoned", "Poisoned"),
    ConditionType("prone", "Prone", ends="encounter"),
    ConditionType("stunned", "Stunned", ends="encounter"),
    UNCONSCIOUS,
)


class Catalogue:
    """A game's condition types. `locations` are always one body's names, by id."""

    def __init__(self, types: Iterable[ConditionType] = COMMON) -> None:
        self.types = {each.key: each for each in types}

    def names(self, locations: Mapping[str, str]) -> dict[str, tuple[ConditionType, str]]:
        """Every condition that this body can have, by name, with its location's id."""
        names = {each.name: (each, "") for each in self.types.values() if not each.is_located}
        for each in self.types.values():
            if each.is_located:
                names |= {each.name_at(name): (each, at) for at, name in locations.items()}
        return names

    def identify(self, rows: Sequence[Condition], locations: Mapping[str, str]) -> None:
        """Give its key to each row that has only a name, as when it was typed or is of old."""
        unknown = [row for row in rows if not row.key]
        if not unknown:
            return
        known = {name.casefold(): found for name, found in self.names(locations).items()}
        for row in unknown:
            if found := known.get(row.name.casefold()):
                row.key = found[0].key
                row.location = found[1] or row.location
                if row.ends == "hand":
                    row.ends = found[0].ends

    def make(self, name: str, location: str, locations: Mapping[str, str]) -> Condition:
        """A new row, from a type's key or from any name."""
        row = Condition(name=name, location=location)
        known = self.types.get(name)
        if known and (location in locations or not known.is_located):
            row.key = known.key
            row.ends = known.ends
        self.identify([row], locations)
        if row.key:
            row.name = self.types[row.key].name_at(locations.get(row.location, ""))
        return row

    def identity(self, row: Condition) -> tuple[str, ...]:
        """What two rows share if they are the same condition."""
        if not row.key:
            return "", row.name.casefold()
        known = self.types.get(row.key)
        return row.key, row.subject, row.location if known and known.is_located else ""

    def doubles(self, rows: Sequence[Condition]) -> list[Condition]:
        first: dict[tuple[str, ...], Condition] = {}
        return [row for row in rows if first.setdefault(self.identity(row), row) is not row]

    def refuse_doubles(self, rows: Sequence[Condition], allowed: int) -> None:
        """A sheet from before doubles were refused may keep the ones that it has."""
        doubles = self.doubles(rows)
        if len(doubles) > allowed:
            raise RuleError(f"Already marked: {doubles[-1].name}.", "name")

    def describe(self, rows: Sequence[Condition], stats: Stats) -> None:
        """Put a sheet's conditions into its stats."""
        for row in rows:
            known = self.types.get(row.key)
            left = time_left(row, stats.locations)
            effect = known.effect_of(row) if known else ""
            stats.conditions.append(
                ActiveCondition(row.id, row.key, row.name, effect, row.note, left)
            )
            if known and known.severity and known.severity > stats.vitals.severity:
                summary = known.name if known.severity is Severity.DEAD else stats.vitals.condition
                stats.vitals = Vitals(known.severity, summary, 0)


def outlasts(row: Lasting, other: Lasting) -> bool:
    ranks = [(SOONEST_FIRST.index(each.ends), each.length) for each in (row, other)]
    return ranks[0] > ranks[1]
