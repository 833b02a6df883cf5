"""What is stored for a d100 character."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.core import document
from rules.core.document import (
    Detail,
    DiceExpression,
    Id,
    Marks,
    Name,
    Row,
    Rows,
    Score,
    Shift,
    Tally,
)
from rules.games.d100 import creature_traits
from rules.games.d100.attributes import CHARACTERISTICS
from rules.games.d100.body import Location, locations_of
from rules.games.d100.circumstances import KEEPABLE
from rules.games.d100.fatigue import LEVELS, ORDER, Level
from rules.games.d100.skills import STANDARD_KEYS
from rules.games.d100.traits import TRAITS, traits_in
from rules.games.d100.weapon_tags import TAGS, usual_fields

ADVANTAGES = {
    "action_point": "An extra Action Point",
    "luck": "More Luck",
    "hit_points": "More Hit Points in every location",
    "endurance": "Endurance a grade easier",
    "stealth": "Stealth a grade easier",
    "willpower": "Willpower a grade easier",
}
# The key of a spell or power with a listed name, whose owner has chosen to keep it as entered.
OWN = "own"
TIERS = {"ordinary": "Ordinary", "pulp": "Pulp", "paragon": "Paragon"}
SCORE = "|".join(CHARACTERISTICS)
Base = Annotated[str, Field(pattern=rf"^({SCORE})\+({SCORE})$")]
PoolKey = Annotated[str, Field(pattern="^(luck|action|magic)_points$")]
SkillKey = Annotated[str, Field(pattern="^[a-z]{1,19}:[a-z0-9_]{1,60}$")]
OutOfHand = Literal["dropped", "impaled", "jammed"]
Advantage = Annotated[str, Field(pattern=f"^({'|'.join(ADVANTAGES)})$")]


class Characteristics(document.Document):
    """A creature may lack a characteristic altogether, which is not the same as having 0."""

    STR: Score | None = None
    CON: Score | None = None
    SIZ: Score | None = None
    DEX: Score | None = None
    INT: Score | None = None
    POW: Score | None = None
    CHA: Score | None = None


class Trained(Row):
    points: Shift = 0


class Skill(Trained):
    speciality: Name = ""
    base: Base = "INT+INT"

    @property
    def title(self) -> str:
        return f"{self.name} ({self.speciality})" if self.speciality else self.name


class Style(Trained):
    detail: Detail = ""

    beast_back_lancer: bool = False
    blind_fighting: bool = False
    daredevil: bool = False
    defensive_minded: bool = False
    knockout_blow: bool = False
    mounted_combat: bool = False
    ranged_marksman: bool = False
    throw_weapons: bool = False
    unarmed_prowess: bool = False

    @property
    def traits(self) -> frozenset[str]:
        return frozenset(trait for trait in TRAITS if getattr(self, trait))

    @model_validator(mode="before")
    @classmethod
    def _read_traits_if_unset(cls, data: Any) -> Any:
        """A style that says nothing of traits gets those that its detail names."""
        if not isinstance(data, dict) or data.keys() & TRAITS.keys():
            return data
        return dict.fromkeys(traits_in(str(data.get("detail", ""))), True) | data


class Passion(Trained):
    regard: Literal["person", "group", "thing"] = "person"


class Weapon(Row):
    damage: DiceExpression = "1d6"
    adds_modifier: bool = True
    size: Literal["T", "S", "M", "L", "H", "E", "C"] = "M"
    style: Id = ""  # a Combat Style's id, "unarmed", or empty for the best Combat Style
    armour_points: Score = 0
    hit_points: Score = 0
    range: Name = ""
    load: Score = 0
    detail: Detail = ""
    wards: Score = 1  # how many locations it can ward
    impale_size: Literal["", "T", "S", "M", "L", "H", "E", "C"] = ""  # empty for its own Size
    ammunition: Name = ""  # the name of the counter that each shot is taken from
    power: Id = ""  # the key of the attack power that it is, whose damage and Size follow POW

    cutting: bool = False
    impaling: bool = False
    barbed: bool = False
    bludgeoning: bool = False
    entangling: bool = False
    two_handed: bool = False
    sundering: bool = False
    firearm: bool = False
    repeating: bool = False
    thrown: bool = False
    shield: bool = False
    natural: bool = False

    @property
    def tags(self) -> frozenset[str]:
        return frozenset(tag for tag in TAGS if getattr(self, tag))

    @property
    def is_unarmed(self) -> bool:
        """A fist or a claw. An attack power is `natural` too, since it cannot be dropped."""
        return self.natural and not self.power

    def assign(self, key: str, value: object) -> None:
        if key in ("damage", "size") and value != getattr(self, key):
            self.power = ""  # what is typed would otherwise be ignored
        super().assign(key, value)

    @model_validator(mode="before")
    @classmethod
    def _tag_if_untagged(cls, data: Any) -> Any:
        """A weapon that says nothing of tags gets those of its name and its listed effects."""
        if not isinstance(data, dict) or data.keys() & TAGS.keys():
            return data
        return usual_fields(str(data.get("name", "")), str(data.get("detail", ""))) | data


class Spell(Row):
    key: Id = ""  # that of the listed spell whose rules apply, if any
    detail: Detail = ""


class Trait(Row):
    """`key` is that of a listed creature trait, and is empty for one of the creature's own."""

    key: Id = ""
    detail: Detail = ""
    extra: Score = 1  # heads beyond the first, or pairs of fighting limbs

    @model_validator(mode="before")
    @classmethod
    def _key_by_name(cls, data: Any) -> Any:
        if not isinstance(data, dict) or data.get("key"):
            return data
        return data | {"key": creature_traits.key_for(str(data.get("name", "")))}

    def assign(self, key: str, value: object) -> None:
        if key == "name":
            self.key = ""  # found again from the new name when the sheet is loaded
        super().assign(key, value)


class Power(Row):
    key: Id = ""  # that of the listed power, Boost or Limit whose rules apply, if any
    cost: Score = 0
    detail: Detail = ""


class Interrupted(document.Document):
    """How a location was healing when it was damaged by hand, in case that was a slip."""

    damage: Tally
    mending: Tally = 0
    treated: bool = False
    aided: bool = False
    beyond_luck: bool = False


class Lodged(document.Document):
    """Someone's weapon that is stuck in a wound, and does its damage again as it comes out."""

    damage: DiceExpression
    barbed: bool = False


# How far each location's wound has been dealt with, as paths into the sheet.
WOUND_CLOCKS = (
    *("mending.*", "treated.*", "aided.*", "interrupted.*"),
    *("endurance_rolled.*", "stun_rolled.*", "beyond_luck.*"),
)


class Sheet(document.Sheet):
    characteristics: Characteristics
    species: Name = ""
    culture: Name = ""
    career: Name = ""
    age: Name = ""
    height: Annotated[float, Field(ge=0, le=999_999)] | None = None
    tier: Literal["ordinary", "pulp", "paragon"] = "ordinary"
    advantages: Marks[Advantage, bool] = {}
    superhero: bool = False

    locations: Rows[Location] = Field(default_factory=locations_of)
    armour: Marks[Id, Score] = {}
    natural_armour: Marks[Id, Score] = {}
    damage: Marks[Id, Tally] = {}
    treated: Marks[Id, bool] = {}
    aided: Marks[Id, bool] = {}
    # The rolls that a grave wound calls for, once they are made. More damage calls for them anew.
    endurance_rolled: Marks[Id, bool] = {}
    stun_rolled: Marks[Id, bool] = {}
    beyond_luck: Marks[Id, bool] = {}  # Major Wounds from before the last rest or game session
    mending: Marks[Id, Tally] = {}  # minutes of rest towards each location's next period
    interrupted: Marks[Id, Interrupted] = {}

    # By weapon. One that is in none of these is whole, in hand and ready.
    out_of_hand: Marks[Id, OutOfHand] = {}
    weapon_damage: Marks[Id, Tally] = {}
    loading: Marks[Id, Tally] = {}  # the actions of reloading that are still needed
    warded: Marks[Id, Id] = {}  # the weapon that wards each location

    lodged: Marks[Id, Lodged] = {}  # by location
    prepared: Marks[Id, Name] = {}  # by Special Effect, the foe against whom a counter is ready
    attacked: bool = False  # in this round. It is kept only for the Defensive Minded

    fatigue: Annotated[str, Field(pattern=f"^({'|'.join(LEVELS)})$")] = "fresh"
    blood_lost: Score = 0  # how many of the levels of fatigue come from bleeding
    kept_difficulty: Annotated[str, Field(pattern=f"^(|{'|'.join(KEEPABLE)})$")] = ""
    spent: Marks[PoolKey, Tally] = {}
    extra: Marks[PoolKey, Tally] = {}  # points above the maximum, from an award or from Luck
    rested: Marks[Literal["fatigue", "magic_points"], Tally] = {}

    standard: Marks[Id, Shift] = {}  # the points in each standard skill
    skills: Rows[Skill] = []
    styles: Rows[Style] = []
    passions: Rows[Passion] = []
    weapons: Rows[Weapon] = []
    spells: Rows[Spell] = []
    powers: Rows[Power] = []
    traits: Rows[Trait] = []

    experience_rolls: Tally = 0
    fumbled: Marks[SkillKey, bool] = {}
    improved: Marks[SkillKey, bool] = {}

    @property
    def power_keys(self) -> frozenset[str]:
        return frozenset(power.key for power in self.powers)

    @property
    def bleeds_on(self) -> bool:
        """Whether it has bleeding that the passing of time will not stop."""
        return any(row.key == "bleeding" and row.ends != "minutes" for row in self.conditions)

    @property
    def felt_fatigue(self) -> Level:
        """The level whose penalties apply. Under Vigor, only loss of blood tires."""
        if self.fatigue != "dead" and self.has_trait("undead"):
            return LEVELS["fresh"]
        if self.fatigue != "dead" and self.has_condition("spell_vigor"):
            return LEVELS[ORDER[min(self.blood_lost, ORDER.index(self.fatigue))]]
        return LEVELS[self.fatigue]

    @property
    def has_four_legs(self) -> bool:
        return sum(location.is_a("leg") for location in self.locations) >= 4

    def has_trait(self, key: str) -> bool:
        return any(trait.key == key for trait in self.traits)

    def advantage(self, key: str) -> int:
        """What an advantage is worth: 0 to those without it, and 2 to a Paragon."""
        return (2 if self.tier == "paragon" else 1) if key in self.advantages else 0

    @property
    def location_names(self) -> dict[str, str]:
        return {location.id: location.name for location in self.locations}

    @property
    def by_location(self) -> dict[str, dict[str, object]]:
        names = (
            *("armour", "natural_armour", "damage", "treated", "aided", "mending", "interrupted"),
            *("endurance_rolled", "stun_rolled", "beyond_luck"),
        )
        return {name: getattr(self, name) for name in names}

    @model_validator(mode="after")
    def _keys_are_known(self) -> Self:
        body = {location.id for location in self.locations}
        for name, marks in self.by_location.items():
            for key in marks.keys() - body:
                raise ValueError(f"{name}.{key} is for a location that this body does not have.")
        for key in self.standard.keys() - STANDARD_KEYS.keys():
            raise ValueError(f"standard.{key} is not a standard skill.")
        return self


class Options(document.Options):
    generation: Literal["any", "roll", "assign", "high", "points"] = "any"
    tier: Literal["any", "ordinary", "pulp", "paragon"] = "any"
    skill_cap: Score = 0
    simplified_grades: bool = False
