"""A d100 character's skills, passions and attacks."""

from collections.abc import Mapping

from rules.core.lists import stat_key
from rules.core.stats import Attack, Check, Ledger, Stat
from rules.core.words import signed
from rules.games.d100.magic.spells import SPELLS
from rules.games.d100.magic.wielding import Wielder
from rules.games.d100.sheet import Sheet, Style, Weapon
from rules.games.d100.skills import (
    HEAD_START,
    PASSIONS,
    STANDARD,
    STANDARD_KEYS,
    STYLE_BASE,
    UNARMED,
    base_of,
)
from rules.games.d100.traits import TRAITS, traits_in
from rules.games.d100.weapon_state import hindrance_of, state_of
from rules.games.d100.weapon_tags import TAGS


def rate_skills(
    ledger: Ledger, sheet: Sheet, scores: dict[str, int]
) -> tuple[list[Check], list[Check], list[Check], list[Check]]:
    """The standard skills, professional skills, Combat Styles and passions."""

    def rate(
        among: str, row: str, name: str, base: str, points: int, start: int = 0, detail: str = ""
    ) -> Check:
        key = stat_key(among, row)
        value, why = base_of(base, scores)
        why += f" + {start}" if start else ""
        why += f" = {value + start}" + (f", {signed(points)} points" if points else "")
        ledger.number(key, name, value + start + points, why, unit="%")
        notes = ("Fumbled" if key in sheet.fumbled else "", detail)
        return ledger.check(key, " · ".join(filter(None, notes)))

    standard = [
        rate(
            "standard", key, name, STANDARD[name], sheet.standard.get(key, 0),
            HEAD_START.get(name, 0),
        )
        for key, name in STANDARD_KEYS.items()
    ]  # fmt: skip
    return (
        standard,
        [rate("skills", s.id, s.title, s.base, s.points) for s in sheet.skills],
        [
            rate("styles", s.id, s.name, STYLE_BASE, s.points, detail=_about(s))
            for s in sheet.styles
        ],
        [rate("passions", p.id, p.name, PASSIONS[p.regard].base, p.points) for p in sheet.passions],
    )


def _about(style: Style) -> str:
    """A style's detail, after any traits that it does not name itself."""
    unnamed = sorted(style.traits.difference(traits_in(style.detail)))
    return " · ".join(filter(None, (", ".join(TRAITS[each] for each in unnamed), style.detail)))


def attacks_of(ledger: Ledger, sheet: Sheet) -> list[Attack]:
    modifier = str(ledger.stat["damage_modifier"].value).removeprefix("+0")
    styles = [stat_key("styles", style.id) for style in sheet.styles]
    best = max(styles, key=lambda key: ledger.stat[key].value, default=UNARMED)
    attacks = []
    wielder = Wielder(sheet, int(ledger.stat["POW"].value))
    for weapon in map(wielder.wielded, sheet.weapons):
        style = UNARMED if weapon.style == "unarmed" else stat_key("styles", weapon.style)
        damage = weapon.damage + (modifier if weapon.adds_modifier else "")
        skill = ledger.check(style if style in ledger.stat else best)
        spells = [SPELLS[key].name for key in wielder.spells_on(weapon)]
        detail = " · ".join([*spells, *state_of(sheet, weapon), _particulars(weapon)])
        ready = not hindrance_of(sheet, weapon)
        attacks.append(Attack(weapon.id, weapon.name, skill, damage, detail, ready))
    return attacks


def _particulars(weapon: Weapon) -> str:
    tags = weapon.tags
    parts = (
        f"{'Force' if weapon.range else 'Size'} {weapon.size}",
        weapon.hit_points and f"AP/HP {weapon.armour_points}/{weapon.hit_points}",
        weapon.range and f"Range {weapon.range}",
        weapon.load and f"Load {weapon.load}",
        weapon.ammunition and f"Uses {weapon.ammunition}",
        ", ".join(tag.replace("_", "-") for tag in TAGS if tag in tags).capitalize(),
        weapon.detail,
    )
    return " · ".join(str(part) for part in parts if part)


def casting_skill(sheet: Sheet, stat: Mapping[str, Stat]) -> Stat | None:
    """The best of the Magic skills."""
    known = (
        stat_key("skills", each.id) for each in sheet.skills if "magic" in each.name.casefold()
    )
    return max((stat[key] for key in known), key=lambda each: int(each.value), default=None)
