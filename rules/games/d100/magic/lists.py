"""The lists of spells and powers, and the weapons that come with an attack power."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.core.fields import NAME, Flag, Number
from rules.core.lists import DETAIL, RowList
from rules.games.d100.experience import spend_rolls
from rules.games.d100.magic import spells
from rules.games.d100.magic.powers import POWERS, RANGES, attack_of, power_key
from rules.games.d100.sheet import Power, Sheet, Spell, Weapon
from rules.games.d100.stats import Play

SPELL_NAME = replace(NAME, suggestions=spells.NAMES)
POWER_NAME = replace(NAME, suggestions=tuple(power.name for power in POWERS.values()))


def arm(sheet: Sheet, new_id: Callable[[], str]) -> None:
    """Add the weapons of each attack power that has none yet. Their damage follows POW."""
    armed = {weapon.power for weapon in sheet.weapons}
    for key in sorted(sheet.power_keys.intersection(RANGES) - armed):
        damage, size = attack_of(key, sheet.characteristics.POW or 0)
        for reach in RANGES[key]:
            name = POWERS[key].name + ("" if reach else " (melee)")
            sheet.weapons.append(
                Weapon.model_validate(
                    {
                        "id": new_id(),
                        "name": name,
                        "power": key,
                        "range": reach,
                        "damage": damage,
                        "size": size,
                        "adds_modifier": False,
                        "natural": True,
                    }
                )
            )


def _spell(play: Play, pay: bool, name: str, detail: str) -> Mapping[str, Any]:
    if pay:
        spend_rolls(play, 3)
    return {"name": name, "detail": detail, "key": spells.spell_key(name)}


def _power(play: Play, name: str, cost: int, detail: str) -> Mapping[str, Any]:
    key = power_key(name)
    usual = POWERS[key].cost if key else 0
    return {"name": name, "detail": detail, "key": key, "cost": usual if cost < 0 else cost}


@dataclass(frozen=True)
class PowerList(RowList):
    def add(self, play: Play, **values: object) -> None:
        super().add(play, **values)
        arm(play.sheet, play.new_id)

    def remove(self, play: Play, row: str) -> None:
        super().remove(play, row)
        held = {"", *play.sheet.power_keys}
        play.sheet.weapons = [each for each in play.sheet.weapons if each.power in held]


LISTS = (
    RowList(
        "spells",
        "spell",
        Spell,
        (SPELL_NAME, DETAIL),
        add_fields=(SPELL_NAME, DETAIL, Flag("pay", "Pay 3 Experience Rolls for it")),
        prepare=_spell,
    ),
    PowerList(
        "powers",
        "power, Boost or Limit",
        Power,
        (POWER_NAME, Number("cost", "Cost", blank=0), DETAIL),
        add_fields=(
            POWER_NAME,
            Number("cost", "Cost", default=-1, blank=-1, help="Leave empty for the listed cost."),
            DETAIL,
        ),
        prepare=_power,
    ),
)
