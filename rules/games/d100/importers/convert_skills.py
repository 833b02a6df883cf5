"""From totals of skills, Combat Styles and passions to points above their bases."""

import re
from dataclasses import replace

from rules.core import limits
from rules.core.lists import stat_key
from rules.core.loose import fold
from rules.core.words import key_of, listed
from rules.games.d100 import skills
from rules.games.d100.importers.convert_rows import fit, named
from rules.games.d100.importers.totals import Rating, Totals
from rules.games.d100.importers.values import base_value
from rules.games.d100.sheet import Passion, Sheet, Skill, Style

STANDARD = {fold(name): name for name in skills.STANDARD}
PROFESSIONAL = {fold(name): name for name in skills.PROFESSIONAL} | {"lang": "Language"}
BASES = {
    **{fold(name): base for name, base in (skills.STANDARD | skills.PROFESSIONAL).items()},
    "lang": skills.PROFESSIONAL["Language"],
    "folkmagic": skills.PROFESSIONAL["Magic"],
    "fly": "DEX+STR",
}
UNKNOWN_BASE = "INT+INT"
REGARDS = {regard.base: key for key, regard in skills.PASSIONS.items()}

Styles = list[tuple[Rating, Style]]


def split_title(title: str) -> tuple[str, str]:
    """The name and the speciality of "Lore (Eels)" or "Lore: Eels"."""
    parts = re.fullmatch(r"([^:(]*+)(?::(.*)|\((.*)\))", title)
    return (parts[1].strip(), (parts[2] or parts[3] or "").strip()) if parts else (title, "")


def add_ratings(totals: Totals, sheet: Sheet) -> Styles:
    """Returns each Combat Style with the row that it became."""
    ratings = _sorted_out(totals)
    styles = [(each, add_style(totals, sheet, each)) for each in ratings if each.kind == "style"]
    for rating in ratings:
        if rating.kind == "passion":
            _add_passion(totals, sheet, rating)
    held = [each for each in ratings if each.kind == "skill"]
    bare = {fold(each.name) for each in held}
    for rating in held:
        name, speciality = split_title(rating.name)
        # "Ride (Camel)" is the standard skill, unless the file has a plain Ride as well.
        if fold(name) in STANDARD and not (speciality and fold(name) in bare):
            bare.add(fold(name))
            _add_standard(totals, sheet, rating)
        else:
            _add_skill(totals, sheet, rating)
    baseless = (each.name for each in held if not each.base)
    if unknown := [name[:40] for name in baseless if fold(split_title(name)[0]) not in BASES]:
        totals.warn(f"No base is known for {listed(unknown)}. The totals are kept, on INT × 2.")
    return styles


def _sorted_out(totals: Totals) -> list[Rating]:
    """The ratings, with the passions and Combat Styles that were among the skills told apart."""
    styles = {(each.name.casefold(), each.value) for each in totals.ratings if each.kind == "style"}
    ratings = []
    for rating in totals.ratings:
        name, rest = split_title(rating.name)
        if rating.kind == "skill" and fold(name) == "passion":
            ratings.append(replace(rating, kind="passion", name=rest))
        elif rating.kind == "skill" and fold(name) == "combatstyle":
            if (rest.casefold(), rating.value) not in styles:
                ratings.append(replace(rating, kind="style", name=rest))
        else:
            ratings.append(rating)
    return ratings


def _points(totals: Totals, rating: Rating, base: str) -> int:
    return totals.at_least(0, rating.name, rating.value) - base_value(totals, base)


def _mark(sheet: Sheet, rating: Rating, among: str, row: str) -> None:
    sheet.fumbled[stat_key(among, row)] = rating.fumbled


def add_style(totals: Totals, sheet: Sheet, rating: Rating) -> Style:
    name = named(totals, rating.name, "Combat Style")
    detail = ". ".join(filter(None, (", ".join(rating.weapons), rating.detail)))
    row = Style(
        id=f"s{len(sheet.styles) + 1}", name=name, detail=fit(totals, name, detail, limits.DETAIL)
    )
    row.points = _points(totals, rating, skills.STYLE_BASE)
    sheet.styles.append(row)
    _mark(sheet, rating, "styles", row.id)
    return row


def _keep_detail(totals: Totals, rating: Rating) -> None:
    if rating.detail:
        totals.leftovers.append(f"{rating.name}: {rating.detail}")


def _add_passion(totals: Totals, sheet: Sheet, rating: Rating) -> None:
    name = named(totals, rating.name, "passion")
    regard = REGARDS.get(rating.base, "person")
    row = Passion.model_validate(
        {"id": f"r{len(sheet.passions) + 1}", "name": name, "regard": regard}
    )
    row.points = _points(totals, rating, skills.PASSIONS[regard].base)
    sheet.passions.append(row)
    _mark(sheet, rating, "passions", row.id)
    _keep_detail(totals, rating)


def _add_standard(totals: Totals, sheet: Sheet, rating: Rating) -> None:
    spelt, speciality = split_title(rating.name)
    name = STANDARD[fold(spelt)]
    key = key_of(name)
    if key in sheet.standard:
        totals.warn(f"{name} is given twice. The first is used, and not {rating.value}%.")
        totals.leftovers.append(f"Skill {rating.name}: {rating.value}")
        return
    points = _points(totals, rating, skills.STANDARD[name])
    sheet.standard[key] = points - skills.HEAD_START.get(name, 0)
    _mark(sheet, rating, "standard", key)
    _keep_detail(totals, rating)
    if speciality:
        totals.leftovers.append(f"{name}: {speciality}")


def _add_skill(totals: Totals, sheet: Sheet, rating: Rating) -> None:
    title = named(totals, rating.name, "skill")
    name, speciality = split_title(title)
    base = rating.base or BASES.get(fold(name), UNKNOWN_BASE)
    listed_name = PROFESSIONAL.get(fold(name))
    row = Skill(
        id=f"r{len(sheet.skills) + 1}",
        name=listed_name or title,
        speciality=speciality if listed_name else "",
        base=base,
    )
    row.points = _points(totals, rating, base)
    sheet.skills.append(row)
    _mark(sheet, rating, "skills", row.id)
    _keep_detail(totals, rating)
