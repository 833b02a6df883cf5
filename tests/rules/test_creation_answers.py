"""What the guide makes of its answers: nothing is misread, merged, added or dropped unasked."""

import pytest

from rules.core.gear_lines import read_line
from tests.rules.playing import built, draft_of
from tests.rules.test_creation import FALLEN, WEIRD, pyramid, step

LORES = {"career": "Magician", "career_magician_professional": "Lore,Lore again"}
FIRST_LORE = "career_magician_lore_in"
SECOND_LORE = "career_magician_lore_again_in"
CULTURE_LORE = "culture_barbarian_lore_in"
BOTH = {"career": "Magician", "career_magician_professional": "Lore"}
BOTH |= {"culture_barbarian_professional": "Lore"}


def blamed(game, draft, key):
    return [fault.field for fault in step(game, draft, key).faults(draft)]


@pytest.mark.parametrize(
    ("line", "name", "quantity"),
    [
        ("3 torches", "torches", 3), ("2 flasks of oil", "flasks of oil", 2),
        ("20 Arrows (barbed)", "Arrows (barbed)", 20), ("1 rope", "rope", 1),
        ("3 x rope", "rope", 3), ("3x rope", "rope", 3), ("2×chalk", "chalk", 2),
        ("1000 nails", "nails", 1000), ("6 bone dice", "bone dice", 6),
    ],
)  # fmt: skip
def test_a_count_of_gear(line, name, quantity):
    assert read_line(line) == (name, quantity)


@pytest.mark.parametrize(
    "line",
    ["2 days rations", "2 days' rations", "1 week of food", "1911 Colt", "1903 field glasses",
     "50 ft. rope", "10 foot pole", "12 gauge shells", "9 mm rounds", "45 revolver", "2 x 4 plank",
     "38 Smith & Wesson", "2 man tent", "7", "3 4"],
)  # fmt: skip
def test_a_number_that_is_part_of_the_name(line):
    assert read_line(line) == (line, 1)


@pytest.mark.parametrize("game", ["d100", WEIRD, "mva"])
def test_the_gear_step_says_what_it_has_counted(game):
    fields = step(game, draft_of(game, gear="3 torches\n1911 Colt"), "gear").fields
    assert next(each for each in fields if each.key == "gear").help.endswith(
        "Counted: torches × 3."
    )


@pytest.mark.parametrize(
    ("game", "key", "answers", "spent"),
    [
        ("d100", "scores", {"method": "points", "bought_STR": 19}, 6 * 11 + 19),
        ("d100", "scores", {"method": "points", "bought_STR": ""}, 6 * 11),
        ("d100", "bonus", {"bonus_brawn": 16}, 16),
        ("mva", "scores", {"STR": 6}, 5 + 6),
        ("mva", "skills", {"rank_1": 9}, 9),
        (WEIRD, "class", {"level_navigator_repair": 31}, 60),
    ],
)
def test_a_budget_counts_a_number_that_is_out_of_range(game, key, answers, spent):
    assert step(game, draft_of(game, **answers), key).budgets[0].spent == spent


def test_the_pyramid_reports_all_its_faults_at_once():
    draft = pyramid(pyramid_0="Customs", pyramid_2="Brawn", pyramid_3="", pyramid_4="")
    assert blamed("d100", draft, "pyramid") == [f"pyramid_{n}" for n in (0, 2, 3, 4)]


@pytest.mark.parametrize(
    ("game", "options", "key", "answers", "fields"),
    [
        ("d100", {}, "scores", {"method": "assign", "assigned_false_0_STR": 15,
         "assigned_false_0_CON": "x", "assigned_false_0_SIZ": 9},
         ["assigned_false_0_CON", "assigned_false_0_STR", "assigned_false_0_SIZ"]),
        ("d100", {"skill_cap": 5}, "bonus", {"bonus_brawn": 6, "bonus_swim": 6},
         ["bonus_brawn", "bonus_swim"]),
        ("d100", {}, "names", LORES, [FIRST_LORE, SECOND_LORE]),
        ("d100", {}, "names", LORES | {FIRST_LORE: "Herbs", SECOND_LORE: "herbs"}, [SECOND_LORE]),
        ("d100", {}, "names", LORES | {FIRST_LORE: "Herbs", SECOND_LORE: "Stars"}, []),
        ("d100", {}, "names", BOTH, [CULTURE_LORE, FIRST_LORE]),
        ("d100", {}, "names", {"career": "Warrior", "career_warrior_style_1": "warrior style"},
         ["career_warrior_style_1"]),
        ("d100", {}, "passions", {"passion_40": "Gold", "passion_20": "gold"}, ["passion_20"]),
        ("mva", {}, "skills", {"skill_1": "Climbing", "skill_2": "climbing", "rank_3": 1},
         ["skill_3", "skill_2"]),
        (WEIRD, {}, "free", {"free_1": "Barter", "level_free_2": 5}, ["level_free_1", "free_2"]),
        (WEIRD, {}, "gear", {"weapon_dice": "2d6"}, ["weapon"]),
    ],
)  # fmt: skip
def test_every_field_at_fault_is_named(game, options, key, answers, fields):
    assert blamed(game, draft_of(game, options, FALLEN, **answers), key) == fields


def test_culture_and_career_share_a_skill_that_is_given_the_same_name():
    points = {"in_culture_barbarian_culture_barbarian_lore": 10}
    points |= {"in_career_magician_career_magician_lore": 20}
    draft = draft_of("d100", **BOTH, **{CULTURE_LORE: "Herbs", FIRST_LORE: "herbs"}, **points)
    assert blamed("d100", draft, "names") == []
    (lore,) = built("d100", draft).sheet["skills"]
    assert (lore["speciality"], lore["points"]) == ("Herbs", 30)


def test_a_style_reaches_the_sheet_only_if_it_was_named_or_trained():
    answers = {"career_warrior_style_0": "Archery", "bonus_career_warrior_style_1": 5}
    styles = built("d100", draft_of("d100", career="Warrior", **answers)).sheet["styles"]
    assert [style["name"] for style in styles] == ["Archery", "Second Warrior style"]


def test_each_weapon_is_used_with_the_style_chosen_for_it():
    styles = {"culture_barbarian_style_0": "Archery", "career_agent_style_0": "Swordplay"}
    styles |= {"bonus_culture_barbarian_style_0": 5, "bonus_career_agent_style_0": 15}
    draft = draft_of("d100", rolls=FALLEN, weapons="Bow,Broadsword,Fist or kick", **styles)
    sword, bow = step("d100", draft, "weapon_styles").fields
    assert (sword.label, bow.label) == ("Broadsword", "Bow")
    draft[bow] = next(key for key, name in bow.choices.items() if name == "Archery")
    skills = {attack.name: attack.skill.text for attack in built("d100", draft).stats.attacks}
    assert skills == {"Broadsword": "30%", "Fist or kick": "15%", "Bow": "20%"}  # STR + DEX is 15


@pytest.mark.parametrize(("typed", "destiny"), [({}, 3), ({"destiny": ""}, 3), ({"destiny": 0}, 0)])
def test_a_typed_in_character_has_the_partys_destiny_unless_it_has_its_own(typed, destiny):
    draft = draft_of(WEIRD, {"starting_destiny": 3}, **typed)
    assert built(WEIRD, draft, "manual").sheet["destiny"] == destiny
