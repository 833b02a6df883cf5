"""Weird Century: stats, abilities, rolls and the damage tracks."""

import pytest

from rules.core.errors import RuleError
from rules.core.stats import Severity
from rules.games.weird_century import tables, throws
from tests.rules.playing import Scripted, labels, weird


def taken(hero):
    return tuple(track.taken for track in hero.stats.tracks)


@pytest.mark.parametrize(
    ("rounding", "values"),
    [("down", [12, 8, 12, 9, 1.8, 11]), ("nearest", [13, 8, 13, 10, 2, 12]),
     ("up", [13, 9, 13, 10, 2, 12])],
)  # fmt: skip
def test_each_way_of_rounding(rounding, values):
    hero = weird({"rounding": rounding})
    keys = ("extensive", "critical", "trauma_threshold", "movement", "walk", "initiative")
    assert [hero[key] for key in keys] == values


@pytest.mark.parametrize(
    ("level", "price"),
    [(5, 2), (6, 1), (10, 1), (11, 2), (15, 2), (16, 4), (18, 4), (19, 8), (20, 8), (21, 12)],
)
def test_the_edges_of_each_price(level, price):
    assert tables.price_of(level) == price


@pytest.mark.parametrize(
    ("level", "cost"), [(5, 2), (10, 7), (15, 17), (18, 29), (20, 45), (21, 57), (22, 69)]
)
def test_the_total_cost_of_a_level(level, cost):
    assert weird(abilities=[{"name": "Repair", "level": level}]).stats.points_spent == cost


def test_experience_buys_levels_and_abilities_at_the_same_prices():
    hero = weird(abilities=[{"name": "Repair", "level": 15}])
    hero.do("award_experience", amount=9)
    hero.do("raise_ability", row="r1")
    hero.do("add_abilities", name="Barter", pay="on")
    assert (hero["abilities:r1"], hero["abilities:n1"], hero.sheet["experience"]) == (16, 5, 3)
    with pytest.raises(RuleError, match="costs 4 experience points, and you have 3"):
        hero.do("raise_ability", row="r1")


@pytest.mark.parametrize(
    ("count", "faces", "total", "verdict"),
    [(3, (1, 1, 5), 7, "Perfect"), (3, (4, 4, 4), 12, "Success"), (3, (4, 4, 5), 13, "Failure"),
     (3, (6, 1, 1, 1, 1), 4, "Success"), (3, (6, 6, 5, 2, 3, 4, 1), 15, "Fumble"),
     (3, (6, 5, 5, 2, 3), 15, "Failure"), (3, (6, 6, 1, 1, 1, 1, 1), 5, "Success"),
     (3, (1, 2, 2), 5, "Success"), (1, (3,), 3, "Perfect"), (1, (4,), 4, "Success"),
     (1, (6, 6, 5, 5, 5), 15, "Fumble"), (2, (1, 5), 6, "Perfect"), (4, (2,) * 4, 8, "Success"),
     (5, (3,) * 5, 15, "Failure"), (6, (1,) * 6, 6, "Perfect")],
)  # fmt: skip
def test_a_roll_against_12(count, faces, total, verdict):
    (roll,) = weird().do("roll", *faces, stat="WIL", difficulty=count).rolls
    assert (roll.total, roll.verdict) == (total, verdict)


def test_ones_are_not_perfect_without_a_success():
    assert weird(WIL=3).do("roll", 1, 1, 2, stat="WIL").rolls[0].verdict == "Failure"


def test_explosions_end_at_a_thousand_dice():
    assert len(throws.explode(Scripted(*[6] * 2_000), 1)[0]) == 1_000


@pytest.mark.parametrize(
    ("attack", "damage", "total"),
    [((2, 2, 2), (3, 4, 5), 12), ((1, 1, 2), (3, 4, 5, 2), 14), ((2, 2, 2), (6, 1, 2, 3, 4), 10)],
)
def test_damage_adds_base_damage_explodes_and_gains_a_die_when_perfect(attack, damage, total):
    hero = weird(weapons=[{"name": "Sabre", "damage": "1d6"}])
    outcome = hero.take(hero.do("attack", *attack, row="r1"), "Roll damage", *damage)
    assert outcome.rolls[0].total == total


def test_base_damage_can_be_overridden():
    hero = weird(weapons=[{"name": "Sabre", "damage": "1d6"}])
    hero.do("override", stat="base_damage", value="3d6")
    assert hero.stats.attacks[0].damage == "1d6+3d6"


@pytest.mark.parametrize(
    ("before", "track", "amount", "after", "rolls"),
    [({"light": 24}, "light", 1, (25, 0, 0), []), ({"light": 24}, "light", 2, (0, 1, 0), [3]),
     ({"light": 24}, "light", 5, (3, 1, 0), [3]), ({}, "light", 53, (1, 2, 0), [3, 3]),
     ({}, "extensive", 12, (0, 12, 0), []), ({"extensive": 12}, "extensive", 1, (0, 0, 1), [1]),
     ({"light": 25, "extensive": 12}, "light", 1, (0, 0, 1), [3, 1]),
     ({"critical": 2}, "critical", 3, (0, 0, 5), [3, 4, 5])],
)  # fmt: skip
def test_a_blow_overflows_and_calls_for_trauma_rolls(before, track, amount, after, rolls):
    hero = weird(damage=before)
    outcome = hero.do("hit", track=track, amount=amount)
    assert taken(hero) == after
    assert labels(outcome) == [f"Trauma roll, {count}d6" for count in rolls]


@pytest.mark.parametrize(("track", "conditions"), [("light", []), ("extensive", ["Bleeding"])])
def test_extensive_damage_bleeds(track, conditions):
    hero = weird()
    hero.do("damage", track=track)
    assert hero.conditions == conditions


@pytest.mark.parametrize(("last", "out"), [(4, False), (5, True)])
def test_a_failed_trauma_roll_is_passing_out(last, out):
    hero = weird(damage={"light": 25})
    hero.take(hero.do("damage", track="light"), "Trauma roll, 3d6", 4, 4, last)
    assert ("Unconscious" in hero.conditions) == out


@pytest.mark.parametrize(("amount", "dead"), [(7, False), (8, True)])
def test_reaching_the_critical_maximum_is_death(amount, dead):
    hero = weird()
    hero.do("hit", track="critical", amount=amount)
    assert (hero.stats.vitals.severity is Severity.DEAD) == dead


@pytest.mark.parametrize(
    ("days", "after"), [(1, (17, 12, 2)), (4, (7, 11, 2)), (7, (0, 9, 2)), (28, (0, 0, 2))]
)
def test_rest_heals_a_quarter_of_con_and_never_critical_damage(days, after):
    hero = weird(damage={"light": 20, "extensive": 12, "critical": 2})
    for _ in range(days):
        hero.rest(1)
    assert taken(hero) == after


def test_a_track_says_when_it_will_have_healed():
    assert weird(damage={"light": 13}).stats.tracks[0].heals == "4 days"


@pytest.mark.parametrize(("critical", "conditions"), [(30, []), (0, [{"name": "Dead"}])])
def test_the_dead_are_promised_no_recovery(critical, conditions):
    damage = {"light": 13, "critical": critical}
    stats = weird(damage=damage, conditions=conditions, focus_spent=30).stats
    assert [track.heals for track in stats.tracks] == ["", "", ""]
    assert not any("of rest" in notice.text for notice in stats.notices)


def test_a_rest_warns_whoever_is_still_bleeding():
    hero = weird(conditions=[{"name": "Bleeding"}])
    assert "Warning: still bleeding" in hero.do("rest", length=1, unit="days").text
