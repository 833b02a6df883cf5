"""Whether a weapon is in hand, whole and loaded."""

from rules.core.document import Counter, Item
from rules.core.words import counted, listed
from rules.games.d100.sheet import Sheet, Weapon
from rules.games.d100.stats import Arm

OUT_OF_HAND = {"dropped": "Dropped", "impaled": "Impaled in a foe", "jammed": "Jammed"}


def hit_points_left(sheet: Sheet, weapon: Weapon) -> int:
    return max(0, weapon.hit_points - sheet.weapon_damage.get(weapon.id, 0))


def is_broken(sheet: Sheet, weapon: Weapon) -> bool:
    return weapon.hit_points > 0 and not hit_points_left(sheet, weapon)


def is_in_hand(sheet: Sheet, weapon: Weapon) -> bool:
    return weapon.id not in sheet.out_of_hand and not is_broken(sheet, weapon)


def ammunition_of(sheet: Sheet, weapon: Weapon) -> Counter | Item | None:
    """The counter of that name, or else the gear: the guide lists "20 arrows" there."""
    if not weapon.ammunition:
        return None
    name = weapon.ammunition.casefold()
    rows: list[Counter | Item] = [*sheet.counters, *sheet.gear]
    return next((each for each in rows if each.name.casefold() == name), None)


def hindrance_of(sheet: Sheet, weapon: Weapon) -> str:
    """Why a weapon is not ready to attack with, or nothing if it is."""
    if is_broken(sheet, weapon):
        return "Broken"
    if weapon.id in sheet.out_of_hand:
        return OUT_OF_HAND[sheet.out_of_hand[weapon.id]]
    if weapon.id in sheet.loading:
        return f"Loading: {counted(sheet.loading[weapon.id], 'action')} to go"
    return ""


def arm_of(sheet: Sheet, weapon: Weapon) -> Arm:
    return Arm(
        id=weapon.id,
        name=weapon.name,
        out_of_hand=sheet.out_of_hand.get(weapon.id, ""),
        ranged=bool(weapon.range),
        shield=weapon.shield,
        natural=weapon.natural,
        loading=weapon.id in sheet.loading,
        warding=weapon.id in sheet.warded.values(),
        damaged=weapon.id in sheet.weapon_damage,
        broken=is_broken(sheet, weapon),
    )


def state_of(sheet: Sheet, weapon: Weapon) -> list[str]:
    """All that there is to say of a weapon beyond its fixed figures."""
    counter = ammunition_of(sheet, weapon)
    guarded = sheet.locations if weapon.id in sheet.warded.values() else []
    warded = [place.name for place in guarded if sheet.warded.get(place.id) == weapon.id]
    damaged = weapon.id in sheet.weapon_damage and hit_points_left(sheet, weapon)
    parts = (
        hindrance_of(sheet, weapon),
        damaged and f"Damaged: {hit_points_left(sheet, weapon)} HP left",
        counter and f"{counter.name} {counter.quantity:,}",
        warded and f"Wards {listed(warded)}",
    )
    return [str(part) for part in parts if part]
