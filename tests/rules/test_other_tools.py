"""Files from Foundry, Roll20 and character-forge."""

import json
from random import Random

import pytest

from rules import files
from rules.core.errors import FileError
from tests.rules.importing import assert_gives, figures, read_one, sample
from tests.rules.test_files import mutated, rewritten

pytestmark = pytest.mark.slow

TAM = {
    "STR": "15",
    "action_points": 3,
    "damage_modifier": "+1d2",
    "fatigue": "Winded",
    "initiative": 13,
    "initiative_net": 11,
    "Magic points": "7/10",
    "Athletics": 46,
    "Lore (Bells)": 48,
    "Belfry Guard": 61,
    "Loyalty to the tower": 54,
    "Left Arm": "16–18 2/5 AP 0",
    "Bell hammer attack": "61% 1d8+1+1d2",
}
ILSE = {
    "action_points": 3,
    "damage_modifier": "+1d2",
    "initiative": 14,
    "initiative_net": 13,
    "Athletics": 42,
    "Customs": 71,
    "Evade": 45,
    "Native Tongue": 62,
    "Survival": 38,
    "Craft (Nets)": 43,
    "Lore (Tides)": 38,
    "Track": 26,
    "Gambling": 23,
    "Reed Runner": 55,
    "Loyalty to the ferrymen": 53,
    "Hate the tollkeeper": 52,
    "Chest": "10–12 8/8 AP 3",
    "Shortspear attack": "55% 1d8+1+1d2",
}
FILES = ("foundry-mythras.json", "roll20-vttes.json", "forge.mythras.json")


def item(actor, name):
    return next(each["system"] for each in actor["items"] if each["name"] == name)


def test_foundrys_totals_are_worked_out_from_its_inputs():
    tam = read_one(sample("foundry-mythras.json"))
    assert_gives(tam, TAM | {"Luck points": "1/3", "rolls": 2, "Customs": 68, "Folk Magic": 40})
    assert_gives(tam, {"Head": "19–20 7/7 AP 0", "Chest": "10–12 8/8 AP 5"})
    assert_gives(tam, {"Abdomen": "7–9 7/7 AP 2", "Sling attack": "61% 1d8"})
    assert tam.sheet["characteristics"]["STR"] == 13
    assert [(row["name"], row["quantity"]) for row in tam.sheet["money"]] == [("Silver", 41)]
    assert tam.sheet["spells"][0]["detail"] == "Folk Magic. Rings once."
    assert tam.sheet["weapons"][0]["bludgeoning"]
    assert tam.sheet["notes"].startswith("Deaf in one ear.")
    assert "Luck Points left are given as 1 and as 2" in tam.warnings


def test_an_old_foundry_document_with_its_items_in_any_order_reads_the_same():
    actor = sample("foundry-mythras.json")
    old = json.loads(json.dumps(actor).replace('"system"', '"data"'))
    old["items"].reverse()
    del old["_stats"]
    assert figures(read_one(old)) == figures(read_one(actor))


def test_what_foundry_leaves_unset_is_named():
    actor = sample("foundry-mythras.json")
    actor["system"]["trackedStats"]["luckPoints"]["value"] = 0
    actor["system"] |= {"player": "Real Name", "homeland": "The Fens"}
    item(actor, "Head").update(rollRangeStart=20, rollRangeEnd="")
    item(actor, "Scale vest")["location"] = ["gone"]
    item(actor, "Padded coat")["location"] = ["Unequipped"]
    item(actor, "Athletics")["trainingVal"] = "lots"
    tam = read_one(actor)
    assert_gives(tam, {"Luck points": "3/3", "Head": "20 7/7 AP 0", "Chest": "10–12 8/8 AP 5"})
    for said in ("Luck Points left are 0", "Padded coat is equipped, but", "Athletics: “lots”"):
        assert said in tam.warnings
    assert "Homeland: The Fens" in tam.sheet["notes"]
    assert "Real Name" not in json.dumps(tam.sheet)


def test_the_other_foundry_system_is_refused_by_name():
    actor = {"type": "character", "system": {}, "items": [{"type": "hit-location"}]}
    with pytest.raises(FileError, match=r"“mythras-imperative” system.* Tableside reads"):
        read_one(actor)


def roll20(**changes):
    character = sample("roll20-vttes.json")
    kept = [each for each in character["attribs"] if each["name"] not in changes]
    pairs = ((name, v if isinstance(v, tuple) else (v, "")) for name, v in changes.items())
    added = [{"name": name, "current": current, "max": most} for name, (current, most) in pairs]
    return character | {"attribs": kept + added}


def test_roll20s_totals_are_kept():
    tam = read_one(roll20())
    assert_gives(tam, TAM | {"Luck points": "1/2", "Chest": "10–12 8/8 AP 4"})
    assert (len(tam.stats.places), tam.sheet["notes"], tam.warnings) == (7, "Deaf in one ear.", "")


def test_roll20s_fatigue_is_counted_once():
    tam = read_one(roll20(fatigue=5, initiative_bonus=7, action_points=(1, 2), movement_rate=3))
    assert_gives(tam, {"fatigue": "Exhausted", "initiative": 13, "initiative_net": 7})
    assert_gives(tam, {"Action points": "1/2", "movement": 3})


def test_roll20s_secret_text_is_private_and_its_player_is_left_out():
    secret = {"gmnotes": "%3Cp%3EA%20spy%20%u2014%20for%20Zo%EB%3C/p%3E"}
    tam = read_one(roll20(player_name="Real Name", social_class="Serf") | secret)
    assert tam.private_notes == "A spy — for Zoë"
    assert tam.sheet["notes"] == "Deaf in one ear.\n\nSocial class: Serf"


def test_forges_totals_are_worked_out_from_its_choices():
    ilse = read_one(sample("forge.mythras.json"))
    assert_gives(ilse, ILSE | {"Left Arm": "16–18 2/5 AP 0", "Luck points": "1/2", "rolls": 2})
    assert (ilse.name, ilse.stats.fatigue) == ("Ilse Marrow", "Winded")
    assert ilse.sheet["weapons"][0]["impaling"]


def test_forges_markdown_agrees_with_its_json():
    ilse = read_one(sample("forge-export.md"))
    state = sample("forge.mythras.json") | {"play": {}}
    state["xp"]["pool"] = 0
    assert_gives(ilse, ILSE)
    assert figures(ilse) == figures(read_one(state))
    assert ilse.sheet["notes"].startswith("Owes the ferryman.")
    assert ("Eel trap", 2) in [(row["name"], row["quantity"]) for row in ilse.sheet["gear"]]


def test_forges_names_with_no_preset_are_listed():
    state = sample("forge.mythras.json") | {"gearWeapons": ["Rapier", "Sling"]}
    state["armor"] |= {"Head": "Articulated Plate (gothic plate)", "Each Leg": "Plated Mail (x)"}
    state["concept"]["player"] = "Real Name"
    ilse = read_one(state)
    assert "No weapon of ours matches “Rapier”" in ilse.warnings
    assert "Head: no armour of ours matches “Articulated Plate" in ilse.warnings
    assert_gives(ilse, {"Sling attack": "55% 1d8", "Left Leg": "4–6 6/6 AP 7"})
    assert "Real Name" not in json.dumps(ilse.sheet)


def test_a_quick_paragon_from_forge():
    state = sample("forge.mythras.json") | {
        "creationMode": "quick",
        "archetype": "paragon",
        "archAdvantages": ["ap", "hp"],
        "qProf": [None, "Lore"],
        "qProfSpec": ["", "Eels"],
        "fixedAP": 2,
        "xp": {},
        "qStyleOn": True,
        "qStyleName": "Brawler",
        "alloc": {"quick": {"prof:Lore|eels": 10, "style:quick": 5}},
    }
    expected = {"action_points": 3, "Lore (Eels)": 36, "Brawler": 32, "Survival": None}
    assert_gives(read_one(state), expected | {"Left Arm": "16–18 2/7 AP 0"})


def test_an_unfinished_character_from_forge_is_refused():
    state = sample("forge.mythras.json")
    state["chars"] |= {"POW": None, "CHA": None}
    with pytest.raises(FileError, match="unfinished, with no POW or CHA"):
        read_one(state)


@pytest.mark.parametrize("name", FILES)
def test_the_case_of_keys_and_quotes_round_numbers_make_no_difference(name):
    def quote(value):
        return f" {value} " if isinstance(value, int | str) else value

    respelt = rewritten(sample(name), str.upper, quote)
    assert figures(read_one(respelt)) == figures(read_one(sample(name)))


@pytest.mark.parametrize("name", FILES)
def test_whole_numbers_may_have_a_decimal_point(name):
    pointed = json.loads(json.dumps(sample(name)), parse_int=float)
    assert files.read(json.dumps(pointed).encode()) == files.read(json.dumps(sample(name)).encode())


@pytest.mark.parametrize("name", [*FILES, "meg-bound-spirit.json", "meg-markdown.json"])
def test_a_damaged_file_raises_only_our_own_errors(name):
    random = Random(name)
    data = sample(name)
    accepted = 0
    for _ in range(100):
        try:
            (parsed,) = files.read(mutated(data[0] if isinstance(data, list) else data, random))
        except FileError as error:
            error.message.encode()
            continue
        accepted += 1
        stored = [parsed.name, parsed.sheet, parsed.warnings, parsed.private_notes]
        assert b"\\u0000" not in json.dumps(stored, ensure_ascii=False, allow_nan=False).encode()
    assert accepted > 30
