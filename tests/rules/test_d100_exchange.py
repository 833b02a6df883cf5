"""The eleven worked exchanges, and the rest of an exchange's course."""

import pytest

from rules.core.contests import FIRST, GM, SECOND
from rules.core.dice import TypedDice
from rules.core.errors import RuleError
from rules.core.time import Moment
from rules.games.d100.arms import WEAPONS
from tests.rules.contesting import SPEAR, asha, attack, goblin, hit_points, lasting, points
from tests.rules.playing import mva

BOW = WEAPONS["Bow"].model_dump()
PISTOL = WEAPONS["Pistol"].model_dump()
GREAT_SPEAR = WEAPONS["Two-handed spear"].model_dump()
ARROWS = [{"name": "Arrows", "quantity": 18}]


@pytest.fixture
def a():
    return asha()


@pytest.fixture
def g():
    return goblin()


def reach(character, moment):
    play = character.begin()
    character.game.reach(play, moment)
    character.keep(play)


def test_1_a_parry_with_a_large_shield_stops_everything(a, g):
    fight = attack(a, g, 40)
    assert fight.choices[:2] == ["Parry with Shield", "Parry with Shortsword"]
    assert fight.choices[-2:] == ["Evade", "No defence"]
    fight.tap("Parry with Shield", 55)
    assert fight.waiting is None
    assert (g.sheet["damage"], points(a), points(g)) == ({}, 1, 1)
    assert fight.report.summary.public == "Asha ▸ Goblin · Spear: Parried."


def test_2_an_impaling_spear_stays_in_and_makes_endurance_formidable(a, g):
    fight = attack(a, g, 40).tap("Parry with Shield", 80)
    assert "Asha wins 1 Special Effect" in fight.text
    fight.tap("Impale").tap("Roll damage", 3, 7, 2, 11)
    assert hit_points(g, "chest") == -2
    assert not a.stats.attack("r1").ready
    fight.tap("Roll Endurance", 30, 2)
    assert "Endurance 30 against 24 Failure" in fight.text
    assert lasting(g) == {"Chest impaled": "", "Stunned": "2 turns", "Unconscious": "9 minutes"}
    assert fight.waiting is None
    assert "9 minutes" not in fight.public


def test_3_a_critical_with_no_defence_wins_two_effects(a, g):
    fight = attack(a, g, 5).tap("No defence")
    assert "wins 2 Special Effects" in fight.text
    fight.tap("Maximise Damage").tap("Choose Location").tap("Roll damage: Head", 1)
    assert (hit_points(g, "head"), g.stats.place("head").wound, points(g)) == (-4, "serious", 2)


def test_4_bypassing_armour_makes_it_a_major_wound(a, g):
    fight = attack(a, g, 5).tap("No defence")
    fight.tap("Maximise Damage").tap("Bypass Armour").tap("Roll damage", 1, 19)
    assert (hit_points(g, "head"), g.stats.place("head").wound) == (-5, "major")
    fight.tap("Roll Endurance", 20)
    assert "Dead" in g.conditions


def test_5_a_fumble_gives_the_defender_two_effects(a, g):
    fight = attack(a, g, 99).tap("Parry with Shield", 20)
    assert "Goblin wins 2 Special Effects" in fight.text
    assert {"Accidental Injury", "Force Failure"} <= set(fight.choices)
    assert not {"Enhance Parry", "Blind Opponent", "Impale"} & set(fight.choices)
    assert a.sheet["fumbled"] == {"styles:r1": True}


def test_6_a_parry_one_size_smaller_stops_half(g):
    attack(asha(GREAT_SPEAR), g, 40).tap("Parry with Shortsword", 50).tap("Roll damage", 6, 2, 2)
    assert hit_points(g, "right_leg") == 1


def test_7_evading_avoids_the_blow_and_leaves_one_prone(a, g):
    fight = attack(a, g, 40).tap("Evade", 55)
    assert (fight.waiting, g.sheet["damage"], g.conditions) == (None, {}, ["Prone"])
    assert "Shield 20 against 31" in attack(a, g, 40).tap("Parry with Shield", 20).text


def test_8_a_lower_evade_takes_all_the_damage(a, g):
    fight = attack(a, g, 40).tap("Evade", 30)
    assert fight.choices == ["Roll damage"]
    fight.tap("Roll damage", 3, 1, 11)
    assert (hit_points(g, "chest"), g.conditions) == (3, ["Prone"])


def test_9_a_skill_above_100_reduces_both(g):
    fight = attack(asha(style=130), g, 40).tap("Parry with Shield", 55)
    assert "Attack 40 against 100 Success" in fight.text
    assert "Shield 55 against 32 Failure" in fight.text
    assert "Asha wins 1 Special Effect" in fight.text


def test_10_bleeding_tires_each_round_until_first_aid(a, g):
    fight = attack(g, a, 30).tap("No defence").tap("Bleed").tap("Roll damage", 2, 11)
    fight.tap("Roll Endurance", 90)
    assert hit_points(a, "chest") == 6
    for level in ("Winded", "Tired"):
        reach(a, Moment.ROUND_STARTED)
        assert a.stats.fatigue == level
    a.do("first_aid", 3, location="chest")
    reach(a, Moment.ROUND_STARTED)
    assert a.stats.fatigue == "Tired"


def test_11_a_long_shot_does_half_damage_and_uses_an_arrow(g):
    a = asha(BOW, counters=ARROWS)
    fight = attack(a, g, 40, band="long")
    assert fight.choices == ["Parry with Shield", "Evade", "No defence"]
    assert not a.stats.attack("r1").ready
    fight.tap("Parry with Shield", 90).tap("Rapid Reload").tap("Roll damage", 7, 2, 8)
    assert (hit_points(g, "abdomen"), a.sheet["counters"][0]["quantity"]) == (2, 17)
    assert a.stats.attack("r1").ready


LEVELS = {"critical": 3, "success": 40, "failure": 90, "fumble": 100}
DIFFERENTIAL = {
    "critical": ("", "Asha wins 1", "Asha wins 2", "Asha wins 3"),
    "success": ("Goblin wins 1", "", "Asha wins 1", "Asha wins 2"),
    "failure": ("Goblin wins 2", "Goblin wins 1", "", ""),
    "fumble": ("Goblin wins 3", "Goblin wins 2", "", ""),
}


@pytest.mark.parametrize(
    ("attacker", "defender", "result"),
    [
        (row, *cell)
        for row, cells in DIFFERENTIAL.items()
        for cell in zip(LEVELS, cells, strict=True)
    ],
)
def test_the_differential_table(a, g, attacker, defender, result):
    fight = attack(a, g, LEVELS[attacker]).tap("Parry with Shield", LEVELS[defender])
    won = [line.partition(" Special")[0] for line in fight.text.splitlines() if "wins" in line]
    assert won == ([result] if result else [])


def test_damage_forgoes_the_effects_that_are_not_picked(a, g):
    fight = attack(a, g, 5).tap("No defence").tap("Roll damage", 1, 1, 11)
    assert (fight.waiting, hit_points(g, "chest")) == (None, 5)


def test_action_points_are_spent_only_in_an_encounter_and_their_lack_only_warns(a, g):
    attack(a, g, 40, encounter="").tap("Parry with Shield", 55)
    assert (points(a), points(g)) == (2, 2)
    for _ in range(3):
        fight = attack(a, g, 40).tap("Parry with Shield", 55)
    assert fight.text.count("No Action Point was left") == 2


def test_a_helpless_target_is_not_asked_and_is_always_hit(a):
    fight = attack(a, goblin(conditions=[{"name": "Unconscious"}]), 90)
    assert (fight.waiting.role, fight.choices[-1]) == (FIRST, "Roll damage")


def test_a_bullet_cannot_be_parried_but_can_be_warded(g):
    a = asha(PISTOL)
    g.do("ward", row="r2")
    fight = attack(a, g, 40)
    assert fight.choices == ["Evade", "No defence"]
    fight.tap("No defence").tap("Roll damage", 6, 11)
    assert (g.sheet["damage"], a.stats.attack("r1").ready) == ({}, True)


def test_a_prone_target_is_hard_to_shoot_and_a_prone_archer_shoots_badly():
    prone = [{"name": "Prone"}]
    assert "against 38" in attack(asha(BOW), goblin(conditions=prone), 10).text
    assert "against 76" in attack(asha(), goblin(conditions=prone), 10).text
    assert "against 16" in attack(asha(BOW, conditions=prone), goblin(), 10).text
    assert "against 76" in attack(asha(PISTOL, conditions=prone), goblin(), 10).text


def test_a_parry_with_a_shield_that_has_been_dropped_since_is_refused(a, g):
    fight = attack(a, g, 40)
    g.do("drop_weapon", row="r2")
    with pytest.raises(RuleError, match="has changed since"):
        fight.tap("Parry with Shield", 55)
    assert fight.tap("Parry with Shortsword", 55).waiting is None


def test_a_ward_ends_when_the_shield_parries(a, g):
    g.do("ward", row="r2")
    assert set(g.sheet["warded"]) == {"left_arm", "chest", "abdomen"}
    attack(a, g, 40).tap("Parry with Shield", 80).tap("Roll damage", 1, 1, 11)
    assert (g.sheet["warded"], hit_points(g, "chest")) == ({}, 5)


def test_a_thrown_javelin_leaves_the_hand_until_it_is_picked_up(g):
    a = asha(WEAPONS["Javelin"].model_dump())
    attack(a, g, 90)
    assert a.stats.attack("r1").detail.startswith("Dropped")
    assert "Warning: Javelin is not ready" in attack(a, g, 90, encounter="").text


def test_a_charge_is_hard_and_a_size_and_a_step_larger(a, g):
    a.do("charge")
    fight = attack(a, g, 40).tap("Parry with Shortsword", 50).tap("Roll damage", 5, 4, 11)
    assert "Attack 40 against 51" in fight.text
    assert (hit_points(g, "chest"), a.conditions) == (3, [])


def test_aiming_takes_a_grade_off_a_penalty_only(g):
    for grade, target in (("formidable", 51), ("standard", 76)):
        a = asha(BOW)
        a.do("aim")
        assert f"against {target}" in attack(a, g, 40, grade=grade).text


def test_the_first_hit_on_the_surprised_wins_one_more_effect(a, g):
    initiative = g["initiative_net"]
    g.do("surprise")
    assert g["initiative_net"] == initiative - 10
    assert "wins 2" in attack(a, g, 40).tap("No defence").tap("Roll damage", 1, 1, 11).text
    assert "wins 1" in attack(a, g, 40).tap("No defence").text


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
    reach(g, Moment.ROUND_STARTED)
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


def test_a_spear_is_pulled_out_with_brawn_and_wounds_again(a, g):
    fight = attack(a, g, 40).tap("No defence").tap("Impale").tap("Roll damage", 1, 1, 1, 11)
    fight.tap("Pull out Spear", 20, 4).tap("Roll Brawn", 10)
    assert (hit_points(g, "chest"), g.conditions, points(a)) == (2, [], 0)
    assert a.stats.attack("r1").ready


def test_real_dice_are_typed_in_the_order_of_the_hint(a, g):
    fight = attack(a, g, TypedDice("40")).tap("No defence").tap("Impale")
    hint = fight.rules.form(fight.state, fight.sides(), FIRST, "roll_damage").dice_hint
    assert hint == "1d8, 1d8, 1d2 and then the d20 for the location"
    fight.tap("Roll damage", TypedDice("3 7 2 11"))
    assert hit_points(g, "chest") == -2
    assert fight.text.count("(real dice)") == 2


def test_an_npcs_skill_above_100_cannot_be_found_by_subtraction(a):
    fight = attack(goblin(style=130), a, 40, npcs=(FIRST,)).tap("Parry with Spear", 55)
    assert "against 46" in fight.text
    assert not {"46", "30", "130"} & set(fight.public.replace(",", " ").split())


def test_nothing_is_told_of_a_hidden_attacker(g):
    fight = attack(
        asha(SPEAR | {"barbed": True, "impaling": True}), g, 43, npcs=(FIRST,), hidden=(FIRST,)
    )
    seen = fight.public
    fight.tap("No defence").tap("Impale").tap("Roll damage", 3, 7, 2, 11)
    seen += fight.public
    assert "Someone ▸ Goblin" in seen
    assert "Chest 7 to −2" in seen
    assert [word for word in ("Asha", "Spear", "43", "76", "10", "11") if word in seen] == []


def test_damage_to_another_game_fills_in_its_hit(a):
    target = mva()
    fight = attack(a, target, 40)
    assert fight.choices == ["Roll damage"]
    [offer] = fight.tap("Roll damage", 4, 2).offered[SECOND]
    assert (offer.action, offer.values, offer.asks, offer.owed) == (
        "hit",
        {"amount": "7"},
        True,
        True,
    )
    assert fight.waiting is None
