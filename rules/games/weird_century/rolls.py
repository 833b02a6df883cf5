"""Rolling against attributes, abilities and Destiny, and rolling damage."""

from rules.core import dice, limits
from rules.core.actions import Kind, action, given
from rules.core.document import find
from rules.core.errors import RuleError
from rules.core.fields import Choice, Flag, Number
from rules.core.outcome import Roll, Success
from rules.core.stats import Attack
from rules.core.words import with_minus
from rules.games.weird_century import focus, throws
from rules.games.weird_century.derive import Play
from rules.games.weird_century.destiny import offer_damage
from rules.games.weird_century.tables import DIFFICULTIES, STRAINS, TRACKS

DIFFICULTY = Choice("difficulty", "Difficulty", default="3", choices=DIFFICULTIES)
EASE = Flag("ease", "Spend 1 Focus to roll one die fewer")
EASED = f"{throws.TYPED}. With Focus past zero, the Will roll comes first"


def _strained(play: Play, label: str, count: int, value: int, why: str, ease: bool = False) -> Roll:
    strain = play.stats.strain
    if extra := STRAINS[strain].dice:
        count += extra
        why = f"{why}, +{extra} for strain"
    if ease:
        if count == 1:
            raise RuleError("A roll cannot be eased below one die.", "ease")
        focus.use(play)
        count -= 1
        why = f"{why}, −1 for Focus"
    return play.show(throws.against(play.dice, label, count, value, why))


def _attempt(
    play: Play, stat: str, difficulty: str, ease: bool, weapon: Attack | None = None
) -> None:
    check = play.stats.check(stat)
    if play.stats.strain == "unconscious":
        raise RuleError(STRAINS["unconscious"].text)
    if play.stats.vitals.is_down:
        play.say("Warning: out of action. The GM decides whether this roll stands.")
    label = weapon.name if weapon else check.name
    value = play.stats.number(stat)
    roll = _strained(play, label, int(difficulty), value, DIFFICULTIES[difficulty], ease)
    if roll.succeeded and weapon:
        offer_damage(play, weapon.id, roll.success is Success.CRITICAL)
    if not roll.succeeded and play.stats.destiny.current:
        row = weapon.id if weapon else ""
        values = {"fumbled": roll.success is Success.FUMBLE, "row": row}
        play.offer("Destiny: roll to turn it", "roll_destiny", values, group="destiny")
        values = {"use": "success", "row": row}
        play.offer("Destiny: buy a success", "spend_destiny", values, group="destiny")


@action("Roll", given("stat"), DIFFICULTY, EASE, key="roll", kind=Kind.ROLL, dice_hint=EASED)
def roll(play: Play, stat: str, difficulty: str, ease: bool) -> None:
    _attempt(play, stat, difficulty, ease)


@action(
    "Attack",
    given("row"),
    DIFFICULTY,
    EASE,
    key="attack",
    among="weapons",
    kind=Kind.ROLL,
    dice_hint=EASED,
)
def attack(play: Play, row: str, difficulty: str, ease: bool) -> None:
    weapon = play.stats.attack(row)
    _attempt(play, weapon.skill.key, difficulty, ease, weapon)


@action(
    "Roll damage",
    given("row"),
    Flag("perfect", "After a perfect roll: one more die"),
    key="roll_damage",
    among="weapons",
    kind=Kind.ROLL,
    dice_hint=throws.TYPED,
)
def roll_damage(play: Play, row: str, perfect: bool) -> None:
    weapon = play.stats.attack(row)
    expression = dice.parse(weapon.damage + ("+1d6" if perfect else ""))
    track = TRACKS[find(play.sheet.weapons, row).track]
    faces, total = throws.damage(play.dice, expression)
    why = f"{with_minus(expression)}. On a d6, each {throws.REPLACED}"
    play.show(Roll(f"{weapon.name} damage", faces, total, why, verdict=track))


@action(
    "Roll against Destiny",
    DIFFICULTY,
    Flag("fumbled", "It was a fumble, not a near miss"),
    given("row"),
    key="roll_destiny",
    kind=Kind.ROLL,
    dice_hint=throws.TYPED,
)
def roll_destiny(play: Play, difficulty: str, fumbled: bool, row: str) -> None:
    value = play.stats.destiny.current
    if not value:
        raise RuleError("No temporary Destiny is left to roll against.")
    if _strained(play, "Destiny", int(difficulty), value, DIFFICULTIES[difficulty]).succeeded:
        play.say("The fumble is a plain failure." if fumbled else "A near miss becomes a hit.")
        if row and not fumbled:
            offer_damage(play, row)


@action(
    "Roll against Trauma",
    Number(
        "count",
        "Dice",
        default=3,
        low=1,
        high=limits.DICE,
        help="3 for Light. For Critical, the points taken so far.",
    ),
    key="roll_trauma",
    kind=Kind.ROLL,
    dice_hint=throws.TYPED,
)
def roll_trauma(play: Play, count: int) -> None:
    value = play.stats.number("trauma_threshold")
    if not _strained(play, "Trauma", count, value, "against the Trauma threshold").succeeded:
        play.add_condition("unconscious", ends="encounter")
        play.say("Passes out.")
