"""The conditions of d100. What they do to a roll is applied in `grading`."""

from dataclasses import dataclass
from typing import Literal

from rules.core.conditions import ConditionType
from rules.core.document import Condition
from rules.core.stats import Severity
from rules.games.d100.magic.powers import POWER_CONDITIONS
from rules.games.d100.magic.spells import SPELL_CONDITIONS
from rules.games.d100.skills import GRADES


@dataclass(frozen=True)
class Hindrance(ConditionType):
    """A condition that makes rolls at least as hard as `grade`, or `steps` grades harder.

    A row can have a grade of its own, which then stands for "{grade}" in the effect.
    """

    grade: str = ""
    steps: int = 0
    # "combat" is a Combat Style, Unarmed or Evade, and "sight" is those and Perception.
    hinders: Literal["all", "combat", "sight"] = "all"

    def grade_of(self, row: Condition) -> str:
        return row.grade if row.grade in GRADES else self.grade

    def effect_of(self, row: Condition) -> str:
        return self.effect.format(grade=GRADES[self.grade_of(row) or "standard"].name)


CONDITIONS = (
    ConditionType(
        "bleeding", "Bleeding", "A level of fatigue as each round starts, until First Aid."
    ),
    Hindrance(
        "blinded",
        "Blinded",
        "Fighting and Perception are {grade}.",
        grade="herculean",
        hinders="sight",
    ),
    ConditionType("dead", "Dead", "Takes no turns, and does not heal.", severity=Severity.DEAD),
    ConditionType("poisoned", "Poisoned", "As the poison says."),
    Hindrance(
        "prone",
        "Prone",
        "Fighting is Formidable, and shooting Herculean.",
        ends="encounter",
        grade="formidable",
        hinders="combat",
    ),
    ConditionType(
        "stunned", "Stunned", "No attacking or casting. Can parry and evade.", ends="encounter"
    ),
    ConditionType("unconscious", "Unconscious", "Takes no turns.", severity=Severity.DOWN),
    ConditionType("useless", "{location} useless", "The limb cannot be used.", ends="healed"),
    # From Special Effects.
    ConditionType(
        "counter_prepared", "Counter prepared", "Waits for one Special Effect.", ends="encounter"
    ),
    Hindrance("entangled", "Entangled", "Every skill is a grade harder.", "encounter", steps=1),
    ConditionType("entangled_limb", "{location} entangled", "It cannot be used.", "encounter"),
    ConditionType("gripped", "Gripped", "Cannot disengage, until Brawn wins free.", "encounter"),
    Hindrance("impaled", "{location} impaled", "Every skill is {grade}, until it is pulled out."),
    ConditionType(
        "in_shock", "In shock", "Out of action, until First Aid.", severity=Severity.DOWN
    ),
    ConditionType("pinned", "Pinned down", "Cannot return fire.", ends="turns"),
    ConditionType("senseless", "Senseless", "Takes no actions.", "encounter", Severity.DOWN),
    ConditionType(
        "transfixed",
        "Transfixed",
        "Out of action, until the weapon is out.",
        severity=Severity.DOWN,
    ),
    # From manoeuvres.
    ConditionType("aiming", "Aiming", "The next shot has a grade less of penalty.", "encounter"),
    ConditionType("charging", "Charging", "The next attack is Hard, and hits harder.", "encounter"),
    ConditionType("delaying", "Delaying", "May interrupt, until their next turn.", "rounds"),
    ConditionType("off_guard", "Off guard", "The first hit wins one more effect.", "rounds"),
    ConditionType(
        "surprised", "Surprised", "No attack, and no defence before their turn.", "rounds"
    ),
    *SPELL_CONDITIONS,
    *POWER_CONDITIONS,
)
