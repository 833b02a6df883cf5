import pytest

from rules.games.d100.arms import WEAPONS
from tests.rules.playing import d100

SHIELDS = "Buckler, Heater shield, Kite shield, Scutum, Round or riot shield"


@pytest.mark.parametrize(
    ("tag", "names"),
    [
        ("cutting", "Axe, Broadsword, Dagger, Longsword, Shortsword"),
        ("impaling", "Broadsword, Dagger, Longsword, Shortsword, One-handed spear, "
         "Two-handed spear, Bow, Thrown dagger, Javelin, Pistol, Rifle, Gauss rifle"),
        ("bludgeoning", f"Chain, Club, Mace, War hammer, Sling, Stone, Fist or kick, {SHIELDS}"),
        ("entangling", "Chain, Whip, Net, Bolas"),
        ("two_handed", "Longsword, War hammer, Two-handed spear"),
        ("firearm", "Pistol, Rifle, Shotgun, Laser rifle, Plasma rifle, Gauss rifle"),
        ("shield", SHIELDS),
    ],
)  # fmt: skip
def test_the_presets_have_their_tags(tag, names):
    assert {name for name, each in WEAPONS.items() if tag in each.tags} == set(names.split(", "))


def test_shields_ward_and_missiles_have_their_figures():
    assert [WEAPONS[name].wards for name in ("Axe", *SHIELDS.split(", "))] == [1, 2, 3, 4, 5, 4]
    missiles = [WEAPONS[name] for name in ("Bolas", "Bow", "Thrown dagger", "Javelin", "Sling")]
    assert [(each.armour_points, each.hit_points, each.impale_size) for each in missiles] == [
        (2, 2, ""), (4, 4, "S"), (4, 8, "S"), (3, 8, "M"), (1, 2, ""),
    ]  # fmt: skip


def tags(hero):
    return [weapon.tags for weapon in hero.begin().sheet.weapons]


def test_a_stored_weapon_is_tagged_by_its_name_or_its_effects():
    stored = [{"name": "mace"}, {"name": "Khopesh", "detail": "Effects Bleed, Impale"}]
    hero = d100(weapons=[*stored, {"name": "Rifle butt"}])
    assert tags(hero) == [{"bludgeoning"}, {"cutting", "impaling"}, set()]


def test_a_tag_that_is_taken_off_stays_off():
    hero = d100(weapons=[{"name": "Mace"}])
    hero.set("weapons.r1.bludgeoning", "")
    assert tags(hero) == [set()]


def test_a_new_weapon_is_tagged_by_its_name_unless_a_tag_is_ticked():
    hero = d100()
    hero.do("add_weapons", name="Mace", damage="1d8", size="C")
    hero.do("add_weapons", name="Mace", damage="1d8", size="T", cutting="on")
    assert tags(hero) == [{"bludgeoning"}, {"cutting"}]


def test_a_styles_traits_come_from_its_detail_or_are_ticked_and_are_shown_once():
    hero = d100(styles=[{"name": "Corsair", "detail": "Trait: Daredevil"}])
    hero.set("styles.r1.blind_fighting", "on")
    assert hero.stats.style_traits == ["blind_fighting", "daredevil"]
    assert hero.stats.styles[0].note == "Blind Fighting · Trait: Daredevil"
