"""Guided creation's steps, and the sheet that they build."""

from dataclasses import replace

from rules.core import creation
from rules.core.creation import MONEY, Step, Wizard
from rules.core.fields import NAME, AnyField, Choice, Choices, Flag, Measure, Text
from rules.core.homebrew import Values
from rules.core.words import key_of
from rules.games.d100 import homebrew, skills
from rules.games.d100.callings import AGES
from rules.games.d100.creation import scores, superpowers
from rules.games.d100.creation.pyramid import Pyramid
from rules.games.d100.creation.scores import Generation, Worksheet
from rules.games.d100.creation.training import AGE, Subject, Training
from rules.games.d100.magic import spells
from rules.games.d100.magic.lists import arm
from rules.games.d100.outfitting import REGARD
from rules.games.d100.sheet import Passion, Sheet, Skill, Style

APPROACH = Choice(
    "approach",
    "Skills",
    default="pools",
    choices={"pools": "Culture, career and bonus points", "pyramid": "Skill pyramid (quick)"},
)
SUPERHERO = Flag("superhero", "A superhero, with powers and Power Points")
# The limit leaves room for a giant, and catches anyone's height in centimetres.
HEIGHT = Measure("height", "Height, m", high=50, help="Such as 1.75. Gives the jumping distances.")
PASSIONS = {
    points: (
        Text(f"passion_{points}", "Passion", group=f"At +{points}"),
        replace(REGARD, key=f"regard_{points}", group=f"At +{points}"),
    )
    for points in (40, 30, 20)
}
SPELLS_THROW = "Starting spells"
BEST_STYLE = "best"


def training_of(worksheet: Worksheet) -> Training | Pyramid:
    return Pyramid(worksheet) if worksheet[APPROACH] == "pyramid" else Training(worksheet)


def spells_field(worksheet: Worksheet) -> Choices:
    count = sum(worksheet.rolls.get(SPELLS_THROW, ())) + 1
    question = homebrew.SPELL.picks(worksheet.homebrew, f"Spells (up to {count})")
    return replace(question, maximum=count)


def _spells(worksheet: Worksheet) -> list[Values]:
    own = homebrew.SPELL.entries(worksheet.homebrew)
    question = spells_field(worksheet)
    names = (question.choices[key] for key in worksheet[question])
    return [own.get(name) or {"name": name, "key": spells.spell_key(name)} for name in names]


def callings_fields(worksheet: Worksheet) -> list[Choice]:
    return [homebrew.choice(kind, worksheet) for kind in (homebrew.CULTURE, homebrew.CAREER)]


def _styles(trained: dict[Subject, int]) -> dict[str, Style]:
    """By keys for a choice, which follow a style's name and not its place in the list."""
    subjects = [subject for subject in trained if subject.style]
    return {
        f"style:{each.name}": Style(id=f"r{number}", name=each.name, points=trained[each])
        for number, each in enumerate(subjects, 1)
    }


def _style_fields(worksheet: Worksheet, styles: dict[str, Style]) -> dict[str, Choice]:
    """For each weapon, by its name, which Combat Style it is used with, if there are several."""
    if len(styles) < 2:
        return {}
    choices = {key: style.name for key, style in styles.items()} | {BEST_STYLE: "Whichever is best"}
    return {
        each.name: Choice(
            f"style_for_{key_of(each.name)}", each.name, default=BEST_STYLE, choices=choices
        )
        for each in homebrew.weapons_of(worksheet)
        if not each.style
    }


def _age_throw(worksheet: Worksheet) -> str:
    return f"Age ({worksheet[AGE]})"


def steps(worksheet: Worksheet) -> list[Step]:
    training = training_of(worksheet)
    trained = training.trained()
    concept: tuple[AnyField, ...] = (
        NAME,
        *homebrew.species_fields(worksheet),
        scores.tier_field(worksheet),
        scores.method_field(worksheet),
        SUPERHERO,
    )
    passions = [field for pair in PASSIONS.values() for field in pair]
    throws = {SPELLS_THROW: (1, 4)}
    magic = Step(
        "spells", "Spells", "A magician starts with 1d4+1.", [spells_field(worksheet)], (), throws
    )
    style_fields = list(_style_fields(worksheet, _styles(trained)).values())
    wielding = Step(
        "weapon_styles", "Combat Styles", "Which style do you use each weapon with?", style_fields
    )
    return [
        Step("concept", "Who are you?", "", concept),
        Generation(worksheet).step(),
        *([superpowers.step(worksheet)] if worksheet[SUPERHERO] else []),
        Step("background", "Background", "", (*callings_fields(worksheet), AGE, HEIGHT, APPROACH)),
        *training.steps(),
        *([magic] if Subject("Magic") in trained else []),
        Step(
            "passions",
            "Passions",
            "Up to three things that drive you, such as Loyalty to the Queen.",
            passions,
            throws={_age_throw(worksheet): (AGES[worksheet[AGE]].dice, 6)},
            rule=lambda: creation.repeated_names(
                worksheet, (name for name, _ in PASSIONS.values())
            ),
        ),
        Step(
            "gear",
            "Gear",
            "",
            (
                homebrew.weapons_field(worksheet),
                homebrew.suit_field(worksheet),
                creation.gear_field(worksheet),
                MONEY,
            ),
            rule=lambda: creation.check_gear(worksheet),
        ),
        *([wielding] if style_fields else []),
    ]


def build(worksheet: Worksheet) -> Sheet:
    points = training_of(worksheet).trained()
    years = AGES[worksheet[AGE]].years + sum(worksheet.rolls.get(_age_throw(worksheet), ()))
    sheet = Sheet.model_validate(
        {
            "characteristics": Generation(worksheet).scores,
            "tier": worksheet[scores.tier_field(worksheet)],
            "advantages": dict.fromkeys(worksheet[scores.advantages_field(worksheet)], True),
            "superhero": worksheet[SUPERHERO],
            **{each.key: worksheet[each] for each in callings_fields(worksheet)},
            "age": str(years),
            "height": worksheet[HEIGHT],
            "weapons": [each.model_dump() for each in homebrew.weapons_of(worksheet)],
            "spells": _spells(worksheet) if Subject("Magic") in points else [],
        }
    )
    if worksheet[SUPERHERO]:
        sheet.powers = superpowers.chosen(worksheet)
        arm(sheet, lambda: "")
    styles = _styles(points)
    sheet.styles = list(styles.values())
    style_fields = _style_fields(worksheet, styles)
    for weapon in sheet.weapons:
        field = style_fields.get(weapon.name)
        if field and (style := styles.get(worksheet[field])):
            weapon.style = style.id
    for subject, value in points.items():
        if subject.style:
            continue
        if subject.name in skills.STANDARD:
            sheet.standard[key_of(subject.name)] = value
        else:
            sheet.skills.append(
                Skill(
                    name=subject.name,
                    speciality=subject.speciality,
                    base=subject.base,
                    points=value,
                )
            )
    sheet.passions = [
        Passion.model_validate(
            {"name": worksheet[name], "regard": worksheet[regard], "points": value}
        )
        for value, (name, regard) in PASSIONS.items()
        if worksheet[name]
    ]
    homebrew.embody(sheet, worksheet)
    creation.equip(sheet, worksheet)
    return sheet


GUIDED = Wizard(steps, build, lambda worksheet: Generation(worksheet).name)
