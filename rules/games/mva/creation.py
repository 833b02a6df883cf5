"""Making an MVA character: guided, at random, or from a paper sheet."""

from rules.core import creation, limits
from rules.core.creation import GEAR, MONEY, Budget, Step, Way, spread
from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.fields import NAME, AnyField, Choice, Number, Text
from rules.core.names import random_name
from rules.games.mva import growth
from rules.games.mva.sheet import Options, Sheet, Skill

Draft = creation.Draft[Options]

AGE = Number(
    "age", "Age", default=growth.ADULT, help="Age gives points, highest rank and die type."
)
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


def _most(draft: Draft) -> int:
    return limits.SCORE if draft.options.waive_highest_rank else growth.highest_rank(draft[AGE])


def _attributes(draft: Draft, least: int, most: int) -> dict[str, Number]:
    labels = {key: f"{key} {name}" for key, name in growth.ATTRIBUTES.items()}
    labels["SIXTH"] = draft[SIXTH] or growth.ATTRIBUTES["SIXTH"]
    return {
        key: Number(key, label, default=1, low=least, high=most, group="Attributes")
        for key, label in labels.items()
    }


def _skills(draft: Draft) -> list[tuple[Text, Number, Choice]]:
    attributes = {key: field.label for key, field in _attributes(draft, 1, 1).items()}
    return [
        (
            Text(f"skill_{n}", "Name", group=f"Skill {n}"),
            Number(f"rank_{n}", "Rank", blank=0, high=_most(draft), group=f"Skill {n}"),
            Choice(
                f"with_{n}", "Rolled with", default="AGI", choices=attributes, group=f"Skill {n}"
            ),
        )
        for n in range(1, SKILL_ROWS + 1)
    ]


def steps(draft: Draft) -> list[Step]:
    age, skills = draft[AGE], _skills(draft)
    attributes = list(_attributes(draft, 1, _most(draft)).values())
    rank = (
        ""
        if draft.options.waive_highest_rank
        else f" The highest rank at this age is {_most(draft)}."
    )

    def check_skills() -> None:
        for name, points, _ in skills:
            if draft[points] and not draft[name]:
                raise RuleError("Name this skill, or clear its rank.", name.key)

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
                    sum(draft[each] for each in attributes),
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
                    "Skill points", sum(draft[row[1]] for row in skills), growth.skill_points(age)
                )
            ],
            rule=check_skills,
        ),
        Step(
            "gear",
            "Gear",
            "Add weapons, armour and specials on the sheet.",
            (GEAR, MONEY),
            rule=lambda: creation.check_gear(draft),
        ),
    ]


def _begin(draft: Draft, attributes: dict[str, Number]) -> Sheet:
    scores = {key: draft[field] for key, field in attributes.items()}
    return Sheet.model_validate(
        {"age": draft[AGE], "attributes": scores, "sixth_name": draft[SIXTH]}
    )


def build(draft: Draft) -> Sheet:
    sheet = _begin(draft, _attributes(draft, 1, _most(draft)))
    sheet.skills = [
        Skill(name=draft[name], rank=draft[rank], attribute=draft[attribute])
        for name, rank, attribute in _skills(draft)
        if draft[name]
    ]
    creation.equip(sheet, draft)
    return sheet


def _paper_steps(draft: Draft) -> list[Step]:
    fields: list[AnyField] = [NAME, AGE, *_attributes(draft, 0, limits.SCORE).values(), SIXTH]
    return [Step("scores", "Name and attributes", "Add skills and gear on the sheet.", fields)]


GUIDED = Way(steps, build, lambda draft: "Points by age")
PAPER = Way(_paper_steps, lambda draft: _begin(draft, _attributes(draft, 0, limits.SCORE)))


def improvise(draft: Draft, dice: Dice) -> None:
    draft.suggest(NAME, random_name(dice))
    draft.suggest(AGE, 17 + dice.die(25))
    age, most = draft[AGE], growth.highest_rank(draft[AGE])
    room = dict.fromkeys(_attributes(draft, 1, most).values(), most - 1)
    for field, more in spread(growth.attribute_points(age) - len(room), room, dice).items():
        draft[field] = 1 + more
    ranks = spread(
        growth.skill_points(age), dict.fromkeys(dice.draw(EVERYDAY_SKILLS, SKILL_ROWS), most), dice
    )
    for (name, rank, attribute), skill in zip(
        _skills(draft), filter(ranks.get, ranks), strict=False
    ):
        draft[name], draft[rank], draft[attribute] = skill, ranks[skill], EVERYDAY_SKILLS[skill]
    draft[GEAR], draft[MONEY] = "Satchel\nPocket knife\nBlanket", 5 * dice.die(10)
