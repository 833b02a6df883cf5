"""Making an MVA character: guided, at random, or typed in."""

from collections.abc import Iterator
from functools import partial

from rules.core import creation, limits
from rules.core.creation import GEAR, MONEY, Budget, Step, Wizard, spread
from rules.core.dice import Dice
from rules.core.document import load
from rules.core.errors import RuleError
from rules.core.fields import NAME, AnyField, Choice, DiceText, Number, Text
from rules.core.names import random_name
from rules.games.mva import growth, homebrew
from rules.games.mva.sheet import Armour, Options, Sheet, Skill, Special, Weapon

Worksheet = creation.Worksheet[Options]

AGE = Number(
    "age", "Age", default=growth.ADULT, help="Age gives points, highest rank and die type."
)
WEAPON = Text("weapon", "Weapon name", group="Weapon")
WEAPON_DAMAGE = DiceText("weapon_damage", "Damage", default="1d6", group="Weapon")
SIXTH = Text("sixth_name", "Name of the sixth attribute", help="As your table calls it.")
SKILL_ROWS = 8
# The rules list no skills. These are only for characters made at random.
EVERYDAY_SKILLS = {
    **dict.fromkeys(("Climbing", "Brawling", "Throwing"), "STR"),
    **dict.fromkeys(("Running", "Swimming"), "END"),
    **dict.fromkeys(("Dodging", "Sneaking", "Riding"), "AGI"),
    **dict.fromkeys(("Searching", "First aid"), "WIL"),
    **dict.fromkeys(("Haggling", "Persuading"), "CHA"),
}


def _highest_rank(worksheet: Worksheet) -> int:
    return (
        limits.SCORE
        if worksheet.options.waive_highest_rank
        else growth.highest_rank(worksheet[AGE])
    )


def _attributes(worksheet: Worksheet, minimum: int, maximum: int) -> dict[str, Number]:
    labels = {key: f"{key} {name}" for key, name in growth.ATTRIBUTES.items()}
    labels["SIXTH"] = worksheet[SIXTH] or growth.ATTRIBUTES["SIXTH"]
    return {
        key: Number(key, label, default=1, low=minimum, high=maximum, group="Attributes")
        for key, label in labels.items()
    }


def _skills(worksheet: Worksheet) -> list[tuple[Text, Number, Choice]]:
    attributes = {key: field.label for key, field in _attributes(worksheet, 1, 1).items()}
    return [
        (
            Text(f"skill_{n}", "Name", group=f"Skill {n}"),
            Number(f"rank_{n}", "Rank", blank=0, high=_highest_rank(worksheet), group=f"Skill {n}"),
            Choice(
                f"with_{n}", "Rolled with", default="AGI", choices=attributes, group=f"Skill {n}"
            ),
        )
        for n in range(1, SKILL_ROWS + 1)
    ]


def steps(worksheet: Worksheet) -> list[Step]:
    age = worksheet[AGE]
    skills = _skills(worksheet)
    attributes = list(_attributes(worksheet, 1, _highest_rank(worksheet)).values())
    rank = (
        ""
        if worksheet.options.waive_highest_rank
        else f" The highest rank at this age is {_highest_rank(worksheet)}."
    )

    def check_skills() -> Iterator[RuleError]:
        for name, points, _ in skills:
            if worksheet[points] and not worksheet[name]:
                yield RuleError("Name this skill, or clear its rank.", name.key)
        yield from creation.repeated_names(worksheet, (name for name, _, _ in skills))

    def check_gear() -> None:
        creation.check_weapon_is_named(worksheet, WEAPON, WEAPON_DAMAGE)
        creation.check_gear(worksheet)

    return [
        Step("concept", "Who are you?", "", (NAME, AGE, SIXTH)),
        Step(
            "scores",
            "Attributes",
            f"Each starts at 1.{rank} Points that do not fit are kept for later.",
            attributes,
            [
                Budget(
                    "Attribute points",
                    sum(map(worksheet.entered, attributes)),
                    growth.attribute_points(age),
                )
            ],
        ),
        Step(
            "skills",
            "Skills",
            f"Name what you are good at.{rank} More skills can be added on the sheet.",
            [field for row in skills for field in row],
            [
                Budget(
                    "Skill points",
                    sum(worksheet.entered(points) for _, points, _ in skills),
                    growth.skill_points(age),
                )
            ],
            rule=check_skills,
        ),
        Step(
            "gear",
            "Gear",
            "Add more weapons, armour and specials on the sheet.",
            (
                WEAPON,
                WEAPON_DAMAGE,
                *creation.homebrew_fields(worksheet, *homebrew.KINDS),
                creation.gear_field(worksheet),
                MONEY,
            ),
            rule=check_gear,
        ),
    ]


def _begin(worksheet: Worksheet, attributes: dict[str, Number]) -> Sheet:
    scores = {key: worksheet[field] for key, field in attributes.items()}
    return Sheet.model_validate(
        {"age": worksheet[AGE], "attributes": scores, "sixth_name": worksheet[SIXTH]}
    )


def _outfit(sheet: Sheet, worksheet: Worksheet) -> None:
    if name := worksheet[WEAPON]:
        sheet.weapons = [Weapon(name=name, damage=worksheet[WEAPON_DAMAGE])]
    sheet.specials += [load(Special, each) for each in creation.picked(worksheet, homebrew.SPECIAL)]
    sheet.weapons += [load(Weapon, each) for each in creation.picked(worksheet, homebrew.WEAPON)]
    sheet.armour += [load(Armour, each) for each in creation.picked(worksheet, homebrew.ARMOUR)]


def build(worksheet: Worksheet) -> Sheet:
    sheet = _begin(worksheet, _attributes(worksheet, 1, _highest_rank(worksheet)))
    sheet.skills = [
        Skill(name=worksheet[name], rank=worksheet[rank], attribute=worksheet[attribute])
        for name, rank, attribute in _skills(worksheet)
        if worksheet[name]
    ]
    _outfit(sheet, worksheet)
    creation.equip(sheet, worksheet)
    return sheet


def _manual_steps(worksheet: Worksheet) -> list[Step]:
    fields: list[AnyField] = [NAME, AGE, *_attributes(worksheet, 0, limits.SCORE).values(), SIXTH]
    fields += [WEAPON, WEAPON_DAMAGE, *creation.homebrew_fields(worksheet, *homebrew.KINDS)]
    intro = "Add skills, more weapons and gear on the sheet."
    check = partial(creation.check_weapon_is_named, worksheet, WEAPON, WEAPON_DAMAGE)
    return [Step("scores", "Name and attributes", intro, fields, rule=check)]


def _manual_build(worksheet: Worksheet) -> Sheet:
    sheet = _begin(worksheet, _attributes(worksheet, 0, limits.SCORE))
    _outfit(sheet, worksheet)
    return sheet


GUIDED = Wizard(steps, build, lambda worksheet: "Points by age")
MANUAL = Wizard(_manual_steps, _manual_build)


def improvise(worksheet: Worksheet, dice: Dice) -> None:
    worksheet.suggest(NAME, random_name(dice))
    worksheet.suggest(AGE, 17 + dice.die(25))
    age = worksheet[AGE]
    maximum = growth.highest_rank(age)
    room = dict.fromkeys(_attributes(worksheet, 1, maximum).values(), maximum - 1)
    for field, more in spread(growth.attribute_points(age) - len(room), room, dice).items():
        worksheet[field] = 1 + more
    ranks = spread(
        growth.skill_points(age),
        dict.fromkeys(dice.draw(EVERYDAY_SKILLS, SKILL_ROWS), maximum),
        dice,
    )
    for (name, rank, attribute), skill in zip(
        _skills(worksheet), filter(ranks.get, ranks), strict=False
    ):
        worksheet[name] = skill
        worksheet[rank] = ranks[skill]
        worksheet[attribute] = EVERYDAY_SKILLS[skill]
    creation.pick_homebrew(worksheet, dice, *homebrew.KINDS)
    worksheet[WEAPON] = "Knife"
    worksheet[GEAR] = "Satchel\nBlanket"
    worksheet[MONEY] = 5 * dice.die(10)
