"""Taking back one change while later ones stand."""

import pytest

from rules.core.errors import RuleError
from tests.rules.playing import d100, mva, weird


@pytest.mark.parametrize(
    ("hero", "blow", "first", "damage"),
    [(d100(), {"location": "chest"}, 3, {"chest": 2}),
     (mva(), {}, 3, {"lethal": 2, "non_lethal": 0}),
     (weird(damage={"light": 24}), {"track": "light"}, 5, {"extensive": 1})],
)  # fmt: skip
def test_undoing_a_hit_leaves_a_later_one(hero, blow, first, damage):
    hero.do("hit", amount=first, **blow)
    changes = hero.changes
    hero.do("hit", amount=2, **blow)
    hero.undo(changes)
    assert hero.sheet["damage"] == damage


def test_a_removed_row_returns_to_its_place():
    hero = d100(gear=[{"name": name} for name in "ABC"])
    hero.do("remove_gear", row="r2")
    changes = hero.changes
    hero.do("add_gear", name="D")
    hero.undo(changes)
    assert [row["name"] for row in hero.sheet["gear"]] == list("ABCD")


def test_undoing_a_count_gives_back_its_amount():
    hero = d100(counters=[{"name": "Arrows", "quantity": 10}])
    hero.do("count", among="counters", row="r1", direction="down", amount=3)
    changes = hero.changes
    hero.do("count", among="counters", row="r1", direction="down", amount=1)
    hero.undo(changes)
    assert hero.sheet["counters"][0]["quantity"] == 9


@pytest.mark.parametrize(
    ("first", "later", "cause"),
    [(lambda hero: hero.set("characteristics.STR", 5),
      lambda hero: hero.set("characteristics.STR", 6), "changed again"),
     (lambda hero: hero.set("gear.r1.name", "Cord"),
      lambda hero: hero.do("remove_gear", row="r1"), "removed since"),
     (lambda hero: hero.do("hit", location="head", amount=3),
      lambda hero: hero.do("heal", location="head"), "already taken back")],
)  # fmt: skip
def test_an_undo_that_cannot_be_done_says_why(first, later, cause):
    hero = d100(gear=[{"name": "Rope"}])
    first(hero)
    changes = hero.changes
    later(hero)
    with pytest.raises(RuleError, match=cause):
        hero.undo(changes)
