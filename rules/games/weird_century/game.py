from rules.core.actions import actions_in
from rules.core.conditions import COMMON, ConditionType
from rules.core.creation import Worksheet
from rules.core.dice import Dice, Expression
from rules.core.document import find
from rules.core.fields import Choice, Number
from rules.core.game import Game
from rules.core.outcome import Offer
from rules.core.stats import Severity, listing
from rules.core.words import figure
from rules.games.weird_century import (
    creation,
    destiny,
    focus,
    homebrew,
    outfitting,
    rolls,
    samples,
    throws,
    wounds,
)
from rules.games.weird_century.derive import Play, Stats, derive
from rules.games.weird_century.sheet import Options, Sheet
from rules.games.weird_century.strikes import StrikeRules
from rules.games.weird_century.tables import price_of


class WeirdCentury(Game[Sheet, Options, Stats]):
    key = "weird-century"
    name = "Weird Century"
    blurb = "Airships and exploding dice, with Focus and Destiny."
    credit = "Weird Century is published at weird-century-rpg.webnode.se"
    link = "https://weird-century-rpg.webnode.se/"

    sheet_type = Sheet
    options_type = Options
    guided = creation.GUIDED
    manual = creation.MANUAL

    option_fields = (
        Choice(
            "rounding",
            "Rounding",
            default="down",
            choices={"down": "Down", "nearest": "To the nearest", "up": "Up"},
        ),
        Number(
            "starting_destiny", "Starting Destiny", blank=0, help="Empty lets players enter it."
        ),
        Number("destiny_price", "Price of permanent Destiny, in experience", blank=0),
    )
    own_fields = outfitting.FIELDS
    homebrew_kinds = homebrew.KINDS
    own_lists = outfitting.LISTS
    own_actions = actions_in(wounds, focus, destiny, rolls)
    condition_types = (
        *COMMON,
        ConditionType(
            "incapacitated", "Incapacitated", "Alive, but takes no turns.", severity=Severity.DOWN
        ),
    )
    own_contests = (StrikeRules(),)
    tallies = ("damage.*", "focus_spent", "destiny", "destiny_spent", "experience*")
    clocks = ("rested.*",)
    marks = ("damage", "rested", "focus_spent", "strain", "destiny_spent")

    def derive(self, sheet: Sheet, options: Options) -> Stats:
        return derive(sheet, options)

    def report(self, stats: Stats) -> dict[str, int | float | str]:
        values = {stat.key: stat.value for stat in stats.headline}
        return values | {"ability_points_spent": stats.points_spent}

    def stat_block(self, sheet: Sheet, stats: Stats) -> list[tuple[str, str]]:
        pools = (stats.focus, stats.destiny)
        points = (f"{pool.name} {figure(pool.current)}/{pool.maximum}" for pool in pools)
        return [
            ("Attributes", ", ".join(f"{stat.key} {stat.text}" for stat in stats.scores)),
            ("Stats", ", ".join(f"{stat.label} {stat.text}" for stat in stats.secondary)),
            ("Damage", ", ".join(f"{t.name} {t.taken} of {t.maximum}" for t in stats.tracks)),
            ("Points", ", ".join(points)),
            ("Abilities", listing(stats.abilities)),
            ("Focus abilities", ", ".join(each.name for each in sheet.focus_abilities)),
            ("Weapons", "; ".join(map(str, stats.attacks))),
        ]

    def improvise(self, worksheet: Worksheet[Options], dice: Dice) -> None:
        creation.improvise(worksheet, dice)

    def samples(self) -> list[tuple[str, Sheet]]:
        return samples.samples()

    def initiative(self, play: Play) -> tuple[int, ...]:
        return (play.stats.number("initiative"),)

    def roll_blow(self, dice: Dice, expression: Expression) -> tuple[list[int], int]:
        return throws.damage(dice, expression)

    def repair_after_undo(self, play: Play) -> None:
        wounds.repair_after_undo(play)

    def stat_controls(self, sheet: Sheet, stat: str) -> tuple[list[str], list[Offer]]:
        _, _, row = stat.partition(":")
        if not row:
            return [], []
        price = price_of(find(sheet.abilities, row).level + 1)
        return [], [Offer(f"Buy the next level for {price}", "raise_ability", {"row": row})]
