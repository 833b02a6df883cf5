"""Changing an exchange's result, by Luck or by the GM's word."""

from rules.core.contests import FIRST, GM, SECOND
from tests.rules.contesting import attack, hit_points, lasting, points


def test_luck_works_the_exchange_out_afresh_and_once(a, g):
    fight = attack(a, g, 99).tap("Parry with Shield", 80)
    fight.tap("Luck: reroll", 40, by=FIRST)
    assert "Impale" in fight.choices
    assert (a.sheet["fumbled"], points(a, "luck_points"), fight.optional(FIRST)) == ({}, 1, [])
    fight.tap("Impale").tap("Luck: swap to 08")
    assert fight.waiting is None
    assert "Impale" not in fight.text


def test_luck_can_make_the_attacker_reroll_with_their_own_die(a, g):
    fight = attack(a, g, 40).tap("No defence").tap("Luck: make them reroll the attack")
    assert fight.waiting.role == FIRST
    fight.tap("Reroll the attack", 90)
    assert (fight.waiting, points(g, "luck_points")) == (None, 1)


def test_luck_is_offered_against_a_hidden_attack_only_until_it_is_known_to_miss(a, g):
    fight = attack(a, g, 90, npcs=(FIRST,), hidden=(FIRST,))
    assert fight.optional(SECOND) == ["Luck: make them reroll the attack"]
    assert fight.tap("No defence").optional(SECOND) == []


def test_rerolled_damage_takes_back_the_first_blow(a, g):
    fight = attack(a, g, 40).tap("No defence").tap("Impale").tap("Roll damage", 8, 8, 2, 11)
    assert fight.optional(FIRST) == ["Luck: reroll the damage"]
    fight.tap("Luck: make them reroll the damage")
    assert (g.sheet["damage"], g.conditions, a.stats.attack("r1").ready) == ({}, [], True)
    fight.tap("Roll damage", 1, 1, 1)
    assert (hit_points(g, "chest"), fight.waiting) == (5, None)
    fight.tap("Luck: reroll the damage", 2, 1, 1)
    assert hit_points(g, "chest") == 4


def test_luck_softens_a_major_wound_and_rerolls_endurance(a, g):
    fight = attack(a, g, 40).tap("No defence").tap("Roll damage", 8, 2, 19)
    fight.tap("Luck: make it Serious")
    assert (hit_points(g, "head"), g.conditions) == (-4, [])
    fight.tap("Roll Endurance", 90, 3)
    assert "Unconscious" in g.conditions
    fight.tap("Luck: reroll", 45)
    assert (lasting(g), points(g, "luck_points")) == ({"Stunned": "3 turns"}, 0)


def test_luck_rerolls_the_stun(a, g):
    fight = attack(a, g, 40).tap("No defence").tap("Roll damage", 5, 1, 19)
    fight.tap("Roll Endurance", 45, 3).tap("Luck: reroll the stun", 1)
    assert lasting(g) == {"Stunned": "1 turn"}


def test_the_gm_can_overrule_each_result(a, g):
    fight = attack(a, g, 90).tap("No defence").tap("Overrule the attack", level="success")
    fight.tap("Roll damage", 1, 1, 11).tap("Overrule the damage", amount="6", location="right_arm")
    assert g.sheet["damage"] == {"right_arm": 5}
    fight.tap("Roll Endurance", 95, 1)
    assert "Right Arm useless" in g.conditions
    assert [offer.label for offer in fight.offered[SECOND]] == ["That arm drops Shortsword"]
    assert fight.optional(GM) == ["Overrule: it holds"]
    fight.tap("Overrule: it holds")
    assert g.conditions == ["Stunned"]
