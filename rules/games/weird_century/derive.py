"""From a Weird Century sheet to its stats."""

from dataclasses import dataclass, replace

from rules.core import actions, dice, stats
from rules.core.lists import stat_key
from rules.core.numbers import divide_up
from rules.core.outcome import Offer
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
from rules.core.time import DAY, HOUR, WEEK, duration
from rules.core.words import figure
from rules.games.weird_century import tables
from rules.games.weird_century.sheet import Options, Sheet, Weapon

# A quarter of CON or WIL is regained in each of these periods.
PERIODS = {"light": DAY, "extensive": WEEK, "focus": HOUR}
SECONDARY = ("hit_points", "trauma_threshold", "movement", "walk", "initiative", "base_damage")
ROUNDINGS = {"down": "rounded down", "nearest": "rounded", "up": "rounded up"}


@dataclass(slots=True)
class Track:
    key: str
    name: str
    taken: int
    maximum: int
    heals: str
    adjusted: bool


@dataclass(kw_only=True)
class Stats(stats.Stats):
    scores: list[Stat]
    secondary: list[Stat]
    tracks: list[Track]
    focus: Pool
    destiny: Pool
    abilities: list[Check]
    focus_abilities: list[Named]
    points_spent: int
    points_budget: int
    strain: str

    def track(self, key: str) -> Track:
        return next(track for track in self.tracks if track.key == key)


Play = actions.Play[Sheet, Options, Stats]


def divide(amount: int, by: int, rounding: str) -> int:
    if rounding == "nearest":
        return (2 * amount + by) // (2 * by)
    return divide_up(amount, by) if rounding == "up" else amount // by


def derive(sheet: Sheet, options: Options) -> Stats:
    ledger = Ledger(sheet)
    scores = {}
    for key, name in tables.ATTRIBUTES.items():
        score = getattr(sheet.attributes, key)
        scores[key] = ledger.number(key, f"{key} {name}", score, f"Entered: {score}")
    _secondary(ledger, scores, options.rounding)
    tracks = [_track(ledger, sheet, key, scores["CON"]) for key in tables.TRACKS]
    maximum = ledger.number("focus_points", "Focus points", scores["FOC"], f"FOC {scores['FOC']}")
    focus = Pool(
        "focus_points",
        "Focus",
        "Focus points",
        maximum - sheet.focus_spent,
        maximum,
        ledger.adjusted("focus_points"),
    )
    temporary = max(0, sheet.destiny - sheet.destiny_spent)
    abilities = [
        _ability(ledger, each.id, each.name, each.level, each.class_ability)
        for each in sheet.abilities
    ]
    rolled = [ledger.check(key) for key in (*scores, "trauma_threshold")]
    # Strain lifts once the pool is at 0, whether by rest or because its maximum has risen.
    strain = sheet.strain if focus.current < 0 else "none"
    vitals = _vitals(strain, {track.key: track for track in tracks})
    recovers = vitals.severity is not Severity.DEAD and not sheet.has_condition("dead")
    return Stats(
        stat=ledger.stat,
        vitals=vitals,
        headline=ledger.pick(*SECONDARY, *tables.TRACKS, "focus_points"),
        checks=[*rolled, *abilities],
        notices=_notices(sheet, strain, vitals, focus, scores["WIL"] if recovers else 0),
        scores=ledger.pick(*scores),
        secondary=ledger.pick(*SECONDARY),
        tracks=tracks if recovers else [replace(track, heals="") for track in tracks],
        strain=strain,
        focus=focus,
        destiny=Pool("", "Destiny", "Destiny points", temporary, sheet.destiny),
        abilities=abilities,
        attacks=[_attack(ledger, weapon, abilities) for weapon in sheet.weapons],
        focus_abilities=[named_row(each, each.detail) for each in sheet.focus_abilities],
        points_spent=sum(tables.cost_of(ability.level) for ability in sheet.abilities),
        points_budget=tables.CLASS_POINTS + tables.FREE_POINTS + sheet.experience_spent,
    )


def _secondary(ledger: Ledger, scores: dict[str, int], rounding: str) -> None:
    def terms(*keys: str) -> tuple[int, str]:
        return sum(scores[key] for key in keys), " + ".join(f"{key} {scores[key]}" for key in keys)

    def share(key: str, label: str, amount: int, why: str, by: int) -> int:
        value = divide(amount, by, rounding)
        return ledger.number(key, label, value, f"({why}) / {by}, {ROUNDINGS[rounding]}: {value}")

    health = ledger.number("hit_points", "Hit Points", *terms("CON", "WIL"))
    ledger.number("light", "Light", health, f"Hit Points {health}")
    share("extensive", "Extensive", health, f"Hit Points {health}", 2)
    share("critical", "Critical", health, f"Hit Points {health}", 3)
    share("trauma_threshold", "Trauma threshold", *terms("CON", "WIL"), 2)
    share("initiative", "Initiative", *terms("DEX", "PSY", "PER"), 3)
    movement = share("movement", "Movement", *terms("DEX", "CON", "WIL"), 4)
    walk = max(0, movement + 5 * ledger.shift("walk")) / 5
    ledger.other("walk", "Walk per turn", walk, f"Movement {movement} / 5", "measure")
    damage = str(dice.parse(f"2d6{ledger.shift('base_damage'):+}"))
    ledger.other("base_damage", "Base damage", damage, "The same for everyone: 2d6", "dice")


def minutes_to_regain(sheet: Sheet, key: str, points: int, score: int) -> int:
    return max(1, divide_up(points * 4 * PERIODS[key] - sheet.rested.get(key, 0), score))


def _track(ledger: Ledger, sheet: Sheet, key: str, constitution: int) -> Track:
    taken = sheet.damage.get(key, 0)
    stat = ledger.stat[key]
    healing = taken and constitution and key in PERIODS
    heals = duration(minutes_to_regain(sheet, key, taken, constitution)) if healing else ""
    return Track(key, stat.label, taken, int(stat.value), heals, stat.adjusted)


def _ability(ledger: Ledger, row: str, name: str, level: int, of_class: bool) -> Check:
    key = stat_key("abilities", row)
    price = tables.price_of(level + 1)
    why = f"Level {level}, which cost {tables.cost_of(level)}. The next level costs {price}"
    ledger.number(key, name, level, why)
    return ledger.check(key, f"{'Class · ' if of_class else ''}next {price}")


def _attack(ledger: Ledger, weapon: Weapon, abilities: list[Check]) -> Attack:
    key = stat_key("abilities", weapon.ability)
    base = str(ledger.stat["base_damage"].value)
    damage = f"{weapon.damage}{'' if base.startswith('-') else '+'}{base}".removeprefix("0+")
    detail = " · ".join(filter(None, (f"{tables.TRACKS[weapon.track]} damage", weapon.detail)))
    skill = ledger.skill_for(weapon.name, key, abilities, "DEX")
    return Attack(weapon.id, weapon.name, skill, damage, detail)


def _vitals(strain: str, tracks: dict[str, Track]) -> Vitals:
    critical = tracks["critical"]
    if critical.taken and critical.taken >= critical.maximum:
        return Vitals(Severity.DEAD, "Dead", 0)
    hurt = [track for track in tracks.values() if track.taken]
    severity = Severity.UNHURT
    parts = []
    if hurt:
        worst = hurt[-1]
        grave = worst is critical or (worst.key == "extensive" and 2 * worst.taken >= worst.maximum)
        severity = Severity.BADLY_HURT if grave else Severity.HURT
        parts.append(f"{worst.name} damage {worst.taken} of {worst.maximum}")
    parts += [strain.title()] if strain != "none" else []
    if strain == "unconscious":
        severity = Severity.DOWN
    return Vitals(severity, " · ".join(parts) or "Unhurt", 0 if severity is Severity.DOWN else None)


def _notices(sheet: Sheet, strain: str, vitals: Vitals, focus: Pool, will: int) -> list[Notice]:
    notices = []
    if vitals.severity is Severity.DEAD:
        offers = [Offer("Destiny: cheat death", "cheat_death")] if sheet.destiny else []
        notices.append(Notice("Critical damage has reached its maximum: death.", offers, True))
    if strain != "none":
        notices.append(Notice(tables.STRAINS[strain].text, grave=True))
    if focus.current < 0 and will:
        wait = duration(minutes_to_regain(sheet, "focus", -focus.current, will))
        notices.append(
            Notice(f"Focus is at {figure(focus.current)}: back to 0 after {wait} of rest.")
        )
    return notices
