from rules.core.actions import actions_in
from rules.core.creation import Worksheet
from rules.core.dice import Dice
from rules.core.fields import Flag
from rules.core.game import Game
from rules.core.patch import Json
from rules.core.stats import listing
from rules.games.mva import creation, outfitting, rolls, samples, wounds
from rules.games.mva.derive import Stats, derive, short_name
from rules.games.mva.sheet import Options, Sheet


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
    own_lists = outfitting.LISTS
    own_actions = actions_in(wounds, rolls)
    tallies = ("damage.*", "toughness_spent")
    clocks = ("rested",)
    marks = ("damage", "rested", "fear", "toughness_spent")

    def derive(self, sheet: Sheet, options: Options) -> Stats:
        return derive(sheet, options)

    def report(self, stats: Stats) -> Json:
        keys = ("health_slots", "size", "reach", "penalty", "speed")
        return {
            **{key: stats.stat[key].value for key in keys},
            "rows": {line.name.lower(): line.slots for line in stats.lines},
            "minutes_to_heal": stats.minutes_to_heal,
        }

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
