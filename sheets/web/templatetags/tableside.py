"""Small tags for presentation. No rule lives here."""

from collections.abc import Iterable
from functools import cache
from typing import Any
from uuid import UUID

import segno
from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from rules.core import words
from rules.core.game import AnyGame
from rules.core.outcome import Offer
from rules.core.patch import Json
from rules.registry import GAMES
from sheets.models import Contest, Entry, User
from sheets.web import buttons, contest_cards, prompt_screen, release
from sheets.web.http import Context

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
def stylesheets(*of_page: str) -> SafeString:
    """Links to those of every page, then to this page's own, then to the games'."""
    names = ("theme", "icons", "layout", "sheet", "exchange", "fight", *of_page)
    own = (f"css/{name}.css" for name in names)
    of_games = filter(finders.find, (f"games/{game}/game.css" for game in GAMES))
    paths = ("vendor/bootstrap/bootstrap.min.css", *own, *of_games, "css/print.css")
    return format_html_join("", '<link rel="stylesheet" href="{}">', zip(map(static, paths)))


@register.inclusion_tag("components/offers.html", takes_context=True)
def offer_buttons(
    context: template.Context, offers: Iterable[Offer | Json], **query: int
) -> Context:
    """Offers that follow from the state of a sheet, as stats or as the rules give them."""
    typed = [each if isinstance(each, Offer) else Offer(**each) for each in offers]
    return {"buttons": buttons.for_offers(typed, context["game"], context["urls"]["do"], **query)}


@register.filter
def report_for(contest: Contest, gm_of: UUID | None) -> contest_cards.Report:
    """`gm_of` is the party that the viewer is a GM of, if any."""
    return contest_cards.report_of(contest, in_full=contest.party_id == gm_of)


@register.filter
def prompt_buttons(entry: Entry) -> list[buttons.Button]:
    """For an entry that `prompt_screen.attach` has given its waiting prompts."""
    return buttons.for_prompts(getattr(entry, "waiting", ()))


@register.filter
def folded_or_explained(shown: list[buttons.Button]) -> list[buttons.Button]:
    return [button for button in shown if button.folded or button.help]


@register.filter
def undo_url(entry: Entry) -> str:
    if entry.contest_id and not entry.character_id:  # either player may undo it, not the GM alone
        url = reverse("party:undo_contest", args=[entry.party_id, entry.contest_id])
        return f"{url}?redo" if entry.is_undo else url
    if entry.character_id:
        return reverse("character:undo", args=[entry.character_id, entry.pk])
    return reverse("party:undo", args=[entry.party_id, entry.pk])


@register.inclusion_tag("live/waiting_anywhere.html")
def waiting_for(user: object) -> Context:
    """What a player must answer. An error page has no user, and so asks the database nothing."""
    if not (isinstance(user, User) and user.memberships.exists()):
        return {}
    waiting = prompt_screen.for_player(user)
    return {"in_a_party": True, "waiting": waiting, "everywhere": {"can_edit": True}}


@register.simple_tag
def release_digest() -> str:
    return release.digest()


@register.simple_tag
def service_worker_url() -> str:
    """None while debugging, when static files change under the same names."""
    return "" if settings.DEBUG else reverse("service_worker")
