"""From weapons in a file's own words to rows, with the Damage Modifier counted once."""

import re

from rules.core import dice, limits
from rules.core.document import load
from rules.core.errors import RuleError
from rules.core.loose import fold
from rules.core.numbers import plain
from rules.core.words import key_of, listed, with_minus
from rules.games.d100 import arms, skills, weapon_tags
from rules.games.d100.importers.convert_rows import fit, named
from rules.games.d100.importers.convert_skills import Styles, add_style
from rules.games.d100.importers.totals import Arm, Rating, Totals, is_blank
from rules.games.d100.importers.values import base_value
from rules.games.d100.sheet import Sheet, Weapon
from rules.games.d100.stats import Stats

TERM = r"(?:\d*d(?:\d+|%)|\d+)"
LEADING_DICE = re.compile(rf"[+-]?{TERM}(?: ?[+-] ?{TERM})*", re.IGNORECASE)
HANDS = re.compile(r"\((?:2h|two[- ]handed)\)", re.IGNORECASE)
SIZES = {fold(spelling): key for key, name in arms.SIZES.items() for spelling in (key, name)}
PRESETS = {fold(name): weapon for name, weapon in arms.WEAPONS.items()} | {
    "shortspear": arms.WEAPONS["One-handed spear"],
    "spear": arms.WEAPONS["One-handed spear"],
    "longspear": arms.WEAPONS["Two-handed spear"],
    "battleaxe": arms.WEAPONS["Axe"],
    "longbow": arms.WEAPONS["Bow"],
    "heater": arms.WEAPONS["Heater shield"],
    "kite": arms.WEAPONS["Kite shield"],
    "bucklershield": arms.WEAPONS["Buckler"],
    "scutumshield": arms.WEAPONS["Scutum"],
    "vikingshield": arms.WEAPONS["Round or riot shield"],
    "roundshield": arms.WEAPONS["Round or riot shield"],
}


def preset_for(name: str) -> Weapon | None:
    return PRESETS.get(fold(HANDS.sub("", name)))


def add_weapons(totals: Totals, sheet: Sheet, stats: Stats, styles: Styles) -> None:
    modifier = str(stats.stat["damage_modifier"].value)
    several = len(styles) > 1
    index = StyleIndex(styles)
    unlinked = []
    for arm in totals.arms:
        weapon = _weapon(totals, arm, modifier)
        weapon.style = index.find(arm) or _style_by_chance(totals, sheet, arm, index)
        if several and not weapon.style:
            unlinked.append(weapon.name)
        sheet.weapons.append(weapon)
    if unlinked:
        totals.warn(f"No Combat Style is named for {listed(unlinked)}. The best one is used.")
    printed = [
        w for w, a in zip(sheet.weapons, totals.arms, strict=True) if a.adds_modifier is None
    ]
    if printed and modifier != "+0" and not any(weapon.adds_modifier for weapon in printed):
        shown = with_minus(modifier)
        totals.warn(f"No weapon's damage shows the Damage Modifier, {shown}. It is not added.")


def _stem(name: str) -> str:
    return fold(HANDS.sub("", name)).removesuffix("s")


class StyleIndex:
    """Finds a weapon's Combat Style by whichever link the file has."""

    def __init__(self, styles: Styles) -> None:
        self.by_identity = {id(rating): row.id for rating, row in styles}
        self.by_chance = {rating.value: row.id for rating, row in reversed(styles)}
        self.chances = {row.id: rating.value for rating, row in styles}
        self.by_name: dict[str, str] = {}
        self.by_word: dict[str, str] = {}
        for rating, row in styles:
            for name in (*rating.weapons, rating.name):
                self.by_name.setdefault(_stem(name), row.id)
            for word in key_of(" ".join(rating.weapons)).split("_"):
                self.by_word.setdefault(_stem(word), row.id)

    def find(self, arm: Arm) -> str:
        if arm.skill is not None:
            namesake = self.by_name.get(_stem(arm.name), "")
            if self.chances.get(namesake) == arm.skill:
                return namesake
            return self.by_chance.get(arm.skill, "")
        last_word = key_of(HANDS.sub("", arm.name)).rpartition("_")[2]
        return (
            self.by_identity.get(id(arm.style))
            or self.by_name.get(_stem(arm.name))
            or self.by_word.get(_stem(last_word) or "?", "")
        )


def _style_by_chance(totals: Totals, sheet: Sheet, arm: Arm, index: StyleIndex) -> str:
    """A chance to hit that is no Combat Style's is Unarmed, or else a style of its own."""
    if arm.skill is None:
        return "unarmed" if fold(arm.name) in ("unarmed", "fistorkick", "fistkick") else ""
    unarmed = base_value(totals, skills.STANDARD["Unarmed"]) + sheet.standard.get("unarmed", 0)
    if arm.skill == unarmed:
        return "unarmed"
    index.by_chance[arm.skill] = add_style(totals, sheet, Rating("style", arm.name, arm.skill)).id
    return index.by_chance[arm.skill]


def _weapon(totals: Totals, arm: Arm, modifier: str) -> Weapon:
    name = named(totals, arm.name, "weapon")
    preset = preset_for(name)
    damage, rest = _damage(totals, name, arm.damage)
    adds = arm.adds_modifier
    if adds is None and modifier == "+0":
        adds = preset.adds_modifier if preset else True
    elif adds is None:
        adds = damage.endswith(modifier) and damage != modifier
        damage = damage.removesuffix(modifier) if adds else damage

    ranged = re.search(r"\bRange:? (\d+/\d+/\d+) ?m?\b", arm.effects, re.IGNORECASE)
    in_reach = re.fullmatch(r"(?:[\d-]+/){2}\d+ ?m?", arm.reach)  # a ranged weapon's Reach column
    effects = arm.effects.replace(ranged[0], "") if ranged else arm.effects
    distance = ranged[1] if ranged else arm.reach if in_reach else arm.range
    reach = "" if in_reach or is_blank(arm.reach) else f"Reach {arm.reach}"
    particulars = (rest and f"Damage {arm.damage}", reach, effects.strip(" ,;"))
    detail = ", ".join(each for each in particulars if not is_blank(each))
    return load(
        Weapon,
        {
            **_tags(arm, preset.name if preset else HANDS.sub("", name)),
            "name": name,
            "damage": damage,
            # A weapon with no dice entangles or grips: it does no harm, however strong its wielder.
            "adds_modifier": adds and damage != "0",
            "size": _size(totals, name, arm.size, preset),
            "range": "" if is_blank(distance) else fit(totals, name, distance, limits.NAME),
            "armour_points": totals.count(f"{name}, Armour Points", arm.armour_points),
            "hit_points": totals.count(f"{name}, Hit Points", arm.hit_points),
            "load": totals.count(f"{name}, Load", arm.load),
            "detail": fit(totals, name, detail, limits.DETAIL),
        },
    )


def _tags(arm: Arm, name: str) -> dict[str, bool | int | str]:
    fields = weapon_tags.usual_fields(name, plain(arm.effects))
    words = f"_{key_of(plain(arm.effects))}_"
    fields |= {
        tag: True for tag, label in weapon_tags.TAGS.items() if f"_{key_of(label)}_" in words
    }
    if HANDS.search(arm.name) or key_of(arm.name).startswith("two_handed"):
        fields["two_handed"] = True
    fields |= dict.fromkeys(arm.tags, True)
    if arm.ammunition:
        fields["ammunition"] = arm.ammunition
    if wards := re.search(r"_(?:blocks?|blocking|wards|warding)(?:_on)?_(\d{1,2})_loc", words):
        fields |= {"shield": True, "wards": int(wards[1])}
    return fields


def _damage(totals: Totals, name: str, given: str) -> tuple[str, str]:
    """The dice that the text starts with, and whatever comes after them."""
    text = re.sub(r"\+ ?(?=[+-])", "", plain(given))  # "1d8+-1d2" is how a penalty is joined on
    if is_blank(text):
        totals.warn(f"{name} has no damage, and does none.")
        return "0", ""
    start = LEADING_DICE.match(text[: limits.EXPRESSION + 1])
    try:
        damage = str(dice.parse(start[0] if start else text))
    except RuleError:
        totals.warn(f"{name}: damage “{text[:60]}” was not understood. It does none.")
        return "0", text
    if rest := text[start.end() :] if start else "":
        read = with_minus(damage)
        totals.warn(f"{name}: damage “{text[:60]}” is read as {read}. The rest is in its detail.")
    return damage, rest


def _size(totals: Totals, name: str, given: str, preset: Weapon | None) -> str:
    if fold(given) in SIZES:
        return SIZES[fold(given)]
    size = preset.size if preset else "M"
    if is_blank(given):
        totals.warn(f"{name} has no Size, and is taken to be {arms.SIZES[size]}.")
    else:
        totals.puzzle(f"{name}, Size", given, f"It is taken to be {arms.SIZES[size]}")
    return size
