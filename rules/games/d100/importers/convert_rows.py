"""Making names and plain lists fit a sheet, and saying so whenever that changes one."""

from rules.core import limits
from rules.core.words import quoted
from rules.games.d100.importers.totals import Entry, Totals
from rules.games.d100.magic.spells import spell_key

RowValues = dict[str, str | int]


def fit(totals: Totals, label: str, text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    totals.warn(f"{label}: {quoted(text)} is cut to {longest:,} characters. The notes have it all.")
    totals.leftovers.append(f"{label}: {text}")
    return text[:longest].strip()


def named(totals: Totals, name: str, noun: str) -> str:
    if not name.strip():
        totals.warn(f"A {noun} has no name, and is called “Unnamed {noun}”.")
        return f"Unnamed {noun}"
    return fit(totals, f"Name of a {noun}", name.strip(), limits.NAME)


def _listed(spell: Entry) -> str:
    """Our spell of that name, unless the file says that it belongs to another kind of magic."""
    return spell_key(spell.name) if spell.detail.lower()[:4] in ("", "folk") else ""


def rows_of(totals: Totals) -> dict[str, list[RowValues]]:
    """The sheet's lists that need no arithmetic."""

    def row(entry: Entry, noun: str) -> RowValues:
        return {"name": named(totals, entry.name, noun)}

    def detailed(entry: Entry, noun: str) -> RowValues:
        return row(entry, noun) | {"detail": fit(totals, entry.name, entry.detail, limits.DETAIL)}

    return {
        "spells": [detailed(each, "spell") | {"key": _listed(each)} for each in totals.spells],
        "powers": [detailed(each, "power") | {"cost": each.number} for each in totals.powers],
        "gear": [
            detailed(each, "piece of gear") | {"quantity": each.number} for each in totals.gear
        ],
        "money": [row(each, "coin") | {"quantity": each.number} for each in totals.money],
        "conditions": [row(each, "condition") for each in totals.conditions],
    }
