"""Slips of the finger, values typed as the sheet spells them, and points that must add up."""

import pytest

from rules.core.errors import RuleError
from tests.rules.playing import d100, labels, mva, weird

EVADE = "standard:evade"


@pytest.mark.parametrize("stat", [EVADE, "DEX", "INT"])
@pytest.mark.parametrize("amount", [-10, 10])
@pytest.mark.parametrize(("faces", "points"), [((51,), 42), ((52, 1), 43)])
def test_an_experience_roll_ignores_modifiers(stat, amount, faces, points):
    modifiers = [{"name": "Spell", "stat": stat, "amount": amount}]
    hero = d100(standard={"evade": 41}, experience_rolls=1, modifiers=modifiers)
    hero.do("improve", *faces, stat=EVADE)
    assert hero.sheet["standard"] == {"evade": points}


def test_an_experience_roll_is_not_wasted_on_an_overridden_skill():
    with pytest.raises(RuleError, match="overridden"):
        d100(experience_rolls=1, overrides={EVADE: "50"}).do("improve", stat=EVADE)


def test_a_bought_action_point_does_not_let_the_pool_refill_past_its_maximum():
    hero = d100(spent={"action_points": 2})
    hero.do("lucky_action")
    hero.do("regain", pool="action_points")
    with pytest.raises(RuleError, match="already full"):
        hero.do("regain", pool="action_points")
    assert hero.stats.pool("action_points").current == 2


def test_rest_refills_action_points():
    hero = d100(spent={"action_points": 2})
    assert "Action points 0 to 2" in hero.rest(1, "minutes").text


@pytest.mark.parametrize("taps", [1, 2])
@pytest.mark.parametrize(
    ("someone", "sheet", "where"),
    [(d100, {"damage": {"chest": 16}, "treated": {"chest": True}}, {"location": "chest"}),
     (d100, {"damage": {"chest": 4}, "aided": {"chest": True}}, {"location": "chest"}),
     (mva, {"damage": {"lethal": 5}}, {"harm": "lethal"})],
)  # fmt: skip
def test_a_slip_that_is_mended_leaves_the_healing_as_it_was(someone, sheet, where, taps):
    hero = someone(**sheet)
    hero.rest(5, "hours")
    before = hero.sheet
    for action in ["damage"] * taps + ["heal"] * taps:
        hero.do(action, **where)
    assert hero.sheet == before


@pytest.mark.parametrize(
    ("label", "faces"), [("Destiny: buy a success", ()), ("Destiny: roll to turn it", (1, 1, 1))]
)
def test_a_hit_that_destiny_gives_offers_its_damage(label, faces):
    hero = weird(destiny=3, weapons=[{"name": "Sabre"}])
    hit = hero.take(hero.do("attack", 5, 5, 5, row="r1"), label, *faces)
    assert hero.take(hit, "Roll damage", 1, 2, 3).rolls[0].total == 6
    assert labels(hero.take(hero.do("roll", 5, 5, 5, stat="DEX"), label, *faces)) == []


def test_strain_lifts_when_the_pool_is_raised_to_0():
    hero = weird(focus_spent=9, strain="drained")
    hero.set("attributes.FOC", 10)
    assert len(hero.do("roll", 1, 1, 1, stat="DEX").rolls[0].faces) == 3
    assert (hero.stats.notices, hero.stats.vitals.condition) == ([], "Unhurt")
    hero.do("spend_focus")
    hero.do("spend_focus", 1)
    assert hero.stats.strain == "none"


@pytest.mark.parametrize(
    ("typed", "die"), [("d8", "d8"), ("D 6", "d6"), ("8", "d8"), ("none", "none")]
)
def test_the_die_type_is_typed_as_it_is_shown(typed, die):
    hero = mva()
    hero.do("override", stat="die", value=typed)
    assert hero.stats.stat["die"].text == die


@pytest.mark.parametrize(
    ("typed", "size", "reach"),
    [("Large", "L", 3), ("tiny", "T", 0), ("s", "S", 1), ("beyond large", "Beyond Large", 3)],
)
def test_reach_follows_a_size_that_is_typed(typed, size, reach):
    hero = mva()
    hero.do("override", stat="size", value=typed)
    assert (hero["size"], hero["reach"]) == (size, reach)


def test_what_is_no_size_is_refused_and_a_stored_one_still_opens():
    with pytest.raises(RuleError, match="“Lrage” is not a size"):
        mva().do("override", stat="size", value="Lrage")
    assert mva(overrides={"size": "Large"})["reach"] == 3
    assert mva(overrides={"size": "Huge"})["size"] == "Huge"


def test_a_skill_is_added_as_the_sheet_spells_it():
    hero = d100()
    hero.do("add_skills", name="lore (Dragons)")
    assert hero.report["skills"]["Lore (Dragons)"] == 26
    with pytest.raises(RuleError, match="speciality Dragons already"):
        hero.do("add_skills", name="Lore (Dragons)", speciality="Giants")


def test_an_mva_skill_cannot_be_there_twice():
    hero = mva(skills=[{"name": "Climbing"}, {"name": "Riding"}])
    with pytest.raises(RuleError, match="“Climbing” is on the sheet already"):
        hero.do("add_skills", name="climbing")
    with pytest.raises(RuleError, match="“Climbing” is on the sheet already"):
        hero.set("skills.r2.name", "CLIMBING")
    hero.set("skills.r1.name", "climbing")


def test_an_mva_item_can_change_speed_while_it_is_carried():
    hero = mva()
    hero.do("add_gear", name="Anvil", speed=-2)
    assert (hero["speed"], "items −2" in hero.stats.stat["speed"].why[0]) == (4, True)
    hero.do("count", among="gear", row="n1", direction="down")
    assert hero["speed"] == 6
