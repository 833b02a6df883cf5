"""What follows from the characteristics, from armour and from fatigue."""

import pytest

from rules.core.errors import RuleError
from rules.core.stats import Severity
from tests.rules.playing import d100

DAMAGE = {
    5: "-1d8", 10: "-1d6", 15: "-1d4", 20: "-1d2", 25: "+0", 30: "+1d2", 35: "+1d4", 40: "+1d6",
    45: "+1d8", 50: "+1d10", 60: "+1d12", 70: "+2d6", 80: "+1d8+1d6", 90: "+2d8",
    100: "+1d10+1d8", 110: "+2d10", 120: "+2d10+1d2", 130: "+2d10+1d4", 140: "+2d10+1d6",
    150: "+2d10+1d8", 160: "+3d10", 170: "+3d10+1d2",
}  # fmt: skip


@pytest.mark.parametrize(("below", "top"), list(zip([-1, *DAMAGE], DAMAGE, strict=False)))
def test_damage_modifier_at_both_edges_of_a_band(below, top):
    for total in (below + 1, top):
        assert d100(STR=total // 2, SIZ=total - total // 2)["damage_modifier"] == DAMAGE[top]


def test_damage_modifier_has_no_upper_end():
    assert d100(STR=30, SIZ=30)["damage_modifier"] == "+1d12"
    assert d100(STR=999, SIZ=999)["damage_modifier"] == "+39d10+1d8"


@pytest.mark.parametrize(
    ("score", "rate"),
    [(0, 1), (6, 1), (7, 2), (12, 2), (13, 3), (18, 3), (19, 4), (24, 4), (25, 5)],
)
def test_the_attributes_that_go_by_sixes(score, rate):
    assert d100(CON=score)["healing_rate"] == rate
    assert d100(POW=score)["luck_points"] == rate
    assert d100(CHA=score)["experience_modifier"] == rate - 2
    assert d100(POW=score)["magic_points"] == score


@pytest.mark.parametrize(
    ("total", "leg", "abdomen", "chest", "arm"),
    [(0, 1, 2, 3, 1), (5, 1, 2, 3, 1), (6, 2, 3, 4, 1), (10, 2, 3, 4, 1), (11, 3, 4, 5, 2),
     (15, 3, 4, 5, 2), (16, 4, 5, 6, 3), (25, 5, 6, 7, 4), (26, 6, 7, 8, 5), (30, 6, 7, 8, 5),
     (31, 7, 8, 9, 6)],
)  # fmt: skip
def test_a_new_character_has_full_hit_points_by_band(total, leg, abdomen, chest, arm):
    places = d100(CON=total // 2, SIZ=total - total // 2).stats.places
    expected = [leg, leg, abdomen, chest, arm, arm, leg]
    assert [(place.current, place.maximum) for place in places] == [(n, n) for n in expected]


def test_initiative_rounds_up_everywhere():
    hero = d100(DEX=12, INT=13)
    assert hero["initiative"] == hero.report["initiative"] == hero.report["initiative_net"] == 13
    block = dict(hero.game.stat_block(hero.begin().sheet, hero.stats))
    assert "Net Initiative 13" in block["Attributes"]


def test_only_the_highest_worn_armour_slows_initiative():
    hero = d100(armour={"head": 5, "chest": 3}, natural_armour={"chest": 9})
    assert (hero["initiative"], hero["initiative_net"]) == (13, 8)


def test_damage_stays_as_a_maximum_rises_and_falls():
    hero, seen = d100(CON=12, damage={"chest": 3}), []
    for constitution in (12, 13, 12, 0, 12):
        hero.set("characteristics.CON", constitution)
        seen.append((hero.stats.place("chest").current, hero.stats.place("chest").maximum))
    assert seen == [(4, 7), (5, 8), (4, 7), (2, 5), (4, 7)]


def test_a_modifier_on_one_location_outlasts_a_change_of_con():
    hero = d100()
    hero.do("add_modifier", stat="locations:chest", amount=1, name="Tough")
    hero.set("characteristics.CON", 18)
    assert (hero["locations:chest"], hero["locations:abdomen"]) == (10, 8)
    assert "Tough: +1" in hero.stats.stat["locations:chest"].why


def test_a_temporary_change_flows_into_everything_and_comes_off():
    hero = d100()
    before = hero.report
    hero.do("add_modifier", stat="CON", direction="down", amount=4, name="Poison")
    assert (hero["healing_rate"], hero["locations:chest"], hero["standard:endurance"]) == (2, 7, 20)
    hero.do("remove_modifier", row="n1")
    assert hero.report == before


def test_an_override_stands_until_it_is_removed():
    hero = d100(weapons=[{"name": "Axe", "damage": "1d6+1"}])
    hero.do("override", stat="damage_modifier", value="1D4")
    hero.set("characteristics.STR", 30)
    assert (hero["damage_modifier"], hero.stats.attacks[0].damage) == ("+1d4", "1d6+1+1d4")
    hero.do("remove_override", stat="damage_modifier")
    assert hero["damage_modifier"] == "+1d8"


@pytest.mark.parametrize(
    ("key", "meaning"),
    [("STR", "cannot move or lift"), ("CON", "dead"), ("DEX", "paralysed"), ("INT", "mindless"),
     ("POW", "no will of their own"), ("CHA", "socially incapable")],
)  # fmt: skip
def test_zero_has_a_meaning_and_an_absent_score_has_none(key, meaning):
    assert [each.text for each in d100(**{key: 0}).stats.notices] == [f"{key} is 0: {meaning}."]
    absent = d100(**{key: None}).stats
    assert (absent.notices, absent.vitals.severity) == ([], Severity.UNHURT)


def test_the_ways_to_move():
    hero = d100(height=1.8)
    keys = ("movement", "run", "sprint", "crawl", "swim", "jump_across", "jump_up")
    assert [hero[key] for key in keys] == [6, 18, 30, 2, 6, 3.6, 0.9]


@pytest.mark.parametrize(
    ("worn", "climb"), [(7, 6), (8, 5), (15, 5), (16, 4), (39, 2), (40, 1), (84, 1)]
)
def test_worn_armour_slows_climbing(worn, climb):
    assert d100(armour={"chest": worn - 1, "head": 1})["climb"] == climb


@pytest.mark.parametrize(
    ("level", "skill", "movement", "initiative", "actions"),
    [("fresh", 65, 6, 13, 2), ("winded", 44, 6, 13, 2), ("tired", 44, 5, 13, 2),
     ("wearied", 33, 4, 11, 2), ("exhausted", 33, 3, 9, 1), ("debilitated", 13, 3, 7, 0),
     ("incapacitated", 13, 0, 5, 0)],
)  # fmt: skip
def test_what_fatigue_costs(level, skill, movement, initiative, actions):
    hero = d100(fatigue=level, standard={"evade": 41})
    assert hero.do("roll", 50, stat="standard:evade").rolls[0].target == skill
    assert (hero["movement"], hero["initiative_net"]) == (movement, initiative)
    assert hero["action_points"] == actions


@pytest.mark.parametrize("level", ["semi_conscious", "comatose", "dead"])
def test_the_worst_fatigue_allows_no_activity(level):
    hero = d100(fatigue=level)
    assert (hero["movement"], hero["action_points"]) == (0, 0)
    outcome = hero.do("roll", 1, stat="standard:evade")
    assert (outcome.rolls[0].succeeded, outcome.offers) == (False, [])
    assert "Hopeless" in outcome.rolls[0].why
    assert "out of action" in outcome.text
    with pytest.raises(RuleError, match="no activity"):
        hero.do("lucky_action")


@pytest.mark.parametrize(("tier", "luck", "chest"), [("pulp", 3, 9), ("paragon", 4, 10)])
def test_advantages_by_tier(tier, luck, chest):
    hero = d100(tier=tier, advantages=dict.fromkeys(("luck", "hit_points", "action_point"), True))
    assert (hero["luck_points"], hero["locations:chest"], hero["action_points"]) == (luck, chest, 3)


def test_gaps_and_overlaps_in_a_body_get_a_warning():
    hero = d100()
    hero.set("locations.head.low", 18)
    hero.set("locations.head.high", 19)
    assert [each.text for each in hero.stats.notices] == [
        "No location is hit on 20.",
        "More than one location is hit on 18.",
    ]
