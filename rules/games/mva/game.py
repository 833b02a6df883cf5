from dataclasses import replace
from typing import TypedDict

from rules.core.actions import actions_in
from rules.core.conditions import COMMON, ConditionType
from rules.core.creation import Worksheet
from rules.core.dice import Dice
from rules.core.fields import AnyField, Flag
from rules.core.game import Game
from rules.core.stats import listing
from rules.games.mva import creation, homebrew, outfitting, rolls, samples, wounds
from rules.games.mva.derive import Play, Stats, derive, short_name
from rules.games.mva.sheet import Options, Sheet
from rules.games.mva.strikes import StrikeRules


class Report(TypedDict):
    health_slots: int
    size: str
    reach: int
    penalty: int
    speed: int
    rows: dict[str, int]
    minutes_to_heal: int


class Mva(Game[Sheet, Options, Stats]):
    key = "mva"
    name = "MVA"
    blurb = "Characters of any age, and a grid of health slots."
    credit = "MVA is published free at mva.torden.org"
    link = "https://mva.torden.org/"

    sheet_type = Sheet
    options_type = Options
    guided = creation.GUIDED
    manual = creation.MANUAL

    option_fields = (
        Flag("waive_highest_rank", "Waive the highest rank"),
        Flag("fear", "Track fear, Insanity and Toughness"),
    )
    own_fields = outfitting.FIELDS
    homebrew_kinds = homebrew.KINDS
    own_lists = outfitting.LISTS
    own_actions = actions_in(wounds, rolls)
    condition_types = (
        *COMMON,
        ConditionType("panicked", "Panicked", "−2 on all rolls."),
        ConditionType("scared", "Scared", "−1 on all rolls."),
    )
    own_contests = (StrikeRules(),)
    tallies = ("damage.*", "toughness_spent")
    clocks = ("rested", "interrupted*")
    marks = ("damage", "rested", "interrupted", "fear", "toughness_spent")

    def derive(self, sheet: Sheet, options: Options) -> Stats:
        return derive(sheet, options)

    def report(self, stats: Stats) -> Report:
        return Report(
            health_slots=stats.number("health_slots"),
            size=str(stats.stat["size"].value),
            reach=stats.number("reach"),
            penalty=stats.number("penalty"),
            speed=stats.number("speed"),
            rows={line.name.lower(): line.slots for line in stats.lines},
            minutes_to_heal=stats.minutes_to_heal,
        )

    def field(self, play: Play, path: str) -> AnyField:
        match path.split("."):
            case ["skills", row, "name"]:
                found = super().field(play, path)
                return replace(outfitting.skill_name(play.stats, row), key=found.key)
        return super().field(play, path)

    def stat_block(self, sheet: Sheet, stats: Stats) -> list[tuple[str, str]]:
        rows = "/".join(str(line.slots) for line in stats.lines)
        damage = f"{sheet.damage.lethal} lethal, {sheet.damage.non_lethal} non-lethal"
        return [
            ("Attributes", ", ".join(f"{short_name(s)} {s.text}" for s in stats.scores)),
            (
                "Stats",
                ", ".join([f"Age {sheet.age}", *(f"{s.label} {s.text}" for s in stats.derived)]),
            ),
            (
                "Health",
                f"{stats.health.maximum} slots ({rows}); {damage}",
            ),
            ("Skills", listing(stats.skills)),
            ("Specials", ", ".join(special.name for special in sheet.specials)),
            ("Armour", "; ".join(f"{each.name}: {each.text}" for each in stats.armour)),
            ("Weapons", "; ".join(map(str, stats.attacks))),
        ]

    def improvise(self, worksheet: Worksheet[Options], dice: Dice) -> None:
        creation.improvise(worksheet, dice)

    def samples(self) -> list[tuple[str, Sheet]]:
        return samples.samples()
