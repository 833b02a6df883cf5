"""Stat blocks as people paste them."""

import json
import re
from random import Random

import pytest

from rules import files
from rules.core.errors import FileError
from rules.registry import GAMES
from tests.rules.importing import as_text, assert_gives, figures, read_all, read_one, sample
from tests.rules.playing import Character, d100

pytestmark = pytest.mark.slow

PAGE = sample("text-generator-page.txt")
TABLES = sample("text-rules-table.md")
MARKDOWN = sample("forge-export.md")
BOOK = """\
**Reed Goblin**

A small, sour thing of the fens.

**Skills** Athletics 52%, Lore
(Eels) 30%, Track 64, Evade 62%
**Abilities:** [Night Sight](creatures.md?id=night-sight), Immunity (Fire)
Characteristics | Attributes | 1d20 | Location | AP/HP
STR: 2d6+4 (11) | Action Points: 2 | 1–10 | Body | 1/7
CON: 14 | Damage Modifier: −1d2 | 11–20 | Head | 0/5
SIZ 9 DEX 12 INT 11 POW 10
Movement: 12m/18m Flying; Initiative: +12
Combat Style: Warrior (Spear and Shield), 62% - Formation Fighting
Weapon Size Damage AP/HP Special
Spear M 1d8+1−1d2 4/5 Impale
Sling L 1d8 1/2 Bash, Range 10/150/300m
"""


def test_the_generators_page():
    raider = read_one(PAGE)
    assert_gives(raider, {"STR": "13", "action_points": 3, "initiative": 12, "initiative_net": 9})
    assert_gives(raider, {"Lore (Eels, Pike)": 52, "Fen Raider": 58, "Chest": "10–12 8/8 AP 3"})
    assert_gives(raider, {"Eel spear (2h) attack": "58% 1d8+1+1d2"})
    spear, bow = raider.sheet["weapons"]
    assert (spear["damage"], spear["two_handed"], bow["range"]) == ("1d8+1", True, "15/100/200")
    assert (raider.name, raider.sheet["notes"], raider.warnings) == ("Fen Raider 1", "", "")


def test_a_rules_table():
    lurker = read_one(TABLES)
    assert_gives(lurker, {"INT": "9", "CHA": "—", "initiative": 10, "initiative_net": 8})
    assert_gives(lurker, {"movement": 6, "Swim": 81, "Drag Under": 63, "Spit": 40})
    assert_gives(lurker, {"Body": "7–16 8/8 AP 3", "Bite attack": "63% 1d8+1d6"})
    assert_gives(lurker, {"Spit attack": "40% 1d3", "luck_points": 0})
    assert lurker.stats.vitals.condition == "Unhurt"
    for said in ("INS 9 is read as INT", "“20'” is read as 6 m", "CHA 0: read as having none"):
        assert said in lurker.warnings


def test_a_block_is_read_by_its_labels_and_shapes():
    goblin = read_one(BOOK)
    assert_gives(goblin, {"STR": "11", "SIZ": "9", "movement": 12, "initiative_net": 12})
    assert_gives(goblin, {"Lore (Eels)": 30, "Track": 64, "Evade": 62, "Body": "1–10 7/7 AP 1"})
    assert_gives(goblin, {"Spear attack": "62% 1d8+1-1d2", "Sling attack": "62% 1d8"})
    assert [row["key"] for row in goblin.sheet["traits"]] == ["night_sight", "immunity"]
    assert goblin.sheet["weapons"][1]["range"] == "10/150/300"
    assert "Formation Fighting" in goblin.sheet["styles"][0]["detail"]
    assert goblin.name == "Reed Goblin"
    assert "A small, sour thing of the fens." in goblin.sheet["notes"]


OUTLINE = """\
## Bear
### Description
Large, and cross.
### Hit Locations
| Location | d20 | HP | AP |
|-|-|-|-|
| Body | 1–20 | 9 | 2 |
### Characteristics
| Characteristic | Value |
|---|---|
| **STR** | 20 |
| SIZ | 30 |
- **Movement:** 8 metres
### Skills
- Athletics: 50%
- Endurance 60
### Combat Styles
- *Fury* (bite, claws) 78%
### Weapons
- **Bite**: 1d8+1d10, Size L
- Claw (H) 1d6+1d10
"""


def test_a_block_in_headings_and_bullets():
    bear = read_one(OUTLINE)
    assert_gives(bear, {"STR": "20", "Body": "1–20 9/9 AP 2", "movement": 8, "Endurance": 60})
    assert_gives(bear, {"Athletics": 50, "Claw attack": "78% 1d6+1d10"})
    assert (bear.name, [row["size"] for row in bear.sheet["weapons"]]) == ("Bear", ["L", "H"])


def from_a_browser(text):
    rows = (row for row in text.splitlines() if not re.fullmatch(r"[|: -]+", row))
    return "\n".join(re.sub(r" *\| *", "\t", row.strip("#|* ")) for row in rows)


SHAPES = {
    "from a browser": from_a_browser,
    "spaces for tabs": lambda text: from_a_browser(text).replace("\t", "  "),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "indented": lambda text: re.sub("(?m)^", "  ", text),
    "quoted": lambda text: re.sub("(?m)^", "> ", text),
    "fenced": lambda text: f"```\n{text}\n```",
    "bold labels": lambda text: re.sub("(Action.Points|Skills|Characteristics)", r"**\1**", text),
    "a stray NUL, and colours": lambda text: text.replace("CON", "\x1b[32mCON\x1b[0m\0", 1),
    "en dashes": lambda text: re.sub(r"(?<=\d)-(?=\d)", "–", text),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("text", [PAGE, TABLES, MARKDOWN], ids=["page", "tables", "markdown"])
def test_the_shape_of_a_paste_makes_no_difference(text, shape):
    assert figures(read_one(SHAPES[shape](text))) == figures(read_one(text))


def test_several_in_one_paste_are_several_creatures():
    blocks = [PAGE, PAGE, BOOK, MARKDOWN, MARKDOWN, TABLES, BOOK, MARKDOWN, PAGE, TABLES, OUTLINE]
    together = read_all("\n\n".join(blocks))
    apart = list(map(read_one, blocks))
    assert [(each.name, figures(each)) for each in together] == [
        (each.name, figures(each)) for each in apart
    ]


@pytest.mark.parametrize(("name", "sheet"), GAMES["d100"].samples())
@pytest.mark.parametrize("fatigue", ["fresh", "exhausted", "comatose"])
def test_our_own_text_comes_back_with_its_wounds_and_fatigue(name, sheet, fatigue):
    hurt = {"damage": {"head": 9}, "spent": {"luck_points": 1}, "overrides": {"movement": "4"}}
    original = Character("d100", sheet.model_dump() | hurt | {"fatigue": fatigue})
    pasted = read_one(as_text(name, original))
    assert (pasted.name, figures(pasted)) == (name, figures(original))


def test_our_own_text_comes_back_with_a_minus_sign_in_its_damage():
    text = as_text("Asha", d100(STR=5, weapons=[{"name": "Club", "damage": "1d6-1"}]))
    assert "1d6−1−1d2" in text
    assert [each.damage for each in read_one(text).stats.attacks] == ["1d6-1-1d2"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("| Action Points | 2 |", "| Action Points | lots |", "Action Points: “lots” was not"),
        ("| L | 1d8+1d6", "| Q | 1d8+1d6", "Bite, Size: “Q” was not understood"),
        ("| Move | 20' |", "", "No number is given for Movement, so it has 6 m"),
        ("1d8+1d6", "1d8", "No weapon's damage shows the Damage Modifier, +1d6"),
        ("Swim 81%", "Swim well", "“Swim well” was not understood"),
        ("| 3/8 |", "| tough |", "Body, AP/HP: “tough” was not understood"),
        ("| Move |", "| Action Points | 3 |\n| Move |", "Action Points is given twice"),
        (TABLES[TABLES.index("| 1d20") :], "", "No hit locations were found"),
    ],
)
def test_what_is_not_understood_is_named(old, new, said):
    assert said in read_one(TABLES.replace(old, new)).warnings


REFUSALS = {
    "stat block of “Fen Lurker”, but it has no characteristics.* Tableside reads": re.sub(
        r"\| Characteristics.*", "", TABLES
    ),
    "character 2: This looks like a stat block of “Fen Lurker”": PAGE
    + re.sub(r"\| Characteristics.*", "", TABLES),
    "another game's stat block: it has WIS": "Orc\nSTR DEX CON INT WIS CHA\n16 12 16 7 11 10",
    "another game's stat block: it has EDU": "STR 60 CON 50 SIZ 65 DEX 40 POW 50 EDU 70",
    "looks like prose.* stat blocks as text": "He has STR 18 or so, and a 50% chance to win.",
    "JSON with something before it": '// Mine\n{"chars": {\n"STR": 12,\n"POW": 9}}',
    "STR: “3d6” is not a whole number": "STR 3d6, CON 3d6, SIZ 2d6+6, POW 3d6",
    "location “Tail”: It must be a d20 range": TABLES.replace("1-6", "1-60"),
    "at most 500 characters": "STR 9, POW 9\n" * 501,
    "in 50,000 lines": "a\r" * 50_001,
    "at most 1,000,000 characters of text": "STR 9 " * 250_000,
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_refusal_says_what_the_text_looked_like(message):
    with pytest.raises(FileError, match=message):
        read_all(REFUSALS[message])


PIECES = [
    *"|\t\n:;,()[]%/-+*#×0 \ud800",
    "999",
    "9" * 5_000,
    "1d",
    "STR",
    "ſtr",
    "٣",
    "²",
    "ß" * 130,
]
PIECES += ["---\n", "Skills:", "Notes", "Weapons: ", "AP 3", "Net Initiative 3", "Passion:"]


@pytest.mark.parametrize("text", [PAGE, TABLES, MARKDOWN, BOOK], ids=range(4))
def test_damaged_text_raises_only_our_own_errors(text):
    random = Random(text)
    accepted = 0
    for _ in range(100):
        damaged = text
        for _ in range(random.choice((1, 3, 9))):
            at = random.randrange(len(damaged))
            damaged = damaged[:at] + random.choice(PIECES) + damaged[at + random.randrange(9) :]
        try:
            found = files.read(damaged.encode(errors="replace"))
        except FileError:
            continue
        accepted += 1
        json.dumps([each.sheet for each in found], ensure_ascii=False, allow_nan=False).encode()
    assert accepted > 30
