"""Guided creation: its budgets, its refusals, and characters made at random."""

from itertools import product

import pytest

from rules.games.d100.callings import AGES, CAREERS, CULTURES
from rules.games.d100.creation.pyramid import Pyramid
from rules.games.weird_century.tables import PROFESSIONS
from rules.registry import GAMES
from tests.rules.playing import Scripted, built, draft_of, improvised

WEIRD = "weird-century"
SCORES = ("STR", "CON", "SIZ", "DEX", "INT", "POW", "CHA")
# STR 6, CON 7, DEX 9, POW 10, CHA 11; SIZ 17, INT 18.
FALLEN = {"STR": [1, 2, 3], "CON": [1, 2, 4], "DEX": [3, 3, 3], "POW": [3, 3, 4], "CHA": [3, 4, 4]}
FALLEN |= {"SIZ": [5, 6], "INT": [6, 6]}
PYRAMID = (
    *("Athletics", "Brawn", "Evade", "Ride", "Sing", "Swim", "Dance", "Drive", "Stealth"),
    *("Track", "Teach", "Acting", "Oratory", "Sleight", "Survival"),
)


def step(game, draft, key):
    return next(each for each in GAMES[game].guided.steps(draft) if each.key == key)


def faults(game, draft, key):
    return " ".join(fault.message for fault in step(game, draft, key).faults(draft))


def finished(game, draft):
    unfinished = GAMES[game].guided.first_unfinished(draft)
    assert unfinished is None, unfinished.faults(draft)
    return built(game, draft)


def points_in_skills(hero):
    rows = hero.sheet["skills"] + hero.sheet["styles"]
    return [*hero.sheet["standard"].values(), *(row["points"] for row in rows)]


def pyramid(options=None, **slots):
    chosen = {f"pyramid_{n}": name for n, name in enumerate(PYRAMID)} | slots
    return draft_of("d100", options, approach="pyramid", method="points", **chosen)


@pytest.mark.parametrize(("culture", "career"), list(product(CULTURES, CAREERS)))
def test_a_random_character_of_any_culture_and_career(culture, career):
    draft = improvised("d100", culture + career, culture=culture, career=career, age="Adult")
    hero = finished("d100", draft)
    assert (hero.sheet["culture"], hero.sheet["career"]) == (culture, career)
    assert sum(points_in_skills(hero)) == 350


@pytest.mark.parametrize(("tier", "more"), [("ordinary", 0), ("pulp", 50), ("paragon", 100)])
@pytest.mark.parametrize(
    ("age", "youngest", "oldest", "bonus", "maximum"),
    [("Young", 11, 16, 100, 10), ("Adult", 17, 27, 150, 15), ("Middle-aged", 28, 43, 200, 20),
     ("Senior", 44, 64, 250, 25), ("Old", 65, 90, 300, 30)],
)  # fmt: skip
def test_a_random_character_of_any_age_and_tier(tier, more, age, youngest, oldest, bonus, maximum):
    draft = improvised("d100", age + tier, age=age, tier=tier)
    hero, years = finished("d100", draft), AGES[age]
    assert (years.years + years.dice, years.years + 6 * years.dice) == (youngest, oldest)
    assert youngest <= int(hero.sheet["age"]) <= oldest
    assert sum(points_in_skills(hero)) == 200 + bonus + more
    assert {field.high for field in step("d100", draft, "bonus").fields} == {maximum}


@pytest.mark.parametrize("approach", ["pools", "pyramid"])
@pytest.mark.parametrize("method", ["roll", "assign", "high", "points"])
@pytest.mark.parametrize(
    ("tier", "points", "advantages"), [("ordinary", 80, 0), ("pulp", 90, 2), ("paragon", 100, 3)]
)
def test_a_random_character_by_any_method(approach, method, tier, points, advantages):
    options = {"generation": method, "tier": tier}
    hero = finished("d100", improvised("d100", str(options), options, approach=approach))
    assert (hero.sheet["tier"], len(hero.sheet["advantages"])) == (tier, advantages)
    assert method != "points" or sum(hero.sheet["characteristics"].values()) == points
    assert [row["points"] for row in hero.sheet["passions"]] == [40, 30, 20]


@pytest.mark.parametrize("approach", ["pools", "pyramid"])
@pytest.mark.parametrize("cap", [1, 25, 45])
def test_a_random_character_keeps_to_the_gms_cap(approach, cap):
    hero = finished("d100", improvised("d100", cap, {"skill_cap": cap}, approach=approach))
    assert max(points_in_skills(hero)) <= cap


@pytest.mark.parametrize(("profession", "seed"), list(product(PROFESSIONS, range(5))))
def test_a_random_character_of_any_profession(profession, seed):
    hero = finished(WEIRD, improvised(WEIRD, seed, profession=profession))
    assert hero.sheet["profession"] == profession
    assert 70 <= hero.stats.points_spent <= 80
    assert bool(hero.sheet["focus_abilities"]) == (profession == "Sharpshooter")


@pytest.mark.parametrize("age", [*range(22), 999])
def test_a_random_mva_character_of_any_age(age):
    hero, counted = finished("mva", improvised("mva", age, age=age)), min(age, 20)
    assert sum(hero.sheet["attributes"].values()) == (6 if age < 8 else 6 + counted // 2)
    assert sum(row["rank"] for row in hero.sheet["skills"]) == counted
    assert [attack.name for attack in hero.stats.attacks] == ["Knife"]


@pytest.mark.parametrize(
    ("answers", "count"),
    [({"method": "roll"}, 19), ({"method": "high"}, 26), ({"tier": "pulp"}, 26),
     ({"tier": "paragon"}, 33)],
)  # fmt: skip
def test_each_method_rolls_its_dice_once(answers, count):
    draft, dice = draft_of("d100", **answers), Scripted(*[1] * count)
    for _ in range(2):
        GAMES["d100"].guided.roll(draft, dice, "scores")
    dice.finish()
    assert (built("d100", draft)["STR"], built("d100", draft)["SIZ"]) == (3, 8)


def test_the_lowest_die_is_dropped():
    rolls = {"STR (rolled high)": [1, 6, 5, 4], "SIZ (rolled high)": [6, 1, 3], "STR": [2, 6, 1, 3]}
    hero = built("d100", draft_of("d100", rolls=rolls, method="high"))
    assert (hero["STR"], hero["SIZ"]) == (15, 15)
    assert built(WEIRD, draft_of(WEIRD, rolls=rolls))["STR"] == 11


@pytest.mark.parametrize(
    ("swaps", "cause"),
    [({"STR": 11, "CHA": 6, "SIZ": 18, "INT": 17}, ""), ({"STR": 11}, "more often than"),
     ({"STR": 17, "SIZ": 6}, "can be swapped only among"), ({"STR": 15}, "one of the rolls")],
)  # fmt: skip
def test_scores_are_swapped_within_their_group(swaps, cause):
    draft = draft_of("d100", rolls=FALLEN, method="assign")
    for field in step("d100", draft, "scores").fields:
        draft[field] = swaps.get(field.label[:3], field.default)
    found = faults("d100", draft, "scores")
    assert cause in found if cause else not found


def test_the_partys_method_and_tier_cannot_be_answered_away():
    options, bought = {"generation": "roll", "tier": "ordinary"}, {"bought_STR": 18}
    draft = draft_of("d100", options, FALLEN, method="points", tier="paragon", **bought)
    assert (built("d100", draft)["STR"], built("d100", draft).sheet["tier"]) == (6, "ordinary")
    draft.answers |= {"name": "Ada", "method_roll": "points"}
    assert "Characteristics: that choice is not on offer" in faults("d100", draft, "concept")


@pytest.mark.parametrize(
    ("game", "options", "key", "answers", "cause"),
    [
        ("d100", {}, "scores", {"method": "points", "bought_STR": 14}, ""),
        ("d100", {}, "scores", {"method": "points", "bought_STR": 15}, "1 point more than the 80"),
        ("d100", {}, "scores", {"method": "points", "bought_SIZ": 7}, "from 8 to 18"),
        ("d100", {}, "scores", {"tier": "pulp", "method": "points"}, "choose exactly 2"),
        ("d100", {}, "culture", {"in_culture_barbarian_brawn": 100}, ""),
        ("d100", {}, "culture", {"in_culture_barbarian_brawn": 60,
         "in_culture_barbarian_locale": 41}, "Culture points: 101 spent"),
        ("d100", {}, "bonus", {"bonus_brawn": 16}, "Brawn must be from 0 to 15"),
        ("d100", {"skill_cap": 30}, "bonus", {"in_culture_barbarian_brawn": 20, "bonus_brawn": 10},
         ""),
        ("d100", {"skill_cap": 30}, "bonus", {"in_culture_barbarian_brawn": 20, "bonus_brawn": 11},
         "Brawn has 31 points in all. The GM's cap is 30"),
        ("d100", {}, "skills", {"culture_barbarian_professional": "Craft,Healing,Lore,Track"},
         "at most 3, not 4"),
        ("d100", {}, "skills", {"culture": "Civilized", "career": "Smuggler",
         "career_smuggler_professional": "Astrogation,Seamanship"}, "not both"),
        ("d100", {}, "gear", {"gear": "Rope\n" * 501}, "at most 500 rows"),
        (WEIRD, {}, "class", {"level_navigator_navigation": 21, "level_navigator_repair": 16}, ""),
        (WEIRD, {}, "class", {"level_navigator_navigation": 21, "level_navigator_repair": 17},
         "Free points: 22 spent"),
        (WEIRD, {}, "free", {"free_1": "Barter", "level_free_1": 16}, "1 point more than the 20"),
        (WEIRD, {}, "free", {"free_1": "repair", "level_free_1": 5, "level_navigator_repair": 5},
         "bought already"),
        (WEIRD, {}, "class", {"level_navigator_repair": 4}, "from 5 to"),
        (WEIRD, {}, "gear", {"weapon_dice": "2x6"}, "“2x6” is not a dice expression"),
        (WEIRD, {"starting_destiny": 3}, "concept", {"destiny_3": 9}, "from 3 to 3"),
        ("mva", {}, "scores", {"STR": 5, "END": 5, "AGI": 4}, "1 point more than the 16"),
        ("mva", {}, "scores", {"STR": 6}, "from 1 to 5"),
        ("mva", {"waive_highest_rank": True}, "scores", {"STR": 11}, ""),
        ("mva", {}, "skills", {"age": 1, "rank_1": 1, "rank_2": 1}, "Skill points: 2 spent"),
        ("mva", {}, "skills", {"rank_1": 1}, "Name this skill"),
    ],
)  # fmt: skip
def test_a_step_is_refused_by_its_cause_with_the_draft_intact(game, options, key, answers, cause):
    draft = draft_of(game, options, **answers)
    found = faults(game, draft, key)
    assert cause in found if cause else not found
    assert draft.answers == {key: str(value) for key, value in answers.items()}


def test_the_pyramid_shows_what_each_skill_would_come_to():
    slots = Pyramid(pyramid()).slots()
    assert [slots[n].choices["Athletics"] for n in (0, -1)] == ["Athletics 72%", "Athletics 32%"]


def test_the_pyramid_gives_its_fifteen_values():
    draft = pyramid()
    assert faults("d100", draft, "pyramid") == ""
    points = sorted(points_in_skills(built("d100", draft)))
    assert points == [10] * 5 + [20] * 4 + [30] * 3 + [40] * 2 + [50]


@pytest.mark.parametrize(
    ("slots", "cause"),
    [({"pyramid_0": ""}, "Every value is used"), ({"pyramid_1": "Athletics"}, "a value already"),
     ({"pyramid_14": "Locale"}, "professional skills, not 5"),
     ({"pyramid_0": "Customs"}, "past 80%")],
)  # fmt: skip
def test_a_bad_pyramid_is_refused(slots, cause):
    assert cause in faults("d100", pyramid(**slots), "pyramid")


def test_a_pyramid_value_that_fits_nowhere_is_cut_down_to_reach_80():
    draft = pyramid(**{f"bought_{key}": 18 for key in SCORES})
    assert faults("d100", draft, "pyramid") == ""
    assert built("d100", draft).report["skills"]["Athletics"] == 80


def test_a_magician_starts_with_1d4_plus_1_spells():
    answers = {"career": "Magician", "career_magician_professional": "Magic"}
    draft = draft_of("d100", **answers, spells="Alarm,Calm,Heal")
    GAMES["d100"].guided.roll(draft, Scripted(1), "spells")
    assert "at most 2, not 3" in faults("d100", draft, "spells")


def test_gear_is_read_a_line_at_a_time_however_it_is_spaced():
    draft = draft_of("mva", gear="3  torches\r\n" + "\n\n Rope\n" * 499)
    gear = [(row["quantity"], row["name"]) for row in built("mva", draft).sheet["gear"]]
    assert gear == [(3, "torches")] + [(1, "Rope")] * 499


def test_a_typed_in_sheet_keeps_its_totals():
    hero = built("d100", draft_of("d100", STR=40, customs="30%", style=" 77 "), "manual")
    assert (hero["STR"], hero["standard:customs"], hero["styles:r1"]) == (40, 30, 77)
