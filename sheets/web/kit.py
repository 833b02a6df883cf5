"""What a character has to hand in a fight."""

from dataclasses import dataclass, replace

from rules.core.patch import Json
from sheets.models import Character
from sheets.web import buttons
from sheets.web.buttons import Button
from sheets.web.http import Urls


@dataclass(frozen=True)
class Kit:
    """The first of `templates` that exists is used, so a game need not have its own."""

    templates: list[str]
    stats: Json
    manoeuvres: list[Button]


def manoeuvres(character: Character) -> list[Button]:
    """A plain roll says so, to tell "Roll Evade" from the "Evade" that answers an attack."""
    offers = [
        replace(offer, label=f"Roll {offer.label}") if offer.action == "roll" else offer
        for offer in character.rules.manoeuvres(character.stats.derived)
    ]
    return buttons.for_offers(offers, character.rules, Urls("character", character.pk)["do"])


def kit_of(character: Character) -> Kit:
    templates = [f"games/{character.game}/kit.html", "sheet/kit.html"]
    return Kit(templates, character.stats.stored(), manoeuvres(character))
