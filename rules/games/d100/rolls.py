"""Skill rolls, what follows from each kind, and using Luck to change one."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

from rules.core import dice, limits
from rules.core.actions import Kind, action, given, given_number
from rules.core.document import find
from rules.core.endings import end_healed
from rules.core.fields import AnyField, Choice, Flag, Number, Prose, named
from rules.core.numbers import divide_up
from rules.core.outcome import Roll, Success
from rules.core.words import figure, with_minus
from rules.games.d100 import luck, skills
from rules.games.d100.combat.approach import approach_fields, make_approach
from rules.games.d100.combat.readiness import spend_or_warn
from rules.games.d100.grading import DIFFICULTY, Rating, rate, warn
from rules.games.d100.injuries import grave_wound, lose_endurance
from rules.games.d100.magic import effects
from rules.games.d100.magic.spells import SPELLS
from rules.games.d100.pools import LUCK, MAGIC, repay
from rules.games.d100.stats import Play


@dataclass(frozen=True)
class Attempt:
    """A roll, with all that is needed to make it again."""

    stat: str
    label: str
    target: int
    why: str
    hopeless: bool = False
    purpose: str = "skill"
    subject: str = ""  # the weapon, spell or location that the purpose concerns
    against: int = 0  # the attacker's roll, if it is known
    against_critical: bool = False
    points: int = 0  # the Hit Points that the attack took
    damage: str = ""  # an attack's dice, if a charge has changed them
    halved: bool = False  # an attack's damage, by the distance
    rolled: int = 0
    paid: int = 0
    marked: int = 0  # 1 if this roll is what marked the skill as fumbled
    changes: str = ""  # what else followed from it: see `luck.Recording`
    lucky: int = 0  # 1 once Luck has been spent on this action

    @property
    def to_beat(self) -> tuple[Success, int]:
        return Success.CRITICAL if self.against_critical else Success.SUCCESS, self.against


ATTEMPT: tuple[AnyField, ...] = (
    Choice("purpose", "purpose", hidden=True, choices=named(("skill", "attack", "cast", "endure"))),
    *map(given, ("stat", "label", "subject", "damage")),
    Prose("why", "why", hidden=True),
    *map(given_number, ("target", "against", "points", "rolled", "paid", "marked")),
    *(Flag(key, key, hidden=True) for key in ("hopeless", "against_critical", "halved")),
    luck.CHANGES,
)
DAMAGE: tuple[AnyField, ...] = (given("expression"), Flag("halved", "halved", hidden=True))


def _attempt(stat: str, rating: Rating) -> Attempt:
    return Attempt(stat, rating.name, rating.target, rating.why, rating.hopeless)


def _resolve(play: Play, attempt: Attempt, rolled: int) -> None:
    success = skills.success_of(rolled, attempt.target, attempt.hopeless)
    verdict = skills.VERDICTS[success]
    roll = Roll(attempt.label, [rolled], rolled, attempt.why, attempt.target, verdict, success)
    play.show(roll)
    marked = (
        success is Success.FUMBLE and attempt.stat not in play.sheet.fumbled and not play.unseen
    )
    if marked:
        play.sheet.fumbled[attempt.stat] = True
    attempt = PURPOSES[attempt.purpose](play, attempt, roll)
    if attempt.lucky or attempt.hopeless or success is Success.CRITICAL:
        return
    again = asdict(replace(attempt, rolled=rolled, marked=int(marked)))
    luck.offer_reroll(play, "reroll", again)
    if (swapped := skills.swap_digits(rolled)) != rolled and play.stats.pool(LUCK).current:
        values = {key: str(value) for key, value in again.items()}
        result = skills.success_of(swapped, attempt.target)
        offer = luck.swap_offer(swapped, result, attempt.to_beat)
        play.outcome.offers.append(replace(offer, values=values, group="luck"))


def _after_attack(play: Play, attempt: Attempt, roll: Roll) -> Attempt:
    if roll.succeeded:
        values = {"row": attempt.subject, "lucky": attempt.lucky}
        changed = {"expression": attempt.damage, "halved": attempt.halved}
        values |= {key: value for key, value in changed.items() if value}
        play.offer("Roll damage", "roll_damage", values)
    return attempt


def _after_casting(play: Play, attempt: Attempt, roll: Roll) -> Attempt:
    cost = effects.pay_for(play, roll.success)
    keys = (spell.key for spell in play.sheet.spells if spell.id == attempt.subject)
    with luck.Recording(play) as recording:
        if roll.succeeded and (key := next(keys, "")) in SPELLS:
            effects.cast_alone(play, key)
            end_healed(play)
    return replace(attempt, paid=0 if play.unseen else cost, changes=recording.changes)


def _after_enduring(play: Play, attempt: Attempt, roll: Roll) -> Attempt:
    play.sheet.endurance_rolled[attempt.subject] = True
    attack, _ = attempt.to_beat
    if not roll.succeeded or (roll.success, roll.total) < attempt.to_beat:
        if roll.success is attack:
            play.say(f"The attack was as good a success, and its {attempt.against:02} is higher.")
        elif roll.succeeded:
            play.say("The attack was a critical, which beats a success.")
        with luck.Recording(play) as recording:
            lose_endurance(play, attempt.subject, attempt.points)
        return replace(attempt, changes=recording.changes)
    if attempt.against:
        play.say("The roll holds against the attack.")
    else:
        play.say("This wins unless the attack was a better success, or as good and a higher roll.")
        values = {"location": attempt.subject, "points": attempt.points}
        # It is in the group of Luck, since either of the two overtakes the other.
        play.offer("The attack wins", "succumb", values, group="luck")
    return attempt


# What follows from each kind of roll. Each adds to the attempt what Luck would have to take back.
PURPOSES: dict[str, Callable[[Play, Attempt, Roll], Attempt]] = {
    "skill": lambda play, attempt, roll: attempt,
    "attack": _after_attack,
    "cast": _after_casting,
    "endure": _after_enduring,
}


@action("Roll", given("stat"), *DIFFICULTY, key="roll", kind=Kind.ROLL, dice_hint="the d100")
def roll(play: Play, stat: str, **difficulty: Any) -> None:
    warn(play)
    _resolve(play, _attempt(stat, rate(play, stat, **difficulty)), play.dice.die(100))


@action(
    "Attack",
    given("row"),
    *DIFFICULTY,
    approach_fields,
    key="attack",
    among="weapons",
    kind=Kind.ROLL,
    dice_hint="the d100",
)
def attack(play: Play, row: str, **manner: Any) -> None:
    """An attack on no target. With one, it starts an exchange instead."""
    warn(play, offensive=True)
    approach = make_approach(play, row, **manner)
    play.outcome.sentences += approach.remarks
    damage = approach.weapon.damage + approach.modifier.removeprefix("+0")
    attempt = replace(
        _attempt(approach.skill, approach.rating),
        label=approach.weapon.name,
        purpose="attack",
        subject=row,
        damage="" if damage == play.stats.attack(row).damage else damage,
        halved=approach.halved,
    )
    _resolve(play, attempt, play.dice.die(100))


@action(
    "Cast",
    given("row"),
    *DIFFICULTY,
    key="cast",
    among="spells",
    kind=Kind.ROLL,
    dice_hint=f"the d100, then {effects.SPELL_DICE}",
)
def cast(play: Play, row: str, **difficulty: Any) -> None:
    spell = find(play.sheet.spells, row)
    skill = effects.magic_skill(play)
    warn(play, offensive=True)
    attempt = _attempt(skill, rate(play, skill, **difficulty))
    if play.in_encounter:
        spend_or_warn(play)
    attempt = replace(attempt, label=spell.name, purpose="cast", subject=row)
    _resolve(play, attempt, play.dice.die(100))


@action(
    "Roll Endurance against the wound",
    given("location"),
    Number("against", "The attacker's roll", blank=0, low=1, high=100, help="If you know it."),
    Flag("critical", "The attack was a critical"),
    Number(
        "points",
        "Hit Points lost to the blow",
        blank=0,
        high=limits.TALLY,
        help="Empty for all of the damage there.",
    ),
    key="endure",
    among="locations",
    kind=Kind.ROLL,
    dice_hint="the d100",
)
def endure(play: Play, location: str, against: int, critical: bool, points: int) -> None:
    grave_wound(play, location)
    attempt = replace(
        _attempt(skills.ENDURANCE, rate(play, skills.ENDURANCE, grade="standard")),
        purpose="endure",
        subject=location,
        against=against,
        against_critical=critical,
        points=points,
    )
    _resolve(play, attempt, play.dice.die(100))


@action(
    "The attack wins",
    given("location"),
    given_number("points"),
    key="succumb",
    among="locations",
    offered=True,
)
def succumb(play: Play, location: str, points: int) -> None:
    lose_endurance(play, location, max(0, points))


def _take_back(play: Play, attempt: Attempt) -> Attempt:
    luck.spend(play, attempt.changes)
    if attempt.marked:
        play.sheet.fumbled.pop(attempt.stat, None)
    if attempt.paid:
        repay(play, MAGIC, attempt.paid, "returned")
    return replace(attempt, paid=0, changes="", lucky=1)


@action("Luck: reroll", *ATTEMPT, key="reroll", kind=Kind.ROLL, dice_hint="the d100", offered=True)
def reroll(play: Play, **values: Any) -> None:
    attempt = _take_back(play, Attempt(**values))
    _resolve(play, attempt, play.dice.die(100))


@action("Luck: swap the digits", *ATTEMPT, key="swap_digits", kind=Kind.ROLL, offered=True)
def swap_digits(play: Play, **values: Any) -> None:
    attempt = _take_back(play, Attempt(**values))
    attempt = replace(attempt, why=f"{attempt.why}; digits of {attempt.rolled:02} swapped")
    _resolve(play, attempt, skills.swap_digits(attempt.rolled))


def _damage(play: Play, row: str, expression: str, halved: bool) -> str:
    """Roll a weapon's damage, and return its dice, which a reroll keeps."""
    weapon = play.stats.attack(row)
    expression = expression or weapon.damage
    faces, total = dice.parse(expression).roll(play.dice)
    total = max(0, total)
    why = with_minus(expression)
    if halved:
        why += f" gives {total}, halved for the distance"
        total = divide_up(total, 2)
    play.show(Roll(f"{weapon.name} damage", faces, total, why))
    return expression


@action(
    "Roll damage",
    given("row"),
    given_number("lucky"),
    *DAMAGE,
    key="roll_damage",
    among="weapons",
    kind=Kind.ROLL,
    dice_hint="each die, in order",
)
def roll_damage(play: Play, row: str, lucky: int, expression: str, halved: bool) -> None:
    expression = _damage(play, row, expression, halved)
    if find(play.sheet.weapons, row).power == "energy_blast":
        play.end_condition("blast_charged")
    if not lucky:
        again = {"row": row, "expression": expression, "halved": halved}
        luck.offer_reroll(play, "reroll_damage", again)


@action(
    "Luck: reroll",
    given("row"),
    *DAMAGE,
    key="reroll_damage",
    among="weapons",
    kind=Kind.ROLL,
    dice_hint="each die, in order",
    offered=True,
)
def reroll_damage(play: Play, row: str, expression: str, halved: bool) -> None:
    luck.spend(play)
    _damage(play, row, expression, halved)


def roll_initiative(play: Play) -> tuple[int, ...]:
    """Initiative, then DEX and a die to break ties."""
    face = play.dice.die(10)
    bonus = play.stats.number("initiative_net")
    play.show(Roll("Initiative", [face], face + bonus, f"1d10 + Net Initiative {figure(bonus)}"))
    # Nobody has a d1000 to type in, so those who type their dice lose a tie that DEX leaves.
    return (
        face + bonus,
        play.stats.number("DEX"),
        0 if isinstance(play.dice, dice.TypedDice) else play.dice.die(1_000),
    )


@action("Luck: reroll", key="reroll_initiative", kind=Kind.ROLL, dice_hint="the d10", offered=True)
def reroll_initiative(play: Play) -> None:
    luck.spend(play)
    play.outcome.initiative = roll_initiative(play)
