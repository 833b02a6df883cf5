"""Small tags for presentation. No rule lives here."""

from dataclasses import asdict, is_dataclass
from functools import cache
from typing import Any
from urllib.parse import urlencode

import segno
from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from rules.core import words
from rules.core.game import AnyGame
from rules.core.patch import Json
from rules.registry import GAMES
from sheets.models import Entry

register = template.Library()

MAX_PIPS = 12
MAX_BOXES = 40

register.filter("figure", words.figure)
register.filter("signed", words.signed)


@register.filter
def at(mapping: Json, key: str) -> Any:
    return mapping.get(key)


@register.filter
def initial(name: str) -> str:
    return next((letter for letter in name if letter.isalnum()), "?").upper()


@register.filter
def pips(pool: Json) -> list[bool]:
    """One for each point, true while it is unspent. A large pool is shown as a number alone."""
    count = max(pool["maximum"], pool["current"])
    return [n < pool["current"] for n in range(count)] if count <= MAX_PIPS else []


@register.filter
def boxes(taken: int, maximum: int) -> list[bool]:
    """One for each point of a track, true once it is marked. A long track gets none."""
    return [n < taken for n in range(maximum)] if maximum <= MAX_BOXES else []


@register.filter
def after_newline(text: str) -> str:
    """Browsers drop a textarea's first line break, so they are given one to drop."""
    return f"\n{text}"


@register.filter
def options(names: list[str]) -> SafeString:
    return format_html_join("", '<option value="{}"></option>', ((name,) for name in names))


@register.filter
def qr_code(address: str) -> SafeString:
    svg = segno.make(address).svg_inline(omitsize=True, light="#fff", title="QR code of the link")
    return mark_safe(svg)


@register.simple_tag
def games() -> list[AnyGame]:
    return list(GAMES.values())


@register.simple_tag
@cache
def stylesheets() -> list[str]:
    """Ours, then those of the games that have one."""
    own = (f"css/{name}.css" for name in ("theme", "icons", "layout", "sheet", "party"))
    of_games = filter(finders.find, (f"games/{game}/game.css" for game in GAMES))
    paths = ("vendor/bootstrap/bootstrap.min.css", *own, *of_games, "css/print.css")
    return [static(path) for path in paths]


def _button(offer: Json, game: AnyGame, url: str) -> Json:
    return {**offer, "url": url, "dice": game.actions[offer["action"]].dice_hint}


@register.inclusion_tag("components/offers.html", takes_context=True)
def offer_buttons(context: template.Context, *groups: Any) -> Json:
    """Offers that follow from the state of a sheet. Each group is one offer, or a list of them."""
    offers = [each for group in groups for each in (group if isinstance(group, list) else [group])]
    offers = [
        asdict(each) if is_dataclass(each) and not isinstance(each, type) else each
        for each in offers
    ]
    do, game = context["urls"]["do"], context["game"]
    return {
        "offers": [
            _button(o, game, f"{do}?{urlencode({'action': o['action'], **o['values']})}")
            for o in offers
        ]
    }


@register.inclusion_tag("components/offers.html")
def entry_offer_buttons(entry: Entry) -> Json:
    """Offers that follow from something that happened."""
    assert entry.character
    take, game = (
        reverse("character:offer", args=[entry.character_id, entry.pk]),
        entry.character.rules,
    )
    return {
        "offers": [
            _button(o, game, f"{take}?{urlencode({'label': o['label']})}") for o in entry.offers
        ]
    }
