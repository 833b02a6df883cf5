"""Skill points from culture, career and age."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rules.core.creation import Budget, Step, repeated_names
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Choice, Choices, Number, Text, named
from rules.core.homebrew import HomebrewKind
from rules.core.words import key_of, listed
from rules.games.d100 import homebrew, skills
from rules.games.d100.callings import AGES
from rules.games.d100.creation.scores import Generation, Worksheet, tier_of

AGE = Choice("age", "Age", default="Adult", choices=named(AGES))
POOL = 100


@dataclass(frozen=True)
class Subject:
    """Something that a new character can put points into."""

    name: str
    speciality: str = ""
    style: bool = False

    @property
    def folded(self) -> "Subject":
        """Equal for subjects that differ only in letter case."""
        return Subject(self.name.casefold(), self.speciality.casefold(), self.style)

    @property
    def title(self) -> str:
        return f"{self.name} ({self.speciality})" if self.speciality else self.name

    @property
    def base(self) -> str:
        return (
            skills.STYLE_BASE if self.style else (skills.STANDARD | skills.PROFESSIONAL)[self.name]
        )

    def start(self, scores: dict[str, int]) -> int:
        bonus = 0 if self.style else skills.HEAD_START.get(self.name, 0)
        return skills.base_of(self.base, scores)[0] + bonus


class Source:
    """What a worksheet takes from its culture or from its career."""

    def __init__(self, worksheet: Worksheet, kind: HomebrewKind) -> None:
        self.worksheet = worksheet
        self.kind = kind.key
        self.name = worksheet[homebrew.choice(kind, worksheet)]
        self.calling = homebrew.calling(kind, worksheet, self.name)
        self.prefix = f"{self.kind}_{key_of(self.name)}"

    @property
    def professional(self) -> Choices:
        offered = self.calling.professional
        slots = (f"{name} again" if name in offered[:n] else name for n, name in enumerate(offered))
        label = f"{self.name}: up to three professional skills"
        return Choices(f"{self.prefix}_professional", label, choices=named(slots), maximum=3)

    @property
    def standard(self) -> Choices:
        count = self.calling.picks if self.calling.among else 0
        label = f"{'Two' if count == 2 else 'One'} of these for {self.name}"
        choices = named(self.calling.among)
        return Choices(
            f"{self.prefix}_standard", label, choices=choices, minimum=count, maximum=count
        )

    @property
    def specialities(self) -> dict[str, Text]:
        return {
            slot: Text(f"{self.prefix}_{key_of(slot)}_in", f"{slot}: speciality", group=self.name)
            for slot in self.worksheet[self.professional]
            if slot.split()[0] in skills.SPECIALISED
        }

    def specialities_of(self, skill: str) -> list[Text]:
        return [field for slot, field in self.specialities.items() if slot.split()[0] == skill]

    @property
    def styles(self) -> list[Text]:
        names = (f"{self.name} style", f"Second {self.name} style")[: self.calling.styles]
        return [
            Text(
                f"{self.prefix}_style_{n}",
                "Combat Style",
                default=name,
                required=True,
                group=self.name,
                help="Rename it or give it points, or it is left off the sheet.",
            )
            for n, name in enumerate(names)
        ]

    def subjects(self) -> dict[str, Subject]:
        """By keys that stay the same when a speciality or a style is renamed."""
        worksheet = self.worksheet
        specialities = self.specialities
        standard = sorted((*self.calling.standard, *worksheet[self.standard]))
        subjects = {key_of(name): Subject(name) for name in standard}
        for slot in worksheet[self.professional]:
            speciality = worksheet[specialities[slot]] if slot in specialities else ""
            subjects[f"{self.prefix}_{key_of(slot)}"] = Subject(slot.split()[0], speciality)
        return subjects | {each.key: Subject(worksheet[each], style=True) for each in self.styles}

    def check(self) -> None:
        rivals = self.calling.rivals
        if rivals and set(rivals) <= set(self.worksheet[self.professional]):
            message = f"A {self.name} learns {listed(rivals, 'or')}, not both."
            raise RuleError(message, self.professional.key)


@dataclass(frozen=True)
class Pool:
    key: str
    name: str
    total: int
    fields: dict[Subject, Number]


class Training:
    def __init__(self, worksheet: Worksheet) -> None:
        self.worksheet = worksheet
        self.sources = (Source(worksheet, homebrew.CULTURE), Source(worksheet, homebrew.CAREER))

    @cached_property
    def pools(self) -> list[Pool]:
        age = AGES[self.worksheet[AGE]]
        scores = Generation(self.worksheet).scores
        spellings: dict[Subject, Subject] = {}
        everything = {key: Subject(name) for key, name in skills.STANDARD_KEYS.items()}
        so_far: Counter[Subject] = Counter()

        def pool(
            key: str, prefix: str, subjects: dict[str, Subject], total: int, maximum: int
        ) -> Pool:
            fields: dict[Subject, Number] = {}
            for slot, subject in subjects.items():
                field = Number(
                    f"{prefix}_{slot}", subject.title, blank=0, high=maximum, group="Points"
                )
                start = subject.start(scores) + so_far[subject]
                added = self.worksheet[field]
                now = f"{start}% → {start + added}%" if added else f"{start}%"
                fields.setdefault(subject, replace(field, help=now))
            so_far.update({subject: self.worksheet[field] for subject, field in fields.items()})
            return Pool(key, f"{key.title()} points", total, fields)

        pools = []
        for source in self.sources:
            subjects = {
                slot: spellings.setdefault(subject.folded, subject)
                for slot, subject in source.subjects().items()
            }
            everything |= subjects
            pools.append(pool(source.kind, f"in_{source.prefix}", subjects, POOL, POOL))
        bonus = age.bonus_points + tier_of(self.worksheet).bonus_points
        return [*pools, pool("bonus", "bonus", everything, bonus, age.skill_maximum)]

    def trained(self) -> dict[Subject, int]:
        """What goes on the sheet. A Combat Style that was neither named nor trained does not."""
        unnamed = {
            Subject(each.default, style=True) for source in self.sources for each in source.styles
        }
        return {
            each: value for each, value in self.points().items() if value or each not in unnamed
        }

    def check_names(self) -> Iterator[RuleError]:
        """Two choices become one skill only when culture and career are given the same name."""
        times_chosen = Counter(
            slot.split()[0] for source in self.sources for slot in source.specialities
        )
        for source in self.sources:
            yield from repeated_names(self.worksheet, source.styles)
            for skill, times in times_chosen.items():
                fields = source.specialities_of(skill)
                yield from repeated_names(self.worksheet, fields)
                for field in fields:
                    if times > 1 and not self.worksheet[field]:
                        yield RuleError(f"You have {skill} more than once: name each.", field.key)

    def points(self, pools: Iterable[Pool] | None = None) -> dict[Subject, int]:
        points: dict[Subject, int] = {}
        for pool in self.pools if pools is None else pools:
            for subject, field in pool.fields.items():
                points[subject] = points.get(subject, 0) + self.worksheet[field]
        return points

    def steps(self) -> list[Step]:
        choices = [
            each for s in self.sources for each in (s.standard, s.professional) if each.choices
        ]
        names: list[AnyField] = [
            each for s in self.sources for each in (*s.specialities.values(), *s.styles)
        ]
        intro = "Choose what your upbringing and your work have taught you."
        naming = (
            "Say what you specialise in, and how you fight. "
            "Give the same name under culture and career to put both their points in one skill."
        )
        return [
            Step("skills", "Skills", intro, choices, rule=self.sources[1].check),
            Step("names", "Specialities", naming, names, rule=self.check_names),
            *(self._step(n) for n in range(len(self.pools))),
        ]

    def _step(self, position: int) -> Step:
        pool = self.pools[position]
        cap = self.worksheet.options.skill_cap

        def check() -> Iterator[RuleError]:
            totals = self.points(self.pools[: position + 1])
            for subject, field in pool.fields.items():
                # A skill with no points from this pool is the fault of an earlier step.
                if cap and totals[subject] > cap and self.worksheet[field]:
                    message = f"{subject.title} has {totals[subject]} points in all."
                    yield RuleError(f"{message} The GM's cap is {cap}.", field.key)

        fields = list(pool.fields.values())
        intro = f"Share {pool.total} points among these skills."
        intro += f" At most {fields[0].high} in any one." if pool.key == "bonus" else ""
        intro += f" The GM allows {cap} in one skill, from all pools together." if cap else ""
        budget = Budget(pool.name, sum(map(self.worksheet.entered, fields)), pool.total)
        return Step(pool.key, pool.name, intro, fields, [budget], rule=check)
