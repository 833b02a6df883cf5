"""Each listed power, with its Boost; the Limits; and making a superhero."""

import pytest

from rules.core.errors import RuleError
from rules.core.time import Moment
from rules.games.d100.magic.powers import POWERS, core_powers
from rules.registry import GAMES
from tests.rules.contesting import GREAT_SPEAR, asha, attack, goblin, hit_points, points
from tests.rules.playing import built, d100, improvised, labels

# Each power's Boost's cost, and something that its own line says at POW 13.
LISTED = {
    "Animation": (2, "within 13 m"),
    "Combat Expert": (2, "for defence"),
    "Durability": (2, "Hit Points"),
    "Elemental Control": (3, "7 m³ of an element within 13 m"),
    "Energy Blast": (2, "ranged attack"),
    "Enhanced Reactions": (1, "Initiative"),
    "Enhanced Speed": (2, "Movement"),
    "Enhanced Strength": (3, "Damage Modifier"),
    "Flight": (3, "13 m"),
    "Heightened Sense": (2, "Perception"),
    "Inherent Armour": (1, "third of CON"),
    "Life Support": (0, "two things"),
    "Lucky": (3, "CHA"),
    "Regeneration": (1, "Each round"),
    "Savant": (3, "Three skills"),
    "Teleport": (2, "within 13 m"),
    "Vaporous Form": (3, "flies 5 m"),
}
LIMITS = (
    *("Activation Cost", "External Source", "Fatal Flaw", "Limited Control", "Limited Power"),
    *("Physical Limitation", "Vulnerability"),
)


def hero_with(*powers, **given):
    """STR 11, CON 14, SIZ 13, DEX 12, INT 13, POW 13, CHA 10."""
    hero = d100(**{"POW": 13, "superhero": True, **given})
    for name in powers:
        hero.do("add_powers", name=name)
    return hero


def use(hero, name):
    return hero.do("use_power", row=next(p.id for p in hero.stats.powers if p.name == name))


def why(hero, stat):
    return " ".join(hero.stats.stat[stat].why)


def target(hero, stat):
    return hero.do("roll", 50, stat=f"standard:{stat}").rolls[0].target


@pytest.mark.parametrize("name", LISTED)
def test_each_power_has_a_line_and_a_boost_with_its_cost(name):
    cost, line = LISTED[name]
    hero = hero_with(name, f"{name} Boost", damage={"left_arm": 30})
    assert line in hero.stats.powers[0].note
    assert [row["cost"] for row in hero.sheet["powers"]] == [0, cost]
    used = use(hero, f"{name} Boost")
    if name == "Elemental Control":
        hero.take(used, "Elemental armour")
    assert points(hero, "magic_points") == 13 - cost


def test_there_are_17_powers_and_7_limits():
    assert sum(power.kind == "Boost" for power in POWERS.values()) == len(LISTED) == 17
    assert [row.note.split(" · ")[0] for row in hero_with(*LIMITS).stats.powers] == ["Limit"] * 7


@pytest.mark.parametrize(
    ("power", "stat", "value"),
    [("Durability", "locations:chest", 10), ("Durability", "healing_rate", 4),
     ("Enhanced Strength", "damage_modifier", "+1d6"), ("Enhanced Strength", "lift", 2),
     ("Enhanced Speed", "movement", 24), ("Enhanced Reactions", "initiative", 16),
     ("Inherent Armour", "inherent_armour", 5), ("Lucky", "luck_points", 3), ("Flight", "fly", 13),
     ("Teleport", "teleport", 13), ("Vaporous Form", "fly", 5),
     ("Combat Expert", "action_points", 3)],
)  # fmt: skip
def test_a_power_changes_a_stat_and_shows_in_its_explanation(power, stat, value):
    hero = hero_with(power)
    assert (hero[stat], power in why(hero, stat)) == (value, True)


def test_lucky_goes_by_charisma():
    assert hero_with("Lucky", CHA=18, POW=3)["luck_points"] == 4


@pytest.mark.parametrize(
    ("total", "movement", "tons"),
    [(12, 12, 1), (13, 18, 2), (24, 18, 2), (25, 24, 3), (36, 24, 3), (37, 30, 5)],
)
def test_the_bands_of_speed_and_lift(total, movement, tons):
    hero = hero_with("Enhanced Speed", "Enhanced Strength", DEX=6, STR=6, POW=total - 6)
    assert (hero["movement"], hero["lift"]) == (movement, tons)


@pytest.mark.parametrize(
    ("power", "blast", "element"),
    [(8, "1d6 S", "1d4 T"), (9, "1d8 M", "1d6 S"), (12, "1d8 M", "1d6 S"), (13, "1d10 M", "1d8 M"),
     (15, "1d10 M", "1d8 M"), (16, "1d12 L", "1d10 M"), (18, "1d12 L", "1d10 M"),
     (19, "2d6 L", "1d12 L")],
)  # fmt: skip
def test_the_attack_powers_are_weapons_that_follow_pow(power, blast, element):
    hero = hero_with("Energy Blast", "Elemental Control", STR=18)
    hero.set("characteristics.POW", power)
    shown = [(a.name, a.damage, *a.detail.split(" · ")[:2]) for a in hero.stats.attacks]
    assert shown == [
        ("Energy Blast", blast[:-2], f"Force {blast[-1]}", "Range 10/30/120"),
        ("Elemental Control", element[:-2], f"Force {element[-1]}", "Range 8/24/100"),
        ("Elemental Control (melee)", element[:-2], f"Size {element[-1]}", "Natural"),
    ]
    hero.do("remove_powers", row="n1")
    assert len(hero.stats.attacks) == 2


def test_damage_that_is_typed_over_a_powers_own_counts():
    hero = hero_with("Energy Blast")
    hero.set("weapons.n2.damage", "3d6")
    assert hero.stats.attacks[0].damage == "3d6"


@pytest.mark.parametrize("aimed", [False, True])
def test_a_charged_blast_adds_1d6_once(aimed):
    hero = hero_with("Energy Blast", "Energy Blast Boost")
    use(hero, "Energy Blast Boost")
    if aimed:
        assert attack(hero, goblin(), 10, row="n2").state.weapon.damage == "1d10+1d6"
    else:
        again = hero.take(hero.do("roll_damage", 1, 1, row="n2"), "Luck: reroll", 10, 6)
        assert again.rolls[0].total == 16
    assert hero.stats.attacks[0].damage == "1d10"


def test_the_elemental_boost_is_armour_or_harder_fists_for_the_scene():
    hero = hero_with("Elemental Control Boost", weapons=[{"name": "Fist", "damage": "1d3"}])
    choice = use(hero, "Elemental Control Boost")
    assert points(hero, "magic_points") == 13
    hero.take(choice, "Elemental armour")
    hero.take(choice, "Elemental fists")
    assert (hero.stats.place("head").armour, hero.stats.attacks[0].damage) == (3, "1d3+1d8")
    hero.reach(Moment.LEFT)
    assert (hero.stats.place("head").armour, hero.stats.attacks[0].damage) == (0, "1d3")


@pytest.mark.parametrize(
    ("power", "details"),
    [("Enhanced Strength", ["Size L", "Size L", "Force L", "Force M · Range 9 · Load 2"]),
     ("Combat Expert (Melee)", ["Size M", "Size L", "Force M", "Force M · Range 9 · Load 2"]),
     ("Combat Expert (Ranged)", ["Size S", "Size M", "Force M", "Force M · Range 9 · Load 1"])],
)  # fmt: skip
def test_powers_change_the_size_and_load_of_weapons(power, details):
    weapons = [
        {"name": "Fist", "size": "S"},
        {"name": "Axe"},
        {"name": "Javelin", "range": "9"},
        {"name": "Sling", "range": "9", "load": 2},
    ]
    attacks = hero_with(power, weapons=weapons).stats.attacks
    assert [a.detail[: len(d)] for a, d in zip(attacks, details, strict=True)] == details


@pytest.mark.parametrize("grade", ["hard", "formidable"])
def test_a_ranged_expert_aims_off_two_grades_of_penalty(grade):
    bow = {"weapons": [{"name": "Bow", "range": "9"}], "conditions": [{"name": "Aiming"}]}
    hero = hero_with("Combat Expert (Ranged)", **bow)
    assert hero.do("attack", 50, row="r1", grade=grade).rolls[0].target == 23


def test_a_weapon_that_a_power_enlarges_wards_and_resists_disarming_at_that_size():
    expert = goblin()
    expert.do("add_powers", name="Combat Expert (Melee)")
    expert.do("ward", row="r1", places="chest")
    fight = attack(asha(GREAT_SPEAR), expert, 40).tap("No defence").tap("Disarm Opponent", 1)
    fight.tap("Roll damage", 6, 1, 11).tap("Roll Raider", 45)
    assert hit_points(expert, "chest") == 7  # Large against Large stops all
    assert "Raider 45 against 62 Success" in fight.text


def test_inherent_armour_stops_a_hit_and_an_exchange():
    hero = hero_with("Inherent Armour")
    hero.do("hit", location="chest", amount=6)
    contest = attack(asha(), hero, 40).tap("No defence").tap("Roll damage", 5, 1, 19)
    assert (hit_points(hero, "chest"), hit_points(hero, "head")) == (7, 4), contest.text


def test_enhanced_reactions_keep_an_evader_standing_and_ease_one_roll():
    hero = hero_with("Enhanced Reactions", "Enhanced Reactions Boost")
    attack(asha(), hero, 40).tap("Evade", 90)
    assert hero.conditions == []
    use(hero, "Enhanced Reactions Boost")
    assert [target(hero, skill) for skill in ("evade", "athletics", "athletics")] == [24, 35, 23]


def test_a_heightened_sense_and_a_savants_skills_are_a_grade_easier():
    hero = hero_with("Heightened Sense")
    hero.do("add_powers", name="Savant", detail="Locale, Insight and First Aid")
    skills = ("perception", "locale", "first_aid", "stealth")
    assert [target(hero, skill) for skill in skills] == [39, 39, 38, 25]


def test_regeneration_heals_1_a_round_short_of_a_major_wound():
    hero = hero_with(
        "Regeneration", "Regeneration Boost", damage={"head": 1, "chest": 9, "left_arm": 10}
    )
    hero.reach(Moment.ROUND_STARTED)
    assert hero.sheet["damage"] == {"chest": 8, "left_arm": 10}
    hero.rest(1, "minutes")
    use(hero, "Regeneration Boost")
    assert hero.sheet["damage"] == {"left_arm": 9}
    with pytest.raises(RuleError, match="nothing to heal"):
        use(hero, "Regeneration Boost")


def test_the_durability_boost_heals_a_wound_or_fatigue():
    hero = hero_with("Durability", "Durability Boost", damage={"chest": 6}, fatigue="tired")
    choice = use(hero, "Durability Boost")
    assert labels(choice) == ["Heal Chest", "Less fatigue"]
    hero.take(choice, "Heal Chest")
    hero.take(choice, "Less fatigue")
    assert (hero.sheet["damage"], hero.sheet["fatigue"]) == ({"chest": 2}, "winded")
    assert points(hero, "magic_points") == 9


@pytest.mark.parametrize(
    ("boost", "pool", "left"),
    [("Combat Expert Boost", "action_points", 3), ("Enhanced Speed Boost", "action_points", 3),
     ("Lucky Boost", "luck_points", 4)],
)  # fmt: skip
def test_a_boost_gives_a_point(boost, pool, left):
    hero = hero_with(boost)
    use(hero, boost)
    assert points(hero, pool) == left


@pytest.mark.parametrize(
    ("answer", "chest", "cost", "weapons"),
    [("Use the listed rules", 10, 0, 1), ("Keep as entered", 8, 1, 0)],
)
def test_a_stored_power_keeps_its_numbers_until_its_owner_accepts(answer, chest, cost, weapons):
    hero = hero_with(powers=[{"name": "Durability"}, {"name": "energy blast", "cost": 1}])
    assert (hit_points(hero, "chest"), hero.stats.attacks) == (8, [])
    hero.take(hero.stats.notices[0], answer)
    assert (hit_points(hero, "chest"), hero.sheet["powers"][1]["cost"]) == (chest, cost)
    assert (len(hero.stats.attacks), hero.stats.notices) == (weapons, [])


@pytest.mark.parametrize(
    ("total", "count"), [(12, 1), (13, 2), (20, 2), (21, 3), (30, 3), (31, 4), (40, 4), (41, 5)]
)
def test_how_many_core_powers_a_superhero_has(total, count):
    assert core_powers(6, total - 6, 3) == core_powers(6, 3, total - 6) == count


@pytest.mark.parametrize(
    ("answers", "fault"),
    [({"powers": "flight,lucky,energy_blast"}, ""),
     ({"powers": "flight,lucky", "boosts": "flight_boost,lucky_boost"}, ""),
     ({"powers": "flight,lucky,savant", "boosts": "flight_boost"}, "1 point more"),
     ({"powers": "flight,lucky,savant", "boosts": "flight_boost", "limits": "fatal_flaw"}, ""),
     ({"powers": "flight,lucky,savant,teleport", "limits": "fatal_flaw,vulnerability"}, ""),
     ({"powers": "flight", "boosts": "lucky_boost"}, "Lucky Boost needs Lucky")],
)  # fmt: skip
def test_the_guide_makes_a_superhero(answers, fault):
    draft = improvised("d100", 1, superhero="on", method="points")
    assert GAMES["d100"].guided.first_unfinished(draft) is None
    assert len(built("d100", draft).sheet["powers"]) >= 2
    scores = {"STR": 11, "CON": 11, "SIZ": 12, "DEX": 12, "INT": 12, "POW": 11, "CHA": 11}
    draft.answers |= {f"bought_{key}": str(value) for key, value in scores.items()} | answers
    step = next(step for step in GAMES["d100"].guided.steps(draft) if step.key == "powers")
    faults = [each.message for each in step.faults(draft)]
    assert [fault in each for each in faults] == [True] * bool(fault)
    hero = built("d100", draft)
    assert (hero["fly"], hero.stats.pool("magic_points").label) == (11, "Power points")
    assert ("Energy Blast" in [a.name for a in hero.stats.attacks]) == (
        "energy" in answers["powers"]
    )


def test_an_attack_power_is_not_an_unarmed_blow():
    hero = hero_with("Energy Blast", armour={"chest": 4})
    fight = attack(hero, goblin(), 100, row="n2").tap("Parry with Shield", 20)
    fight.tap("Accidental Injury").tap("No more effects").tap("Roll damage", 6, 11)
    assert hit_points(hero, "chest") == 6
    touch = attack(hero_with("Elemental Control"), goblin(), 10, row="n3").tap("No defence")
    assert ("Choose Location" in touch.choices, "Grip" in touch.choices) == (True, False)
