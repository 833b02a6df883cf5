"""The skills, bodies, callings and weapons, held against the printed tables."""

import re
from pathlib import Path

import pytest

from rules.games.d100 import arms, skills
from rules.games.d100.callings import CAREERS, CULTURES
from tests.rules.playing import d100

PAGE = Path(__file__).with_name("d100_tables.md").read_text(encoding="utf-8")
PRIMES = {"STR": 3, "CON": 5, "SIZ": 11, "DEX": 23, "INT": 47, "POW": 97, "CHA": 197}


def table(heading):
    lines = re.search(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.M)[1].splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def names(cell):
    return cell.split(", ") if cell else []


@pytest.mark.parametrize(("base", "standard", "professional"), table("Base"))
def test_a_skill_starts_at_its_base(base, standard, professional):
    value = sum(PRIMES[key] for key in re.findall("[A-Z]{3}", base)) * (2 if "×" in base else 1)
    hero, expected = d100(**PRIMES), {}
    for name in names(standard):
        if name == "any Combat Style":
            hero.do("add_styles", name=name)
        expected[name.removesuffix(" (+40)")] = value + 40 * ("+40" in name)
    for name in names(professional) + ["Linguistics"] * ("Language" in professional):
        hero.do("add_skills", name=name.lower())
        expected[name] = value
    assert expected.items() <= hero.report["skills"].items()


def test_there_are_no_other_professional_skills():
    listed = {name for row in table("Base") for name in names(row[2])}
    assert set(skills.PROFESSIONAL) == listed | {"Linguistics"}


@pytest.mark.parametrize(("body", "locations"), table("Body"))
def test_a_body_has_its_locations_and_each_end_of_a_range_hits_it(body, locations):
    hero = d100()
    hero.do("change_body", body=body)
    rows = re.findall(r"(\d+)–(\d+) ([A-Za-z ]+) ([+−]?\d)", locations)
    assert [(place.name, place.maximum) for place in hero.stats.places] == [
        (name, 6 + int(offset.replace("−", "-"))) for _, _, name, offset in rows
    ]
    for *ends, name, _ in rows:
        assert [hero.do("hit", int(end), amount=0).rolls[0].verdict for end in ends] == [name] * 2


@pytest.mark.parametrize(("name", "standard", "professional"), table("Culture") + table("Career"))
def test_a_calling_offers_its_skills(name, standard, professional):
    calling = (CULTURES | CAREERS)[name]
    fixed, *choice = re.split(r", (?:one of |two of |(?=\w+ or ))", standard)
    styles = 2 if "two Styles" in fixed else int("Style" in fixed or name in CULTURES)
    assert calling.standard == [each for each in names(fixed) if "Style" not in each]
    assert calling.among == (re.split(", | or ", choice[0]) if choice else [])
    assert (calling.picks, calling.styles) == (2 if "two of" in standard else 1, styles)
    assert calling.professional == re.split(", | or ", re.sub(r"(\w+) ×2", r"\1, \1", professional))
    assert calling.rivals == [
        n for pair in re.findall(r"(\w+) or (\w+)", professional) for n in pair
    ]


def test_there_are_no_other_callings():
    assert [*CULTURES, *CAREERS] == [row[0] for row in table("Culture") + table("Career")]


@pytest.mark.parametrize("row", table("Melee"), ids=lambda row: row[0])
def test_a_weapon_preset_has_its_printed_numbers(row):
    melee = arms.WEAPONS[row[0]]
    assert [melee.damage, melee.size] == row[1:3]
    assert f"{melee.armour_points}/{melee.hit_points}" == (row[3] or "0/0")
    if row[5]:
        ranged = arms.WEAPONS[row[5]]
        adds = "yes" if ranged.adds_modifier else "no"
        assert [ranged.damage, adds, ranged.range, str(ranged.load or "")] == row[6:]


@pytest.mark.parametrize(
    ("force", "weapons"),
    [("S", "Thrown dagger, Stone"), ("M", "Shotgun"), ("L", "Bow, Sling, Pistol"),
     ("H", "Javelin, Rifle"), ("E", "Plasma rifle, Gauss rifle")],
)  # fmt: skip
def test_a_ranged_weapon_has_its_force(force, weapons):
    assert {arms.WEAPONS[name].size for name in names(weapons)} == {force}


def test_the_suits_have_their_armour_points():
    old = [0, 1, 2, 3, 4, 5, 6, 7]
    modern = [1, 3, 4, 5, 6, 7, 8, 10, 2, 4, 6, 8, 12]
    assert list(arms.ARMOUR.values()) == old + modern
    hero = d100()
    hero.do("wear_suit", suit="Mail")
    assert {place.armour for place in hero.stats.places} == {6}
