"""The buttons that take offers."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse

from rules.core.game import AnyGame
from rules.core.outcome import Offer
from sheets.models import Prompt


@dataclass(frozen=True)
class Button:
    """A GET of `url` gives its form. One that `asks` opens that, and any other is sent at once."""

    label: str
    url: str
    asks: bool
    has_form: bool
    folded: bool
    help: str


def _button(offer: Offer, url: str, has_form: bool) -> Button:
    return Button(offer.label, url, offer.asks, has_form, offer.folded, offer.help)


def for_offers(offers: Iterable[Offer], game: AnyGame, do_url: str, **query: int) -> list[Button]:
    return [
        _button(
            offer,
            f"{do_url}?{urlencode({'action': offer.action, **offer.values, **query})}",
            bool(game.actions[offer.action].dice_hint),
        )
        for offer in offers
    ]


def for_prompt(prompt: Prompt) -> list[Button]:
    url = reverse("character:answer", args=[prompt.character_id, prompt.pk])
    actions = {} if prompt.contest_id else prompt.character.rules.actions
    return [
        _button(
            offer,
            f"{url}?{urlencode({'offer': offer.label})}",
            offer.has_form or (offer.action in actions and bool(actions[offer.action].dice_hint)),
        )
        for offer in prompt.choices
    ]


def for_prompts(prompts: Iterable[Prompt]) -> list[Button]:
    return [button for prompt in prompts for button in for_prompt(prompt)]
