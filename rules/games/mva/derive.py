"""From an MVA sheet to its stats."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from rules.core import actions, stats
from rules.core.errors import RuleError
from rules.core.fields import AnyField
from rules.core.lists import stat_key
from rules.core.stats import (
    Attack,
    Check,
    Ledger,
    Named,
    Notice,
    Pool,
    Severity,
    Stat,
    Vitals,
    named_row,
)
from rules.core.time import duration
from rules.core.words import figure, signed
from rules.games.mva import growth
from rules.games.mva.grid import ROWS, Grid, row_sizes
from rules.games.mva.growth import SIZES
from rules.games.mva.overrides import OVERRIDES
from rules.games.mva.sheet import MAX_SLOTS, Armour, Options, Sheet, Special

FEAR = {"calm": 0, "scared": -1, "panicked": -2}
MIN_COLUMNS = 4
DERIVED = ("speed", "power", "size", "reach", "die", "highest_rank")


@dataclass(slots=True)
class Line:
    """A row of the grid. Each box is "lethal", "non_lethal", "free" or "unused"."""

    name: str
    penalty: str
    slots: int
    boxes: list[str]
    summary: str


@dataclass(kw_only=True)
class Stats(stats.Stats):
    scores: list[Stat]
    derived: list[Stat]
    lines: list[Line]
    health: Pool
    minutes_to_heal: int
    heals: str
    skills: list[Check]
    armour: list[Check]
    wardrobe: list[Named]
    specials: list[Named]
    lethal: int
    non_lethal: int
    toughness: Pool
    fear: str
    budgets: list[str]

    def override_field(self, key: str) -> AnyField:
        return OVERRIDES.get(key) or super().override_field(key)


Play = actions.Play[Sheet, Options, Stats]


def grid_of(sheet: Sheet, slots: int) -> Grid:
    return Grid(slots, sheet.damage.lethal, sheet.damage.non_lethal)


def fear_of(sheet: Sheet, options: Options) -> str:
    """The worst of the fear that is tracked, and any that is marked as a condition."""
    fears = [sheet.fear if options.fear else "calm", *(row.key for row in sheet.conditions)]
    return min((fear for fear in fears if fear in FEAR), key=FEAR.__getitem__)


def short_name(attribute: Stat) -> str:
    return attribute.label if attribute.key == "SIXTH" else attribute.key


def terms_of(
    stat: Mapping[str, Stat], key: str, attribute: str, fear: str
) -> list[tuple[str, int]]:
    """What a check adds to its dice, each after its name. `key` is a skill, or the attribute."""
    return [
        (short_name(stat[attribute]), int(stat[attribute].value)),
        (stat[key].label, 0 if key == attribute else int(stat[key].value)),
        ("wounds", int(stat["penalty"].value)),
        ("armour", int(stat["armour_agility"].value) if attribute == "AGI" else 0),
        (fear, FEAR[fear]),
    ]


def derive(sheet: Sheet, options: Options) -> Stats:
    ledger = Ledger(sheet)
    scores = {}
    for key, name in growth.ATTRIBUTES.items():
        label = (sheet.sixth_name or name) if key == "SIXTH" else f"{key} {name}"
        score = getattr(sheet.attributes, key)
        scores[key] = ledger.number(key, label, score, f"Entered: {score}")
    grid = grid_of(sheet, _slots(ledger, sheet))
    _by_age(ledger, sheet.age)
    _speed(ledger, sheet, scores, grid)
    notices = [Notice(text) for text in _size(ledger, sheet, grid.slots)]
    if grid.marked >= grid.slots:
        notices.insert(
            0, Notice("Every slot is marked: down. The GM decides what follows.", grave=True)
        )
    skills = []
    for skill in sheet.skills:
        ledger.number(
            key := stat_key("skills", skill.id), skill.name, skill.rank, f"Rank {skill.rank}"
        )
        skills.append(ledger.check(key, short_name(ledger.stat[skill.attribute])))
    minutes = grid.minutes_to_heal - grid.carry(sheet.rested)
    fear = fear_of(sheet, options)
    rerolls = max(0, sheet.toughness - sheet.toughness_spent)
    return Stats(
        stat=ledger.stat,
        vitals=_vitals(grid, fear if options.fear else "calm"),
        headline=ledger.pick("health_slots", *DERIVED),
        checks=[*map(ledger.check, scores), *skills],
        notices=notices,
        scores=ledger.pick(*scores),
        derived=ledger.pick(*DERIVED),
        lines=_lines(grid),
        health=Pool(
            "health_slots",
            "Health",
            "Health slots",
            max(0, grid.slots - grid.marked),
            grid.slots,
            ledger.adjusted("health_slots"),
        ),
        minutes_to_heal=minutes,
        heals=duration(minutes) if minutes else "",
        skills=skills,
        attacks=_attacks(ledger, sheet, skills, fear),
        armour=[
            Check(each.id, each.name, _protection(each), note=each.covers)
            for each in sheet.armour
            if each.worn
        ],
        wardrobe=[_piece(each) for each in sheet.armour],
        specials=[_special(each) for each in sheet.specials],
        lethal=grid.lethal,
        non_lethal=grid.non_lethal,
        toughness=Pool("", "Toughness", "Toughness rerolls", rerolls, sheet.toughness),
        fear=fear,
        budgets=_budgets(sheet),
    )


def _protection(armour: Armour) -> str:
    return f"Absorb {armour.absorb}, Convert {armour.convert}"


def _piece(armour: Armour) -> Named:
    agility = armour.agility_penalty and f"Agility {figure(-armour.agility_penalty)} before STR"
    return named_row(
        armour, _protection(armour), agility, armour.covers, not armour.worn and "not worn"
    )


def _special(special: Special) -> Named:
    slots = special.slots and f"{signed(special.slots)} slots"
    return named_row(
        special, slots, special.speed and f"Speed {signed(special.speed)}", special.detail
    )


def _slots(ledger: Ledger, sheet: Sheet) -> int:
    base = sheet.attributes  # temporary changes to an attribute leave the slots alone
    slots = 5
    why = "Up to age 5: 5"
    if sheet.age > 5:
        slots += base.STR + base.END + base.AGI
        why = f"5 + STR {base.STR} + END {base.END} + AGI {base.AGI} = {slots}"
    if extra := sheet.extra_slots + sum(special.slots for special in sheet.specials):
        why += f", +{extra} from specials"
    slots = ledger.number("health_slots", "Health slots", slots + extra, why, minimum=1)
    if slots > MAX_SLOTS:
        raise RuleError(f"A health grid can have at most {MAX_SLOTS:,} slots.")
    return slots


def _by_age(ledger: Ledger, age: int) -> None:
    counted = f"Age {age}" + (", which counts as 20" if age > growth.ADULT else "")
    why = f"{counted}, divided by 4 and rounded down; at least 1"
    ledger.number("highest_rank", "Highest rank", growth.highest_rank(age), why)
    sides = ledger.number(
        "die", "Die type", growth.die_type(age), f"{counted}: 2 sides for each 4 years"
    )
    ledger.stat["die"].text = f"d{sides}" if sides else "none"


def _speed(ledger: Ledger, sheet: Sheet, scores: dict[str, int], grid: Grid) -> None:
    worst = f"The worst marked row is {ROWS[-grid.penalty]}" if grid.marked else "No slot is marked"
    penalty = ledger.number("penalty", "Penalty", grid.penalty, worst, minimum=None)
    weight = sum(armour.agility_penalty for armour in sheet.armour if armour.worn)
    why = f"Worn armour {figure(-weight)}, of which each point of STR {scores['STR']} cancels one"
    hindrance = min(0, scores["STR"] - weight)
    hindrance = ledger.number(
        "armour_agility", "Armour's Agility modifier", hindrance, why, minimum=None
    )
    why = f"AGI {scores['AGI']} + STR {scores['STR']}"
    power = ledger.number("power", "Power", scores["AGI"] + scores["STR"], why)
    terms = {
        "penalty": penalty,
        "armour": hindrance,
        "specials": sum(s.speed for s in sheet.specials),
        "items": sum(item.speed for item in sheet.gear if item.quantity),
    }
    why = ", ".join([f"Power {power}", *(f"{name} {signed(n)}" for name, n in terms.items() if n)])
    why += ". In spaces of 0.5 m a round; moving twice covers as many metres"
    ledger.number("speed", "Speed", power + sum(terms.values()), why)


def _size(ledger: Ledger, sheet: Sheet, slots: int) -> list[str]:
    """Record size and reach, and return whatever disagrees with them."""
    doubts = []
    if sheet.creature and (sheet.height is not None or sheet.weight is not None):
        by_weight = None if sheet.weight is None else growth.size_by_weight(sheet.weight)
        found = by_weight if sheet.height is None else growth.size_by_height(sheet.height)
        size = found or "L"
        why = "By weight" if sheet.height is None else "By height"
        if not found:
            doubts.append("This creature is beyond Large. The GM overrides its size and reach.")
        elif sheet.weight is not None and by_weight != found:
            other = SIZES[by_weight].name if by_weight else "beyond Large"
            doubts.append(
                f"By weight this creature would be {other}. Height decides: {SIZES[size].name}."
            )
    else:
        size = growth.human_size(slots)
        why = f"A human with {slots} slots"
        if not sheet.creature and (by_age := growth.size_by_age(sheet.age)) != size:
            doubts.append(
                f"By age the size would be {SIZES[by_age].name}. Slots decide: {SIZES[size].name}."
            )
    shown = ledger.other("size", "Size", size, f"{why}: {SIZES[size].name}", "text")
    known = SIZES["L" if shown == growth.BEYOND_LARGE else growth.size_named(shown) or size]
    why = f"{known.name}: {known.reach}" + (
        "" if known.reach else ", so it must share its target's space"
    )
    ledger.number("reach", "Reach", known.reach, why)
    return [] if "size" in sheet.overrides else doubts


def _lines(grid: Grid) -> list[Line]:
    sizes = row_sizes(grid.slots)
    marks = iter(["lethal"] * grid.lethal + ["non_lethal"] * grid.non_lethal)
    columns = max(MIN_COLUMNS, sizes[0])
    lines = []
    for row, (name, size) in enumerate(zip(ROWS, sizes, strict=True)):
        boxes = [next(marks, "free") for _ in range(size)]
        summary = ", ".join(f"{n} {box.replace('_', '-')}" for box, n in Counter(boxes).items())
        lines.append(Line(name, figure(-row), size, boxes + ["unused"] * (columns - size), summary))
    return lines


def _attacks(ledger: Ledger, sheet: Sheet, skills: list[Check], fear: str) -> list[Attack]:
    attributes = {stat_key("skills", skill.id): skill.attribute for skill in sheet.skills}
    attacks = []
    for weapon in sheet.weapons:
        reach = f"Reach {int(ledger.stat['reach'].value) + weapon.reach}"
        kind = "Lethal" if weapon.lethal else "Non-lethal"
        detail = " · ".join(filter(None, (reach, kind, weapon.detail)))
        skill = ledger.skill_for(weapon.name, stat_key("skills", weapon.skill), skills, "AGI")
        terms = terms_of(ledger.stat, skill.key, attributes.get(skill.key, skill.key), fear)
        bonus = signed(sum(amount for _, amount in terms))
        attacks.append(Attack(weapon.id, weapon.name, skill, weapon.damage, detail, bonus=bonus))
    return attacks


def _vitals(grid: Grid, fear: str) -> Vitals:
    severity = Severity.UNHURT
    parts = []
    if grid.marked >= grid.slots:
        severity = Severity.DOWN
        parts = ["Down"]
    elif grid.marked:
        severity = Severity.BADLY_HURT if grid.penalty <= -2 else Severity.HURT
        parts = [grid.standing]
    parts += [fear.title()] if FEAR[fear] else []
    return Vitals(severity, " · ".join(parts) or "Unhurt")


def _budgets(sheet: Sheet) -> list[str]:
    attributes = sum(sheet.attributes.model_dump().values())
    skills = sum(skill.rank for skill in sheet.skills)
    return [
        f"Attribute points: {attributes} of {growth.attribute_points(sheet.age)}",
        f"Skill points: {skills} of {growth.skill_points(sheet.age)}",
    ]
