"""What a Combat Style's traits do in an exchange."""

import pytest

from rules.core.time import Moment
from tests.rules.contesting import (
    BOW,
    GREAT_SPEAR,
    asha,
    attack,
    goblin,
    hit_points,
)


@pytest.mark.parametrize(
    ("traits", "inputs", "target"),
    [
        ("", {"circumstance": "pitch_dark"}, 16),
        ("Blind Fighting", {"circumstance": "pitch_dark"}, 76),
        ("", {"mounted": "on"}, 21),
        ("Mounted Combat", {"mounted": "on", "charge": "on"}, 51),
        ("Mounted Combat, Beast-back Lancer", {"mounted": "on", "charge": "on"}, 76),
    ],
)
def test_traits_change_the_attack(g, traits, inputs, target):
    assert f"Attack 10 against {target} " in attack(asha(traits=traits), g, 10, **inputs).text


def test_a_thrown_hand_weapon_does_half_damage(g):
    a = asha(traits="Throw Weapons")
    attack(a, g, 40, throw="on").tap("No defence").tap("Roll damage", 6, 1, 11)
    assert (hit_points(g, "chest"), a.stats.attack("r1").ready) == (4, False)


def test_the_defensive_minded_parry_a_size_larger_until_they_attack():
    a = asha(GREAT_SPEAR)
    g = goblin(traits="Defensive Minded")
    assert attack(a, g, 40).tap("Parry with Shortsword", 50).waiting is None
    attack(g, a, 90)
    assert attack(a, g, 40).tap("Parry with Shortsword", 50).choices == ["Roll damage"]
    g.reach(Moment.ROUND_STARTED)
    assert attack(a, g, 40).tap("Parry with Shortsword", 50).waiting is None


def test_unarmed_prowess_parries_as_medium(a):
    assert attack(a, goblin(), 40).tap("Parry with bare hands", 10).choices == ["Roll damage"]
    skilled = goblin(traits="Unarmed Prowess")
    assert attack(a, skilled, 40).tap("Parry with bare hands", 10).waiting is None


def test_a_daredevil_falls_only_on_failing_to_evade_a_missile(a):
    g = goblin(traits="Daredevil")
    attack(a, g, 40).tap("Evade", 90)
    assert g.conditions == []
    fight = attack(asha(BOW), g, 40).tap("Evade", 94)
    assert g.conditions == ["Prone"]
    fight.tap("Luck: swap to 49")
    assert g.conditions == []


def test_a_ranged_marksman_may_always_move_the_hit(g):
    fight = attack(asha(BOW, traits="Ranged Marksman"), g, 40).tap("No defence")
    fight.tap("Roll damage", 2, 1, 1)
    assert fight.choices == ["Keep Right Leg", "Move to Abdomen"]
