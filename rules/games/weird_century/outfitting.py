"""The lists and single fields of a Weird Century sheet."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.core import limits
from rules.core.document import Row
from rules.core.fields import NAME, AnyField, Choice, DiceText, Flag, Number, Text
from rules.core.lists import DETAIL, Portable, RowList
from rules.games.weird_century import tables
from rules.games.weird_century.derive import Play, Stats
from rules.games.weird_century.destiny import spend_experience
from rules.games.weird_century.sheet import Ability, FocusAbility, Weapon
from rules.games.weird_century.wounds import TRACK

PROFESSION = Text(
    "profession", "Profession", suggestions=tuple(tables.PROFESSIONS), group="details"
)
FIELDS: tuple[AnyField, ...] = (
    *(Number(f"attributes.{key}", key) for key in tables.ATTRIBUTES),
    PROFESSION,
    Number("destiny", "Permanent Destiny"),
    Number("experience", "Experience points", high=limits.TALLY),
)
ABILITY = (
    replace(NAME, suggestions=tables.ABILITIES),
    Number("level", "Level", default=tables.FIRST_LEVEL, low=tables.FIRST_LEVEL),
    Flag("class_ability", "A class ability"),
)


def _ability(play: Play, pay: bool, **row: Any) -> Mapping[str, Any]:
    if pay:
        spend_experience(play, tables.cost_of(row["level"]))
        play.sheet.experience_spent += tables.cost_of(row["level"])
    return row


def _release_ability(play: Play, ability: Row) -> None:
    for weapon in play.sheet.weapons:
        if weapon.ability == ability.id:
            weapon.ability = ""


def _abilities(stats: Stats) -> list[AnyField]:
    abilities = {check.key.partition(":")[2]: check.name for check in stats.abilities}
    return [
        Choice(
            "ability", "Rolled against", choices={"": "An ability in its name, or DEX", **abilities}
        )
    ]


LISTS = (
    RowList(
        "abilities",
        "ability",
        Ability,
        ABILITY,
        add_fields=(*ABILITY, Flag("pay", "Pay for it with experience")),
        prepare=_ability,
        release=_release_ability,
    ),
    RowList("focus_abilities", "focus ability", FocusAbility, (NAME, DETAIL)),
    RowList(
        "weapons",
        "weapon",
        Weapon,
        (
            NAME,
            DiceText("damage", "Weapon dice", help="Base damage is added."),
            TRACK,
            _abilities,
            DETAIL,
        ),
        portable=Portable(personal=("ability",)),
    ),
)
