"""Guided creation's steps, and the sheet that they build."""

from dataclasses import replace

from rules.core import creation
from rules.core.creation import GEAR, MONEY, Step, Way
from rules.core.fields import NAME, Choice, Choices, Flag, Measure, Text, named
from rules.core.words import key_of
from rules.games.d100 import arms, skills
from rules.games.d100.callings import AGES
from rules.games.d100.creation import scores
from rules.games.d100.creation.pyramid import Pyramid
from rules.games.d100.creation.scores import Draft, Generation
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


def training_of(draft: Draft) -> Training | Pyramid:
    return Pyramid(draft) if draft[APPROACH] == "pyramid" else Training(draft)


def spells_field(draft: Draft) -> Choices:
    count = sum(draft.rolls.get(SPELLS_THROW, ())) + 1
    return Choices("spells", f"Spells (up to {count})", choices=named(arms.SPELLS), most=count)


def _age_throw(draft: Draft) -> str:
    return f"Age ({draft[AGE]})"


def steps(draft: Draft) -> list[Step]:
    training = training_of(draft)
    concept = (NAME, scores.tier_field(draft), scores.method_field(draft), SUPERHERO)
    passions = [field for pair in PASSIONS.values() for field in pair]
    throws = {SPELLS_THROW: (1, 4)}
    magic = Step(
        "spells", "Spells", "A magician starts with 1d4+1.", [spells_field(draft)], (), throws
    )
    return [
        Step("concept", "Who are you?", "", concept),
        Generation(draft).step(),
        Step("background", "Background", "", (CULTURE, CAREER, AGE, HEIGHT, APPROACH)),
        *training.steps(),
        *([magic] if Subject("Magic") in training.points() else []),
        Step(
            "passions",
            "Passions",
            "Up to three things that drive you, such as Loyalty to the Queen.",
            passions,
            throws={_age_throw(draft): (AGES[draft[AGE]].dice, 6)},
        ),
        Step(
            "gear",
            "Gear",
            "",
            (WEAPONS, SUIT, GEAR, MONEY),
            rule=lambda: creation.check_gear(draft),
        ),
    ]


def build(draft: Draft) -> Sheet:
    points = training_of(draft).points()
    years = AGES[draft[AGE]].years + sum(draft.rolls.get(_age_throw(draft), ()))
    sheet = Sheet.model_validate(
        {
            "characteristics": Generation(draft).scores,
            "tier": draft[scores.tier_field(draft)],
            "advantages": dict.fromkeys(draft[scores.advantages_field(draft)], True),
            "superhero": draft[SUPERHERO],
            "culture": draft[CULTURE],
            "career": draft[CAREER],
            "age": str(years),
            "height": draft[HEIGHT],
            "weapons": [arms.WEAPONS[name].model_dump() for name in draft[WEAPONS]],
            "spells": [
                {"name": name} for name in draft[spells_field(draft)] if Subject("Magic") in points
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
        Passion.model_validate({"name": draft[name], "regard": draft[regard], "points": value})
        for value, (name, regard) in PASSIONS.items()
        if draft[name]
    ]
    sheet.armour = {location.id: arms.ARMOUR[draft[SUIT]] for location in sheet.locations}
    creation.equip(sheet, draft)
    return sheet


GUIDED = Way(steps, build, lambda draft: Generation(draft).name)
