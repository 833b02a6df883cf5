"""Numbers, dice expressions and real dice, as people type them."""

from random import Random

import pytest

from rules.core import dice
from rules.core.errors import RuleError
from rules.core.fields import Measure, Number, Text
from tests.rules.playing import d100, mva, seeded, weird

SHIFT = Number("shift", "Shift", low=-99, high=9_999)
HEIGHT = Measure("height", "Height")


@pytest.mark.parametrize(
    ("text", "number"),
    [(" 12 ", 12), ("+2", 2), ("−2", -2), ("– 2", -2), ("65%", 65), ("65 %", 65), ("007", 7),
     ("１２", 12), ("1,000", 1000), ("1\u00a0000", 1000), ("12.0", 12)],
)  # fmt: skip
def test_a_whole_number_is_read_as_meant(text, number):
    assert SHIFT.read(text) == number


@pytest.mark.parametrize(
    ("text", "number"),
    [("1,8", 1.8), ("1.8", 1.8), (" 1.80 m", 1.8), ("80KG", 80), (",5", 0.5), ("0,125", 0.125),
     ("", None)],
)  # fmt: skip
def test_a_measure_is_read_as_meant(text, number):
    assert HEIGHT.read(text) == number


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1,200", "Write 1200 or 1.200"), ("nan", "not a number"), ("-1", "from 0 to")],
)
def test_a_doubtful_measure_is_refused(text, cause):
    with pytest.raises(RuleError, match=cause):
        HEIGHT.read(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("abc", "“abc” is not a whole number"), ("", "needs a number"), ("1,8", "not a whole"),
     ("−5", "from 0 to 999, not −5"), ("99999", "from 0 to 999, not 99999"), ("1000", "to 999")],
)  # fmt: skip
def test_a_bad_score_is_refused_beside_its_field(text, cause):
    with pytest.raises(RuleError, match=cause) as refusal:
        d100().set("characteristics.STR", text)
    assert refusal.value.field == "characteristics.STR"


def test_text_loses_what_cannot_be_stored_and_keeps_to_its_limit():
    name = Text("name", "Name")
    assert name.read(" A\0sha \n Varr\ud800") == "Asha Varr"
    assert name.read("x" * 120) == "x" * 120
    with pytest.raises(RuleError, match="at most 120 characters, not 121"):
        name.read("x" * 121)


@pytest.mark.parametrize(
    ("text", "stored"),
    [("1D8 + 1", "1d8+1"), ("d6", "1d6"), ("d%", "1d100"), ("2d6 − 1d4", "2d6-1d4"),
     ("+1d2", "1d2"), ("0", "0"), ("100d1000", "100d1000"), (" 3 d 6 ", "3d6")],
)  # fmt: skip
def test_a_dice_expression_has_one_stored_form(text, stored):
    assert str(dice.parse(text)) == stored


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1000d1000", "At most 100 dice"), ("50d6+51d6", "At most 100 dice"), ("", "needs dice"),
     ("1d1001", "1 to 1,000 sides"), ("1d0", "1 to 1,000 sides"), ("2d", "not a dice expression"),
     ("2d6*2", "not a dice expression"), ("1+" * 100 + "1", "at most 200 characters"),
     ("d%+" * 60 + "1", "at most 200 characters")],
)  # fmt: skip
def test_a_bad_dice_expression_is_refused_by_its_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        d100().do("roll_dice", expression=text)


def test_any_text_is_refused_or_gives_dice_that_can_be_stored_and_rolled():
    random, accepted = Random(1), 0
    pieces = [*"0123456789dD+-− %.,x\0²٣", "1d6", "+d%", "+2", "999", "d"]
    for _ in range(5_000):
        text = "".join(random.choices(pieces, k=random.choice((1, 2, 3, 5, 8, 90))))
        try:
            expression = dice.parse(text)
        except RuleError:
            continue
        accepted += 1
        assert str(dice.parse(str(expression))) == str(expression)
        assert len(expression.roll(seeded(1))[0]) <= 100
    assert accepted > 500


@pytest.mark.parametrize(
    ("expression", "typed", "total"),
    [("3d6+1", "4 6 1", 12), ("3d6+1", "4, 6, 1", 12), ("3d6+1", "11", 12), ("1d100", "00", 100),
     ("1d10", "0", 10), ("1d100", "07", 7), ("1d8-1d4", "2+3", -1)],
)  # fmt: skip
def test_real_dice_are_used_and_marked_as_typed(expression, typed, total):
    (roll,) = d100().do("roll_dice", expression=expression, typed=typed).rolls
    assert (roll.total, roll.typed) == (total, True)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("7 1 1", "A d6 cannot show 7"), ("4 4", "add a d6"), ("1 1 1 1", "more dice"),
     ("19", "3d6 cannot total 19"), ("2", "cannot total 2"), ("four", "not a list of dice")],
)  # fmt: skip
def test_impossible_real_dice_are_refused(typed, cause):
    with pytest.raises(RuleError, match=cause) as refusal:
        d100().do("roll_dice", expression="3d6", typed=typed)
    assert refusal.value.field == "typed"


def test_each_game_takes_real_dice_for_its_own_rolls():
    assert d100().do("roll", stat="standard:evade", typed="24").rolls[0].verdict == "Success"
    assert weird().do("roll", stat="WIL", typed="6 1 1 1 1").rolls[0].total == 4
    assert mva().do("roll", stat="END", typed="13").rolls[0].total == 17


def test_the_servers_dice_are_not_marked_as_typed():
    assert not d100().do("roll_dice", 3, expression="1d6").rolls[0].typed


def test_a_typed_hyphen_is_stored_as_one_and_told_as_a_minus_sign():
    hero = d100(STR=5, weapons=[{"name": "Half-pike", "damage": "1d6-1"}])
    assert hero.sheet["weapons"][0]["damage"] == "1d6-1"
    assert hero.stats.stat["damage_modifier"].why == ["STR 5 + SIZ 13 = 18: −1d2"]
    [blow] = hero.do("roll_damage", 6, 2, row="r1").rolls
    assert (blow.label, blow.why) == ("Half-pike damage", "1d6−1−1d2")
    assert str(hero.do("roll_dice", 1, expression="1d4-3").rolls[0]) == "1d4−3: −2."
    assert str(mva().do("roll", 1, 1, stat="STR", hindrance=9).rolls[0]).endswith(": −4.")
