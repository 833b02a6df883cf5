"""What kind of weapon something is, which decides the Special Effects that it can win."""

from rules.core.words import key_of

TAGS = {
    "cutting": "Cutting",
    "impaling": "Impaling",
    "barbed": "Barbed",
    "bludgeoning": "Bludgeoning",
    "entangling": "Entangling",
    "two_handed": "Two-handed",
    "sundering": "Sunders armour, as an axe does",
    "firearm": "Firearm",
    "repeating": "Loads its own next shot",
    "thrown": "Thrown",
    "shield": "Shield",
    "natural": "Part of the body",
}

_SHIELDS = "buckler heater_shield kite_shield scutum round_or_riot_shield shield"
_SPEARS = "one_handed_spear two_handed_spear spear"
_FIREARMS = "pistol rifle shotgun laser_rifle plasma_rifle gauss_rifle"
_NAMES = {
    "cutting": "axe broadsword dagger longsword shortsword",
    "impaling": f"broadsword dagger longsword shortsword {_SPEARS} bow thrown_dagger javelin "
    "pistol rifle gauss_rifle",
    "bludgeoning": f"chain club mace war_hammer sling stone fist_or_kick fist kick {_SHIELDS}",
    "entangling": "chain whip net bolas",
    "two_handed": "longsword war_hammer two_handed_spear",
    "sundering": "axe",
    "firearm": _FIREARMS,
    "repeating": _FIREARMS,
    "thrown": "bolas javelin thrown_dagger",
    "shield": _SHIELDS,
    "natural": "fist_or_kick fist kick unarmed bite claw claws gore hoof horn sting tail trample",
}
_KNOWN = frozenset(name for names in _NAMES.values() for name in names.split())
_EFFECTS = {
    "bleed": "cutting",
    "impale": "impaling",
    "bash": "bludgeoning",
    "stun_location": "bludgeoning",
    "entangle": "entangling",
    "sunder": "sundering",
    "ranged_parry": "shield",
}

WARDS = {"buckler": 2, "heater_shield": 3, "shield": 3, "kite_shield": 4, "scutum": 5}
WARDS["round_or_riot_shield"] = 4
IMPALE_SIZES = {"bow": "S", "thrown_dagger": "S", "javelin": "M"}
AMMUNITION = {"bow": "Arrows"}


def _kind(name: str) -> str:
    """A known name, or else its last word, which says what it is: "Hoplite Shield" is a shield."""
    key = key_of(name)
    return key if key in _KNOWN else key.rpartition("_")[2]


def tags_of(name: str, effects: str = "") -> frozenset[str]:
    """The tags that a name suggests, and those of effects such as "Bleed, Impale"."""
    by_name = {tag for tag, names in _NAMES.items() if _kind(name) in names.split()}
    words = f"_{key_of(effects)}_"
    return frozenset(by_name | {tag for effect, tag in _EFFECTS.items() if f"_{effect}_" in words})


def usual_fields(name: str, effects: str = "") -> dict[str, bool | int | str]:
    """The fields of a weapon that follow from its name and effects, until someone edits them."""
    kind = _kind(name)
    return {
        **dict.fromkeys(tags_of(name, effects), True),
        "wards": WARDS.get(kind, 1),
        "impale_size": IMPALE_SIZES.get(kind, ""),
        "ammunition": AMMUNITION.get(kind, ""),
    }
