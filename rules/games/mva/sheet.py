"""What is stored for an MVA character."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core import document
from rules.core.document import Detail, DiceExpression, Id, Name, Row, Rows, Score, Shift, Tally
from rules.games.mva.growth import ADULT, ATTRIBUTES

MAX_SLOTS = 3_500  # more than the highest attributes give, and few enough to draw

AttributeKey = Annotated[str, Field(pattern=f"^({'|'.join(ATTRIBUTES)})$")]
Fear = Literal["calm", "scared", "panicked"]
Measure = Annotated[float, Field(ge=0, le=999_999)]
Marked = Annotated[int, Field(ge=0, le=MAX_SLOTS)]


class Attributes(document.Document):
    STR: Score = 1
    END: Score = 1
    AGI: Score = 1
    WIL: Score = 1
    CHA: Score = 1
    SIXTH: Score = 1


class Damage(document.Document):
    lethal: Marked = 0
    non_lethal: Marked = 0


class Interrupted(document.Document):
    """How far healing had come when a slot was marked by hand, in case that was a slip."""

    damage: Damage
    rested: Tally


class Item(document.Item):
    speed: Shift = 0


class Skill(Row):
    rank: Score = 1
    attribute: AttributeKey = "AGI"


class Special(Row):
    slots: Score = 0
    speed: Shift = 0
    detail: Detail = ""


class Armour(Row):
    absorb: Score = 0
    convert: Score = 0
    agility_penalty: Score = 0
    covers: Name = ""
    worn: bool = True


class Weapon(Row):
    damage: DiceExpression = "0"
    lethal: bool = True
    reach: Score = 0
    skill: Id = ""  # a skill's id, or empty to go by the weapon's name
    detail: Detail = ""


class Sheet(document.Sheet):
    item_type = Item

    age: Score = ADULT
    attributes: Attributes
    sixth_name: Name = ""
    extra_slots: Score = 0
    creature: bool = False
    height: Measure | None = None
    weight: Measure | None = None

    gear: Rows[Item] = []  # type: ignore[assignment]  # an item here has one more field
    skills: Rows[Skill] = []
    specials: Rows[Special] = []
    armour: Rows[Armour] = []
    weapons: Rows[Weapon] = []

    damage: Damage = Damage()
    rested: Tally = 0  # minutes towards the next slot
    interrupted: Interrupted | None = None
    fear: Fear = "calm"
    insanity: Score = 0
    toughness: Score = 0
    toughness_spent: Score = 0


class Options(document.Options):
    waive_highest_rank: bool = False
    fear: bool = False
