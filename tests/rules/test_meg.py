"""The encounter generator's files."""

import json

import pytest

from rules import files
from rules.core.errors import FileError
from tests.rules.playing import FIXTURES, Character


def creature(name, **changes):
    return json.loads((FIXTURES / f"meg-{name}.json").read_text())[0] | changes


def imported(data):
    (parsed,) = files.read(json.dumps(data).encode())
    return Character("d100", parsed.sheet)


def test_the_guard_keeps_the_files_numbers():
    guard = imported([creature("guard")])
    report = guard.report
    assert [report[key] for key in ("action_points", "initiative", "initiative_net")] == [3, 12, 8]
    assert (report["skills"]["Athletics"], report["locations"]["right_arm"]["max"]) == (51, 5)
    assert (report["damage_modifier"], report["passions"]) == ("+1d2", {"Loyalty (Town)": 55})
    assert [(style.name, style.text) for style in guard.stats.styles] == [("Watchman", "58%")]
    assert [attack.damage for attack in guard.stats.attacks] == ["1d8+1+1d2", "1d8", "0"]
    assert {row["name"] for row in guard.sheet["modifiers"]} == {"imported"}
    assert guard.sheet["notes"] == "Bored.\n\nTakes bribes."


def test_the_beast_keeps_its_own_body():
    beast = imported([creature("beast")])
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
    report = imported(creature("guard", attributes=attributes)).report
    assert expected.items() <= report.items()


@pytest.mark.parametrize("stats", [[{"INT": 10}, {"POW": 14}], []])
def test_a_spirit_has_no_body_and_is_not_dead(stats):
    spirit = imported(creature("guard", stats=stats, hit_locations=[]))
    assert (spirit.report["locations"], spirit.stats.vitals.condition) == ({}, "Unhurt")


def test_whatever_has_no_field_is_in_the_notes():
    extras = {"features": ["Night sight"], "cults": ["Owl"], "spirits": [{"name": "Wisp"}]}
    guard = creature("guard", skills=[{"Evade": 30}, {"evade": 45}], **extras)
    notes = imported({"enemies": [guard], "party_name": "The watch"}).sheet["notes"]
    for text in ("Night sight", "Owl", "Wisp", "evade: 45", "Party name: The watch"):
        assert text in notes


def test_a_location_is_named_and_known_as_a_limb():
    names = ("dragon's head", "Hind legs")
    body = [{"name": name, "range": "1-10", "hp": 3} for name in names]
    locations = imported(creature("beast", hit_locations=body)).sheet["locations"]
    assert [(row["name"], row["limb"]) for row in locations] == [
        ("Dragon's Head", False),
        ("Hind Legs", True),
    ]


def test_a_bad_range_is_refused_with_its_place():
    broken = creature("beast", hit_locations=[{"name": "Tail", "range": "0-30", "hp": 3}])
    with pytest.raises(FileError, match=r"character 2, hit_locations\[0\].range: It must be a d20"):
        files.read(json.dumps([creature("guard"), broken]).encode())
