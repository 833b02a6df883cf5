"""The fields of the dialogs for giving, and for adding to the stash."""

from collections.abc import Mapping

from rules.core import limits
from rules.core.errors import RuleError
from rules.core.fields import NAME, AnyField, Choice, Choices, Number, read_all
from rules.core.lists import DETAIL
from rules.core.loot import MONEY, Goods
from sheets.models import Character

AMOUNT = Number("amount", "How many", default=1, low=1, high=limits.TALLY)
FOUND: tuple[AnyField, ...] = (
    NAME,
    AMOUNT,
    Choice("among", "Kind", default="gear", choices={"gear": "An item", MONEY: "Money"}),
    DETAIL,
)


def found_in(values: Mapping[str, str]) -> Goods:
    typed = read_all(FOUND, values)
    goods = Goods(name=typed["name"], quantity=typed["amount"], among=typed["among"])
    if typed["detail"] and goods.among == MONEY:
        raise RuleError("Money has no detail. Leave it empty, or add this as an item.", "detail")
    if typed["detail"]:
        goods.values = {"detail": typed["detail"]}
    return goods


def sharers(players: list[Character]) -> AnyField:
    names = {str(each.pk): each.name for each in players}
    return Choices("who", "Among", choices=names, default=tuple(names))
