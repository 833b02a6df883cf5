"""When each Special Effect is offered, and what it does."""

import pytest

from rules.core.contests import FIRST, SECOND
from rules.games.d100.arms import WEAPONS
from rules.games.d100.combat.effects import EFFECTS
from rules.games.d100.combat.tables import impaled_grade
from tests.rules.contesting import EVERYWHERE, asha, attack, goblin, hit_points, lasting

CRITICAL, SUCCESS, FAILURE, FUMBLE = 3, 40, 90, 100
NAMES = {effect.name for effect in EFFECTS.values()}


def armed(name, **given):
    return asha(WEAPONS[name].model_dump(), **given)


def offered(fight):
    return set(fight.choices) & NAMES


def names(text):
    return set(filter(None, text.split(", ")))


ANY_HIT = names("Damage Weapon, Disarm Opponent, Scar Foe, Trip Opponent")
ANY_CRITICAL = names("Bypass Armour, Choose Location, Maximise Damage")


@pytest.mark.parametrize(
    ("weapon", "effects"),
    [
        ("One-handed spear", "Choose Location, Impale"),
        ("Axe", "Choose Location, Bleed, Sunder"),
        ("Longsword", "Choose Location, Bleed, Impale, Sunder"),
        ("Mace", "Choose Location, Bash, Stun Location"),
        ("Whip", "Choose Location, Entangle"),
        ("Fist or kick", "Choose Location, Bash, Grip, Stun Location"),
        ("Bow", "Impale, Marksman, Rapid Reload"),
        ("Javelin", "Impale, Marksman"),
    ],
)
def test_the_attackers_effects_follow_the_weapon(weapon, effects):
    expected = ANY_HIT | names(effects)
    assert offered(attack(armed(weapon), goblin(), 20).tap("No defence")) == expected
    critical = attack(armed(weapon), goblin(), CRITICAL).tap("No defence")
    assert offered(critical) == expected | ANY_CRITICAL


def test_a_firearm_needs_a_critical_for_some_effects():
    usual = ANY_HIT - {"Damage Weapon"} | names("Drop Foe, Duck Back, Impale, Marksman, Pin Down")
    more = ANY_CRITICAL | names("Bleed, Damage Weapon, Over-penetration")
    assert offered(attack(armed("Pistol"), goblin(), SUCCESS).tap("No defence")) == usual
    assert offered(attack(armed("Pistol"), goblin(), CRITICAL).tap("No defence")) == usual | more
    shielded = goblin(weapons=[WEAPONS["Buckler"].model_dump()])
    assert "Damage Weapon" in attack(armed("Pistol"), shielded, SUCCESS).tap("No defence").choices


ANY_DEFENCE = ANY_HIT | names("Prepare Counter, Withdraw")


@pytest.mark.parametrize(
    ("attacker", "defender", "conditions", "more"),
    [
        (FAILURE, 20, "", ""),
        (FAILURE, 20, "Prone, Gripped", "Arise"),
        (FAILURE, CRITICAL, "", "Blind Opponent, Enhance Parry"),
        (FAILURE, CRITICAL, "Gripped", "Blind Opponent, Enhance Parry, Slip Free"),
        (FUMBLE, 20, "", "Accidental Injury, Force Failure, Select Target"),
    ],
)
def test_the_defenders_effects_follow_the_rolls(attacker, defender, conditions, more):
    g = goblin(conditions=[{"name": name} for name in names(conditions)])
    fight = attack(asha(), g, attacker).tap("Parry with Shield", defender)
    assert offered(fight) == ANY_DEFENCE | names(more)


def test_other_conditions_on_effects():
    assert (
        "Circumvent Parry"
        in attack(asha(), goblin(), CRITICAL).tap("Parry with Shield", 20).choices
    )
    assert "Force Failure" in attack(asha(), goblin(), SUCCESS).tap("Evade", FUMBLE).choices
    close = attack(armed("Bow"), goblin(), SUCCESS, band="close").tap("No defence")
    assert "Choose Location" in close.choices
    giant = attack(armed("Mace"), goblin(STR=27, SIZ=27), SUCCESS).tap("No defence")
    assert not {"Bash", "Disarm Opponent"} & offered(giant)
    shot = attack(armed("Bow"), goblin(), FAILURE).tap("Parry with Shield", 20)
    assert offered(shot) == names("Prepare Counter, Scar Foe, Withdraw")


def test_only_some_effects_stack_and_each_has_its_limit():
    fight = attack(asha(), goblin(), CRITICAL).tap("Parry with Shield", FUMBLE)
    assert sum(not offer.folded for offer in fight.waiting.offers) == 4
    assert all(offer.help for offer in fight.waiting.offers if offer.label in NAMES)
    assert "Maximise Damage" not in fight.tap("Maximise Damage").choices
    assert "Impale" not in fight.tap("Impale").choices
    fight = attack(asha(), goblin(), CRITICAL).tap("Parry with Shield", FUMBLE)
    assert "Bypass Armour" not in fight.tap("Bypass Armour").tap("Bypass Armour").choices


def test_a_firearms_fumble_always_gives_one_effect_that_needs_a_fumble():
    a = armed("Pistol")
    fight = attack(a, goblin(), FUMBLE).tap("No defence")
    assert offered(fight) == names("Accidental Injury, Select Target, Weapon Malfunction")
    fight.tap("Weapon Malfunction")
    assert a.stats.attack("r1").detail.startswith("Jammed")


@pytest.mark.parametrize(
    ("size", "row"),
    [
        (10, "formidable herculean out out out"),
        (11, "hard formidable herculean out out"),
        (30, "standard hard formidable herculean out"),
        (31, "standard standard hard formidable herculean"),
        (50, "standard standard standard hard formidable"),
    ],
)
def test_the_grade_for_a_weapon_left_in_a_wound(size, row):
    assert [impaled_grade(weapon, size) for weapon in "SMLHE"] == row.split()


def strike(weapon, effect, *dice, g=None, roll=SUCCESS):
    g = g or goblin()
    fight = attack(armed(weapon), g, roll).tap("No defence").tap(effect)
    return fight.tap("Roll damage", *dice), g


@pytest.mark.parametrize(
    ("weapon", "effect", "dice", "skill", "result"),
    [
        ("Axe", "Bleed", (1, 1, 11), "Endurance", {"Bleeding": ""}),
        ("Mace", "Stun Location", (2, 1, 11), "Endurance", {"Stunned": "2 turns"}),
        ("Mace", "Stun Location", (2, 1, 19), "Endurance", {"Senseless": "2 turns"}),
        ("Mace", "Stun Location", (2, 1, 14), "Endurance", {"Right Arm useless": "2 turns"}),
        ("Pistol", "Drop Foe", (2, 11), "Endurance", {"In shock": "20 minutes"}),
        ("Pistol", "Pin Down", (1, 11), "Willpower", {"Pinned down": "1 turn"}),
        ("Mace", "Trip Opponent", (1, 1, 11), "Evade", {"Prone": "this scene"}),
    ],
)
def test_an_effect_is_resisted_against_the_attacks_own_roll(weapon, effect, dice, skill, result):
    fight, g = strike(weapon, effect, *dice, roll=12)
    fight.tap(f"Roll {skill}", 11)
    assert lasting(g) == result
    fight, g = strike(weapon, effect, *dice, roll=12)
    fight.tap(f"Roll {skill}", 13)
    assert (lasting(g), fight.waiting) == ({}, None)


@pytest.mark.parametrize(("weapon", "effect"), [("Axe", "Bleed"), ("Mace", "Stun Location")])
def test_an_effect_that_needs_a_wound_does_nothing_without_one(weapon, effect):
    fight, _ = strike(weapon, effect, 1, 1, 11, g=goblin(armour={"chest": 6}))
    assert fight.waiting is None


def test_sunder_destroys_armour_before_it_wounds():
    _, g = strike("Longsword", "Sunder", 8, 2, 11, g=goblin(armour={"chest": 4}))
    assert (g.stats.place("chest").armour, hit_points(g, "chest")) == (0, 5)


def test_sunder_spares_the_armour_that_was_bypassed():
    g = goblin(armour={"chest": 3}, natural_armour={"chest": 2})
    fight = attack(armed("Longsword"), g, CRITICAL).tap("No defence")
    fight.tap("Bypass Armour").tap("Sunder").tap("Roll damage", 3, 1, 11)
    assert (g.sheet["armour"]["chest"], g.stats.place("chest").natural_armour) == (3, 0)


def test_bypass_armour_takes_one_layer_at_a_time():
    for picks, left in ((1, 5), (2, 3)):
        g = goblin(armour={"chest": 3}, natural_armour={"chest": 2})
        fight = attack(asha(), g, CRITICAL).tap("No defence")
        for _ in range(picks):
            fight.tap("Bypass Armour")
        fight.tap("Roll damage", 2, 1, 11)
        assert hit_points(g, "chest") == left


def test_circumvent_and_enhance_parry():
    g = goblin()
    fight = attack(asha(), g, CRITICAL).tap("Parry with Shield", 20).tap("Circumvent Parry")
    fight.tap("Roll damage", 2, 1, 11)
    assert hit_points(g, "chest") == 4
    fight = attack(armed("Two-handed spear"), g, SUCCESS).tap("Parry with Shortsword", CRITICAL)
    assert fight.tap("Enhance Parry").waiting is None


def test_bash_pushes_by_the_raw_damage():
    assert "Pushed back 3 m" in strike("Mace", "Bash", 8, 1, 11)[0].text
    assert "Pushed back 2 m" in strike("Buckler", "Bash", 3, 1, 11)[0].text


def test_a_blow_above_siz_knocks_back():
    blow = ("Two-handed spear", "Scar Foe", 10, 2)
    standing = strike(*blow, 1, g=goblin(armour={"right_leg": 8}))[0].text
    assert "Knocked back 1 m. Easy Acrobatics or Athletics, or fall prone." in standing
    felled = strike(*blow, 19)[0].text
    assert ("Knocked back 1 m." in felled, "or fall prone" in felled) == (True, False)


def test_a_weapon_is_damaged_past_its_armour_and_breaks():
    _, g = strike("Two-handed spear", "Damage Weapon", 10, 2)
    assert (g.sheet["damage"], g.sheet["weapon_damage"]) == ({}, {"r1": 7})
    strike("Two-handed spear", "Damage Weapon", 10, 2, g=g)
    assert not g.stats.attack("r1").ready
    a = asha()
    attack(a, goblin(), FAILURE).tap("Parry with Shortsword", 20).tap("Damage Weapon", 6)
    assert a.sheet["weapon_damage"] == {"r1": 2}


def test_a_larger_weapon_disarms_more_easily():
    g = goblin()
    fight = attack(armed("Two-handed spear"), g, SUCCESS).tap("No defence")
    fight.tap("Disarm Opponent", 2).tap("Roll damage", 1, 1, 11).tap("Roll Raider", 45)
    assert "Raider 45 against 42 Failure" in fight.text
    assert "Shortsword lands 2 m away" in fight.text
    assert g.sheet["out_of_hand"] == {"r1": "dropped"}


def test_a_foe_who_used_no_weapon_is_disarmed_of_the_first_one_held():
    g = goblin()
    fight = attack(asha(), g, SUCCESS).tap("Parry with bare hands", FAILURE)
    fight.tap("Disarm Opponent", 2).tap("Roll damage", 1, 1, 11).tap("Do not resist")
    assert g.sheet["out_of_hand"] == {"r1": "dropped"}


def test_entangling_holds_a_limb_or_hinders_everything():
    assert strike("Whip", "Entangle", 1, 1, 14)[1].conditions == ["Right Arm entangled"]
    _, g = strike("Whip", "Entangle", 1, 1, 11)
    assert g.do("roll", 10, stat="standard:brawn").rolls[0].target == 28
    attack(asha(), g, FAILURE).tap("Parry with Shield", CRITICAL).tap("Slip Free").tap("Withdraw")
    assert g.conditions == []


def test_a_grip_holds():
    g = goblin()
    attack(armed("Fist or kick"), g, 20).tap("No defence").tap("Grip").tap("Roll damage", 1, 1, 11)
    assert g.conditions == ["Gripped"]


def test_marksman_moves_the_hit_to_a_neighbour():
    fight, g = strike("Bow", "Marksman", 2, 1, 11)
    moves = {f"Move to {name}" for name in ("Abdomen", "Head", "Right Arm", "Left Arm")}
    assert set(fight.choices) == {"Keep Chest", *moves}
    fight.tap("Move to Head")
    assert g.sheet["damage"] == {"head": 2}


def test_over_penetration_tells_half_the_damage():
    assert "behind takes 3" in strike("Pistol", "Over-penetration", 5, 11, roll=CRITICAL)[0].text


def test_a_large_weapon_in_a_small_victim_takes_them_out_until_it_is_pulled():
    _, g = strike("Two-handed spear", "Impale", 1, 1, 1, 11, g=goblin(SIZ=10, CON=15))
    assert g.stats.vitals.is_down
    [offer] = [each for each in g.game.manoeuvres(g.stats) if each.action == "free_wound"]
    g.do(offer.action, 2, **offer.values)
    assert (g.conditions, hit_points(g, "chest")) == ([], 3)


def test_accidental_injury_and_force_failure():
    a = asha(armour=dict.fromkeys(EVERYWHERE, 1))
    fight = attack(a, goblin(), FUMBLE).tap("Parry with Shield", CRITICAL)
    fight.tap("Accidental Injury").tap("Force Failure").tap("Trip Opponent")
    fight.tap("Roll damage", 2, 1, 11)
    assert (hit_points(a, "chest"), a.conditions, fight.waiting) == (5, ["Prone"], None)


def test_select_target_tells_the_bystanders_damage():
    fight = attack(asha(), goblin(), FUMBLE).tap("Parry with Shield", 20).tap("Select Target")
    assert "bystander for 6" in fight.tap("No more effects").tap("Roll damage", 4, 1).text


def test_arise_undoes_the_fall_of_an_evade():
    g = goblin()
    attack(asha(), g, FAILURE).tap("Evade", 20).tap("Arise")
    assert g.conditions == []


def test_the_blinded_fight_at_hard():
    a = asha()
    fight = attack(a, goblin(), SUCCESS).tap("Parry with Shield", CRITICAL)
    fight.tap("Blind Opponent", 2).tap("Roll Evade", 10)
    assert lasting(a) == {"Blinded": "2 turns"}
    assert a.do("attack", 10, row="r1").rolls[0].target == 51
    fight.tap("Make the blindness Formidable")
    assert a.do("attack", 10, row="r1").rolls[0].target == 38


def test_a_prepared_counter_is_secret_and_replaces_the_effect_once():
    a = asha()
    g = goblin()
    fight = attack(a, g, FAILURE).tap("Parry with Shield", 20)
    assert "Impale" not in fight.tap("Prepare Counter", effect="impale").public
    fight = attack(a, g, SUCCESS).tap("No defence").tap("Impale")
    assert fight.waiting.role == SECOND
    fight.tap("Trip Opponent").tap("Roll damage", 1, 1, 11)
    assert (a.conditions, fight.waiting) == (["Prone"], None)
    assert attack(a, g, 20).tap("No defence").tap("Impale").waiting.role == FIRST


def test_a_knockout_blow_on_the_surprised_lasts_minutes():
    g = goblin()
    g.do("surprise")
    fight = attack(armed("Club", traits="Knockout Blow"), g, SUCCESS).tap("No defence")
    fight.tap("Stun Location").tap("Roll damage", 3, 1, 19).tap("Roll Endurance", 90)
    assert lasting(g)["Senseless"] == "3 minutes"


def test_a_pick_can_be_taken_back_until_the_blow_lands():
    victim = goblin()
    fight = attack(asha(), victim, SUCCESS).tap("No defence").tap("Impale")
    assert offered(fight) == set()
    fight.tap("Take back Impale").tap("Scar Foe").tap("Roll damage", 2, 1, 11)
    assert ("Impale" in fight.text, "Scar Foe" in fight.text) == (False, True)
    assert fight.waiting is None


def test_a_parry_that_is_too_small_says_so():
    giant = asha({"name": "Tree", "damage": "1d6", "size": "E"})
    fight = attack(giant, goblin(), SUCCESS).tap("Parry with Shield", 30)
    assert "none stopped by a parry of Size L" in fight.tap("Roll damage", 4, 1, 11).text


def test_the_destroyed_are_not_said_to_fight_on():
    bones = goblin(damage={"head": 30})
    bones.do("add_traits", name="Undead")
    fight = attack(asha({"name": "Maul", "damage": "1d6+20"}), bones, SUCCESS)
    assert "fights on" not in fight.tap("Roll damage", 4, 1, 14).text
