"""Skill rolls, Luck, magic and experience."""

import pytest

from rules.core.errors import RuleError
from tests.rules.playing import d100, labels

EVADE = "standard:evade"
GRADES = ("very_easy", "easy", "standard", "hard", "formidable", "herculean")
MAGICIAN = {
    "skills": [{"name": "Magic", "base": "CHA+POW", "points": 31}],
    "spells": [{"id": "light", "name": "Light"}],
}
FIGHTER = {
    "STR": 16,
    "styles": [{"name": "Guard", "points": 32}],
    "weapons": [{"id": "axe", "name": "Axe", "damage": "1d6+1"}],
}


def evader(skill, **given):
    return d100(standard={"evade": skill - 24}, **given)


def left(hero, pool):
    return hero.stats.pool(f"{pool}_points").current


@pytest.mark.parametrize(
    ("skill", "face", "verdict"),
    [(65, 7, "Critical"), (65, 8, "Success"), (65, 65, "Success"), (65, 66, "Failure"),
     (65, 98, "Failure"), (65, 99, "Fumble"), (65, 100, "Fumble"), (60, 6, "Critical"),
     (60, 7, "Success"), (0, 5, "Success"), (0, 6, "Failure"), (100, 95, "Success"),
     (100, 96, "Failure"), (100, 99, "Fumble"), (101, 99, "Failure"), (101, 100, "Fumble")],
)  # fmt: skip
def test_the_edges_of_each_level_of_success(skill, face, verdict):
    assert evader(skill).do("roll", face, stat=EVADE).rolls[0].verdict == verdict


@pytest.mark.parametrize(
    ("simplified", "targets"),
    [(False, [130, 98, 65, 44, 33, 13]), (True, [105, 85, 65, 45, 25, 0])],
)
def test_the_grades_of_a_skill_of_65(simplified, targets):
    hero = evader(65, options={"simplified_grades": simplified})
    assert [hero.do("roll", 50, stat=EVADE, grade=g).rolls[0].target for g in GRADES] == targets


def test_the_hardest_grade_applies_and_sets_the_critical():
    hero = evader(65, fatigue="winded")
    rolls = [hero.do("roll", 5, stat=EVADE, grade=g).rolls[0] for g in ("easy", "formidable")]
    assert [(r.target, r.verdict) for r in rolls] == [(44, "Critical"), (33, "Success")]


def test_an_advantage_makes_its_skill_a_grade_easier():
    hero = d100(tier="pulp", advantages={"endurance": True})
    assert hero.do("roll", 50, stat="standard:endurance").rolls[0].target == 42


@pytest.mark.parametrize(
    ("regard", "value", "bonus"), [("person", 59, 12), ("group", 62, 13), ("thing", 58, 12)]
)
def test_a_passion_has_its_base_and_adds_a_fifth(regard, value, bonus):
    hero = evader(65, passions=[{"name": "Love", "regard": regard, "points": 40}])
    assert hero.report["passions"] == {"Love": value}
    assert hero.do("roll", 50, stat=EVADE, passion="passions:r1").rolls[0].target == 65 + bonus


@pytest.mark.parametrize(
    ("faces", "winner"),
    [((5, 60), 0), ((30, 60), 1), ((30, 70), 0), ((3, 6), 1), ((40, 40), None), ((70, 80), None)],
)
def test_an_opposed_roll_goes_to_the_better_success_and_then_the_higher_roll(faces, winner):
    hero = evader(65)
    rolls = [hero.do("roll", face, stat=EVADE).rolls[0] for face in faces]
    assert hero.game.winner(*rolls) is (None if winner is None else rolls[winner])


def test_luck_buys_one_reroll_which_takes_back_a_fumble():
    hero = evader(65)
    outcome = hero.take(hero.do("roll", 99, stat=EVADE, grade="hard"), "Luck: reroll", 45)
    assert (outcome.rolls[0].target, outcome.rolls[0].verdict) == (44, "Failure")
    assert (left(hero, "luck"), outcome.offers, hero.sheet["fumbled"]) == (1, [], {})


@pytest.mark.parametrize(("face", "folded"), [(75, False), (76, True), (9, True), (45, False)])
def test_a_swap_that_would_fail_is_folded_away(face, folded):
    reroll, swap = evader(65).do("roll", face, stat=EVADE).offers
    assert (reroll.folded, swap.folded, "failure" in swap.help) == (False, folded, folded)


@pytest.mark.parametrize(("face", "swapped"), [(75, "57"), (10, "01"), (9, "90")])
def test_luck_swaps_the_digits(face, swapped):
    hero = evader(65)
    outcome = hero.take(hero.do("roll", face, stat=EVADE), f"Luck: swap to {swapped}")
    assert (outcome.rolls[0].total, left(hero, "luck")) == (int(swapped), 1)


def test_a_hit_offers_its_damage_which_luck_can_reroll():
    hero = d100(**FIGHTER)
    damage = hero.take(hero.do("attack", 60, row="axe"), "Roll damage", 1, 2)
    assert damage.rolls[0].total == 4
    assert hero.take(damage, "Luck: reroll", 6, 2).rolls[0].total == 9
    assert left(hero, "luck") == 1


def test_a_charge_at_no_target_steps_up_the_damage_modifier_even_after_luck():
    hero = d100(**FIGHTER)
    hit = hero.take(hero.do("attack", 90, row="axe", charge="on"), "Luck: reroll", 30)
    assert hero.take(hit, "Roll damage", 1, 4).rolls[0].total == 6  # 1d6+1, and 1d4 for 1d2


def test_long_range_at_no_target_halves_the_damage_and_its_reroll():
    bow = {"id": "bow", "name": "Bow", "damage": "1d8", "range": "15/100/200"}
    hero = d100(**FIGHTER | {"weapons": [bow]})
    damage = hero.take(hero.do("attack", 30, row="bow", band="long"), "Roll damage", 2, 1)
    assert damage.rolls[0].total == 2
    assert hero.take(damage, "Luck: reroll", 8, 2).rolls[0].total == 5


def test_one_action_takes_only_one_luck_point():
    hero = d100(**FIGHTER)
    miss = hero.do("attack", 61, row="axe")
    assert "Roll damage" not in labels(miss)
    assert hero.take(hero.take(miss, "Luck: swap to 16"), "Roll damage", 1, 1).offers == []


def test_luck_buys_an_action_point_which_the_next_round_takes_away():
    hero = d100(spent={"action_points": 1})
    hero.take(hero.do("spend", pool="action_points"), "Luck: one more Action Point")
    assert (left(hero, "action"), left(hero, "luck")) == (1, 1)
    hero.do("new_round")
    assert left(hero, "action") == 2


def test_a_bought_point_counts_when_the_pool_has_shrunk_below_what_was_spent():
    hero = d100(fatigue="exhausted", spent={"action_points": 2})
    hero.do("lucky_action")
    assert left(hero, "action") == 1


def test_luck_buys_power_points():
    hero = d100(superhero=True, spent={"magic_points": 8})
    hero.take(hero.do("spend", pool="magic_points"), "Luck: 1d4+1 Power Points", 3)
    assert (left(hero, "magic"), left(hero, "luck")) == (4, 1)


def test_luck_can_be_awarded_and_is_refilled_for_a_game_session():
    hero = d100()
    hero.do("award_luck", amount=2)
    assert left(hero, "luck") == 4
    for _ in range(4):
        hero.do("spend", pool="luck_points")
    hero.do("new_session")
    assert left(hero, "luck") == 2


@pytest.mark.parametrize(("faces", "points"), [((5,), 9), ((50,), 8), ((51,), 8), ((99, 3), 6)])
def test_what_a_spell_costs(faces, points):
    hero = d100(**MAGICIAN)
    hero.do("cast", *faces, row="light")
    assert left(hero, "magic") == points


def test_a_rerolled_spell_is_paid_for_once():
    hero = d100(**MAGICIAN)
    hero.take(hero.do("cast", 99, 3, row="light"), "Luck: reroll", 20)
    assert left(hero, "magic") == 8


def test_a_boost_costs_its_points():
    hero = d100(superhero=True, powers=[{"name": "Blast", "cost": 5}])
    hero.do("use_power", row="r1")
    assert left(hero, "magic") == 4
    with pytest.raises(RuleError, match="takes 5, with only 4 left"):
        hero.do("use_power", row="r1")


@pytest.mark.parametrize(
    ("action", "values", "cause"),
    [("cast", {"row": "light"}, "no casting"), ("use_power", {"row": "r1"}, "no Boosts"),
     ("spend", {"pool": "luck_points"}, "none left"), ("spend_action", {}, "none left"),
     ("lucky_action", {}, "Luck points"), ("improve", {"stat": EVADE}, "1 Experience Roll,"),
     ("add_passions", {"name": "Love", "pay": "on"}, "takes 1 Experience Roll, and you have 0"),
     ("heal", {"location": "head"}, "unhurt"), ("refresh", {}, "already at Fresh")],
)  # fmt: skip
def test_what_is_not_there_cannot_be_spent(action, values, cause):
    spent = {"luck_points": 2, "action_points": 2, "magic_points": 9}
    hero = d100(spent=spent, powers=[{"name": "Blast", "cost": 1}], **MAGICIAN)
    with pytest.raises(RuleError, match=cause):
        hero.do(action, **values)


@pytest.mark.parametrize(
    ("charisma", "award", "rolls"), [(6, 3, 2), (12, 3, 3), (13, 3, 4), (6, 1, 0)]
)
def test_an_award_adds_the_experience_modifier(charisma, award, rolls):
    hero = d100(CHA=charisma)
    hero.do("award_experience", amount=award)
    assert hero.sheet["experience_rolls"] == rolls


@pytest.mark.parametrize(("faces", "skill"), [((51,), 66), ((52, 1), 67), ((100, 4), 70)])
def test_an_experience_roll_gains_more_when_d100_and_int_reach_the_skill(faces, skill):
    hero = evader(65, experience_rolls=2)
    outcome = hero.do("improve", *faces, stat=EVADE)
    assert (hero[EVADE], hero.sheet["experience_rolls"], outcome.offers) == (skill, 1, [])


def test_a_skill_improves_once_in_a_game_session():
    hero = evader(65, experience_rolls=2)
    hero.do("improve", 1, stat=EVADE)
    with pytest.raises(RuleError, match="this game session"):
        hero.do("improve", stat=EVADE)
    hero.do("new_session")
    hero.do("improve", 1, stat=EVADE)
    assert hero[EVADE] == 67


def test_fumbles_give_one_free_point():
    hero = evader(65)
    for _ in range(2):
        hero.do("roll", 100, stat=EVADE)
    for _ in range(2):
        hero.do("award_experience")
    assert hero[EVADE] == 66


@pytest.mark.parametrize(("among", "price"), [("passions", 1), ("skills", 3), ("spells", 3)])
def test_something_new_costs_experience_rolls_unless_it_is_free(among, price):
    hero = d100(experience_rolls=3)
    hero.do(f"add_{among}", name="Lore")
    hero.do(f"add_{among}", name="Lore", pay="on")
    assert (len(hero.sheet[among]), hero.sheet["experience_rolls"]) == (2, 3 - price)


@pytest.mark.parametrize("start", [24, 90, -30])
def test_a_typed_total_becomes_the_skill(start):
    hero = evader(start)
    hero.do("set_skill", stat=EVADE, value="65%")
    assert hero[EVADE] == 65
