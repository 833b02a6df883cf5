import pytest

from rules.core import patch
from rules.core.errors import RuleError
from rules.core.undo import undo
from tests.rules.test_loot import holder


@pytest.fixture
def hero():
    return holder("d100", gear=[{"name": name} for name in "ABC"])


def order(hero):
    return "".join(row["name"] for row in hero.sheet["gear"])


def change(hero, action, **values):
    before = hero.sheet
    hero.do(action, **values)
    return patch.diff(before, hero.sheet)


def take_back(hero, changes):
    hero.sheet = undo(hero.game, hero.sheet, {}, changes, lambda: "new")


def test_rows_move_up_down_and_to_the_top(hero):
    for to, expected in (("up", "ACB"), ("down", "ABC"), ("top", "CAB")):
        hero.do("move_gear", row="r3", to=to)
        assert order(hero) == expected
    for row, to, cause in (("r3", "up", "C is first"), ("r2", "down", "B is last")):
        with pytest.raises(RuleError, match=cause):
            hero.do("move_gear", row=row, to=to)


def test_undoing_a_move_leaves_later_changes_to_the_rows(hero):
    moved = change(hero, "move_gear", row="r3", to="top")
    hero.do("count", among="gear", row="r3", amount=4)
    hero.do("add_gear", name="D")
    hero.do("remove_gear", row="r1")
    take_back(hero, moved)
    assert (order(hero), hero.sheet["gear"][1]["quantity"]) == ("BCD", 5)


def test_earlier_changes_are_undone_after_a_move(hero):
    earlier = [change(hero, "count", among="gear", row="r3"), change(hero, "add_gear", name="D")]
    first = change(hero, "move_gear", row="r3", to="up")
    hero.do("move_gear", row="r3", to="up")
    with pytest.raises(RuleError, match="reordered again"):
        take_back(hero, first)
    for changes in earlier:
        take_back(hero, changes)
    assert (order(hero), hero.sheet["gear"][0]["quantity"]) == ("CAB", 1)


def test_a_change_that_holds_a_whole_list_is_still_undone(hero):
    before = hero.sheet["gear"]
    hero.do("move_gear", row="r3", to="top")
    take_back(hero, [{"path": ["gear"], "before": before, "after": hero.sheet["gear"]}])
    assert order(hero) == "ABC"
