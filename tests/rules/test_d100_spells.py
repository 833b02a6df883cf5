"""Each listed spell: its traits, and what it does to its caster or to a target."""

from random import Random

import pytest

from rules.core.contests import FIRST, SECOND
from rules.core.dice import Dice
from rules.core.stats import Severity
from rules.core.time import Moment
from rules.games.d100.magic.spells import SPELLS
from tests.rules.contesting import Contest, attack, goblin, hit_points, lasting, points
from tests.rules.playing import d100, labels, weird

SCENE = "this scene"
# The traits as the row shows them, what it leaves when it is cast alone, and a number in its line.
LISTED = {
    "Alarm": ("Special", "", "SIZ 1"),
    "Avert": ("Instant, Ranged 60 m", None, ""),
    "Befuddle": ("Scene, Ranged 60 m, Resist (Willpower)", None, ""),
    "Bladesharp": ("Scene, Touch", SCENE, ""),
    "Bludgeon": ("Scene, Touch", SCENE, ""),
    "Breath": ("Special, Touch", "7 minutes", "7 min"),
    "Calm": ("Scene, Ranged 60 m, Resist (Willpower)", None, ""),
    "Chill": ("Instant, Touch", None, ""),
    "Darkness": ("Concentration, Ranged 60 m", SCENE, "13 m²"),
    "Disruption": ("Instant, Ranged 60 m, Resist (Endurance)", None, "1d3"),
    "Extinguish": ("Instant, Ranged 60 m", None, ""),
    "Find (Loot)": ("Concentration, Ranged 60 m", SCENE, "1 m of earth"),
    "Firearrow": ("Scene, Touch", SCENE, "+1d3"),
    "Fireblade": ("Scene, Touch", None, "+1d3"),  # there are two weapons to choose from
    "Glue": ("Scene, Touch", SCENE, "65%"),
    "Heal": ("Instant, Touch", None, ""),
    "Ignite": ("Instant, Ranged 60 m", None, ""),
    "Knock": ("Instant, Touch", None, ""),
    "Light": ("Concentration, Ranged 60 m", SCENE, ""),
    "Lock": ("Special, Touch", "", ""),
    "Phantasm": ("Concentration, Ranged 60 m", SCENE, ""),
    "Sleep": ("Special, Touch, Resist (Endurance)", None, "SIZ 13 sleeps for 7 h"),
    "Vigor": ("Scene, Touch", SCENE, ""),
    "Witchsight": ("Scene, Ranged 60 m, Resist (Willpower)", SCENE, ""),
}
OWN_DICE = {"Disruption": (2, 19), "Sleep": (2,)}
ARMS = [
    {"id": "sword", "name": "Broadsword", "damage": "1d8"},
    {"id": "club", "name": "Club", "damage": "1d6"},
    {"id": "bow", "name": "Bow", "damage": "1d8", "range": "15/100/200"},
]


def mage(spell, magic=60, **given):
    """POW 13, 3 Luck Points, and no Damage Modifier. The spell's id is n1."""
    skills = {"skills": [{"name": "Magic"}], "overrides": {"skills:r1": str(magic)}}
    hero = d100(POW=13, **{"weapons": ARMS, **skills, **given})
    hero.do("add_spells", name=spell)
    return hero


def cast(caster, target, *faces, npcs=(SECOND,), hidden=(), encounter="on"):
    contest = Contest("casting", caster, target, npcs, hidden)
    return contest.start(*faces, row="n1", encounter=encounter)


def damage(hero, weapon):
    return hero.stats.attack(weapon).damage


def test_there_are_24_spells():
    assert len(LISTED) == len(SPELLS) == 24


@pytest.mark.parametrize("name", LISTED)
def test_each_spell_has_its_traits_and_leaves_what_it_should(name):
    traits, left, number = LISTED[name]
    hero = mage(name)
    skill, shown, line = hero.stats.spells[0].note.split(" · ")
    assert (skill, shown, number in line) == ("60%", traits, True)
    hero.do("cast", 61, row="n1")
    assert hero.conditions == []
    hero.do("cast", 30, *OWN_DICE.get(name, ()), row="n1")
    assert list(lasting(hero).values()) == ([] if left is None else [left])
    assert points(hero, "magic_points") == 11


@pytest.mark.parametrize(
    ("before", "after"),
    [("1d3", "1d4"), ("1d4+1", "1d6+1"), ("1d6", "1d8"), ("1d8", "1d10"), ("1d10+1", "2d6+1"),
     ("2d6", "2d8"), ("2d8", "2d10"), ("2d10", "2d10")],
)  # fmt: skip
@pytest.mark.parametrize(("spell", "weapon"), [("Bladesharp", "Dagger"), ("Bludgeon", "Mace")])
def test_a_weapon_rolls_a_larger_die_for_exactly_one_fight(spell, weapon, before, after):
    hero = mage(spell, weapons=[{"name": weapon, "damage": before}, ARMS[2]])
    hero.do("cast", 30, row="n1")
    assert (damage(hero, "r1"), damage(hero, "bow")) == (after, "1d8")
    assert hero.reach(Moment.LEFT) == f"{spell} spell ends."
    assert damage(hero, "r1") == before


def test_fire_adds_1d3_to_the_weapon_that_is_chosen():
    hero = mage("Fireblade")
    choice = hero.do("cast", 30, row="n1")
    assert labels(choice)[:2] == ["Fireblade: Broadsword", "Fireblade: Club"]
    hero.take(choice, "Fireblade: Club")
    assert (damage(hero, "sword"), damage(hero, "club")) == ("1d8", "1d6+1d3")
    archer = mage("Firearrow")
    archer.do("cast", 30, row="n1")
    assert (damage(archer, "sword"), damage(archer, "bow")) == ("1d8", "1d8+1d3")


def test_an_exchange_uses_the_enchanted_weapon():
    hero = mage("Bladesharp")
    hero.do("cast", 30, row="n1")
    assert attack(hero, goblin(), 10, row="sword").state.weapon.damage == "1d10"


def test_luck_takes_back_a_spell_that_then_fails():
    hero = mage("Heal", damage={"chest": 3})
    healed = hero.do("cast", 30, row="n1")
    assert hit_points(hero, "chest") == 8
    hero.take(healed, "Luck: reroll", 80)
    assert (hit_points(hero, "chest"), points(hero, "magic_points")) == (5, 12)


@pytest.mark.parametrize(("wound", "left"), [(7, 8), (8, 0), (16, -8)])
def test_heal_mends_a_minor_wound_and_treats_a_worse_one(wound, left):
    friend = d100(damage={"chest": wound}, conditions=[{"name": "Bleeding"}])
    assert cast(mage("Heal"), friend, 30, npcs=()).waiting is None
    assert (hit_points(friend, "chest"), friend.conditions) == (left, [])
    assert ("chest" in friend.sheet["treated"]) == (left <= 0)


def test_a_spell_on_another_is_undone_on_both_sheets():
    hero = mage("Heal")
    friend = d100(damage={"chest": 3, "head": 2})
    before = (hero.sheet, friend.sheet)
    contest = cast(hero, friend, 30, npcs=())
    assert (contest.waiting.role, contest.choices) == (FIRST, ["Head", "Chest"])
    contest.tap("Head")
    assert friend.sheet["damage"] == {"chest": 3}
    assert (points(hero), points(hero, "magic_points")) == (1, 12)
    contest.undo()
    assert (hero.sheet, friend.sheet) == before


@pytest.mark.parametrize(("face", "left"), [(20, 3), (30, 5), (48, 5), (49, 3), (4, 5)])
def test_disruption_ignores_armour_unless_endurance_wins(face, left):
    foe = goblin()
    contest = cast(mage("Disruption"), foe, 30, 2, 19).tap("Resist with Endurance", face)
    assert hit_points(foe, "head") == left
    assert "48" not in contest.public.replace(f"Endurance {face}", "")
    assert "5 to 3" not in contest.public
    assert ("2 damage, location 19." in contest.public) == (left == 3)


def test_a_helpless_target_resists_only_with_endurance():
    foe = goblin(conditions=[{"name": "Unconscious"}])
    assert cast(mage("Calm"), foe, 30).waiting is None
    assert "Calm spell" in foe.conditions
    assert "Resist with Endurance" in cast(mage("Disruption"), foe, 30, 2, 19).choices


@pytest.mark.parametrize("state", [{"fatigue": "comatose"}, {"conditions": [{"name": "Dead"}]}])
def test_a_resistance_that_cannot_succeed_is_not_asked_for(state):
    foe = goblin(**state)
    assert cast(mage("Disruption"), foe, 30, 2, 19).waiting is None
    assert hit_points(foe, "head") == 3


def test_a_skill_above_100_reduces_the_resistance():
    foe = goblin()
    cast(mage("Disruption", 130), foe, 15, 2, 19).tap("Resist with Endurance", 40)
    assert hit_points(foe, "head") == 3


def test_either_side_can_turn_it_with_luck_once():
    hero = mage("Disruption")
    foe = goblin()
    contest = cast(hero, foe, 30, 2, 19).tap("Resist with Endurance", 90)
    contest.tap("Luck: reroll", 40, by=SECOND)
    assert (hit_points(foe, "head"), contest.report.lines[-1].text) == (5, "Goblin resists.")
    contest.tap("Luck: reroll", 50, by=FIRST)
    assert (hit_points(foe, "head"), contest.questions) == (3, [])
    assert (points(hero, "luck_points"), points(hero, "magic_points")) == (2, 12)


def test_a_fumble_on_a_target_costs_1d3_until_luck_mends_it():
    hero = mage("Calm")
    foe = goblin()
    contest = cast(hero, foe, 99, 3)
    assert (contest.waiting, points(hero, "magic_points")) == (None, 10)
    contest.tap("Luck: reroll", 30).tap("Do not resist")
    assert (lasting(foe), points(hero, "magic_points")) == ({"Calm spell": SCENE}, 12)
    assert hero.sheet["fumbled"] == {}


@pytest.mark.parametrize(("size", "left"), [(13, {"Sleep spell": "7 hours"}), (14, {})])
def test_sleep_takes_someone_no_larger_than_pow_for_half_as_many_hours(size, left):
    foe = goblin(SIZ=size)
    cast(mage("Sleep"), foe, 30, 2, encounter="").tap("Resist with Endurance", 90)
    assert (lasting(foe), foe.stats.vitals.severity is Severity.DOWN) == (left, bool(left))
    foe.rest(7, "hours")
    assert foe.conditions == []


def test_sleep_fails_in_a_fight():
    foe = goblin()
    contest = cast(mage("Sleep"), foe, 30, 2)
    assert ("fails in a fight" in contest.text, foe.conditions) == (True, [])


def test_an_attack_ends_befuddle():
    hero = mage("Befuddle")
    foe = goblin()
    cast(hero, foe, 30).tap("Resist with Willpower", 90)
    assert lasting(foe) == {"Befuddle spell": SCENE}
    assert "Goblin: Being attacked ends Befuddle." in attack(hero, foe, 90, row="sword").text
    assert foe.conditions == []


def test_a_resistance_that_succeeds_and_loses_says_why():
    contest = cast(mage("Befuddle"), goblin(), 30).tap("Resist with Willpower", 15)
    assert "the casting is the better roll" in contest.text


def test_a_wound_ends_concentration():
    hero = mage("Light")
    hero.do("cast", 30, row="n1")
    assert "Light spell ends." in hero.do("damage", location="head").text


def test_avert_ends_a_spell_and_nothing_else():
    friend = d100(conditions=[{"name": "Calm spell"}, {"name": "Prone"}])
    cast(mage("Avert"), friend, 30)
    assert friend.conditions == ["Prone"]


def test_witchsight_stays_with_its_caster():
    hero = mage("Witchsight")
    foe = goblin()
    cast(hero, foe, 30).tap("Resist with Willpower", 90)
    assert (hero.conditions, foe.conditions) == (["Witchsight spell"], [])


@pytest.mark.parametrize(("blood_lost", "target"), [(0, 60), (1, 40)])
def test_vigor_sets_aside_all_fatigue_but_loss_of_blood(blood_lost, target):
    friend = d100(fatigue="exhausted", blood_lost=blood_lost, standard={"evade": 36})
    cast(mage("Vigor"), friend, 30)
    assert friend.do("roll", 50, stat="standard:evade").rolls[0].target == target
    assert (friend["action_points"], friend["movement"]) == (2, 6)
    friend.reach(Moment.LEFT)
    assert (friend.sheet["fatigue"], friend["action_points"]) == ("exhausted", 1)


def test_the_point_of_a_lock_stays_spent_until_it_ends():
    hero = mage("Lock", spent={"magic_points": 4})
    hero.do("cast", 30, row="n1")
    hero.rest(1)
    assert points(hero, "magic_points") == 12
    hero.do("remove_conditions", row=hero.stats.conditions[0].id)
    hero.rest(1, "hours")
    assert points(hero, "magic_points") == 13


def test_only_a_spell_for_a_character_asks_for_a_target():
    def aims(name):
        hero = mage(name)
        asks = hero.stats.spells[0].asks
        assert hero.game.contests["casting"].takes_target(hero.begin(), {"row": "n1"}) == asks
        return asks

    assert [name for name in [*LISTED, "My own"] if aims(name)] == (
        "Avert Befuddle Bladesharp Bludgeon Breath Calm Disruption Firearrow Fireblade Heal Sleep "
        "Vigor Witchsight"
    ).split()


def test_a_spell_reaches_a_character_of_another_game():
    stranger = weird()
    cast(mage("Calm"), stranger, 30)
    assert lasting(stranger) == {"Calm spell": SCENE}
    (offer,) = cast(mage("Disruption"), stranger, 30, 2, 19).offered[SECOND]
    assert (offer.action, offer.values) == ("hit", {"amount": "2"})


def test_players_learn_nothing_of_a_hidden_caster_or_of_an_npcs_weapons():
    contest = cast(mage("Calm"), d100(), 30, npcs=(FIRST,), hidden=(FIRST,))
    assert contest.waiting.text == "Someone casts a spell."
    assert not any(word in contest.public for word in ("Asha", "Calm", "60"))
    assert cast(mage("Fireblade"), goblin(), 30).waiting.role == SECOND


def test_a_stored_spell_does_nothing_new_until_its_owner_accepts_the_listed_one():
    hero = d100(skills=[{"name": "Magic"}], spells=[{"name": "heal"}], damage={"head": 1})
    hero.do("cast", 5, row="r1")
    assert hit_points(hero, "head") == 5
    hero.take(hero.stats.notices[-1], "Use the listed rules")
    hero.do("cast", 5, row="r1")
    assert (hit_points(hero, "head"), hero.stats.notices) == (6, [])


@pytest.mark.parametrize("name", [name for name, spell in SPELLS.items() if spell.takes_target])
def test_any_answers_end_a_casting_and_it_can_be_undone(name):
    random = Random(name)
    dice = Dice(random)
    landed = 0
    for _ in range(6):
        hero = mage(name, random.choice((60, 130)))
        foe = goblin(damage={"head": 4, "chest": 1}, conditions=[{"name": "Light spell"}])
        before = (hero.sheet, foe.sheet)
        contest = cast(hero, foe, dice, encounter=random.choice(("on", "")))
        for _ in range(5):
            for question in contest.questions[:1]:
                contest.tap(random.choice(question.offers).label, dice, by=question.role)
        assert contest.questions == []
        landed += contest.state.result is not None
        contest.undo()
        assert (hero.sheet, foe.sheet) == before
    assert landed


def test_a_target_that_dies_while_it_is_asked_neither_rolls_nor_is_told_to_get_treatment():
    foe = goblin(damage={"head": 30})
    contest = cast(mage("Disruption"), foe, 30, 2, 19)
    foe.do("mark_condition", name="Dead")
    contest.tap("Resist with Endurance")
    assert (foe.sheet["damage"], contest.offered[SECOND]) == ({"head": 32}, [])


def test_the_choice_for_a_spell_that_is_paid_for_is_owed():
    outcome = mage("Heal", damage={"chest": 3, "head": 1}).do("cast", 30, row="n1")
    assert [each.label for each in outcome.offers if each.owed] == ["Heal: Head", "Heal: Chest"]
