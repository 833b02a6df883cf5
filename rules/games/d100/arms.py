"""Weapons, armour and spells to start from. Every field of a preset can be changed."""

from rules.games.d100.sheet import Weapon

SIZES = {
    "T": "Tiny",
    "S": "Small",
    "M": "Medium",
    "L": "Large",
    "H": "Huge",
    "E": "Enormous",
    "C": "Colossal",
}

# Name, damage, size, Armour Points, Hit Points.
MELEE = (
    ("Axe", "1d6+1", "M", 4, 8),
    ("Broadsword", "1d8", "M", 6, 10),
    ("Chain", "1d4", "M", 8, 6),
    ("Club", "1d6", "M", 4, 4),
    ("Dagger", "1d4+1", "S", 6, 8),
    ("Fist or kick", "1d3", "S", 0, 0),
    ("Longsword", "1d8", "M", 6, 12),
    ("Mace", "1d8", "M", 6, 6),
    ("Net", "1d4", "S", 2, 20),
    ("Shortsword", "1d6", "M", 6, 8),
    ("One-handed spear", "1d8+1", "M", 4, 5),
    ("Two-handed spear", "1d10+1", "L", 4, 10),
    ("War hammer", "1d8+1", "M", 3, 8),
    ("Whip", "1d3", "M", 2, 8),
    ("Buckler", "1d3", "M", 6, 9),
    ("Heater shield", "1d4", "L", 6, 12),
    ("Kite shield", "1d4", "H", 4, 15),
    ("Scutum", "1d4", "H", 4, 18),
    ("Round or riot shield", "1d4", "L", 4, 12),
)
# Name, damage, Force, whether it adds the Damage Modifier, range in metres, Load, Armour
# Points, Hit Points.
RANGED = (
    ("Bolas", "1d4", "S", False, "10/25/50", 0, 2, 2),
    ("Bow", "1d8", "L", True, "15/100/200", 1, 4, 4),
    ("Thrown dagger", "1d4", "S", True, "5/10/20", 0, 4, 8),
    ("Javelin", "1d8+1", "H", True, "10/20/50", 0, 3, 8),
    ("Sling", "1d8", "L", False, "10/150/300", 2, 1, 2),
    ("Stone", "1d3", "S", True, "5/10/20", 0, 0, 0),
    ("Pistol", "1d6", "L", False, "50/100/200", 2, 0, 0),
    ("Rifle", "2d6", "H", False, "100/300/2000", 2, 0, 0),
    ("Shotgun", "3d6", "M", False, "20/50/200", 3, 0, 0),
    ("Laser rifle", "1d10+2", "H", False, "40/120/480", 3, 0, 0),
    ("Plasma rifle", "2d6+4", "E", False, "30/100/300", 3, 0, 0),
    ("Gauss rifle", "2d8+2", "E", False, "150/500/5000", 3, 0, 0),
)
_MELEE_KEYS = ("name", "damage", "size", "armour_points", "hit_points")
_RANGED_KEYS = ("name", "damage", "size", "adds_modifier", "range", "load", *_MELEE_KEYS[3:])
WEAPONS = {
    row[0]: Weapon.model_validate(dict(zip(keys, row, strict=True)))
    for keys, table in ((_MELEE_KEYS, MELEE), (_RANGED_KEYS, RANGED))
    for row in table
}
WEAPONS["Fist or kick"].style = "unarmed"

ARMOUR = {
    "No armour": 0,
    "Furs": 1,
    "Gambeson": 2,
    "Linothorax": 3,
    "Brigandine": 4,
    "Hoplite plate": 5,
    "Mail": 6,
    "Plated mail": 7,
    "Bike leathers": 1,
    "Ballistic cloth": 3,
    "Flak jacket": 4,
    "Riot gear": 5,
    "Bulletproof vest I": 6,
    "Bulletproof vest II": 7,
    "Bulletproof vest III": 8,
    "Bulletproof vest IV": 10,
    "Sports gear": 2,
    "Liquid body armour": 4,
    "Adaptive mesh": 6,
    "Light assault armour": 8,
    "Full assault armour": 12,
}
SUITS = {name: f"{name} ({points})" if points else name for name, points in ARMOUR.items()}
