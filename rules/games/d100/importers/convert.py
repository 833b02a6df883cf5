"""From finished totals to a sheet that gives the same numbers."""

import re
from string import capwords

from rules.core import dice, limits
from rules.core.document import Modifier, load
from rules.core.errors import FileError, RuleError
from rules.core.game import Foreign
from rules.core.lists import stat_key
from rules.core.loose import fold
from rules.core.numbers import read_decimal
from rules.core.words import key_of, listed
from rules.games.d100 import attributes, body, fatigue
from rules.games.d100.derive import derive
from rules.games.d100.importers.convert_rows import fit, named, rows_of
from rules.games.d100.importers.convert_skills import add_ratings
from rules.games.d100.importers.convert_weapons import add_weapons
from rules.games.d100.importers.totals import Entry, Place, Totals, is_blank
from rules.games.d100.sheet import TIERS, Options, Sheet, Trait
from rules.games.d100.stats import Stats

OFFSETS = {at.id: at.offset for name in body.BODIES for at in body.locations_of(name)}
FATIGUE = {fold(key): key for key in fatigue.LEVELS}
SIGNED = ("initiative", "initiative_net", "experience_modifier")


def to_foreign(totals: Totals) -> Foreign:
    name = named(totals, totals.name, "character")
    sheet = to_sheet(totals, "imported").model_dump()
    return Foreign(name, sheet, totals.leftovers, totals.warnings, totals.private_notes)


def to_sheet(totals: Totals, label: str) -> Sheet:
    """Where a total differs from our formula, the difference is a modifier with this label."""
    _check_lengths(totals)
    sheet = load(Sheet, {"characteristics": _scores(totals), "locations": [], **rows_of(totals)})
    sheet.traits = [_trait(totals, entry) for entry in totals.traits]
    _add_details(totals, sheet)
    for place in totals.places:
        _add_location(totals, sheet, place)
    differences = {key: n for key, n in totals.boosts.items() if totals.score(key)}
    _set_modifiers(sheet, differences, label)

    level = _fatigue(totals)
    if totals.after_fatigue:
        sheet.fatigue = level
    differences |= _damage_modifier(totals, sheet)
    differences |= _wounds(totals, sheet, derive(sheet, Options()))
    _set_modifiers(sheet, differences, label)
    differences |= _attributes(totals, sheet, derive(sheet, Options()))
    _set_modifiers(sheet, differences, label)
    sheet.fatigue = level

    stats = derive(sheet, Options())
    if totals.after_fatigue:
        _override_the_rest(totals, sheet, stats)
    _spend_points(totals, sheet, stats)
    styles = add_ratings(totals, sheet)
    add_weapons(totals, sheet, stats, styles)
    sheet.background = totals.background
    sheet.notes = "\n\n".join(filter(None, (*totals.notes, "\n".join(totals.leftovers))))
    return load(Sheet, sheet.model_dump())


def _check_lengths(totals: Totals) -> None:
    for noun, rows, maximum in (
        ("hit locations", totals.places, limits.ROWS),
        ("weapons", totals.arms, limits.ROWS),
        ("traits", totals.traits, limits.ROWS),
        ("skills, Combat Styles and passions", totals.ratings, 3 * limits.ROWS),
    ):
        if len(rows) > maximum:
            raise FileError(f"A character can have at most {maximum:,} {noun}.")


def _scores(totals: Totals) -> dict[str, int]:
    """A score of 0 in another tool means "has none", where ours would mean dead or mindless."""
    absent = [key for key in attributes.CHARACTERISTICS if not totals.score(key)]
    if absent:
        given = (f"{key} {totals.scores.get(key, 'not given')}" for key in absent)
        totals.warn(f"{listed(given)}: read as having none.")
    return {
        key: totals.score(key) - totals.boosts.get(key, 0)
        for key in attributes.CHARACTERISTICS
        if key not in absent
    }


def _trait(totals: Totals, entry: Entry) -> Trait:
    """A stat block's "Multi-Headed ×2" has two extra heads."""
    counted = re.fullmatch(r"(.+) ×(\d{1,3})", entry.name)
    name = named(totals, counted[1] if counted else entry.name, "trait")
    detail = fit(totals, name, entry.detail, limits.DETAIL)
    return Trait(name=name, detail=detail, extra=int(counted[2]) if counted else 1)


def _add_details(totals: Totals, sheet: Sheet) -> None:
    sheet.experience_rolls = totals.experience_rolls
    sheet.superhero = totals.superhero
    sheet.advantages = dict.fromkeys(totals.advantages, True)
    for key, text in totals.details.items():
        if is_blank(text):
            continue
        if key == "height":
            try:
                sheet.height = read_decimal(text)
            except RuleError:
                totals.puzzle("Height", text)
        elif key == "tier" and fold(text).removesuffix("hero") not in TIERS:
            totals.puzzle("Tier", text, "It is Ordinary")
        elif key == "tier":
            setattr(sheet, key, fold(text).removesuffix("hero"))
        else:
            setattr(sheet, key, fit(totals, key.title(), text, limits.NAME))


def _add_location(totals: Totals, sheet: Sheet, place: Place) -> None:
    name = named(totals, capwords(place.name), "location")
    key = key_of(name)
    if not re.fullmatch("[a-z0-9_]{1,50}", key) or any(key == at.id for at in sheet.locations):
        key = f"location_{len(sheet.locations) + 1}_"
    sheet.locations.append(
        body.Location(
            id=key,
            name=name,
            low=place.low,
            high=place.high,
            offset=OFFSETS.get(key, 0),
            limb=body.is_limb(name),
        )
    )
    sheet.armour[key] = totals.at_least(0, f"{name} armour", place.worn)
    sheet.natural_armour[key] = totals.at_least(0, f"{name} armour", place.natural)


def _set_modifiers(sheet: Sheet, differences: dict[str, int], label: str) -> None:
    sheet.modifiers = [
        load(Modifier, {"name": label, "stat": stat, "amount": amount})
        for stat, amount in differences.items()
        if amount
    ]


def _fatigue(totals: Totals) -> str:
    if not is_blank(totals.fatigue) and fold(totals.fatigue) not in FATIGUE:
        totals.puzzle("Fatigue", totals.fatigue, "It is Fresh")
    return FATIGUE.get(fold(totals.fatigue), "fresh")


def _damage_modifier(totals: Totals, sheet: Sheet) -> dict[str, int]:
    """Steps along the table where the file's is on it, and otherwise an override."""
    given = totals.damage_modifier
    strength_and_size = totals.score("STR") + totals.score("SIZ")
    if not given and strength_and_size:
        return {}
    try:
        wanted = "+0" if is_blank(given) else dice.parse(given).signed
    except RuleError:
        totals.puzzle("Damage Modifier", given, "It follows from STR and SIZ")
        return {}
    ours = attributes.damage_step(strength_and_size)
    steps = {attributes.damage_modifier(step): step for step in range(ours + 50)}
    if wanted in steps and strength_and_size:
        return {"damage_modifier": steps[wanted] - ours}
    sheet.overrides["damage_modifier"] = wanted
    return {}


def _wounds(totals: Totals, sheet: Sheet, stats: Stats) -> dict[str, int]:
    """Store the damage, and give how far each location's Hit Points are from ours."""
    differences = {}
    for given, ours in zip(totals.places, stats.places, strict=True):
        maximum = ours.maximum if given.maximum is None else given.maximum
        maximum = totals.at_least(1, f"{ours.name} Hit Points", maximum)
        differences[stat_key("locations", ours.id)] = maximum - ours.maximum
        if given.current is not None and given.current > maximum:
            totals.warn(f"{ours.name} has {given.current} of {maximum} Hit Points, read as whole.")
        elif given.current is not None:
            sheet.damage[ours.id] = maximum - given.current
    return differences


def _attributes(totals: Totals, sheet: Sheet, stats: Stats) -> dict[str, int]:
    # Our other attributes follow from the characteristics, but these two are only a human's.
    for stat in (stats.stat[key] for key in ("action_points", "movement")):
        if stat.key not in totals.attributes:
            totals.warn(f"No number is given for {stat.label}, so it has {stat.text}.")
    differences = {}
    for key, given in totals.attributes.items():
        wanted = given if key in SIGNED else totals.at_least(0, stats.stat[key].label, given)
        if key == "luck_points" and not wanted:
            sheet.overrides[key] = "0"  # having no Luck does not depend on POW
        else:
            differences[key] = wanted - stats.number(key)
    if "initiative_net" in differences:
        differences["initiative_net"] -= differences.get("initiative", 0)
    if "movement" in differences and fatigue.LEVELS[sheet.fatigue].movement == "half":
        differences["movement"] *= 2
    return differences


def _override_the_rest(totals: Totals, sheet: Sheet, stats: Stats) -> None:
    """Where fatigue or a condition holds a stat at 0, no modifier can give the file's number."""
    for key, wanted in totals.attributes.items():
        if wanted > 0 and stats.number(key) != wanted:
            sheet.overrides[key] = str(wanted)


def _spend_points(totals: Totals, sheet: Sheet, stats: Stats) -> None:
    for key, given in totals.points_left.items():
        spent = stats.number(key) - totals.at_least(0, f"{stats.stat[key].label} left", given)
        sheet.spent[key] = max(0, spent)
        sheet.extra[key] = max(0, -spent)
