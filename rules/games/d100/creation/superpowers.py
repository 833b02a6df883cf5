"""A superhero's powers, Boosts and Limits, in guided creation."""

from collections.abc import Iterator

from rules.core.creation import Budget, Step
from rules.core.errors import RuleError
from rules.core.fields import Choices
from rules.core.words import counted, listed
from rules.games.d100.creation.scores import Generation, Worksheet
from rules.games.d100.magic.powers import POWERS, core_powers
from rules.games.d100.sheet import Power


def _field(key: str, label: str, kind: str) -> Choices:
    return Choices(key, label, choices={k: p.name for k, p in POWERS.items() if p.kind == kind})


CORES = _field("powers", "Powers (2 picks each)", "Power")
BOOSTS = _field("boosts", "Boosts (1 pick each)", "Boost")
LIMITS = _field("limits", "Limits (each gives 1 more pick)", "Limit")


def allowance(worksheet: Worksheet) -> int:
    scores = Generation(worksheet).scores
    return core_powers(scores["POW"], scores["CON"], scores["INT"])


def _boosts_without_powers(worksheet: Worksheet) -> Iterator[RuleError]:
    for key in worksheet[BOOSTS]:
        boost = POWERS[key]
        if set(boost.needs).isdisjoint(worksheet[CORES]):
            needed = listed((POWERS[each].name for each in boost.needs), "or")
            yield RuleError(f"{boost.name} needs {needed}.", BOOSTS.key)


def step(worksheet: Worksheet) -> Step:
    cores = allowance(worksheet)
    spent = 2 * len(worksheet[CORES]) + len(worksheet[BOOSTS])
    return Step(
        "powers",
        "Powers",
        f"POW, with the better of CON and INT, gives you {counted(cores, 'power')}. "
        "One power can be given up for two Boosts.",
        (CORES, BOOSTS, LIMITS),
        [Budget("Picks", spent, 2 * cores + len(worksheet[LIMITS]))],
        rule=lambda: _boosts_without_powers(worksheet),
    )


def chosen(worksheet: Worksheet) -> list[Power]:
    keys = {*worksheet[CORES], *worksheet[BOOSTS], *worksheet[LIMITS]}
    return [Power(name=p.name, key=key, cost=p.cost) for key, p in POWERS.items() if key in keys]
