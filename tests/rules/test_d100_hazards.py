"""Falls and fire, and dice in any game's damage field."""

import pytest

from rules.core.errors import RuleError
from tests.rules.playing import d100, labels, mva, weird

LEG, ABDOMEN, CHEST, ARM, HEAD = 1, 7, 10, 13, 19


@pytest.mark.parametrize(
    ("height", "dice", "locations"),
    [(1, 0, 0), (2, 1, 1), (5, 1, 1), (6, 2, 2), (10, 2, 2), (11, 3, 3), (20, 4, 4), (21, 5, 4)],
)
def test_a_fall_goes_by_height_and_ignores_armour(height, dice, locations):
    hero = d100(SIZ=12, armour={"right_leg": 6})
    hero.do("fall", *[1] * dice, *(LEG, ABDOMEN, CHEST, HEAD)[:locations], height=height)
    assert list(hero.sheet["damage"].values()) == [dice] * locations
    assert hero.conditions == (["Prone"] if dice else [])


@pytest.mark.parametrize(("face", "damage", "conditions"), [(1, 3, []), (6, 5, ["Prone"])])
def test_acrobatics_halves_a_fall_with_the_damage_modifier(face, damage, conditions):
    hero = d100(STR=18, SIZ=13, CON=12)  # +1d4, and arms of 4
    hero.do("fall", face, 4, ARM, height=4, acrobatics="on")
    assert (hero.sheet["damage"], hero.conditions) == ({"right_arm": damage}, conditions)


@pytest.mark.parametrize(
    ("intensity", "faces", "damage"),
    [(1, (2, HEAD), [2]), (2, (4, HEAD), [4]), (3, (5, 1, HEAD, HEAD), [5, 5]),
     (4, (1, 2, 2, LEG, CHEST, ARM), [3, 3, 3]), (5, (1, 1, 1), [3] * 7)],
)  # fmt: skip
def test_fire_goes_by_intensity(intensity, faces, damage):
    hero = d100()
    hero.do("fire", *faces, intensity=intensity)
    assert list(hero.sheet["damage"].values()) == damage


def test_only_natural_armour_stops_fire():
    hero = d100(armour={"head": 5}, natural_armour={"head": 1})
    hero.do("fire", 4, HEAD, intensity=2)
    assert hero.sheet["damage"] == {"head": 3}


def test_each_grave_wound_of_a_hazard_has_its_own_rolls():
    outcome = d100().do("fire", 6, 1, HEAD, ARM, intensity=3)
    assert {"Roll Endurance (Head)", "Roll Endurance (Right Arm)"} <= set(labels(outcome))


@pytest.mark.parametrize("action", ["hit", "blast"])
@pytest.mark.parametrize(
    ("someone", "faces", "damage"),
    [(d100, (3, 1, CHEST), {"chest": 5}), (weird, (3, 6, 1, 2), {"extensive": 7}),
     (mva, (3, 6), {"lethal": 10, "non_lethal": 0})],
)  # fmt: skip
def test_a_damage_field_takes_dice(someone, action, faces, damage):
    hero = someone()
    outcome = hero.do(action, *faces, amount="2D6 + 1")
    assert (outcome.rolls[0].why, hero.sheet["damage"]) == ("2d6+1", damage)


@pytest.mark.parametrize(
    ("amount", "cause"),
    [("2d", "not a dice expression"), ("10d100", "at most 999"), ("", "needs a number")],
)
def test_bad_damage_is_refused_beside_its_field(amount, cause):
    with pytest.raises(RuleError, match=cause) as refusal:
        d100().do("hit", amount=amount)
    assert refusal.value.field == "amount"
