"""Opposed rolls, attacks in the games with no defence roll, and manoeuvres."""

import pytest

from rules.core.contests import FIRST, GM, SECOND
from rules.core.errors import RuleError
from rules.core.opposed import OpposedRules
from rules.core.time import Moment
from rules.games.d100.arms import WEAPONS
from tests.rules.contesting import Contest, asha, attack, goblin, points
from tests.rules.playing import d100, mva, weird

STYLE = {"stat": "styles:r1"}


def opposed(first, second, *faces, **given):
    return Contest("opposed", first, second, **given).start(*faces, second=STYLE, **STYLE)


@pytest.mark.parametrize(
    ("skill", "faces", "result"),
    [
        (130, (40, 55), "Asha wins."),
        (76, (40, 55), "Goblin wins."),
        (76, (5, 55), "Asha wins."),
        (76, (40, 40), "Neither wins."),
        (76, (90, 95), "Neither wins."),
    ],
)
def test_who_wins_an_opposed_roll(skill, faces, result):
    contest = opposed(asha(style=skill), goblin(), *faces)
    assert contest.report.summary.public == f"Asha against Goblin: {result}"


def test_an_opposed_roll_is_judged_afresh_after_luck():
    a = asha()
    contest = opposed(a, goblin(), 16, 55)
    assert contest.optional(SECOND) == []
    contest.tap("Luck: swap to 61")
    assert "Asha wins" in contest.text
    contest.tap("Luck: reroll", 62)
    assert "Goblin wins" in contest.text
    assert (contest.questions, points(a, "luck_points")) == ([], 1)


@pytest.mark.parametrize(
    ("face", "hidden", "folded"), [(16, (), False), (14, (), True), (14, (SECOND,), False)]
)
def test_a_swap_that_would_lose_to_a_known_roll_is_folded_away(face, hidden, folded):
    [question] = opposed(asha(), goblin(), face, 55, hidden=hidden).questions
    assert [offer.folded for offer in question.offers] == [False, folded]


def test_an_unseen_roller_is_offered_no_luck_and_marks_no_fumble():
    a = asha()
    assert opposed(a, goblin(), 100, 55, unseen=(FIRST,)).questions == []
    assert a.sheet["fumbled"] == {}


def test_an_opposed_roll_keeps_back_an_npcs_skill():
    contest = opposed(asha(), goblin(style=130), 40, 55)
    assert "40 against 46" in contest.text
    assert "40 against 76" in contest.public
    assert [number for number in ("46", "130") if number in contest.public] == []


def test_the_general_opposed_roll_goes_by_the_games_own_roll_and_winner():
    contest = Contest("opposed", asha(), goblin())
    contest.rules = OpposedRules()
    contest.start(40, 55, second=STYLE, **STYLE)
    assert contest.public.splitlines()[-1] == "Asha against Goblin: Goblin wins."
    assert "62" not in contest.public
    assert (contest.questions, contest.offered[FIRST]) == ([], [])
    assert "opposed" not in mva().game.contests


def test_an_opposed_roll_needs_one_game():
    with pytest.raises(RuleError, match="same game"):
        opposed(asha(), mva())


def gunner(**given):
    return weird(weapons=[{"name": "Sap", "damage": "1d4", "track": "light"}], **given)


def test_weird_century_damage_arrives_on_the_weapons_track():
    target = weird()
    fight = attack(gunner(), target, 2, 2, 3).tap("Roll damage", 4, 1, 2)
    assert (target.sheet["damage"], fight.questions) == ({"light": 7}, [])
    assert fight.report.summary.public == "Asha ▸ Goblin · Sap: Goblin is hit."


def test_a_weird_century_miss_can_be_bought_with_destiny():
    target = weird()
    fight = attack(gunner(destiny=2), target, 5, 5, 5)
    assert (fight.waiting, fight.report.lines[-1].text) == (None, "A miss.")
    fight.tap("Destiny: buy a success").tap("Roll damage", 3, 1, 1)
    assert target.sheet["damage"] == {"light": 5}
    assert "Destiny 2 to 1" in fight.public


def knifer():
    return mva(weapons=[{"name": "Knife", "damage": "1d10"}])


def test_in_mva_the_gm_says_whether_it_hits():
    fight = attack(knifer(), mva(), 4, 7)
    assert (fight.waiting.role, fight.choices) == (GM, ["Hit", "Miss"])
    assert fight.tap("Miss").questions == []


def test_mva_damage_goes_through_the_armour_that_was_hit():
    target = mva(armour=[{"name": "Vest", "absorb": 2, "convert": 4}])
    attack(knifer(), target, 4, 7).tap("Hit").tap("Roll damage", 8).tap("On Vest")
    assert target.sheet["damage"] == {"lethal": 2, "non_lethal": 4}
    bare = mva()
    assert attack(knifer(), bare, 4, 7).tap("Hit").tap("Roll damage", 8).questions == []
    assert bare.sheet["damage"]["lethal"] == 8


def test_an_mva_attack_can_meet_all_the_armour_that_is_worn():
    target = mva(armour=[{"name": "Vest", "absorb": 2}, {"name": "Coat", "absorb": 1}])
    attack(knifer(), target, 4, 7).tap("Hit").tap("Roll damage", 8).tap("On all that is worn")
    assert target.sheet["damage"] == {"lethal": 5, "non_lethal": 0}


def test_an_mva_npcs_total_is_kept_back_since_it_includes_the_skill():
    fight = attack(knifer(), mva(), 4, 7, npcs=(FIRST,))
    assert "Knife 14" in fight.text
    assert "Knife dice 4, 7" in fight.public
    assert "14" not in fight.public


def test_damage_to_a_d100_target_fills_in_its_hit():
    target = d100()
    [offer] = attack(gunner(), target, 2, 2, 3).tap("Roll damage", 2, 1, 1).offered[SECOND]
    target.do(offer.action, 11, **offer.values)
    assert target.sheet["damage"] == {"chest": 4}


def manoeuvre(character, label, *faces):
    [offer] = [each for each in character.game.manoeuvres(character.stats) if each.label == label]
    return character.do(offer.action, *faces, **offer.values)


def unfolded(character):
    return [each.label for each in character.game.manoeuvres(character.stats) if not each.folded]


def test_manoeuvres_follow_the_state_of_the_fight():
    g = goblin(conditions=[{"name": "Prone"}], out_of_hand={"r1": "dropped"})
    assert unfolded(g) == ["Evade", "Get up", "Pick up Shortsword", "Ward with Shield"]
    manoeuvre(g, "Ward with Shield")
    assert points(g) == 2
    manoeuvre(g, "Get up")
    assert points(g) == 1
    assert "too few Action Points" in manoeuvre(g, "Pick up Shortsword").text
    assert unfolded(g) == ["Evade"]
    assert manoeuvre(g, "Endurance", 30).rolls[0].target == 48
    assert mva().game.manoeuvres(mva().stats) == []


def test_reloading_takes_an_action_for_each_point_of_load():
    a = asha(WEAPONS["Sling"].model_dump())
    attack(a, goblin(), 90, encounter="")
    assert a.stats.attack("r1").detail.startswith("Loading: 2 actions to go")
    manoeuvre(a, "Reload Sling")
    manoeuvre(a, "Reload Sling")
    assert (a.stats.attack("r1").ready, points(a)) == (True, 0)


def test_an_impaled_weapon_comes_out_on_a_brawn_roll():
    a = asha(out_of_hand={"r1": "impaled"})
    manoeuvre(a, "Pull out Spear", 90)
    assert not a.stats.attack("r1").ready
    manoeuvre(a, "Pull out Spear", 99)
    assert a.sheet["fumbled"] == {"standard:brawn": True}
    manoeuvre(a, "Pull out Spear", 20)
    assert a.stats.attack("r1").ready


def test_a_shield_wards_twice_as_many_locations_when_crouching():
    g = goblin()
    places = "head,chest,abdomen,left_arm"
    with pytest.raises(RuleError, match="at most 3"):
        g.do("ward", row="r2", places=places)
    g.do("ward", row="r2", places=places, crouching="on")
    assert set(g.sheet["warded"]) == set(places.split(","))


def test_a_delayed_action_point_is_lost_if_it_is_not_used_by_the_next_turn():
    a = asha()
    manoeuvre(a, "Delay")
    play = a.begin()
    a.game.reach(play, Moment.TURN_STARTED)
    a.keep(play)
    assert (a.conditions, points(a)) == ([], 1)
