"""How spells and powers appear among a character's stats."""

from collections.abc import Callable, Mapping, Sequence

from rules.core.numbers import divide_up
from rules.core.outcome import Offer
from rules.core.stats import Ledger, Named, Notice, Stat, named_row
from rules.core.words import listed
from rules.games.d100.magic import powers
from rules.games.d100.magic.powers import POWERS, power_key
from rules.games.d100.magic.spells import SPELLS, spell_key
from rules.games.d100.sheet import OWN, Power, Sheet, Spell

NAMES_SHOWN = 6


def _with_numbers(line: str, power: int) -> str:
    shares = {"half": 2, "third": 3, "fifth": 5}
    parts = {name: divide_up(power, by) for name, by in shares.items()}
    return line.format(POW=power, fivefold=5 * power, **parts)


def spell_row(spell: Spell, magic: Stat | None, power: int) -> Named:
    skill = magic and magic.text
    if not (known := SPELLS.get(spell.key)):
        return named_row(spell, skill, spell.detail)
    traits = (
        known.name if spell_key(spell.name) != known.key else "",
        known.duration,
        f"Ranged {magic.value} m" if magic and known.reach == "Ranged" else known.reach,
        known.resist and f"Resist ({known.resist.title()})",
    )
    line = _with_numbers(known.line, power)
    row = named_row(spell, skill, ", ".join(filter(None, traits)), line, spell.detail)
    row.asks = known.takes_target
    return row


def power_row(row: Power, power: int) -> Named:
    if not (known := POWERS.get(row.key)):
        return named_row(row, f"Cost {row.cost}", row.detail)
    return named_row(
        row,
        known.name if power_key(row.name) != known.key else known.kind == "Limit" and "Limit",
        row.cost and f"Cost {row.cost}",
        _with_numbers(known.line, power),
        row.detail,
    )


def unaccepted(sheet: Sheet) -> list[tuple[Spell | Power, str]]:
    """The rows that have a listed name but not its rules, each with the key that it would get."""
    lists: tuple[tuple[Sequence[Spell | Power], Callable[[str], str]], ...] = (
        (sheet.spells, spell_key),
        (sheet.powers, power_key),
    )
    return [
        (row, key)
        for rows, key_for in lists
        for row in rows
        if row.key != OWN and (key := key_for(row.name)) and key != row.key
    ]


def notices(sheet: Sheet) -> list[Notice]:
    names = [row.name for row, _ in unaccepted(sheet)]
    if not names:
        return []
    if len(names) > NAMES_SHOWN + 1:
        names[NAMES_SHOWN:] = [f"{len(names) - NAMES_SHOWN} more"]
    offers = [
        Offer("Use the listed rules", "accept_listed"),
        Offer("Keep as entered", "decline_listed"),
    ]
    return [Notice(f"The rules list {listed(names)}, with costs and effects.", offers)]


def power_stats(ledger: Ledger, sheet: Sheet, scores: Mapping[str, int]) -> None:
    """Record the stats that only a power gives."""
    held = sheet.power_keys
    power = scores["POW"]
    if "flight" in held:
        why = f"Flight: POW {power}. You travel at ten times this, in km/h"
        ledger.number("fly", "Fly", power, why, unit=" m")
    elif "vaporous_form" in held:
        why = f"Vaporous Form: POW {power} / 3, rounded up"
        ledger.number("fly", "Fly", divide_up(power, 3), why, unit=" m")
    if "teleport" in held:
        ledger.number("teleport", "Teleport", power, f"Teleport: POW {power}", unit=" m")
    if "enhanced_strength" in held:
        total = scores["STR"] + power
        why = f"Enhanced Strength: STR {scores['STR']} + POW {power} = {total}"
        ledger.number("lift", "Lift", powers.tons_lifted(total), why, unit=" t")
    terms = {}
    if "inherent_armour" in held:
        terms[f"Inherent Armour: CON {scores['CON']} / 3"] = divide_up(scores["CON"], 3)
    if sheet.has_condition("elemental_armour"):
        terms[f"Elemental armour: POW {power} / 5"] = divide_up(power, 5)
    if terms:
        why = "; ".join(f"{term}, rounded up: {points}" for term, points in terms.items())
        why += ". It is natural armour on every location"
        ledger.number("inherent_armour", "Inherent armour", sum(terms.values()), why)
