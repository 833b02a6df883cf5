"""The stored sheet document: the parts that every game has."""

import re
from itertools import count
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from rules.core import dice, limits
from rules.core.errors import FileError, RuleError
from rules.core.words import listed

REMOVED = "That has been removed from the sheet."


def _dice(text: str) -> str:
    try:
        return str(dice.parse(text))
    except RuleError as error:
        raise ValueError(error.message) from None


def _without_blanks(marks: dict[str, Any]) -> dict[str, Any]:
    """An absent key and a zero mean the same, so only one of them is ever stored."""
    return {key: value for key, value in marks.items() if value}


Id = Annotated[str, Field(pattern=r"^[a-z0-9_]{0,60}$")]
Name = Annotated[str, Field(max_length=limits.NAME)]
Detail = Annotated[str, Field(max_length=limits.DETAIL)]
Notes = Annotated[str, Field(max_length=limits.NOTES)]
Score = Annotated[int, Field(ge=0, le=limits.SCORE)]
Shift = Annotated[int, Field(ge=-9_999, le=9_999)]
Tally = Annotated[int, Field(ge=0, le=limits.TALLY)]
DiceExpression = Annotated[str, AfterValidator(_dice)]
Dice = DiceExpression  # its released name
StatKey = Annotated[str, Field(max_length=80)]

K = TypeVar("K")
V = TypeVar("V")
Marks = Annotated[dict[K, V], Field(max_length=4 * limits.ROWS), AfterValidator(_without_blanks)]


class Document(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    def assign(self, key: str, value: object) -> None:
        """Set a field as a user's edit does. A document can bring others into line with it."""
        setattr(self, key, value)


class Row(Document):
    """One line of a list. Its id never changes, so an edit finds it wherever it has moved."""

    id: Id = ""
    name: Annotated[str, Field(min_length=1, max_length=limits.NAME)]


R = TypeVar("R", bound=Row)


def _with_ids(rows: list[R]) -> list[R]:
    given = [row.id for row in rows if row.id]
    taken = set(given)
    if len(taken) < len(given):
        raise ValueError("Two rows have the same id.")
    if len(taken) == len(rows):
        return rows
    fresh = (f"r{number}" for number in count(1) if f"r{number}" not in taken)
    for row in rows:
        row.id = row.id or next(fresh)
    return rows


Rows = Annotated[list[R], Field(max_length=limits.ROWS), AfterValidator(_with_ids)]


class Item(Row):
    quantity: Tally = 1
    detail: Detail = ""


class Counter(Row):
    quantity: Tally = 0


Ends = Literal["hand", "turns", "rounds", "minutes", "encounter", "healed"]


class Lasting(Row):
    """A row that can end by itself. One that ends when "healed" waits for its `location`."""

    ends: Ends = "hand"
    length: Tally = 1  # the turns, rounds or minutes that are left
    location: Id = ""
    seconds: Annotated[int, Field(ge=0, le=59)] = 0  # of the current minute, passed in rounds
    counting: bool = False  # it was there when the character's current turn began


class Condition(Lasting):
    """`key` is that of a condition that the game knows, and is empty for a player's own."""

    key: Id = ""
    note: Detail = ""
    grade: Id = ""  # how hard it makes rolls, where that is not the same for all of its type
    subject: Id = ""  # the row that it concerns, such as an enchanted weapon
    causes: Tally = 1  # how often it was caused, since undoing one cause must leave the others

    def assign(self, key: str, value: object) -> None:
        if key == "name" and value != self.name:
            # Another name is another condition, whose key is found when the sheet is loaded.
            self.key = self.grade = self.subject = ""
        super().assign(key, value)


class Modifier(Lasting):
    """A labelled change to one stat. `name` is the label."""

    stat: StatKey
    amount: Shift


class Sheet(Document):
    item_type: ClassVar[type[Item]] = Item  # the rows of `gear`, to which a game may add fields

    description: Notes = ""
    background: Notes = ""
    notes: Notes = ""
    gear: Rows[Item] = []
    money: Rows[Counter] = []
    counters: Rows[Counter] = []
    conditions: Rows[Condition] = []
    modifiers: Rows[Modifier] = []
    overrides: Marks[StatKey, Annotated[str, Field(max_length=limits.EXPRESSION)]] = {}

    @property
    def location_names(self) -> dict[str, str]:
        """The body's locations by id, in a game that has them."""
        return {}

    def has_condition(self, key: str) -> bool:
        return any(each.key == key for each in self.conditions)


class Options(Document):
    """How a table plays a game."""


D = TypeVar("D", bound=BaseModel)


def load(model: type[D], data: object) -> D:
    """Validate a document, or name the first place where it is wrong."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fault = error.errors(include_url=False)[0]
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"])
        cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "It must")
        cause = cause.replace("Field required", "It is missing").replace(" after validation", "")
        if choices := re.fullmatch(r"\^\(([\w|]+)\)\$", fault.get("ctx", {}).get("pattern", "")):
            cause = f"It must be {listed(choices[1].split('|'), 'or')}"
        cause = re.sub("^(String|List|Dictionary) should", "It must", cause)
        raise FileError(cause.rstrip(".") + ".", "".join(steps).lstrip(".")[:120]) from None


def find(rows: list[R], row_id: str) -> R:
    for row in rows:
        if row.id == row_id:
            return row
    raise RuleError(REMOVED)


def check_row_count(rows: int, field: str = "") -> None:
    """Refuse a change that would leave a list with too many rows."""
    if rows > limits.ROWS:
        raise RuleError(f"A list can have at most {limits.ROWS} rows.", field)
