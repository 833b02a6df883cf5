"""The skill pyramid: fifteen set values in place of the three pools of points."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core import limits
from rules.core.creation import Budget, Step
from rules.core.errors import RuleError
from rules.core.fields import Choice, Text, named
from rules.core.words import key_of
from rules.games.d100 import skills
from rules.games.d100.creation.scores import Generation, Worksheet
from rules.games.d100.creation.training import Subject

VALUES = (50, 40, 40, 30, 30, 30, 20, 20, 20, 20, 10, 10, 10, 10, 10)
PROFESSIONAL = 6
CEILING = 80
STYLE = "Combat Style"

CHOICES = {
    "": "Choose…",
    **named((STYLE, *skills.STANDARD)),
    **{name: f"{name} (professional)" for name in skills.PROFESSIONAL},
}
SLOTS = tuple(
    Choice(f"pyramid_{n}", f"+{value}", choices=CHOICES, group="Values")
    for n, value in enumerate(VALUES)
)


class Pyramid:
    def __init__(self, worksheet: Worksheet) -> None:
        self.worksheet = worksheet
        self.scores = Generation(worksheet).scores
        self.chosen = [worksheet[slot] for slot in SLOTS]
        self.cap = worksheet.options.skill_cap or limits.SCORE

    def start(self, name: str) -> int:
        return Subject(name, style=name == STYLE).start(self.scores)

    def room(self, name: str) -> int:
        return CEILING - self.start(name)

    def candidates(self, position: int) -> list[str]:
        """The skills that a value could go to, once the higher and equal values are placed."""
        value = VALUES[position]
        others = zip(self.chosen, VALUES, range(len(VALUES)), strict=True)
        placed = [name for name, held, n in others if name and held >= value and n != position]
        professional = sum(name in skills.PROFESSIONAL for name in placed)
        full = {
            True: professional >= PROFESSIONAL,
            False: len(placed) - professional >= len(VALUES) - PROFESSIONAL,
        }
        return [
            name
            for name in CHOICES
            if name and name not in placed and not full[name in skills.PROFESSIONAL]
        ]

    def fitting(self, position: int) -> list[str]:
        value = min(VALUES[position], self.cap)
        return [name for name in self.candidates(position) if self.room(name) >= value]

    def check(self) -> Iterator[RuleError]:
        """Too many professional skills is the budget's fault to report."""
        for position, slot in enumerate(SLOTS):
            if message := self._fault(position):
                yield RuleError(message, slot.key)
        if (possible := self.professional + self.chosen.count("")) < PROFESSIONAL:
            yield RuleError(f"{PROFESSIONAL} values go to professional skills, not {possible}.")

    def _fault(self, position: int) -> str:
        name = self.chosen[position]
        value = VALUES[position]
        if not name:
            return f"Every value is used: choose a skill for +{value}."
        if name in self.chosen[:position]:
            return f"{name} has a value already. Each skill takes one."
        if self.room(name) < min(value, self.cap) and (fitting := self.fitting(position)):
            other = min(fitting, key=self.chosen.count)  # an unused one, if there is any
            return f"+{value} would take {name} past {CEILING}%. It fits {other}, for one."
        return ""

    @property
    def professional(self) -> int:
        return sum(name in skills.PROFESSIONAL for name in self.chosen)

    @property
    def names(self) -> dict[str, Text]:
        return {
            name: Text("pyramid_style", STYLE, default="Fighting style", required=True)
            if name == STYLE
            else Text(f"pyramid_{key_of(name)}_in", f"{name}: speciality")
            for name in self.chosen
            if name == STYLE or name in skills.SPECIALISED
        }

    def trained(self) -> dict[Subject, int]:
        names = self.names
        points = {}
        for name, value in zip(self.chosen, VALUES, strict=True):
            if name:
                given = self.worksheet[names[name]] if name in names else ""
                subject = Subject(given, style=True) if name == STYLE else Subject(name, given)
                points[subject] = max(0, min(value, self.cap, self.room(name)))
        return points

    def slots(self) -> list[Choice]:
        """Each choice says what the skill would come to."""
        starts = {name: self.start(name) for name in CHOICES if name}
        return [
            replace(
                slot,
                choices=CHOICES
                | {
                    name: CHOICES[name].replace(name, f"{name} {start + min(value, self.cap)}%")
                    for name, start in starts.items()
                },
            )
            for slot, value in zip(SLOTS, VALUES, strict=True)
        ]

    def steps(self) -> list[Step]:
        intro = (
            f"Give each value to a different skill, {PROFESSIONAL} of them professional. "
            f"The lists show what each skill would come to, and none may pass {CEILING}%."
        )
        if self.cap < max(VALUES):
            intro += f" Values above the GM's cap are cut down to {self.cap}."
        budget = Budget("Professional skills", self.professional, PROFESSIONAL)
        steps = [Step("pyramid", "Skill pyramid", intro, self.slots(), [budget], rule=self.check)]
        if names := list(self.names.values()):
            steps.append(Step("names", "Specialities", "Say what you specialise in.", names))
        return steps
