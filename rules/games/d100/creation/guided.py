"""Guided creation's steps, and the sheet that they build."""

from dataclasses import replace

from rules.core import creation
from rules.core.creation import GEAR, MONEY, Step, Wizard
from rules.core.fields import NAME, Choice, Choices, Flag, Measure, Text, named
from rules.core.words import key_of
from rules.games.d100 import arms, skills
from rules.games.d100.callings import AGES
from rules.games.d100.creation import scores
from rules.games.d100.creation.pyramid import Pyramid
from rules.games.d100.creation.scores import Generation, Worksheet
from rules.games.d100.creation.training import AGE, CAREER, CULTURE, Subject, Training
from rules.games.d100.outfitting import REGARD, SUIT
from rules.games.d100.sheet import Passion, Sheet, Skill, Style

APPROACH = Choice(
    "approach",
    "Skills",
    default="pools",
    choices={"pools": "Culture, career and bonus points", "pyramid": "Skill pyramid (quick)"},
)
SUPERHERO = Flag("superhero", "A superhero, with Power Points")
HEIGHT = Measure("height", "Height, m", help="Gives the jumping distances.")
WEAPONS = Choices("weapons", "Weapons", choices=named(arms.WEAPONS))
PASSIONS = {
    points: (
        Text(f"passion_{points}", "Passion", group=f"At +{points}"),
        replace(REGARD, key=f"regard_{points}", group=f"At +{points}"),
    )
    for points in (40, 30, 20)
}
SPELLS_THROW = "Starting spells"


def training_of(worksheet: Worksheet) -> Training | Pyramid:
    return Pyramid(worksheet) if worksheet[APPROACH] == "pyramid" else Training(worksheet)


def spells_field(worksheet: Worksheet) -> Choices:
    count = sum(worksheet.rolls.get(SPELLS_THROW, ())) + 1
    return Choices("spells", f"Spells (up to {count})", choices=named(arms.SPELLS), maximum=count)


def _age_throw(worksheet: Worksheet) -> str:
    return f"Age ({worksheet[AGE]})"


def steps(worksheet: Worksheet) -> list[Step]:
    training = training_of(worksheet)
    concept = (NAME, scores.tier_field(worksheet), scores.method_field(worksheet), SUPERHERO)
    passions = [field for pair in PASSIONS.values() for field in pair]
    throws = {SPELLS_THROW: (1, 4)}
    magic = Step(
        "spells", "Spells", "A magician starts with 1d4+1.", [spells_field(worksheet)], (), throws
    )
    return [
        Step("concept", "Who are you?", "", concept),
        Generation(worksheet).step(),
        Step("background", "Background", "", (CULTURE, CAREER, AGE, HEIGHT, APPROACH)),
        *training.steps(),
        *([magic] if Subject("Magic") in training.points() else []),
        Step(
            "passions",
            "Passions",
            "Up to three things that drive you, such as Loyalty to the Queen.",
            passions,
            throws={_age_throw(worksheet): (AGES[worksheet[AGE]].dice, 6)},
        ),
        Step(
            "gear",
            "Gear",
            "",
            (WEAPONS, SUIT, GEAR, MONEY),
            rule=lambda: creation.check_gear(worksheet),
        ),
    ]


def build(worksheet: Worksheet) -> Sheet:
    points = training_of(worksheet).points()
    years = AGES[worksheet[AGE]].years + sum(worksheet.rolls.get(_age_throw(worksheet), ()))
    sheet = Sheet.model_validate(
        {
            "characteristics": Generation(worksheet).scores,
            "tier": worksheet[scores.tier_field(worksheet)],
            "advantages": dict.fromkeys(worksheet[scores.advantages_field(worksheet)], True),
            "superhero": worksheet[SUPERHERO],
            "culture": worksheet[CULTURE],
            "career": worksheet[CAREER],
            "age": str(years),
            "height": worksheet[HEIGHT],
            "weapons": [arms.WEAPONS[name].model_dump() for name in worksheet[WEAPONS]],
            "spells": [
                {"name": name}
                for name in worksheet[spells_field(worksheet)]
                if Subject("Magic") in points
            ],
        }
    )
    for subject, value in points.items():
        if subject.style:
            sheet.styles.append(Style(name=subject.name, points=value))
        elif subject.name in skills.STANDARD:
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
    sheet.armour = {location.id: arms.ARMOUR[worksheet[SUIT]] for location in sheet.locations}
    creation.equip(sheet, worksheet)
    return sheet


GUIDED = Wizard(steps, build, lambda worksheet: Generation(worksheet).name)
