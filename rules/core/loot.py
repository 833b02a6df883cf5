"""Things that change hands: taken from one holder, and given whole to another."""

from collections.abc import Callable, Sequence

from rules.core import limits
from rules.core.actions import AnyPlay
from rules.core.document import (
    Counter,
    Document,
    Id,
    Item,
    Name,
    Row,
    Rows,
    Tally,
    check_row_count,
    find,
    load,
)
from rules.core.errors import RuleError
from rules.core.game import AnyGame
from rules.core.lists import SHARED_LISTS, Portable, RowList
from rules.core.patch import Change, Json

MONEY = "money"
SHARED_ROWS = {each.key: each.row for each in SHARED_LISTS}


class Goods(Row):
    """So many of one thing, on no sheet."""

    quantity: Tally = 1
    among: Id = "gear"  # the list that it belongs in
    game: Name = ""  # the one game whose sheets can hold it, if not every game's can
    values: Json = {}  # its row's other fields
    marks: Json = {}  # what its holder's sheet kept about it, such as damage

    def __str__(self) -> str:
        if self.among == MONEY:
            return f"{self.quantity:,} {self.name}"
        return self.name if self.quantity == 1 else f"{self.quantity:,} × {self.name}"

    def portion(self, quantity: int) -> "Goods":
        return self.model_copy(update={"quantity": quantity})

    def is_like(self, other: "Goods") -> bool:
        """Whether the two can share a row, with nothing lost."""
        apart = {"id", "name", "quantity"}
        same_name = self.name.casefold() == other.name.casefold()
        return same_name and self.model_dump(exclude=apart) == other.model_dump(exclude=apart)

    def fits(self, game: AnyGame) -> bool:
        return self.game in ("", game.key)


def check_amount(goods: Goods, amount: int) -> None:
    if amount > goods.quantity:
        raise RuleError(f"{goods.name}: only {goods.quantity:,} to take from.", "amount")


def shares(amount: int, people: int) -> int:
    """What each gets of an even split. The remainder stays where it was."""
    if amount < people:
        raise RuleError(f"{amount:,} cannot be split among {people:,}.", "amount")
    return amount // people


def _portable(game: AnyGame, among: str) -> tuple[RowList, Portable]:
    if among not in game.lists or not (portable := game.lists[among].portable):
        raise RuleError("That cannot be given away.")
    return game.lists[among], portable


def can_give(game: AnyGame, among: str, row: Json) -> bool:
    portable = game.lists[among].portable
    return bool(portable and not any(row.get(key) for key in portable.innate))


def _as_goods(game: AnyGame, play: AnyPlay, among: str, row: Row) -> Goods:
    _, portable = _portable(game, among)
    values = row.model_dump(mode="json", exclude={"id", "name", "quantity", *portable.personal})
    own_to_game = True
    if shared := SHARED_ROWS.get(among):
        # An ordinary item fits any game's sheet, unless it uses a field that only its own has.
        values = row.model_dump(mode="json", include=set(values), exclude_defaults=True)
        own_to_game = not values.keys() <= shared.model_fields.keys()
    marks = {name: getattr(play.sheet, name).get(row.id) for name in portable.marks}
    return Goods(
        name=row.name,
        quantity=getattr(row, "quantity", 1),
        among=among,
        game=game.key if own_to_game else "",
        values=values,
        marks={name: mark for name, mark in marks.items() if mark},
    )


def held(game: AnyGame, play: AnyPlay, among: str, row_id: str) -> Goods:
    """All that one row of a sheet holds."""
    _portable(game, among)
    row = find(getattr(play.sheet, among), row_id)
    if not can_give(game, among, row.model_dump()):
        raise RuleError(f"{row.name} is part of its owner, and cannot be given away.")
    return _as_goods(game, play, among, row)


def take(game: AnyGame, play: AnyPlay, among: str, row_id: str, amount: int) -> Goods:
    """The last of an item takes its row along. An empty purse or quiver keeps its line."""
    goods = held(game, play, among, row_id)
    check_amount(goods, amount)
    row = find(getattr(play.sheet, among), row_id)
    if isinstance(row, Counter) or (isinstance(row, Item) and amount < row.quantity):
        row.quantity -= amount
    else:
        game.lists[among].discard(play, row)
    return goods.portion(amount)


def receive(game: AnyGame, play: AnyPlay, goods: Goods) -> None:
    if not goods.fits(game):
        raise RuleError(f"{goods.name} is made for another game than {game.name}.")
    row_list, _ = _portable(game, goods.among)
    rows = getattr(play.sheet, goods.among)
    counted = issubclass(row_list.row, Counter | Item)
    for row in rows if counted else ():
        if _as_goods(game, play, goods.among, row).is_like(goods):
            row.quantity += goods.quantity
            return
    needed = 1 if counted else goods.quantity
    check_row_count(len(rows) + needed)
    values = goods.values | ({"quantity": goods.quantity} if counted else {})
    for _ in range(needed):
        row = load(row_list.row, {"id": play.new_id(), "name": goods.name, **values})
        rows.append(row)
        for name, mark in goods.marks.items():
            getattr(play.sheet, name)[row.id] = mark


def as_amounts(changes: Sequence[Change], state: Json) -> list[Change]:
    """A row that a gift began may have grown since. Then only what was given is taken back."""

    def converted(change: Change) -> Change:
        match change:
            case {"path": ["sheet", among, row_id], "before": None, "after": {"quantity": given}}:
                now = {row["id"]: row["quantity"] for row in state["sheet"][among]}
                if now.get(row_id, 0) > given:
                    return Change(path=[*change["path"], "quantity"], before=0, after=given)
        return change

    return [converted(change) for change in changes]


class Stash(Document):
    """What a party holds in common."""

    rows: Rows[Goods] = []

    def held(self, row_id: str) -> Goods:
        for row in self.rows:
            if row.id == row_id:
                return row
        raise RuleError("That is no longer in the stash.")

    def put(self, goods: Goods, new_id: Callable[[], str]) -> None:
        if like := self._like(goods):
            if like.quantity + goods.quantity > limits.TALLY:
                raise RuleError(f"The stash can hold at most {limits.TALLY:,} of one thing.")
            like.quantity += goods.quantity
        elif len(self.rows) >= limits.ROWS:
            raise RuleError(f"The stash can hold at most {limits.ROWS} different things.")
        else:
            self.rows.append(goods.model_copy(update={"id": new_id()}))

    def take(self, goods: Goods) -> None:
        if not (like := self._like(goods)):
            raise RuleError(f"{goods.name} is no longer in the stash.")
        check_amount(like, goods.quantity)
        like.quantity -= goods.quantity
        self.rows = [row for row in self.rows if row.quantity]

    def _like(self, goods: Goods) -> Goods | None:
        return next((row for row in self.rows if row.is_like(goods)), None)
