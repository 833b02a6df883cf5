"""Homebrew: its checks, its file, and the characters that are made with it."""

import json
from itertools import product

import pytest

from rules import homebrew_file
from rules.core.errors import FileError
from rules.registry import GAMES
from tests.conftest import FIXTURES
from tests.rules.playing import built, d100, draft_of, seeded
from tests.rules.test_creation import faults, finished, step

FILE = (FIXTURES / "homebrew.json").read_bytes()
CONTENTS = homebrew_file.read(FILE)


def brewed(game, options=None, rolls=None, **answers):
    draft = draft_of(game, options, rolls, **answers)
    draft.homebrew = {}
    for entry in CONTENTS.entries:
        if entry.game.key == game:
            draft.homebrew.setdefault(entry.kind.key, {})[entry.name] = entry.values
    return draft


def at_random(game, seed, options=None, **answers):
    draft = brewed(game, options, **answers)
    GAMES[game].improvise(draft, seeded(seed))
    return finished(game, draft)


def file_of(*entries, **head):
    return json.dumps({"format": "tableside.homebrew", "version": 1, "entries": entries} | head)


def refusal(text):
    with pytest.raises(FileError) as caught:
        homebrew_file.read(text.encode())
    return caught.value.message


@pytest.mark.parametrize("game", ["d100", "weird-century", "mva"])
def test_random_characters_pass_the_guides_checks_and_use_every_entry(game):
    sheets = " ".join(str(at_random(game, seed).sheet) for seed in range(30))
    if game == "d100":  # one career in thirty, and one spell in as many
        sheets += " ".join(
            str(at_random(game, seed, career="Witch-finder").sheet) for seed in range(30)
        )
    names = [entry.name for entry in CONTENTS.entries if entry.game.key == game]
    marks = {"Wyrmhide": "'armour': {'right_leg': 5"}  # a suit leaves only its Armour Points
    assert [name for name in names if marks.get(name, name) not in sheets] == []


@pytest.mark.parametrize("seed", range(40))
def test_a_random_character_of_random_homebrew_passes_the_guides_checks(seed):
    dice = seeded(seed)
    kinds = {kind.key: kind for kind in GAMES["d100"].homebrew_kinds}
    standard, professional, _ = kinds["career"].fields

    def calling():
        return {
            "standard": ",".join(dice.draw(standard.known, dice.die(9))),
            "professional": ",".join(dice.draw(professional.known, dice.die(9) - 1)),
            "styles": str(dice.die(3) - 1),
        }

    throws = {
        key: f"{dice.die(5)}d{dice.pick((1, 3, 6, 6, 20))}+{dice.pick((0, 6, 30))}"
        for key in dice.draw(("STR", "CON", "SIZ", "DEX", "INT", "POW", "CHA"), dice.die(7))
    }
    draft = draft_of(
        "d100",
        {"skill_cap": dice.pick((0, 25))},
        **dict.fromkeys(("culture", "career", "species"), "Own"),
        method=dice.pick(("roll", "assign", "high", "points")),
        tier=dice.pick(("ordinary", "pulp", "paragon")),
        approach=dice.pick(("pools", "pools", "pyramid")),
    )
    draft.homebrew = {}
    for key, typed in (("culture", calling()), ("career", calling()), ("species", throws)):
        values, wrong = kinds[key].read({"name": "Own"} | typed)
        assert not wrong
        draft.homebrew[key] = {"Own": values}
    GAMES["d100"].improvise(draft, dice)
    sheet = finished("d100", draft).sheet
    assert (sheet["culture"], sheet["career"], sheet["species"]) == ("Own", "Own", "Own")


@pytest.mark.parametrize(("method", "seed"), list(product(("roll", "high", "points"), range(3))))
def test_a_species_gives_its_dice_its_body_and_its_movement(method, seed):
    hero = at_random("d100", seed, species="Centaur", method=method)
    scores = hero.sheet["characteristics"]
    assert 9 <= scores["STR"] <= 24
    assert 16 <= scores["SIZ"] <= 36
    if method == "points":  # 80, with 6 more STR and 13 more SIZ on average
        assert sum(scores.values()) == 99
    chest = hero.sheet["locations"][3]
    assert [chest[key] for key in ("name", "low", "high", "offset")] == ["Chest", 13, 15, 2]
    assert hero.sheet["locations"][4]["offset"] == -1
    assert GAMES["d100"].evaluate(hero.sheet, {})[1]["stat"]["movement"]["value"] == 12


def test_another_species_rolls_its_own_dice_and_swaps_only_among_like_ones():
    draft = brewed("d100", method="assign")
    GAMES["d100"].guided.roll(draft, seeded(1), "scores")
    draft.answers["species"] = "Centaur"
    scores = step("d100", draft, "scores")
    assert scores.throws.keys() - draft.rolls.keys() == {"STR (3d6+6)", "SIZ (4d6+12)"}
    assert scores.intro.endswith("Swap scores among CON, DEX, POW and CHA.")


def test_the_guide_copies_what_is_chosen():
    draft = brewed("d100", weapons="Dagger,Glaive_ hooked", suit="Wyrmhide", species="Centaur")
    sheet = built("d100", draft).sheet
    glaive = sheet["weapons"][1]
    assert (glaive["name"], glaive["damage"], glaive["size"]) == ("Glaive, hooked", "1d10+2", "L")
    assert glaive["two_handed"]
    assert list(sheet["armour"].values()) == [5] * 6
    draft.homebrew = {}
    assert "is not on offer any more" in faults("d100", draft, "gear")


@pytest.mark.parametrize(
    ("game", "key", "damage"),
    [
        ("d100", "Glaive_ hooked", "1d10+2"),
        ("weird-century", "Arc lance", "2d6"),
        ("mva", "Flail", "1d6+2"),
    ],
)
def test_a_typed_character_is_offered_the_partys_weapons(game, key, damage):
    draft = brewed(game, weapons=key)
    asked = {each.key: each for step in GAMES[game].manual.steps(draft) for each in step.fields}
    assert key in asked["weapons"].choices
    assert [row["damage"] for row in built(game, draft, "manual").sheet["weapons"]] == [damage]


def test_a_sheets_forms_carry_a_suit_and_a_body_whole():
    game = GAMES["d100"]
    hero = d100()
    for kind, label in (("species", "Centaur"), ("armour", "Wyrmhide (5)")):
        [declared] = [each for each in game.homebrew_kinds if each.key == kind]
        entries = list(brewed("d100").homebrew[kind].values())
        [field] = declared.offer(game.action(declared.action), entries).inputs
        [key] = [key for key, text in field.choices.items() if text == label]
        hero.do(declared.action, **{field.key: key})
    assert hero.sheet["armour"] == dict.fromkeys(
        ("rear_legs", "hindquarters", "front_legs", "chest", "arms", "head"), 5
    )


CAREER = {"game": "d100", "kind": "career", "name": "Spy", "standard": "Stealth"}
SPECIES = {"game": "d100", "kind": "species", "name": "Ogre"}
FLAIL = {"game": "mva", "kind": "weapon", "name": "Flail"}


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (CAREER | {"standard": "Stelth"}, "“Stelth” is not a standard skill. Did you mean Stealth"),
        (CAREER | {"professional": "Lore (Herbs)"}, "not a professional skill. Did you mean Lore?"),
        (CAREER | {"professional": "Track, track"}, "Track can be listed only once."),
        (CAREER | {"standard": ""}, "name from 1 to 22, not 0"),
        (CAREER | {"name": "beast-handler"}, "The rules have “Beast Handler” already."),
        (CAREER | {"name": "?!"}, "needs a letter or a digit"),
        (CAREER | {"styles": 3}, "must be from 0 to 2, not 3"),
        (CAREER | {"styles": True}, "styles: It cannot be true or false."),
        (CAREER | {"skills": "Ride"}, "“skills” is not one of game, kind, name, standard"),
        (CAREER | {"kind": "class"}, "kind: It must be weapon, armour, spell, culture"),
        (CAREER | {"game": "chess"}, "game: It must be d100"),
        (SPECIES | {"STR": "3d"}, "entry 1 (“Ogre”), STR: “3d” is not a dice expression"),
        (SPECIES | {"STR": "1d6+1d4"}, "must be one kind of die"),
        (SPECIES | {"STR": "2d600"}, "at most 999"),
        (SPECIES | {"body": "Snake"}, "must be Humanoid, Quadruped or Winged quadruped"),
        (SPECIES | {"locations": "1-19 Blob"}, "No location is hit on 20."),
        (SPECIES | {"locations": "1-20 Blob 2"}, "“1-20 Blob 2” is not a location"),
        (FLAIL | {"lethal": "maybe"}, "lethal: It must be true or false"),
        (FLAIL | {"damage": [1]}, "damage: It must be a single value"),
        ({"game": "d100", "kind": "armour", "name": "Hide"}, "Armour Points needs a number."),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(entry, cause):
    assert cause in refusal(file_of(entry))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "empty"),
        ("Spy: Stealth", "not a homebrew file"),
        (FILE.decode()[:-9], "cut off"),
        (file_of(), "no entries"),
        (file_of(CAREER, version=2), "from a newer Tableside"),
        (file_of(CAREER, format="tableside.character"), "It is “tableside.character”"),
        (file_of(CAREER, CAREER | {"name": "SPY"}), "entry 2 (“SPY”): An earlier career has"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text)


def test_a_file_is_read_back_as_written_and_as_people_save_it():
    assert homebrew_file.read(homebrew_file.write(CONTENTS)) == CONTENTS
    text = FILE.decode()
    loose = text.replace('"armour_points": 4', '"Armour Points": " 4"').replace('"L"', '"large"')
    for content in (text.encode("utf-16"), text.encode("cp1252"), f"```json\n{loose}```".encode()):
        assert homebrew_file.read(content) == CONTENTS
