"""MVA: age, the health grid, size, armour and fear."""

import re

import pytest

from rules.core.errors import RuleError
from rules.core.stats import Severity
from rules.games.mva import growth
from tests.rules.playing import labels, mva

COAT = {"name": "Coat", "absorb": 2, "convert": 4}


def marks(hero):
    return hero.stats.lethal, hero.stats.non_lethal


def notices(hero):
    return " ".join(notice.text for notice in hero.stats.notices)


@pytest.mark.parametrize(
    ("age", "points", "skills", "rank", "die"),
    [(0, 6, 0, 1, "none"), (1, 6, 1, 1, "none"), (2, 7, 2, 1, "none"), (3, 7, 3, 1, "none"),
     (4, 8, 4, 1, "d2"), (7, 9, 7, 1, "d2"), (8, 10, 8, 2, "d4"), (11, 11, 11, 2, "d4"),
     (12, 12, 12, 3, "d6"), (15, 13, 15, 3, "d6"), (16, 14, 16, 4, "d8"), (19, 15, 19, 4, "d8"),
     (20, 16, 20, 5, "d10"), (90, 16, 20, 5, "d10")],
)  # fmt: skip
def test_what_follows_from_age(age, points, skills, rank, die):
    hero = mva(age=age)
    assert (growth.attribute_points(age), growth.skill_points(age)) == (points, skills)
    assert (hero["highest_rank"], hero.stats.stat["die"].text) == (rank, die)


@pytest.mark.parametrize(
    ("given", "rows"),
    [({"age": 5}, [1, 1, 1, 1, 1]), ({"age": 6}, [3, 3, 3, 3, 3]), ({"END": 2}, [3, 3, 3, 2, 2]),
     ({"extra_slots": 2}, [4, 4, 3, 3, 3]),
     ({"specials": [{"name": "Hardy", "slots": 1}]}, [4, 3, 3, 3, 3]),
     ({"modifiers": [{"name": "Potion", "stat": "END", "amount": 5}]}, [3, 3, 3, 3, 3])],
)  # fmt: skip
def test_slots_unlock_down_the_columns(given, rows):
    lines = mva(**given).stats.lines
    assert [line.boxes for line in lines] == [["free"] * n + ["unused"] * (4 - n) for n in rows]


@pytest.mark.parametrize(
    ("damage", "penalty"),
    [(0, 0), (3, 0), (4, -1), (6, -1), (7, -2), (9, -2), (10, -3), (12, -3), (13, -4), (15, -4)],
)
def test_the_penalty_is_that_of_the_worst_marked_row(damage, penalty):
    hero = mva(damage={"non_lethal": damage})
    assert (hero["penalty"], hero["speed"]) == (penalty, 6 + penalty)


def test_lethal_marks_push_non_lethal_ones_down():
    hero = mva(damage={"non_lethal": 2})
    hero.do("hit", amount=2)
    assert [line.boxes[:3] for line in hero.stats.lines[:2]] == [
        ["lethal", "lethal", "non_lethal"],
        ["non_lethal", "free", "free"],
    ]


def test_on_a_full_grid_lethal_damage_replaces_non_lethal():
    hero = mva()
    assert "2 points did not fit" in hero.do("hit", amount=17, harm="non_lethal").text
    hero.do("hit", amount=4)
    assert (marks(hero), hero.stats.vitals.severity) == ((4, 11), Severity.DOWN)
    assert "The GM decides" in notices(hero)


def test_marks_outlast_a_smaller_grid():
    hero = mva(damage={"lethal": 14})
    hero.set("attributes.END", 0)
    hero.set("attributes.END", 4)
    assert marks(hero) == (14, 0)


@pytest.mark.parametrize(
    ("harm", "damage", "minutes"),
    [("non_lethal", 1, 20), ("non_lethal", 5, 180), ("lethal", 1, 480), ("lethal", 10, 13 * 1440),
     ("non_lethal", 15, 31 * 60), ("lethal", 15, 31 * 1440)],
)  # fmt: skip
def test_time_to_heal(harm, damage, minutes):
    hero = mva(damage={harm: damage})
    assert hero.report["minutes_to_heal"] == minutes
    hero.rest(minutes - 1, "minutes")
    assert (sum(marks(hero)), hero.report["minutes_to_heal"]) == (1, 1)
    hero.rest(1, "minutes")
    assert marks(hero) == (0, 0)


def test_new_damage_ends_the_carry_over_and_the_worst_slot_heals_first():
    hero = mva(damage={"lethal": 3, "non_lethal": 1})
    hero.rest(59, "minutes")
    hero.do("damage", harm="non_lethal")
    hero.rest(61, "minutes")
    assert marks(hero) == (3, 1)
    hero.do("heal", harm="lethal")
    assert marks(hero) == (2, 1)


@pytest.mark.parametrize(
    ("slots", "size", "reach"),
    [(5, "S", 1), (12, "S", 1), (13, "M", 2), (20, "M", 2), (21, "M", 2)],
)
def test_a_humans_size_follows_slots(slots, size, reach):
    hero = mva(age=5, extra_slots=slots - 5)
    assert (hero["size"], hero["reach"]) == (size, reach)


@pytest.mark.parametrize(("age", "noted"), [(12, True), (13, False)])
def test_a_size_that_disagrees_with_age_is_noted(age, noted):
    assert ("Slots decide" in notices(mva(age=age))) == noted


@pytest.mark.parametrize(
    ("height", "weight", "size", "reach"),
    [(0.49, 9.9, "T", 0), (0.5, 10, "S", 1), (1.49, 49.9, "S", 1), (1.5, 50, "M", 2),
     (2.49, 149.9, "M", 2), (2.5, 150, "L", 3), (3.49, 299.9, "L", 3)],
)  # fmt: skip
def test_a_creatures_size_follows_height_or_weight(height, weight, size, reach):
    for given in ({"height": height}, {"weight": weight}, {"height": height, "weight": weight}):
        beast = mva(creature=True, **given)
        assert (beast["size"], beast["reach"], notices(beast)) == (size, reach, "")


@pytest.mark.parametrize(
    ("given", "size", "note"),
    [({"height": 1, "weight": 200}, "S", "Height decides"), ({"height": 3.5}, "L", "beyond Large"),
     ({"weight": 300}, "L", "beyond Large")],
)  # fmt: skip
def test_a_doubtful_size_is_noted(given, size, note):
    beast = mva(creature=True, **given)
    assert beast["size"] == size
    assert note in notices(beast)


def test_a_weapon_adds_reach():
    assert "Reach 4" in mva(weapons=[{"name": "Pike", "reach": 2}]).stats.attacks[0].detail


@pytest.mark.parametrize(
    ("given", "speed"),
    [({"specials": [{"name": "Fleet", "speed": 2}]}, 8),
     ({"armour": [COAT | {"agility_penalty": 3}]}, 6),
     ({"armour": [COAT | {"agility_penalty": 5}]}, 4),
     ({"armour": [COAT | {"agility_penalty": 5, "worn": False}]}, 6),
     ({"STR": 1, "AGI": 1, "damage": {"lethal": 11}}, 0)],
)  # fmt: skip
def test_speed(given, speed):
    assert mva(**given)["speed"] == speed


@pytest.mark.parametrize(
    ("blow", "after"),
    [({"amount": 8}, (2, 4)), ({"amount": 8, "soak": 9}, (2, 0)), ({"amount": 2}, (0, 0)),
     ({"amount": 5}, (0, 3)), ({"amount": 8, "harm": "non_lethal", "soak": 1}, (0, 5)),
     ({"amount": 8, "armour": "none"}, (8, 0))],
)  # fmt: skip
def test_absorb_then_convert_then_soak(blow, after):
    hero = mva(armour=[COAT])
    hero.do("hit", **blow)
    assert marks(hero) == after


@pytest.mark.parametrize(("fear", "total"), [("calm", 15), ("scared", 14), ("panicked", 13)])
def test_a_check_adds_attribute_skill_and_penalties_and_gives_no_verdict(fear, total):
    hero = mva(
        {"fear": True},
        fear=fear,
        skills=[{"name": "Dodging", "rank": 2}],
        damage={"lethal": 4},
        armour=[COAT | {"agility_penalty": 5}],
        weapons=[{"name": "Cape", "skill": "r1"}],
    )
    assert hero.stats.attack("r1").bonus == f"+{total - 13}"
    (roll,) = hero.do("roll", 10, 3, stat="skills:r1").rolls
    assert (roll.total, roll.success) == (total, None)


def test_a_child_under_four_rolls_no_dice():
    assert mva(age=3).do("roll", stat="STR").rolls[0].total == 3


def test_the_sixth_attribute_goes_by_its_whole_name():
    outcome = mva(sixth_name="Street smarts").do("roll", 1, 1, stat="SIXTH")
    assert outcome.rolls[0].why == "2d10, Street smarts +1"


def test_each_point_of_toughness_is_one_fear_reroll_a_game_session():
    hero = mva({"fear": True}, WIL=2, toughness=1)
    again = hero.take(hero.do("resist_fear", 1, 1), "Toughness: reroll", 4, 5)
    assert again.rolls[0].total == 11
    assert labels(again) == ["Failed: Scared", "Failed critically: Panicked"]
    hero.take(again, "Failed: Scared")
    assert hero.sheet["fear"] == "scared"
    hero.do("set_fear", fear="panicked")
    assert "Failed: Scared" not in labels(hero.do("resist_fear", 1, 1))
    hero.do("set_fear", fear="scared")
    hero.do("mark_condition", name="Panicked")
    assert (hero.stats.fear, hero.stats.vitals.condition) == ("panicked", "Panicked")
    with pytest.raises(RuleError, match="No Toughness rerolls are left"):
        hero.do("spend_toughness")
    hero.do("new_session")
    assert hero.stats.toughness.current == 1


@pytest.mark.parametrize(("amount", "left_over"), [(3, []), (15, []), (17, ["2"])])
def test_a_lethal_point_that_replaces_a_mark_has_fitted(amount, left_over):
    outcome = mva(damage={"non_lethal": 15}).do("hit", amount=amount, harm="lethal")
    assert re.findall(r"(\d+) points? did not fit", outcome.text) == left_over
