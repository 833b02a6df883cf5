"""The ten creatures, against their printed stat blocks."""

import re

import pytest

from rules.registry import GAMES
from tests.rules.importing import as_text, assert_gives, figures, read_all, read_one, sample
from tests.rules.playing import Character

PAGE = sample("creatures.md")
PRINTED = dict(re.findall(r"\*\*(.+)\*\*\n((?:- .+\n)+)", PAGE))
BESTIARY = dict(GAMES["d100"].bestiary())


def creature(name):
    return Character("d100", BESTIARY[name].model_dump())


def printed(name, label):
    return re.search(rf"{label}: ([^;\n]+)", PRINTED[name])[1]


def pieces(name, label):
    return re.search(rf"- {label}: (.+)", PRINTED[name])[1].split("; ")


def printed_figures(name):
    scores = re.findall(r"(\w+) (\d+)", printed(name, "Characteristics"))
    styles = re.search("Combat Style: (.+)", PRINTED[name])[1]
    ratings = [
        *re.findall(r"(\w[^,]*) (\d+)", printed(name, "Skills")),
        *re.findall(r"(?:^|; )([\w ]+?)(?: \(.+?\))?,? (\d+)%", styles),
    ]
    return {
        **{key: "—" if score == "0" else score for key, score in scores},
        **{skill: int(value) for skill, value in ratings},
        "action_points": int(printed(name, "Action Points")),
        "damage_modifier": printed(name, "Damage Modifier").replace("-", "+0"),
        **dict.fromkeys(("initiative", "initiative_net"), int(printed(name, "Initiative"))),
        "movement": int(printed(name, "Move").partition("m")[0]),
    }


def test_the_bestiary_has_all_ten():
    assert (list(BESTIARY), len(PRINTED)) == (list(PRINTED), 10)


@pytest.mark.parametrize("name", PRINTED)
def test_a_creature_has_its_printed_figures(name):
    beast = creature(name)
    assert_gives(beast, printed_figures(name) | {"luck_points": 0})
    assert [f"{p.span} {p.name} {p.armour}/{p.maximum}" for p in beast.stats.places] == [
        re.sub("Front(?! Leg)", "Front Leg", each).replace("-", "–")
        for each in pieces(name, "Locations")
        for each in [each.replace("17-20", "19-20") if name == "Shark" else each]
    ]
    weapons = zip(beast.sheet["weapons"], beast.stats.attacks, strict=True)
    assert [
        f"{row['name']} {row['size']} {attack.damage}"
        + (f" {row['armour_points']}/{row['hit_points']}" if row["hit_points"] else "")
        for row, attack in weapons
    ] == [each.partition(" (")[0] for each in pieces(name, "Weapons")]
    assert [row["key"] for row in beast.sheet["traits"] if row["key"]] == [
        each.partition(" (")[0].lower().replace(" ", "_")
        for each in printed(name, "Abilities").split(", ")
    ]
    assert (beast.stats.vitals.condition, beast.stats.notices) == ("Unhurt", [])
    assert beast.sheet["notes"] == ""


@pytest.mark.parametrize("name", PRINTED)
def test_a_creature_is_the_same_when_its_text_is_pasted_back(name):
    beast = creature(name)
    pasted = read_one(as_text(name, beast))
    assert (pasted.name, figures(pasted)) == (name, figures(beast))
    for key in ("traits", "natural_armour", "spells"):
        assert pasted.sheet[key] == beast.sheet[key]
    assert pasted.stats.attacks == beast.stats.attacks


def test_the_printed_page_can_be_pasted_whole():
    pasted = read_all(PAGE)
    assert [each.name for each in pasted] == list(PRINTED)
    for each in pasted:
        assert_gives(each, printed_figures(each.name))
        assert [attack.damage for attack in each.stats.attacks] == [
            attack.damage for attack in creature(each.name).stats.attacks
        ]


def test_weapons_have_their_own_skill_and_tags():
    assert_gives(creature("Dragon"), {"Flame Breath attack": "80% 4d6", "Magic": 78})
    assert_gives(creature("Horse"), {"Trample attack": "52% 2d12", "Hoof attack": "62% 1d6+1d12"})
    gore, axe, _, shield = BESTIARY["Minotaur"].weapons
    assert (gore.tags, shield.wards) == ({"natural", "impaling"}, 4)
    assert axe.tags == {"cutting", "sundering", "two_handed"}


def test_a_creature_has_no_luck_whatever_its_pow():
    sheet = BESTIARY["Horse"].model_dump()
    sheet["characteristics"]["POW"] = 30
    assert Character("d100", sheet).report["luck_points"] == 0
