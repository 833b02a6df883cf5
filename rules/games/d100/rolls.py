"""Skill rolls, what follows from each kind, and using Luck to change one."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

from rules.core import dice
from rules.core.actions import Kind, action, given, given_number
from rules.core.document import find
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Choice, Flag, Number, named
from rules.core.lists import stat_key
from rules.core.numbers import divide_up
from rules.core.outcome import Roll, Success
from rules.games.d100 import fatigue, skills
from rules.games.d100.body import Wound
from rules.games.d100.derive_skills import casting_skill
from rules.games.d100.pools import LUCK, MAGIC, pay, repay
from rules.games.d100.stats import Play, Stats

GRADE = Choice(
    "grade",
    "Difficulty",
    default="standard",
    choices={key: grade.name for key, grade in skills.GRADES.items() if key != "hopeless"},
)


def _passions(stats: Stats) -> list[AnyField]:
    passions = {each.key: f"{each.name} ({each.text})" for each in stats.passions}
    choices = {"": "None", **passions}
    return [Choice("passion", "Add a fifth of a passion", choices=choices, hidden=not passions)]


@dataclass(frozen=True)
class Attempt:
    """A roll, with all that is needed to make it again."""

    stat: str
    label: str
    target: int
    why: str
    purpose: str = "skill"
    subject: str = ""  # the weapon or location that the purpose concerns
    against: int = 0  # the attacker's roll, plus 100 for a critical
    rolled: int = 0
    paid: int = 0
    marked: int = 0  # 1 if this roll is what marked the skill as fumbled
    lucky: int = 0  # 1 once Luck has been spent on this action


ATTEMPT: tuple[AnyField, ...] = (
    Choice("purpose", "purpose", hidden=True, choices=named(("skill", "attack", "cast", "endure"))),
    *map(given, ("stat", "label", "why", "subject")),
    *map(given_number, ("target", "against", "rolled", "paid", "marked")),
)


def _attempt(play: Play, stat: str, grade: str, passion: str = "") -> Attempt:
    check, level = play.stats.check(stat), fatigue.LEVELS[play.sheet.fatigue]
    applied = skills.hardest(grade, level.grade)
    reasons = [level.name] if applied != grade else []
    if stat.removeprefix("standard:") in play.sheet.advantages and level.active:
        applied = skills.easier(applied)
        reasons.append("a grade easier")
    if applied == "hopeless":
        raise RuleError(f"{level.name}: no roll is possible.")
    target, why = play.stats.number(stat), f"{check.name} {check.text}"
    if applied != "standard" or reasons:
        target, change = skills.graded(target, applied, play.options.simplified_grades)
        why += f" {change} ({', '.join([skills.GRADES[applied].name, *reasons])})"
    if passion:
        bonus = divide_up(play.stats.number(passion), 5)
        target, why = target + bonus, f"{why} + {bonus} for {play.stats.check(passion).name}"
    return Attempt(stat, check.name, target, why)


def _resolve(play: Play, attempt: Attempt, rolled: int) -> None:
    success = skills.success_of(rolled, attempt.target)
    verdict = skills.VERDICTS[success]
    roll = Roll(attempt.label, [rolled], rolled, attempt.why, attempt.target, verdict, success)
    play.show(roll)
    marked = success is Success.FUMBLE and attempt.stat not in play.sheet.fumbled
    if marked and not play.unseen:
        play.sheet.fumbled[attempt.stat] = True
    paid = PURPOSES[attempt.purpose](play, attempt, roll)
    if not attempt.lucky and success is not Success.CRITICAL and play.stats.pool(LUCK).current:
        again = asdict(replace(attempt, rolled=rolled, paid=paid, marked=int(marked)))
        play.offer("Luck: reroll", "reroll", again, group="luck")
        if (swapped := skills.swap_digits(rolled)) != rolled:
            play.offer(f"Luck: swap to {swapped:02}", "swap_digits", again, group="luck")


def _after_attack(play: Play, attempt: Attempt, roll: Roll) -> int:
    if roll.succeeded:
        play.offer("Roll damage", "roll_damage", {"row": attempt.subject, "lucky": attempt.lucky})
    return 0


def _after_casting(play: Play, attempt: Attempt, roll: Roll) -> int:
    cost = 0 if roll.success is Success.CRITICAL else 1
    if roll.success is Success.FUMBLE:
        cost = play.dice.die(3)
        play.show(Roll("Cost of the fumble", [cost], cost, "1d3"))
    cost = min(cost, play.stats.pool(MAGIC).current)
    pay(play, MAGIC, cost)
    if roll.success is Success.CRITICAL:
        play.say("A critical costs nothing.")
    return cost


def _after_enduring(play: Play, attempt: Attempt, roll: Roll) -> int:
    place = play.stats.place(attempt.subject)
    limb = find(play.sheet.locations, place.id).limb
    critical, attack = divmod(attempt.against - 1, 100)
    theirs = (Success.CRITICAL if critical > 0 else Success.SUCCESS, attack + 1)
    if roll.succeeded and not attempt.against:
        play.say("This wins unless the attack was a better success, or as good and a higher roll.")
    elif roll.succeeded and (roll.success, roll.total) >= theirs:
        play.say("The roll holds against the attack.")
    elif place.wound is Wound.MAJOR:
        _lost(play, "unconscious" if limb else "dead", "Unconscious" if limb else "Dead")
    elif limb:
        _lost(play, f"{place.name} is useless until above 0", f"{place.name[:100]} useless")
    else:
        _lost(play, "unconscious for as many minutes as the blow did damage", "Unconscious")
    return 0


def _lost(play: Play, result: str, condition: str) -> None:
    play.say(f"The opposed roll is lost: {result}.")
    play.offer(f"Mark: {condition}", "mark_condition", {"name": condition})


# What follows from each kind of roll. Each returns the Magic Points that it took.
PURPOSES: dict[str, Callable[[Play, Attempt, Roll], int]] = {
    "skill": lambda play, attempt, roll: 0,
    "attack": _after_attack,
    "cast": _after_casting,
    "endure": _after_enduring,
}


@action("Roll", given("stat"), GRADE, _passions, key="roll", kind=Kind.ROLL, dice_hint="the d100")
def roll(play: Play, stat: str, grade: str, passion: str) -> None:
    _resolve(play, _attempt(play, stat, grade, passion), play.dice.die(100))


@action(
    "Attack", given("row"), GRADE, _passions, key="attack", kind=Kind.ROLL, dice_hint="the d100"
)
def attack(play: Play, row: str, grade: str, passion: str) -> None:
    weapon = play.stats.attack(row)
    attempt = _attempt(play, weapon.skill.key, grade, passion)
    attempt = replace(attempt, label=weapon.name, purpose="attack", subject=row)
    _resolve(play, attempt, play.dice.die(100))


@action(
    "Cast",
    given("row"),
    GRADE,
    _passions,
    key="cast",
    kind=Kind.ROLL,
    dice_hint="the d100, then a d3 on a fumble",
)
def cast(play: Play, row: str, grade: str, passion: str) -> None:
    spell, pool = find(play.sheet.spells, row), play.stats.pool(MAGIC)
    if not (magic := casting_skill(play.sheet, play.stats.stat)):
        raise RuleError("Casting is a Magic roll. Add the Magic skill first.")
    if not pool.current:
        raise RuleError(f"No {pool.name}s are left, so no casting.")
    attempt = _attempt(play, magic.key, grade, passion)
    _resolve(play, replace(attempt, label=spell.name, purpose="cast"), play.dice.die(100))


@action(
    "Roll Endurance against the wound",
    given("location"),
    Number("against", "The attacker's roll", blank=0, low=1, high=100, help="If you know it."),
    Flag("critical", "The attack was a critical"),
    key="endure",
    kind=Kind.ROLL,
    dice_hint="the d100",
)
def endure(play: Play, location: str, against: int, critical: bool) -> None:
    if play.stats.place(location).wound not in (Wound.SERIOUS, Wound.MAJOR):
        raise RuleError("Only a Serious or Major Wound calls for this roll.")
    attempt = _attempt(play, stat_key("standard", "endurance"), "standard")
    against = 100 + max(1, against) if critical else against
    attempt = replace(attempt, purpose="endure", subject=location, against=against)
    _resolve(play, attempt, play.dice.die(100))


def _take_back(play: Play, attempt: Attempt) -> None:
    pay(play, LUCK)
    if attempt.marked:
        play.sheet.fumbled.pop(attempt.stat, None)
    if attempt.paid:
        repay(play, MAGIC, attempt.paid, "returned")


@action("Luck: reroll", *ATTEMPT, key="reroll", kind=Kind.ROLL, dice_hint="the d100", offered=True)
def reroll(play: Play, **values: Any) -> None:
    attempt = Attempt(**values, lucky=1)
    _take_back(play, attempt)
    _resolve(play, attempt, play.dice.die(100))


@action("Luck: swap the digits", *ATTEMPT, key="swap_digits", kind=Kind.ROLL, offered=True)
def swap_digits(play: Play, **values: Any) -> None:
    attempt = Attempt(**values, lucky=1)
    _take_back(play, attempt)
    attempt = replace(attempt, why=f"{attempt.why}; digits of {attempt.rolled:02} swapped")
    _resolve(play, attempt, skills.swap_digits(attempt.rolled))


def _damage(play: Play, row: str) -> None:
    weapon = play.stats.attack(row)
    faces, total = dice.parse(weapon.damage).roll(play.dice)
    play.show(Roll(f"{weapon.name} damage", faces, max(0, total), weapon.damage))


@action(
    "Roll damage",
    given("row"),
    given_number("lucky"),
    key="roll_damage",
    kind=Kind.ROLL,
    dice_hint="each die, in order",
)
def roll_damage(play: Play, row: str, lucky: int) -> None:
    _damage(play, row)
    if not lucky and play.stats.pool(LUCK).current:
        play.offer("Luck: reroll", "reroll_damage", {"row": row})


@action(
    "Luck: reroll",
    given("row"),
    key="reroll_damage",
    kind=Kind.ROLL,
    dice_hint="each die, in order",
    offered=True,
)
def reroll_damage(play: Play, row: str) -> None:
    pay(play, LUCK)
    _damage(play, row)
