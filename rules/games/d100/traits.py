"""The traits of a Combat Style that change a number."""

from rules.core.words import key_of

TRAITS = {
    "beast_back_lancer": "Beast-back Lancer",
    "blind_fighting": "Blind Fighting",
    "daredevil": "Daredevil",
    "defensive_minded": "Defensive Minded",
    "knockout_blow": "Knockout Blow",
    "mounted_combat": "Mounted Combat",
    "ranged_marksman": "Ranged Marksman",
    "throw_weapons": "Throw Weapons",
    "unarmed_prowess": "Unarmed Prowess",
}


def traits_in(text: str) -> list[str]:
    """The traits that a text names, as a style's detail may."""
    return [trait for trait in TRAITS if f"_{trait}_" in f"_{key_of(text)}_"]
