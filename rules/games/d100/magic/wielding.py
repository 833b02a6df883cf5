"""A weapon as powers and spells make it."""

from collections import defaultdict
from collections.abc import Callable

from rules.core import dice
from rules.core.dice import Expression, Term
from rules.core.errors import RuleError
from rules.games.d100.combat.tables import resized, sizes_larger
from rules.games.d100.magic.powers import ATTACKS, attack_of
from rules.games.d100.magic.spells import SPELLS
from rules.games.d100.sheet import Sheet, Weapon

# The weapons that each spell can be cast on.
ENCHANTS: dict[str, Callable[[Weapon], bool]] = {
    "bladesharp": lambda weapon: not weapon.range and (weapon.cutting or weapon.impaling),
    "bludgeon": lambda weapon: not weapon.range and weapon.bludgeoning,
    "firearrow": lambda weapon: bool(weapon.range) and not weapon.power,
    "fireblade": lambda weapon: not weapon.range and not weapon.natural,
}
# The next larger dice, by count and sides. Any others stay as they are.
LARGER = {
    (1, 2): (1, 3),
    (1, 3): (1, 4),
    (1, 4): (1, 6),
    (1, 6): (1, 8),
    (1, 8): (1, 10),
    (1, 10): (2, 6),
    (1, 12): (2, 8),
    (2, 6): (2, 8),
    (2, 8): (2, 10),
}


def _stepped_up(damage: str) -> str:
    terms = list(dice.parse(damage).terms)
    for index, term in enumerate(terms):
        if term.sign > 0 and (larger := LARGER.get((term.count, term.sides))):
            terms[index] = Term(1, *larger)
            break
    return str(Expression(tuple(terms)))


class Wielder:
    """What a character's powers and spells do to any weapon in their hands."""

    def __init__(self, sheet: Sheet, power: int) -> None:
        self.power = power
        self.powers = sheet.power_keys
        self.subjects: defaultdict[str, set[str]] = defaultdict(set)
        for row in sheet.conditions:
            self.subjects[row.key].add(row.subject)

    def spells_on(self, weapon: Weapon) -> list[str]:
        """A spell that was marked by hand names no weapon, and is on all that it fits."""
        return [
            key
            for key, fits in ENCHANTS.items()
            if not self.subjects[SPELLS[key].condition].isdisjoint((weapon.id, "")) and fits(weapon)
        ]

    def wielded(self, weapon: Weapon) -> Weapon:
        """A copy, with the damage, Size and Load that it has now."""
        damage = weapon.damage
        size: str = weapon.size
        if weapon.power in ATTACKS:
            damage, size = attack_of(weapon.power, self.power)
        load = max(0, weapon.load - ("combat_expert_ranged" in self.powers))
        changes = {"damage": self._damage(weapon, damage), "size": self._size(weapon, size)}
        return weapon.model_copy(update={**changes, "load": load})

    def _damage(self, weapon: Weapon, damage: str) -> str:
        spells = self.spells_on(weapon)
        if "bladesharp" in spells or "bludgeon" in spells:
            damage = _stepped_up(damage)
        if "firearrow" in spells or "fireblade" in spells:
            damage += "+1d3"
        if weapon.power == "energy_blast" and self.subjects["blast_charged"]:
            damage += "+1d6"
        if weapon.is_unarmed and self.subjects["elemental_fists"]:
            damage += f"+{attack_of('elemental_control', self.power)[0]}"
        # A weapon whose dice are at the limits already must still be one that can be rolled.
        return damage if damage == weapon.damage or _can_be_rolled(damage) else weapon.damage

    def _size(self, weapon: Weapon, size: str) -> str:
        if "enhanced_strength" in self.powers and not weapon.power:
            if weapon.natural:
                size = "L" if sizes_larger("L", size) > 0 else size
            elif weapon.thrown or not weapon.range:
                size = resized(size, 1)
        if "combat_expert_melee" in self.powers and not weapon.range:
            size = resized(size, 1)
        return size


def _can_be_rolled(damage: str) -> bool:
    try:
        dice.parse(damage)
    except RuleError:
        return False
    return True
