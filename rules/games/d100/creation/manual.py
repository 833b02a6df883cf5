"""Typing in a d100 character that already exists. No budget applies."""

from rules.core.creation import Step, Wizard
from rules.core.fields import NAME, Number
from rules.games.d100 import homebrew
from rules.games.d100.attributes import CHARACTERISTICS
from rules.games.d100.creation.scores import Worksheet
from rules.games.d100.creation.training import Subject
from rules.games.d100.sheet import Sheet, Style
from rules.games.d100.skills import STANDARD_KEYS

SCORES = {
    key: Number(key, f"{key} {each.name}", default=11 + each.bonus // 3, group="Characteristics")
    for key, each in CHARACTERISTICS.items()
}
STYLE = Subject("Combat Style", style=True)
SUBJECTS = {"style": STYLE} | {key: Subject(name) for key, name in STANDARD_KEYS.items()}


def _scores(worksheet: Worksheet) -> dict[str, int]:
    return {key: worksheet[field] for key, field in SCORES.items()}


def _totals(worksheet: Worksheet) -> dict[str, Number]:
    scores = _scores(worksheet)
    return {
        key: Number(
            key, each.name, default=-1, blank=-1, help=f"base {each.start(scores)}%", group="Totals"
        )
        for key, each in SUBJECTS.items()
    }


def steps(worksheet: Worksheet) -> list[Step]:
    intro = "Type each total, or leave it empty for the base. Add the rest on the sheet."
    body = (*homebrew.species_fields(worksheet), homebrew.suit_field(worksheet))
    return [
        Step("scores", "Name and characteristics", "", (NAME, *SCORES.values(), *body)),
        Step(
            "skills",
            "Skills and weapons",
            intro,
            [*_totals(worksheet).values(), homebrew.weapons_field(worksheet)],
        ),
    ]


def build(worksheet: Worksheet) -> Sheet:
    scores = _scores(worksheet)
    points = {
        key: worksheet[field] - SUBJECTS[key].start(scores)
        for key, field in _totals(worksheet).items()
        if worksheet[field] >= 0
    }
    styles = [Style(name=STYLE.name, points=points.pop("style"))] if "style" in points else []
    sheet = Sheet.model_validate({"characteristics": scores, "standard": points, "styles": styles})
    homebrew.embody(sheet, worksheet)
    sheet.weapons = [each.model_copy(deep=True) for each in homebrew.weapons_of(worksheet)]
    return sheet


MANUAL = Wizard(steps, build)
