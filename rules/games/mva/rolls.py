"""Checks, damage rolls and fear. The verdict on a check is the GM's."""

from rules.core import dice
from rules.core.actions import Kind, action, given
from rules.core.document import find
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Choice, Number
from rules.core.outcome import Roll
from rules.core.words import signed, with_minus
from rules.games.mva.derive import FEAR, Play, Stats, terms_of
from rules.games.mva.sheet import Fear

BONUS = Number("bonus", "Bonus", blank=0, group="Circumstances")
PENALTY = Number("hindrance", "Penalty", blank=0, group="Circumstances")
BOTH = "both dice, or their sum"


def attribute_choices(stats: Stats) -> dict[str, str]:
    return {stat.key: stat.label for stat in stats.scores}


def _attribute(stats: Stats) -> list[AnyField]:
    return [
        Choice("attribute", "Attribute", choices={"": "The usual one", **attribute_choices(stats)})
    ]


def _check(play: Play, stat: str, label: str = "", attribute: str = "", shift: int = 0) -> None:
    stats = play.stats
    check = stats.check(stat)
    row = stat.partition(":")[2]
    attribute = (attribute or find(play.sheet.skills, row).attribute) if row else stat
    terms = terms_of(stats.stat, stat, attribute, stats.fear)
    terms.append(("circumstances", shift))
    sides = stats.number("die")
    faces = play.dice.roll(2, sides) if sides else []
    why = ", ".join(
        [f"2d{sides}" if sides else "No dice", *(f"{k} {signed(n)}" for k, n in terms if n)]
    )
    play.show(Roll(label or check.name, faces, sum(faces) + sum(n for _, n in terms), why))


@action(
    "Roll", given("stat"), _attribute, BONUS, PENALTY, key="roll", kind=Kind.ROLL, dice_hint=BOTH
)
def roll(play: Play, stat: str, attribute: str, bonus: int, hindrance: int) -> None:
    _check(play, stat, attribute=attribute, shift=bonus - hindrance)


@action(
    "Attack",
    given("row"),
    _attribute,
    BONUS,
    PENALTY,
    key="attack",
    among="weapons",
    kind=Kind.ROLL,
    dice_hint=BOTH,
)
def attack(play: Play, row: str, attribute: str, bonus: int, hindrance: int) -> None:
    weapon = play.stats.attack(row)
    _check(play, weapon.skill.key, weapon.name, attribute, bonus - hindrance)
    if weapon.damage != "0":
        play.offer("Roll damage", "roll_damage", {"row": row})


@action(
    "Roll damage",
    given("row"),
    key="roll_damage",
    among="weapons",
    kind=Kind.ROLL,
    dice_hint="each die, in order",
)
def roll_damage(play: Play, row: str) -> None:
    weapon = find(play.sheet.weapons, row)
    faces, total = dice.parse(weapon.damage).roll(play.dice)
    verdict = "Lethal" if weapon.lethal else "Non-lethal"
    why = with_minus(weapon.damage)
    play.show(Roll(f"{weapon.name} damage", faces, max(0, total), why, verdict=verdict))


@action("Resist fear", key="resist_fear", kind=Kind.ROLL, dice_hint=BOTH)
def resist_fear(play: Play) -> None:
    _check(play, "WIL", "Fear")
    if play.stats.toughness.current:
        play.offer("Toughness: reroll", "reroll_fear", group="fear")
    if play.sheet.fear != "panicked":  # a failure makes nobody calmer
        play.offer("Failed: Scared", "set_fear", {"fear": "scared"}, group="fear")
    play.offer("Failed critically: Panicked", "set_fear", {"fear": "panicked"}, group="fear")


def _set_rerolls(play: Play, left: int) -> None:
    before = play.stats.toughness.current
    play.sheet.toughness_spent = play.sheet.toughness - left
    if left != before:
        play.say(f"Toughness rerolls {before} to {left}.")


@action("Spend Toughness", key="spend_toughness")
def spend_toughness(play: Play) -> None:
    if not play.stats.toughness.current:
        raise RuleError("No Toughness rerolls are left in this game session.")
    _set_rerolls(play, play.stats.toughness.current - 1)


@action("Regain Toughness", key="regain_toughness")
def regain_toughness(play: Play) -> None:
    if play.stats.toughness.current >= play.sheet.toughness:
        raise RuleError("Toughness rerolls are already full.")
    _set_rerolls(play, play.stats.toughness.current + 1)


@action("Toughness: reroll", key="reroll_fear", kind=Kind.ROLL, dice_hint=BOTH, offered=True)
def reroll_fear(play: Play) -> None:
    spend_toughness.run(play)
    play.recompute()
    resist_fear.run(play)


@action(
    "Set fear", Choice("fear", "Fear", choices={key: key.title() for key in FEAR}), key="set_fear"
)
def set_fear(play: Play, fear: Fear) -> None:
    play.say(f"Fear {play.sheet.fear.title()} to {fear.title()}.")
    play.sheet.fear = fear


@action("Start new game session", key="new_session")
def new_session(play: Play) -> None:
    _set_rerolls(play, play.sheet.toughness)
