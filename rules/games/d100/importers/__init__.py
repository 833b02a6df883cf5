"""Readers of other tools' characters. Each fills in `Totals`, which `convert` makes a sheet of."""

from rules.core.decoding import Allowance
from rules.core.game import Foreign
from rules.core.loose import each_character
from rules.games.d100.importers import forge, foundry, meg, roll20, stat_blocks
from rules.games.d100.importers.convert import to_foreign
from rules.games.d100.importers.node import Node
from rules.games.d100.importers.totals import Totals

FORMATS = (
    "d100 stat blocks as text",
    "d100 files from the encounter generator, Foundry, Roll20 or character-forge",
)


def _converted(found: list[Totals]) -> list[Foreign]:
    Allowance().spend_on_foreign(sum(totals.rows for totals in found))
    return each_character(found, to_foreign)


def read_json(data: object) -> list[Foreign] | None:
    for tool in (meg, foundry, roll20, forge):
        if (found := tool.read(Node(data))) is not None:
            return _converted(found)
    return None


def read_text(text: str) -> list[Foreign] | None:
    found = stat_blocks.read(text)
    return None if found is None else _converted(found)
