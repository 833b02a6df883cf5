"""What each Special Effect does, apart from those that only change the damage."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.contests import OPPONENT
from rules.core.numbers import divide_up
from rules.games.d100.body import location_at
from rules.games.d100.combat.effects import HOLDS, Opening
from rules.games.d100.combat.readiness import lose_hold, stop_warding
from rules.games.d100.combat.state import ATTACKER, DEFENDER, Fight, Pick, Resistance
from rules.games.d100.combat.tables import OUT, impaled_grade, sizes_larger
from rules.games.d100.sheet import Lodged
from rules.games.d100.skills import GRADES, hardest
from rules.games.d100.weapon_state import hit_points_left


@dataclass(frozen=True)
class Hit:
    """What the attacker's blow came to: its damage before any parry, and the Hit Points lost."""

    damage: int = 0
    location: str = ""
    lost: int = 0


def _threaten(fight: Fight, pick: Pick, subject: str = "", amount: int = 0, steps: int = 0) -> None:
    """Have the foe resist an effect. Force Failure dooms the first such roll."""
    state = fight.state
    foe = OPPONENT[pick.role]
    first = all(each.role != foe for each in state.aftermath.waiting)
    resistance = Resistance(
        role=foe,
        threat=pick.effect,
        against=state.roll_of(pick.role),
        subject=subject,
        amount=amount,
        steps=steps,
        doomed=pick.certain or (first and state.times("force_failure", pick.role) > 0),
    )
    state.aftermath.waiting.append(resistance)


def _if_wounded(fight: Fight, pick: Pick, hit: Hit) -> None:
    if hit.lost:
        _threaten(fight, pick, hit.location, hit.lost)


def _bleed(fight: Fight, pick: Pick, hit: Hit) -> None:
    if fight.play(DEFENDER).sheet.has_trait("undead"):
        fight.note(DEFENDER, "Undead: it does not bleed.")
    else:
        _if_wounded(fight, pick, hit)


def _resisted(fight: Fight, pick: Pick, hit: Hit) -> None:
    _threaten(fight, pick, amount=pick.amount)


def _pin_down(fight: Fight, pick: Pick, hit: Hit) -> None:
    if all(each.threat != pick.effect for each in fight.state.aftermath.waiting):
        _threaten(fight, pick, amount=fight.state.times(pick.effect))


def _disarm(fight: Fight, pick: Pick, hit: Hit) -> None:
    own = fight.state.weapon_of(pick.role)
    if target := Opening(fight, pick.role).foe_weapon:
        steps = sizes_larger(own.size if own else "S", target.size)
        _threaten(fight, pick, target.id, pick.amount, steps)


def _damage_weapon(fight: Fight, pick: Pick, hit: Hit) -> None:
    foe = OPPONENT[pick.role]
    play = fight.play(foe)
    weapon = Opening(fight, pick.role).foe_weapon
    if weapon is None:
        return
    damage = hit.damage if pick.role == ATTACKER else pick.amount
    before = hit_points_left(play.sheet, weapon)
    after = max(0, before - max(0, damage - weapon.armour_points))
    if after < before:
        play.sheet.weapon_damage[weapon.id] = weapon.hit_points - after
        play.say(f"{weapon.name} {before} to {after} Hit Points.")
    if not after:
        stop_warding(play.sheet, weapon.id)
    result = "breaks" if not after else "is damaged" if after < before else "is unharmed"
    told = f"{weapon.name} {result}"
    fight.note(foe, f"{told}: {before} to {after} Hit Points.", f"{told}.", headline=True)


def _impale(fight: Fight, pick: Pick, hit: Hit) -> None:
    weapon = fight.state.weapon
    if not hit.lost or weapon.firearm:
        return
    victim = fight.play(DEFENDER)
    grade = impaled_grade(weapon.impale_size or weapon.size, victim.stats.number("SIZ"))
    victim.add_condition("impaled", location=hit.location)
    for row in victim.sheet.conditions:
        if row.key == "impaled" and row.location == hit.location:
            row.grade = hardest(row.grade, "herculean" if grade == OUT else grade)
    victim.sheet.lodged[hit.location] = Lodged(damage=weapon.damage, barbed=weapon.barbed)
    if grade == OUT:
        victim.add_condition("transfixed")
    results = {OUT: "out of the fight", "standard": "it is too small to hinder"}
    result = results.get(grade) or f"rolls are {GRADES[grade].name}"
    fight.note(DEFENDER, f"The weapon stays in the wound: {result}.")
    sheet = fight.play(ATTACKER).sheet
    # Whoever has more of a thrown weapon has the next one in hand already.
    if not fight.state.ranged or (weapon.thrown and weapon.id in sheet.out_of_hand):
        lose_hold(sheet, weapon.id, "impaled")
    if not fight.state.ranged:
        fight.state.aftermath.lodged_in = hit.location


def _entangle(fight: Fight, pick: Pick, hit: Hit) -> None:
    foe = OPPONENT[pick.role]
    play = fight.play(foe)
    body = play.sheet.locations
    if pick.role == ATTACKER:
        place = next((each for each in body if each.id == hit.location), None)
    else:
        place = location_at(body, pick.amount) if body else None
    if place and place.limb:
        play.add_condition("entangled_limb", location=place.id)
        fight.note(foe, f"{place.name} is entangled, and cannot be used.", headline=True)
    else:
        play.add_condition("entangled")
        fight.note(foe, "Entangled: every skill is a grade harder.", headline=True)
    fight.note(pick.role, "Next turn, an Action Point buys an attempt to trip.")


def _bash(fight: Fight, pick: Pick, hit: Hit) -> None:
    metres = divide_up(hit.damage, 2 if fight.state.weapon.shield else 3)
    obstacle = "Against an obstacle: Acrobatics or Hard Athletics, or fall."
    fight.note(DEFENDER, f"Pushed back {metres} m. {obstacle}")


def _grip(fight: Fight, pick: Pick, hit: Hit) -> None:
    fight.play(DEFENDER).add_condition("gripped")
    fight.note(DEFENDER, "Gripped.", headline=True)


def _over_penetrate(fight: Fight, pick: Pick, hit: Hit) -> None:
    if hit.lost:
        fight.note(ATTACKER, f"Anyone behind takes {divide_up(hit.damage, 2)} damage.")


def _reload(fight: Fight, pick: Pick, hit: Hit) -> None:
    loading = fight.play(ATTACKER).sheet.loading
    weapon = fight.state.weapon
    left = loading.pop(weapon.id, 0) - 1
    if left > 0:
        loading[weapon.id] = left
    else:
        fight.note(ATTACKER, f"{weapon.name} is ready again.")


def _jam(fight: Fight, pick: Pick, hit: Hit) -> None:
    lose_hold(fight.play(ATTACKER).sheet, fight.state.weapon.id, "jammed")
    fight.note(ATTACKER, f"{fight.state.weapon.name} jams.", headline=True)


def _arise(fight: Fight, pick: Pick, hit: Hit) -> None:
    fight.play(pick.role).end_condition("prone")
    fight.note(pick.role, "Gets up.")


def _slip_free(fight: Fight, pick: Pick, hit: Hit) -> None:
    play = fight.play(pick.role)
    play.end([row for row in play.sheet.conditions if row.key in HOLDS])
    fight.note(pick.role, "Slips free.")


def _prepare_counter(fight: Fight, pick: Pick, hit: Hit) -> None:
    play = fight.play(pick.role)
    if play.add_condition("counter_prepared"):
        play.sheet.prepared.clear()  # whatever is there was for an earlier fight
    play.sheet.prepared[pick.named] = fight.side(OPPONENT[pick.role]).public_name


def _tell(text: str) -> Callable[[Fight, Pick, Hit], None]:
    return lambda fight, pick, hit: fight.note(pick.role, text)


CONSEQUENCES: dict[str, Callable[[Fight, Pick, Hit], None]] = {
    "arise": _arise,
    "bash": _bash,
    "bleed": _bleed,
    "blind_opponent": _resisted,
    "damage_weapon": _damage_weapon,
    "disarm_opponent": _disarm,
    "drop_foe": _if_wounded,
    "duck_back": _tell("Ducks back into cover."),
    "entangle": _entangle,
    "grip": _grip,
    "impale": _impale,
    "over_penetration": _over_penetrate,
    "pin_down": _pin_down,
    "prepare_counter": _prepare_counter,
    "rapid_reload": _reload,
    "scar_foe": _tell("Leaves a scar."),
    "slip_free": _slip_free,
    "stun_location": _if_wounded,
    "trip_opponent": _resisted,
    "weapon_malfunction": _jam,
    "withdraw": _tell("Withdraws out of reach."),
}


def apply_effects(fight: Fight, role: str, hit: Hit | None = None) -> None:
    """Apply a side's picks. With a `hit` they all apply, since a blow can be struck afresh."""
    if role == ATTACKER and fight.state.off_guard and fight.state.hits:
        fight.play(DEFENDER).end_condition("off_guard")
    for pick in fight.state.picks_of(role):
        if pick.effect and not pick.countered and (hit or not pick.applied):
            pick.applied = True
            if pick.effect in CONSEQUENCES:
                CONSEQUENCES[pick.effect](fight, pick, hit or Hit())
    for side in OPPONENT:
        fight.play(side).recompute()
