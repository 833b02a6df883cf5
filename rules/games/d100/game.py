from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from rules.core.actions import actions_in
from rules.core.creation import Worksheet
from rules.core.dice import Dice
from rules.core.fields import AnyField, Choice, Flag, Number
from rules.core.game import Foreign, Game
from rules.core.lists import stat_key
from rules.core.outcome import Offer, Roll
from rules.core.stats import Check, Stat, listing
from rules.core.time import Moment
from rules.core.words import figure, key_of
from rules.games.d100 import (
    bestiary,
    experience,
    grading,
    hazards,
    homebrew,
    importers,
    luck,
    outfitting,
    pools,
    resting,
    rolls,
    samples,
    wounds,
)
from rules.games.d100.body import Wound
from rules.games.d100.combat import manoeuvres
from rules.games.d100.combat.exchange import ExchangeRules
from rules.games.d100.combat.opposed import OpposedRules
from rules.games.d100.conditions import CONDITIONS
from rules.games.d100.creation import chance, guided, manual
from rules.games.d100.creation.scores import METHODS
from rules.games.d100.derive import derive
from rules.games.d100.magic import actions as magic_actions
from rules.games.d100.magic import lists as magic_lists
from rules.games.d100.magic.casting import CastingRules
from rules.games.d100.sheet import TIERS, WOUND_CLOCKS, Options, Sheet, Trait
from rules.games.d100.stats import Play, Stats

REPORTED = (
    *("action_points", "damage_modifier", "experience_modifier", "healing_rate", "initiative"),
    *("initiative_net", "luck_points", "magic_points", "movement"),
)
FREE = {"any": "Each player chooses"}


def _by_name(stats: Stats, checks: Sequence[Check]) -> dict[str, int]:
    """The second of two with one name is "Lore (2)", so that neither is lost."""
    values: dict[str, int] = {}
    repeats: Counter[str] = Counter()
    for check in checks:
        name = check.name
        while name in values:
            repeats[check.name] += 1
            name = f"{check.name} ({repeats[check.name] + 1})"
        values[name] = stats.number(check.key)
    return values


def _trait_in_words(trait: Trait) -> str:
    name = trait.name if trait.extra == 1 else f"{trait.name} ×{trait.extra}"
    return f"{name} [{trait.detail}]" if trait.detail else name


class LocationReport(TypedDict):
    max: int
    current: int
    wound: Wound


class D100(Game[Sheet, Options, Stats]):
    key = "d100"
    name = "d100"
    blurb = "Percentile skills, Hit Points by location, and Luck."
    credit = (
        "Based on Mythras Imperative, Written by Pete Nash and Lawrence Whitaker, "
        "and published by The Design Mechanism, Copyright 2023"
    )

    opposes = True
    turn_unit = "AP"
    foreign_formats = importers.FORMATS

    sheet_type = Sheet
    options_type = Options
    guided = guided.GUIDED
    manual = manual.MANUAL

    option_fields = (
        Choice("generation", "Generation method", default="any", choices=FREE | METHODS),
        Choice("tier", "Tier", default="any", choices=FREE | TIERS),
        Number(
            "skill_cap", "Most points in one skill at creation", blank=0, help="Empty for no cap."
        ),
        Flag("simplified_grades", "Simplified difficulty grades (+40 to −80)"),
    )
    own_fields = outfitting.FIELDS
    homebrew_kinds = homebrew.KINDS
    own_lists = (*outfitting.LISTS, *magic_lists.LISTS)
    own_actions = actions_in(
        wounds,
        hazards,
        pools,
        rolls,
        grading,
        resting,
        experience,
        outfitting,
        manoeuvres,
        magic_actions,
    )
    own_contests = (OpposedRules(), ExchangeRules(), CastingRules())
    condition_types = CONDITIONS
    tallies = ("damage.*", "spent.*", "extra.*", "weapon_damage.*", "experience_rolls")
    turn_tallies = ("spent.action_points", "extra.action_points")
    clocks = (*WOUND_CLOCKS, "rested.*", "blood_lost")
    unstored_stats = (
        *("stat", "headline", "scores", "attributes", "movement"),
        *("checks", "standard", "professional", "styles", "passions"),
    )
    marks = (
        "damage",
        "treated",
        "aided",
        "beyond_luck",
        "endurance_rolled",
        "stun_rolled",
        "mending",
        "interrupted",
        "blood_lost",
        "kept_difficulty",
        "fatigue",
        "spent",
        "extra",
        "rested",
        "out_of_hand",
        "weapon_damage",
        "loading",
        "warded",
        "lodged",
        "prepared",
        "attacked",
    )

    def derive(self, sheet: Sheet, options: Options) -> Stats:
        return derive(sheet, options)

    def fields(self, sheet: Sheet) -> Sequence[AnyField]:
        return (*super().fields(sheet), *outfitting.armour_fields(sheet))

    def report(self, stats: Stats) -> dict[str, object]:
        locations: dict[str, LocationReport] = {}
        for place in stats.places:
            key = key_of(place.name) if key_of(place.name) not in locations else place.id
            locations[key] = {"max": place.maximum, "current": place.current, "wound": place.wound}
        skills = (*stats.standard, *stats.professional, *stats.styles)
        return {
            **{key: stats.stat[key].value for key in REPORTED},
            "locations": locations,
            "skills": _by_name(stats, skills),
            "passions": _by_name(stats, stats.passions),
        }

    def stat_block(self, sheet: Sheet, stats: Stats) -> list[tuple[str, str]]:
        places = (
            f"{p.span} {p.name} {figure(p.current)}/{p.maximum}"
            + (f" AP {p.armour}" if p.armour else "")
            for p in stats.places
        )
        spent = (pool for pool in stats.pools if pool.current != pool.maximum)
        return [
            ("Characteristics", ", ".join(f"{stat.key} {stat.text}" for stat in stats.scores)),
            *super().stat_block(sheet, stats),
            ("Fatigue", "" if sheet.fatigue == "fresh" else stats.fatigue),
            ("Points left", ", ".join(f"{p.label} {p.current}" for p in spent)),
            ("Traits", "; ".join(map(_trait_in_words, sheet.traits))),
            ("Locations", ", ".join(places)),
            ("Skills", listing([*stats.standard, *stats.professional])),
            ("Combat Styles", listing(stats.styles)),
            ("Passions", listing(stats.passions)),
            ("Weapons", "; ".join(map(str, stats.attacks))),
            ("Spells", ", ".join(spell.name for spell in sheet.spells)),
            ("Powers", ", ".join(f"{power.name} ({power.cost})" for power in sheet.powers)),
        ]

    def preview(self, stats: Stats) -> list[Stat]:
        places = (stats.stat[stat_key("locations", place.id)] for place in reversed(stats.places))
        return [*stats.headline, *places]

    def improvise(self, worksheet: Worksheet[Options], dice: Dice) -> None:
        chance.improvise(worksheet, dice)

    def samples(self) -> list[tuple[str, Sheet]]:
        return samples.samples()

    def bestiary(self) -> list[tuple[str, Sheet]]:
        return bestiary.creatures()

    def read_foreign(self, data: object) -> list[Foreign] | None:
        return importers.read_json(data)

    def read_text(self, text: str) -> list[Foreign] | None:
        return importers.read_text(text)

    def initiative(self, play: Play) -> tuple[int, ...]:
        initiative = rolls.roll_initiative(play)
        luck.offer_reroll(play, "reroll_initiative")
        return initiative

    def reach(self, play: Play, moment: Moment) -> None:
        super().reach(play, moment)
        manoeuvres.reach(play, moment)
        if moment is Moment.JOINED:
            pools.refill(play, pools.ACTIONS, "for a new encounter")
        elif moment is Moment.LEFT:
            pools.refill(play, pools.ACTIONS, "after the encounter")

    def manoeuvres(self, stats: Stats) -> list[Offer]:
        return manoeuvres.offers(stats)

    def winner(self, first: Roll, second: Roll) -> Roll | None:
        ranks = [(roll.success or 0, roll.total) for roll in (first, second)]
        if ranks[0] == ranks[1] or not (first.succeeded or second.succeeded):
            return None
        return first if ranks[0] > ranks[1] else second

    def stat_controls(self, sheet: Sheet, stat: str) -> tuple[list[str], list[Offer]]:
        among, _, row = stat.partition(":")
        if among == "locations":
            return [f"armour.{row}", f"natural_armour.{row}"], [
                Offer("Take a hit here", "hit", {"location": row}, asks=True)
            ]
        if not row:
            return [], []
        offers = [
            Offer("Set the value", "set_skill", {"stat": stat}, asks=True),
            Offer("Spend an Experience Roll", "improve", {"stat": stat}),
        ]
        return [experience.points_path(stat)] if among == "standard" else [], offers
