"""What is stored for a Weird Century character."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core import document, limits
from rules.core.document import Detail, DiceExpression, Id, Marks, Name, Row, Rows, Score, Tally
from rules.games.weird_century.tables import FIRST_LEVEL, STRAINS, TRACKS

TrackKey = Annotated[str, Field(pattern=f"^({'|'.join(TRACKS)})$")]


class Attributes(document.Document):
    STR: Score
    DEX: Score
    CON: Score
    PSY: Score
    WIL: Score
    PER: Score
    CHA: Score
    FOC: Score


class Ability(Row):
    level: Annotated[int, Field(ge=FIRST_LEVEL, le=limits.SCORE)] = FIRST_LEVEL
    class_ability: bool = False


class FocusAbility(Row):
    detail: Detail = ""


class Weapon(Row):
    damage: DiceExpression = "1d6"
    track: TrackKey = "extensive"
    ability: Id = ""  # an ability's id, or empty to go by the weapon's name
    detail: Detail = ""


class Sheet(document.Sheet):
    attributes: Attributes
    profession: Name = ""
    abilities: Rows[Ability] = []
    focus_abilities: Rows[FocusAbility] = []
    weapons: Rows[Weapon] = []

    damage: Marks[TrackKey, Tally] = {}
    # Minutes of rest multiplied by CON or WIL, so that rates need no rounding.
    rested: Marks[Annotated[str, Field(pattern="^(light|extensive|focus)$")], Tally] = {}
    focus_spent: Tally = 0
    strain: Annotated[str, Field(pattern=f"^({'|'.join(STRAINS)})$")] = "none"
    destiny: Score = 0
    destiny_spent: Score = 0
    experience: Tally = 0
    experience_spent: Tally = 0  # on abilities


class Options(document.Options):
    rounding: Literal["down", "nearest", "up"] = "down"
    starting_destiny: Score = 0
    destiny_price: Score = 0
