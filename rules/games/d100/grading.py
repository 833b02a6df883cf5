"""What grade a roll has, and why: the roller's pick, fatigue, conditions and advantages."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from rules.core.actions import action
from rules.core.fields import AnyField, Choice, Flag
from rules.core.numbers import divide_up
from rules.core.outcome import Success
from rules.core.words import key_of
from rules.games.d100 import skills
from rules.games.d100.circumstances import CIRCUMSTANCES, KEEPABLE
from rules.games.d100.conditions import Hindrance
from rules.games.d100.skills import EVADE, GRADES, PERCEPTION, UNARMED
from rules.games.d100.stats import Play, Stats

FIGHTING = (UNARMED, EVADE)
GRADE = Choice(
    "grade",
    "Difficulty",
    default="standard",
    choices={key: grade.name for key, grade in GRADES.items()},
)


@dataclass(frozen=True)
class Rating:
    """A skill as it stands for one roll."""

    name: str
    target: int
    why: str
    grade: str

    @property
    def hopeless(self) -> bool:
        return self.grade == "hopeless"

    @property
    def outlook(self) -> str:
        """For someone about to roll, who sees only the ungraded skill on their sheet."""
        return "" if self.grade == "standard" else f"You roll against {self.target}: {self.why}."

    def success(self, rolled: int) -> Success:
        return skills.success_of(rolled, self.target, self.hopeless)


def difficulty_fields(stats: Stats) -> list[AnyField]:
    """The inputs of any skill roll, for `rate`. They start at what the roller keeps set."""
    kept = stats.kept_difficulty
    passions = {each.key: f"{each.name} ({each.text})" for each in stats.passions}
    return [
        replace(GRADE, default=kept if kept in GRADES else "standard"),
        Choice(
            "circumstance",
            "Circumstance",
            default=kept if kept in CIRCUMSTANCES else "",
            choices={"": "None", **{key: str(each) for key, each in CIRCUMSTANCES.items()}},
        ),
        Flag("keep", "Keep this difficulty set"),
        Choice(
            "passion",
            "Add a fifth of a passion",
            choices={"": "None", **passions},
            hidden=not passions,
        ),
    ]


# GRADE is declared on its own too, since a GM asks for it without a character at hand.
DIFFICULTY = (GRADE, difficulty_fields)


def keep_set(play: Play, grade: str, circumstance: str = "") -> None:
    """Keep the harder of the two for later rolls. Standard, on its own, clears what is kept."""
    kept = "" if grade == "standard" else grade
    if (
        circumstance
        and skills.hardest(grade, CIRCUMSTANCES[circumstance].grade)
        == CIRCUMSTANCES[circumstance].grade
    ):
        kept = circumstance
    if kept != play.sheet.kept_difficulty:
        play.sheet.kept_difficulty = kept
        play.say(f"Rolls now start at {KEEPABLE.get(kept, 'Standard')}.")


@action("Back to Standard", key="clear_difficulty")
def clear_difficulty(play: Play) -> None:
    keep_set(play, "standard")


def rate(
    play: Play,
    stat: str,
    *,
    grade: str = "",
    circumstance: str = "",
    passion: str = "",
    keep: bool = False,
    grades: Sequence[tuple[str, str]] = (),
    steps: Sequence[tuple[str, int]] = (),
    shooting: bool = False,
    ignore: Collection[str] = (),
) -> Rating:
    """The hardest grade that applies, then moved by each step; a positive step is harder.

    The first four keywords are the values of `difficulty_fields`, and with no `grade`, what the
    roller keeps set applies. `grades` and `steps` come after their reasons. `ignore` has the keys
    of conditions and circumstances that do not count.
    """
    check = play.stats.check(stat)
    if not grade:
        kept = play.sheet.kept_difficulty
        grade = kept if kept in GRADES else "standard"
        circumstance = circumstance or (kept if kept in CIRCUMSTANCES else "")
    if keep:
        keep_set(play, grade, circumstance)
    own_grades, own_steps = _of_the_roller(play, stat, shooting, ignore)
    if circumstance and circumstance not in ignore:
        own_grades.append(CIRCUMSTANCES[circumstance])
    applied, reasons = _combine(grade, [*grades, *own_grades], [*steps, *own_steps])

    target = play.stats.number(stat)
    why = f"{check.name} {check.text}"
    terms = ", ".join([GRADES[applied].name, *reasons])
    if applied == "hopeless":
        return Rating(check.name, 0, f"{why} ({terms}): cannot succeed", applied)
    if applied != "standard":
        target, change = skills.graded(target, applied, play.options.simplified_grades)
        why += f" {change} ({terms})"
    elif reasons:
        why += f" ({terms})"
    if passion:
        bonus = divide_up(play.stats.number(passion), 5)
        target += bonus
        why += f" + {bonus} for {play.stats.check(passion).name}"
    return Rating(check.name, target, why, applied)


def _of_the_roller(
    play: Play, stat: str, shooting: bool, ignore: Collection[str]
) -> tuple[list[tuple[str, str]], list[tuple[str, int]]]:
    """The grades and the steps that come from the sheet, each after its reason."""
    level = play.sheet.felt_fatigue
    grades = [(level.name, level.grade)]
    steps = (
        [("an advantage", -1)] if stat.removeprefix("standard:") in play.sheet.advantages else []
    )
    steps += [(reason, -1) for reason in _gifts(play, stat)]
    fighting = stat in FIGHTING or stat.startswith("styles:")
    hindered = {"all": True, "combat": fighting, "sight": fighting or stat == PERCEPTION}
    for row in play.sheet.conditions:
        known = play.catalogue.types.get(row.key)
        if isinstance(known, Hindrance) and hindered[known.hinders] and row.key not in ignore:
            prone_shot = shooting and row.key == "prone"
            grades.append((row.name, "herculean" if prone_shot else known.grade_of(row)))
            steps.append((row.name, known.steps))
    return grades, steps


def _gifts(play: Play, stat: str) -> list[str]:
    """The powers that make this roll a grade easier. Being Poised is used up by it."""
    sheet = play.sheet
    name = key_of(play.stats.stat[stat].label)
    gifts = []
    if stat == PERCEPTION and "heightened_sense" in sheet.power_keys:
        gifts.append("Heightened Sense")
    named = (f"_{key_of(power.detail)}_" for power in sheet.powers if power.key == "savant")
    if any(f"_{name}_" in detail for detail in named):
        gifts.append("Savant")
    if name in ("athletics", "acrobatics") and sheet.has_condition("poised"):
        gifts.append("Enhanced Reactions")
        play.end_condition("poised")
    return gifts


def _combine(
    picked: str, grades: Sequence[tuple[str, str]], steps: Sequence[tuple[str, int]]
) -> tuple[str, list[str]]:
    applied = skills.hardest(picked, *(grade for _, grade in grades))
    reasons = [reason for reason, grade in grades if grade == applied]
    if applied == "hopeless":
        return applied, reasons
    for reason, by in steps:
        if by:
            amount = "a grade" if abs(by) == 1 else f"{abs(by)} grades"
            reasons.append(f"{amount} {'harder' if by > 0 else 'easier'} for {reason}")
    return skills.shifted(applied, sum(by for _, by in steps)), reasons


def warn(play: Play, offensive: bool = False) -> list[str]:
    """Say why the rules would not allow this roll, if they would not. The table decides."""
    warnings = []
    if play.stats.vitals.is_down:
        warnings.append("Warning: out of action. The GM decides whether this roll stands.")
    elif offensive and play.sheet.has_condition("stunned"):
        warnings.append("Warning: the stunned cannot attack or cast. The GM decides.")
    play.outcome.sentences += warnings
    return warnings
