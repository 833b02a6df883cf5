"""The shape of a d100 character's derived stats."""

from dataclasses import dataclass
from functools import cached_property

from rules.core import actions, stats
from rules.core.errors import RuleError
from rules.core.stats import Check, Named, Pool, Stat
from rules.games.d100.body import Wound
from rules.games.d100.sheet import Options, Sheet


@dataclass(slots=True)
class Place:
    """A hit location as it stands now."""

    id: str
    name: str
    span: str
    maximum: int
    current: int
    wound: Wound
    armour: int
    natural_armour: int  # the part of `armour` that is not worn
    adjusted: bool
    heals: str


@dataclass(slots=True)
class Arm:
    """A weapon as it stands now, for what can be done with it besides attacking."""

    id: str
    name: str
    out_of_hand: str
    ranged: bool
    shield: bool
    natural: bool
    loading: bool
    warding: bool
    damaged: bool
    broken: bool


@dataclass(kw_only=True)
class Stats(stats.Stats):
    scores: list[Stat]
    attributes: list[Stat]
    movement: list[Stat]
    initiative: Stat
    initiative_net: Stat
    pools: list[Pool]
    pools_by_key: dict[str, Pool]
    places: list[Place]
    humanoid: bool
    standard: list[Check]
    professional: list[Check]
    styles: list[Check]
    passions: list[Check]
    spells: list[Named]
    powers: list[Named]
    traits: list[Named]
    arms: list[Arm]
    style_traits: list[str]
    fatigue: str
    fatigue_effects: str
    kept_difficulty: str

    @cached_property
    def locations(self) -> dict[str, str]:
        return {place.id: place.name for place in self.places}

    @property
    def disabled_locations(self) -> set[str]:
        return {place.id for place in self.places if place.current <= 0}

    def pool(self, key: str) -> Pool:
        return self.pools_by_key[key]

    def place(self, location: str) -> Place:
        if location not in self._places_by_id:
            raise RuleError("This body has no such location.", "location")
        return self._places_by_id[location]

    @cached_property
    def _places_by_id(self) -> dict[str, Place]:
        return {place.id: place for place in self.places}


Play = actions.Play[Sheet, Options, Stats]
