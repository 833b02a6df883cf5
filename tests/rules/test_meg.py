"""The encounter generator's files."""

import json

import pytest

from rules import files
from rules.core.errors import FileError
from tests.rules.importing import assert_gives, read_all, read_one, sample


def creature(name, **changes):
    return sample(f"meg-{name}.json")[0] | changes


def test_the_guard_keeps_the_files_numbers():
    guard = read_one([creature("guard")])
    report = guard.report
    assert [report[key] for key in ("action_points", "initiative", "initiative_net")] == [3, 12, 8]
    assert (report["skills"]["Athletics"], report["locations"]["right_arm"]["max"]) == (51, 5)
    assert (report["damage_modifier"], report["passions"]) == ("+1d2", {"Loyalty (Town)": 55})
    assert [(style.name, style.text) for style in guard.stats.styles] == [("Watchman", "58%")]
    assert [attack.damage for attack in guard.stats.attacks] == ["1d8+1+1d2", "1d8", "0"]
    assert {row["name"] for row in guard.sheet["modifiers"]} == {"imported"}
    assert guard.sheet["notes"] == "Bored.\n\nTakes bribes."


def test_the_beast_keeps_its_own_body():
    beast = read_one([creature("beast")])
    report = beast.report
    assert [each["max"] for each in report["locations"].values()] == [8, 9, 9, 10, 11, 8, 8, 9]
    assert report["locations"]["right_front_leg"]["max"] == 8
    assert [report[key] for key in ("initiative", "initiative_net", "movement")] == [6, 6, 4]
    assert beast.do("hit", 17, amount=4).text.startswith("Right Front Leg 8 to 7")
    assert "4m (8m swimming)" in beast.sheet["notes"]
    assert (beast.stats.stat["CHA"].text, beast.stats.notices[1:]) == ("—", [])


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [({"strike_rank": "13"}, {"initiative": 13, "initiative_net": 13}),
     ({"strike_rank": "-1(6-7)"}, {"initiative": 6, "initiative_net": -1}),
     ({"damage_modifier": "0"}, {"damage_modifier": "+0"}),
     ({"damage_modifier": "+3d4"}, {"damage_modifier": "+3d4"}),
     ({"movement": "12m"}, {"movement": 12}), ({"movement": "4m (15’)"}, {"movement": 4})],
)  # fmt: skip
def test_the_forms_that_attributes_take(attributes, expected):
    report = read_one(creature("guard", attributes=attributes)).report
    assert expected.items() <= report.items()


@pytest.mark.parametrize("stats", [[{"INT": 10}, {"POW": 14}], []])
def test_a_spirit_has_no_body_and_is_not_dead(stats):
    spirit = read_one(creature("guard", stats=stats, hit_locations=[]))
    assert (spirit.report["locations"], spirit.stats.vitals.condition) == ({}, "Unhurt")


def test_whatever_has_no_field_is_in_the_notes():
    extras = {"features": ["Smells of peat"], "cults": ["Owl"], "spirits": [{"name": "Wisp"}]}
    guard = creature("guard", skills=[{"Evade": 30}, {"evade": 45}], **extras)
    notes = read_one({"enemies": [guard], "party_name": "The watch"}).sheet["notes"]
    for text in ("Smells of peat", "Owl", "Wisp", "evade: 45", "Party name: The watch"):
        assert text in notes


def test_a_location_is_named_and_known_as_a_limb():
    names = ("dragon's head", "Hind legs")
    body = [{"name": name, "range": "1-10", "hp": 3} for name in names]
    locations = read_one(creature("beast", hit_locations=body)).sheet["locations"]
    assert [(row["name"], row["limb"]) for row in locations] == [
        ("Dragon's Head", False),
        ("Hind Legs", True),
    ]


def test_a_bad_range_is_refused_with_its_place():
    broken = creature("beast", hit_locations=[{"name": "Tail", "range": "0-30", "hp": 3}])
    with pytest.raises(FileError, match=r"character 2, hit_locations\[0\].range: It must be a d20"):
        files.read(json.dumps([creature("guard"), broken]).encode())


def test_feet_become_metres():
    walkers = read_all(sample("meg-feet.json"))
    assert [each.report["movement"] for each in walkers] == [6, 6, 6, 5]
    assert "Movement “20', 60' fly” is read as 6 m" in walkers[0].warnings
    assert "Movement: 20', 60' fly" in walkers[0].sheet["notes"]


def test_a_colossal_weapon_keeps_its_size_and_gets_its_tags():
    (maul,) = read_one(sample("meg-colossal.json")).sheet["weapons"]
    assert (maul["size"], maul["bludgeoning"], maul["two_handed"]) == ("C", True, True)


def test_a_score_of_0_means_having_none():
    creatures = read_all(sample("meg-zero-score.json"))
    states = [(each.stats.vitals.condition, each.stats.vitals.turns) for each in creatures]
    assert states == [("Unhurt", 2)] * 6
    assert all(f"{each.name[:3]} 0: read as having none" in each.warnings for each in creatures)


def test_damage_is_the_dice_that_it_starts_with():
    walker = read_one(sample("meg-damage-text.json"))
    assert [row["damage"] for row in walker.sheet["weapons"]] == (
        "1d8 1d6+1 2+1d6 1d6+1d4+2 1d8-1d2 1d6 1d4 1d6+1 0 2d6 1d3-1".split()
    )
    for odd in ("1d6/1d8", "1d4+poison", "special", "2d6x2"):
        assert f"damage “{odd}”" in walker.warnings
        assert any(f"Damage {odd}" in row["detail"] for row in walker.sheet["weapons"])


def test_a_spirit_is_described_in_words():
    wisp = read_one(sample("meg-spirit.json"))
    assert wisp.report["damage_modifier"] == "+0"
    assert wisp.sheet["notes"] == "Spirit damage: 1d8\nSpirit intensity: 2"
    notes = read_one(sample("meg-bound-spirit.json")).sheet["notes"]
    assert notes.startswith("Spirit: Fen Wisp. INT 12, POW 15, CHA 9. Spectral combat 74%")
    assert "_" not in notes


def test_twins_are_both_kept():
    twins = read_one(sample("meg-twin-styles.json"))
    assert_gives(twins, {"Bog Brawler": 55, "Bog Brawler (2)": 80, "Sling attack": "80% 2d6+1d2"})
    named = read_one(sample("meg-skill-names.json"))
    assert_gives(named, {"Evade": 61, "Lore": 30, "Lore (2)": 70, "Lore (Eels)": 66})
    assert named.report["passions"] == {"Unnamed passion": 40, "Hate dry land": 57}


def test_a_feature_in_markdown_is_a_trait():
    (trait,) = read_one(sample("meg-markdown.json")).sheet["traits"]
    assert (trait["name"], trait["detail"]) == ("Marsh Sight", "sees through fog")


def test_what_the_generator_does_not_clamp_is_mended_and_named():
    guard = creature("guard", skills=[{"Evade": -4}])
    guard["combat_styles"][0]["name"] = ""
    guard["hit_locations"][0] |= {"ap": -1, "hp": 0}
    guard = read_one(guard)
    assert_gives(guard, {"Evade": 0, "Unnamed Combat Style": 58, "Right Leg": "1–3 1/1 AP 0"})
    for said in ("Evade is −4", "has no name", "Right Leg armour is −1", "Hit Points is 0"):
        assert said in guard.warnings
