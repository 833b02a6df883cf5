"""The lists and single fields of an MVA sheet."""

from dataclasses import replace

from rules.core import limits
from rules.core.document import Row
from rules.core.fields import (
    NAME,
    AnyField,
    Choice,
    DiceText,
    Flag,
    Measure,
    Number,
    Text,
    UniqueName,
)
from rules.core.lists import DETAIL, SHARED_LISTS, Portable, RowList
from rules.games.mva.derive import Play, Stats
from rules.games.mva.growth import ATTRIBUTES
from rules.games.mva.rolls import attribute_choices
from rules.games.mva.sheet import Armour, Item, Skill, Special, Weapon

FIELDS: tuple[AnyField, ...] = (
    *(
        Number(f"attributes.{key}", "Sixth attribute" if key == "SIXTH" else key)
        for key in ATTRIBUTES
    ),
    Number("age", "Age"),
    Number("insanity", "Insanity"),
    Number("toughness", "Toughness"),
    Text("sixth_name", "Name of the sixth attribute", group="details"),
    Number("extra_slots", "Extra health slots", blank=0, group="details"),
    Flag("creature", "Not human: size follows height and weight", group="details"),
    Measure("height", "Height, m", group="details"),
    Measure("weight", "Weight, kg", group="details"),
)


def _attribute(stats: Stats) -> list[AnyField]:
    return [
        Choice("attribute", "Usually rolled with", default="AGI", choices=attribute_choices(stats))
    ]


def _skills(stats: Stats) -> list[AnyField]:
    skills = {check.key.partition(":")[2]: check.name for check in stats.skills}
    return [Choice("skill", "Rolled with", choices={"": "A skill in its name, or AGI", **skills})]


def _release_skill(play: Play, skill: Row) -> None:
    for weapon in play.sheet.weapons:
        if weapon.skill == skill.id:
            weapon.skill = ""


def skill_name(stats: Stats, row: str = "") -> UniqueName:
    others = [check.name for check in stats.skills if check.key.partition(":")[2] != row]
    return UniqueName("name", "Name", taken=others)


GEAR = next(each for each in SHARED_LISTS if each.key == "gear")
SPEED = Number("speed", "Extra Speed", blank=0, low=-limits.SCORE)
RANK = Number("rank", "Rank", default=1)
LISTS = (
    replace(GEAR, row=Item, fields=(*GEAR.fields, SPEED)),
    RowList(
        "skills",
        "skill",
        Skill,
        (NAME, RANK, _attribute),
        add_fields=(lambda stats: [skill_name(stats)], RANK, _attribute),
        release=_release_skill,
    ),
    RowList(
        "specials",
        "special",
        Special,
        (
            NAME,
            Number("slots", "Extra health slots", blank=0),
            SPEED,
            DETAIL,
        ),
    ),
    RowList(
        "armour",
        "armour",
        Armour,
        (
            NAME,
            Number("absorb", "Absorb", blank=0),
            Number("convert", "Convert", blank=0),
            Number(
                "agility_penalty",
                "Agility penalty",
                blank=0,
                help="2 for a modifier of −2. Each point of STR cancels one.",
            ),
            Text("covers", "Covers"),
            Flag("worn", "Worn", default=True),
        ),
        portable=Portable(),
    ),
    RowList(
        "weapons",
        "weapon",
        Weapon,
        (
            NAME,
            DiceText(
                "damage", "Damage", default="0", help="A number or dice; 0 if the GM decides."
            ),
            Flag("lethal", "Lethal", default=True),
            Number("reach", "Extra reach", blank=0),
            _skills,
            DETAIL,
        ),
        portable=Portable(personal=("skill",)),
    ),
)
