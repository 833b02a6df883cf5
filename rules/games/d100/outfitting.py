"""The lists and single fields of a d100 sheet, and changing a whole body or suit at once."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from rules.core import limits
from rules.core.actions import Kind, action
from rules.core.document import Row
from rules.core.errors import RuleError
from rules.core.fields import NAME, AnyField, Choice, DiceText, Flag, Measure, Number, Text, named
from rules.core.lists import DETAIL, Portable, RowList, forget_stat, stat_key
from rules.core.words import counted, listed
from rules.games.d100 import arms, creature_traits, skills
from rules.games.d100.attributes import CHARACTERISTICS
from rules.games.d100.body import BODIES, Location
from rules.games.d100.callings import CAREERS, CULTURES
from rules.games.d100.experience import spend_rolls
from rules.games.d100.sheet import (
    ADVANTAGES,
    TIERS,
    Passion,
    Sheet,
    Skill,
    Style,
    Trait,
    Weapon,
)
from rules.games.d100.species import BodyChoice, read_body
from rules.games.d100.stats import Play, Stats
from rules.games.d100.traits import TRAITS
from rules.games.d100.weapon_tags import TAGS, usual_fields

POINTS = Number("points", "Points above the base", low=-limits.SCORE, high=9_999)
TOTAL = Number("value", "Value, %", blank=-1, default=-1, help="Leave empty for the base value.")
SPECIALITY = Text("speciality", "Speciality")
REGARD = Choice(
    "regard",
    "It concerns",
    default="person",
    choices={key: regard.label for key, regard in skills.PASSIONS.items()},
)
BASES = {
    f"{first}+{second}": f"{first} × 2" if first == second else f"{first} + {second}"
    for first in sorted(CHARACTERISTICS)
    for second in sorted(CHARACTERISTICS)
    if first <= second
}


class Suit(NamedTuple):
    name: str
    points: int

    @property
    def key(self) -> str:
        """For a party's own suit, whose choice carries its Armour Points."""
        return f"{self.points}:{self.name}"

    @classmethod
    def of(cls, key: str) -> "Suit | None":
        if carried := re.fullmatch(r"([0-9]{1,3}):(.{1,60})", key):
            return cls(carried[2], int(carried[1]))
        return cls(key, arms.ARMOUR[key]) if key in arms.ARMOUR else None


class SuitChoice(Choice):
    def parse(self, text: str) -> str:
        return text if Suit.of(text) else super().parse(text)


SUIT = Choice("suit", "Armour", default="No armour", choices=arms.SUITS)
ANY_SUIT = SuitChoice(SUIT.key, SUIT.label, default=SUIT.default, choices=SUIT.choices)
BODY = BodyChoice("body", "Body", default="Humanoid", choices=named(BODIES))

FIELDS: tuple[AnyField, ...] = (
    *(Number(f"characteristics.{key}", key) for key in CHARACTERISTICS),
    *(
        replace(POINTS, key=f"standard.{key}", label=f"Points in {name}")
        for key, name in skills.STANDARD_KEYS.items()
    ),
    Number("experience_rolls", "Experience Rolls", high=limits.TALLY),
    Text("species", "Species", group="details"),
    Text("culture", "Culture", suggestions=tuple(CULTURES), group="details"),
    Text("career", "Career", suggestions=tuple(CAREERS), group="details"),
    Text("age", "Age", group="details"),
    Measure(
        "height", "Height, m", help="Such as 1.75. Gives the jumping distances.", group="details"
    ),
    Choice("tier", "Tier", default="ordinary", choices=TIERS, group="details"),
    Flag("superhero", "Superhero: has Power Points", group="details"),
    *(Flag(f"advantages.{key}", label, group="details") for key, label in ADVANTAGES.items()),
)


def armour_fields(sheet: Sheet) -> list[AnyField]:
    return [
        Number(f"{key}.{location.id}", f"{location.name} {kind} armour", blank=0)
        for location in sheet.locations
        for key, kind in (("armour", "worn"), ("natural_armour", "natural"))
    ]


def _pay(rolls: int) -> Flag:
    return Flag("pay", f"Pay {counted(rolls, 'Experience Roll')} for it")


def _trained(play: Play, base: str, value: int, rolls: int) -> dict[str, int]:
    if rolls:
        spend_rolls(play, rolls)
    scores = {key: play.stats.number(key) for key in CHARACTERISTICS}
    return {"points": 0 if value < 0 else value - skills.base_of(base, scores)[0]}


def _skill(
    play: Play, name: str, speciality: str, base: str, value: int, pay: bool
) -> Mapping[str, Any]:
    if spelt := re.fullmatch(r"([^()]+?) ?\( ?(.*\S) ?\)", name):
        if speciality and speciality.casefold() != spelt[2].casefold():
            raise RuleError(f"The name gives the speciality {spelt[2]} already.", "speciality")
        name, speciality = spelt.groups()
    known = {each.casefold(): each for each in skills.PROFESSIONAL}.get(name.casefold())
    if not base and not known:
        raise RuleError(f"Choose the base of {name}, which is not a listed skill.", "base")
    name = known or name
    base = base or skills.PROFESSIONAL[name]
    return {"name": name, "speciality": speciality, "base": base} | _trained(
        play, base, value, 3 * pay
    )


def _style(play: Play, value: int, pay: bool, **row: str) -> Mapping[str, Any]:
    return {**row, **_trained(play, skills.STYLE_BASE, value, 3 * pay)}


def _passion(play: Play, value: int, pay: bool, **row: str) -> Mapping[str, Any]:
    return {**row, **_trained(play, skills.PASSIONS[row["regard"]].base, value, int(pay))}


def _styles(stats: Stats) -> list[AnyField]:
    styles = {check.key.partition(":")[2]: check.name for check in stats.styles}
    choices = {"": "Best Combat Style", **styles, "unarmed": "Unarmed"}
    return [Choice("style", "Used with", choices=choices)]


def _weapon(play: Play, **row: Any) -> Mapping[str, Any]:
    """A weapon that is added with no tag ticked gets those of its name."""
    if any(row[tag] for tag in TAGS):
        return row
    usual = usual_fields(row["name"], row["detail"])
    unset = {"wards": 1, "impale_size": "", "ammunition": ""}
    return row | {key: usual[key] for key in usual if row[key] == unset.get(key, False)}


def _release_weapon(play: Play, weapon: Row) -> None:
    sheet = play.sheet
    for marks in (sheet.out_of_hand, sheet.weapon_damage, sheet.loading):
        marks.pop(weapon.id, None)
    sheet.warded = {place: by for place, by in sheet.warded.items() if by != weapon.id}


def _release_skill(play: Play, row: Row) -> None:
    for marks in (play.sheet.fumbled, play.sheet.improved):
        marks.pop(stat_key(TRAINED[type(row)], row.id), None)
    for weapon in play.sheet.weapons:
        if isinstance(row, Style) and weapon.style == row.id:
            weapon.style = ""


def _release_location(play: Play, location: Row) -> None:
    forget_stat(play, stat_key("locations", location.id))
    play.sheet.warded.pop(location.id, None)
    play.sheet.lodged.pop(location.id, None)
    for marks in play.sheet.by_location.values():
        marks.pop(location.id, None)


TRAINED: dict[type[Row], str] = {Skill: "skills", Style: "styles", Passion: "passions"}
SKILL_NAME = replace(NAME, suggestions=tuple(skills.PROFESSIONAL))
LISTS = (
    RowList(
        "skills",
        "skill",
        Skill,
        (SKILL_NAME, SPECIALITY, Choice("base", "Base", choices=BASES), POINTS),
        add_fields=(
            SKILL_NAME,
            SPECIALITY,
            Choice("base", "Base", choices={"": "As in the rules", **BASES}),
            TOTAL,
            _pay(3),
        ),
        prepare=_skill,
        release=_release_skill,
    ),
    RowList(
        "styles",
        "Combat Style",
        Style,
        (NAME, POINTS, DETAIL, *(Flag(key, name, group="Traits") for key, name in TRAITS.items())),
        add_fields=(NAME, TOTAL, DETAIL, _pay(3)),
        prepare=_style,
        release=_release_skill,
    ),
    RowList(
        "passions",
        "passion",
        Passion,
        (NAME, REGARD, POINTS),
        add_fields=(NAME, REGARD, TOTAL, _pay(1)),
        prepare=_passion,
        release=_release_skill,
    ),
    RowList(
        "weapons",
        "weapon",
        Weapon,
        (
            NAME,
            DiceText("damage", "Damage"),
            Flag("adds_modifier", "Adds the Damage Modifier", default=True),
            Choice("size", "Size or Force", default="M", choices=arms.SIZES),
            _styles,
            Number("armour_points", "Armour Points", blank=0),
            Number("hit_points", "Hit Points", blank=0),
            Text("range", "Range, m"),
            Number("load", "Load", blank=0),
            Text("ammunition", "Ammunition", help="The counter or gear that each shot uses."),
            Number("wards", "Locations that it wards", default=1),
            Choice("impale_size", "Size in a wound", choices={"": "Its own Size", **arms.SIZES}),
            DETAIL,
            *(Flag(tag, label, group="Kind of weapon") for tag, label in TAGS.items()),
        ),
        presets=tuple(arms.WEAPONS.values()),
        prepare=_weapon,
        release=_release_weapon,
        portable=Portable(
            personal=("style",), innate=("natural", "power"), marks=("weapon_damage", "loading")
        ),
    ),
    RowList(
        "traits",
        "creature trait",
        Trait,
        (
            replace(NAME, suggestions=tuple(each.name for each in creature_traits.TRAITS.values())),
            DETAIL,
            Number(
                "extra",
                "Extra heads, or pairs of limbs",
                default=1,
                help="Counts only for Multi-Headed and Multi-Limbed.",
            ),
        ),
    ),
    RowList(
        "locations",
        "location",
        Location,
        (
            NAME,
            Number("low", "Lowest d20 roll", default=1, low=1, high=20),
            Number("high", "Highest d20 roll", default=1, low=1, high=20),
            Number("offset", "Hit Points above the band", low=-limits.SCORE),
            Flag("limb", "It is a limb"),
        ),
        release=_release_location,
    ),
)


@action("Wear a full suit", ANY_SUIT, key="wear_suit", kind=Kind.EDIT)
def wear_suit(play: Play, suit: str) -> None:
    worn = Suit.of(suit)
    assert worn
    play.sheet.armour = {location.id: worn.points for location in play.sheet.locations}
    play.say(f"Worn armour is now {worn.points} on every location: {worn.name.lower()}.")


@action("Change body", BODY, key="change_body", kind=Kind.EDIT)
def change_body(play: Play, body: str) -> None:
    locations = read_body(body)
    for location in play.sheet.locations:
        if all(location.id != kept.id for kept in locations):
            _release_location(play, location)
    play.sheet.locations = locations
    told = body.lower() if body in BODIES else listed(each.name for each in locations)
    play.say(f"The body is now {told}.")
