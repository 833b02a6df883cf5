"""What a party can add to Weird Century."""

from collections import Counter
from collections.abc import Iterator

from rules.core.errors import RuleError
from rules.core.fields import Text
from rules.core.homebrew import (
    Homebrew,
    HomebrewKind,
    NameList,
    Values,
    identity,
    kind_of_rows,
    split_names,
)
from rules.games.weird_century import outfitting
from rules.games.weird_century.tables import PROFESSIONS, Profession

OTHER = "Another profession"


def _check_profession(values: Values) -> Iterator[RuleError]:
    names = split_names(values["abilities"])
    times = Counter(map(identity, names))
    for name in names:
        if times.pop(identity(name), 0) > 1:
            yield RuleError(f"{name} can be listed only once.", "abilities")


PROFESSION = HomebrewKind(
    "profession",
    "profession",
    "professions",
    (
        NameList(
            "abilities",
            "Class abilities",
            noun="ability",
            minimum=1,
            maximum=12,
            help="With commas between, such as Repair, Pistol, Knowledge (Ships).",
        ),
        Text("focus", "Focus ability", help="If the profession has one."),
    ),
    _check_profession,
    (*PROFESSIONS, OTHER),
    question="profession",
)
WEAPON = kind_of_rows(next(each for each in outfitting.LISTS if each.key == "weapons"), "weapons")
KINDS = (PROFESSION, WEAPON)


def professions(homebrew: Homebrew) -> dict[str, Profession]:
    """The rules' own, then the party's."""
    return PROFESSIONS | {
        name: Profession(tuple(split_names(values["abilities"])), focus=values["focus"])
        for name, values in PROFESSION.entries(homebrew).items()
    }
