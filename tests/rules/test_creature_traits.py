"""The traits that change a number or a wound."""

import pytest

from rules.core.stats import Severity
from rules.registry import GAMES
from tests.rules.contesting import SHORTSWORD, asha, attack
from tests.rules.playing import Character, d100

BESTIARY = dict(GAMES["d100"].bestiary())


def creature(name, **changes):
    return Character("d100", BESTIARY[name].model_dump() | changes)


def test_a_trait_is_known_by_its_name_until_it_is_renamed():
    person = d100()
    person.do("add_traits", name="immunity (Fire)", detail="Also steam", extra=1)
    assert person.stats.traits[0].note == "Also steam · One source of damage cannot harm it."
    person.set("traits.n1.name", "Fireproof")
    assert (person.sheet["traits"][0]["key"], person.stats.traits[0].note) == ("", "Also steam")


def test_each_extra_head_gives_an_action_point_that_is_lost_with_it():
    heads = [{"id": f"h{n}", "name": f"Head {n}"} for n in (1, 2, 3)]
    hydra = d100(locations=heads, traits=[{"name": "Multi-Headed", "extra": 2}])
    assert hydra["action_points"] == 4
    hydra.do("hit", location="h2", amount=6)
    assert hydra["action_points"] == 3
    assert hydra.stats.stat["action_points"].why == [
        "2 a round, +2 for Multi-Headed, less 1 head out of action"
    ]


@pytest.mark.parametrize(("hurt", "points"), [("left_arm", 3), ("left_arm right_arm", 2)])
def test_an_extra_pair_of_limbs_is_lost_with_two_arms(hurt, points):
    many = d100(traits=[{"name": "Multi-Limbed"}], damage=dict.fromkeys(hurt.split(), 5))
    assert many["action_points"] == points


def test_the_undead_ignore_fatigue_and_do_not_bleed():
    skeleton = creature("Skeleton", fatigue="comatose", conditions=[{"name": "Bleeding"}])
    assert [skeleton[key] for key in ("action_points", "initiative_net", "movement")] == [2, 11, 6]
    assert skeleton.do("roll", 72, stat="standard:evade").rolls[0].succeeded
    skeleton.do("new_round")
    assert (skeleton.sheet["fatigue"], skeleton.stats.vitals.turns) == ("comatose", 2)
    assert skeleton.stats.fatigue_effects == "Undead: no penalties."


@pytest.mark.parametrize(
    ("location", "amount", "meaning", "severity"),
    [
        ("chest", 7, "it has no effect", Severity.BADLY_HURT),
        ("left_leg", 10, "shattered, but it fights on", Severity.BADLY_HURT),
        ("abdomen", 12, "shattered, but it fights on", Severity.BADLY_HURT),
        ("chest", 14, "destroyed", Severity.DEAD),
        ("head", 10, "destroyed", Severity.DEAD),
    ],
)
def test_only_a_major_wound_to_the_head_or_chest_stops_the_undead(
    location, amount, meaning, severity
):
    skeleton = creature("Skeleton")
    outcome = skeleton.do("hit", location=location, amount=amount)
    assert f"Undead: {meaning}." in outcome.text
    assert (outcome.offers, skeleton.stats.vitals.severity) == ([], severity)


def test_nothing_more_is_said_of_a_wound_to_one_that_is_destroyed():
    skeleton = creature("Skeleton", damage={"head": 10})
    assert "fights on" not in skeleton.do("hit", location="left_leg", amount=10).text


def test_an_exchange_asks_no_endurance_of_the_undead():
    skeleton = creature("Skeleton")
    fight = attack(asha(), skeleton, 40).tap("Parry with Shield", 90)
    fight.tap("Choose Location").tap("Roll damage: Right Arm", 8, 2)
    assert "Undead: shattered, but it fights on." in fight.text
    assert (fight.waiting, skeleton.conditions) == (None, [])


def test_bleed_does_nothing_to_the_undead():
    skeleton = creature("Skeleton")
    fight = attack(asha(SHORTSWORD), skeleton, 40).tap("No defence")
    fight.tap("Bleed").tap("Roll damage", 2, 1, 11)
    assert "Undead: it does not bleed." in fight.text
    assert (fight.waiting, skeleton.conditions) == (None, [])


def test_a_beast_parries_only_with_formidable_natural_weapons():
    assert attack(asha(), creature("Bear (Grizzly)"), 40).choices == ["Evade", "No defence"]
    offers = attack(asha(), creature("Giant Ant"), 40).waiting.offers
    assert [(offer.label, offer.folded) for offer in offers[:2]] == [
        ("Parry with Bite", False),
        ("Parry with Sting", False),
    ]
