"""What a creature's traits do to its stats."""

from rules.core.stats import Named, named_row
from rules.core.words import counted
from rules.games.d100.body import Location, Wound
from rules.games.d100.creature_traits import TRAITS
from rules.games.d100.sheet import Sheet, Trait
from rules.games.d100.stats import Place

# A trait that gives an Action Point for each extra part: its noun, and the locations that make one.
EXTRA_PARTS = {"multi_headed": ("head", "head", 1), "multi_limbed": ("pair", "arm", 2)}


def trait_row(trait: Trait) -> Named:
    listed = TRAITS.get(trait.key)
    noun = EXTRA_PARTS[trait.key][0] if trait.key in EXTRA_PARTS else ""
    extra = noun and counted(trait.extra, f"extra {noun}")
    return named_row(trait, extra, trait.detail, listed and listed.line)


def extra_actions(sheet: Sheet, places: list[Place]) -> tuple[int, str]:
    """The Action Points from extra heads and limbs, and their terms. A part is lost at 0."""
    total = 0
    why = ""
    for key, (noun, part, each) in EXTRA_PARTS.items():
        if extra := sum(trait.extra for trait in sheet.traits if trait.key == key):
            pairs = zip(sheet.locations, places, strict=True)
            disabled = sum(place.current <= 0 and at.is_a(part) for at, place in pairs)
            lost = min(extra, disabled // each)
            total += extra - lost
            why += f", +{extra} for {TRAITS[key].name}"
            why += f", less {counted(lost, noun)} out of action" if lost else ""
    return total, why


def binds_undead(location: Location) -> bool:
    return location.is_a("head") or location.is_a("chest")


def is_destroyed(sheet: Sheet, places: list[Place]) -> bool:
    """Whether one of the undead has a Major Wound where its spirit is bound."""
    pairs = zip(sheet.locations, places, strict=True)
    return any(place.wound is Wound.MAJOR and binds_undead(at) for at, place in pairs)


def undead_wound(location: Location, wound: Wound) -> str:
    """What a Serious or Major Wound means to the undead."""
    if wound is Wound.SERIOUS:
        return "Undead: it has no effect."
    if binds_undead(location):
        return "Undead: destroyed."
    return "Undead: shattered, but it fights on."
