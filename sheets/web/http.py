"""What the views share: the typed request, addresses, and messages that offer Undo."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import NoReverseMatch, reverse
from django.utils.html import escape
from django_htmx.middleware import HtmxDetails

from sheets.models import User
from sheets.web.compression import SHOWS_SECRET

UNDO_SECONDS = 15 * 60  # for an Undo that lends its holder a right


# What a template is rendered with.
Context = dict[str, Any]


class Request(HttpRequest):
    user: User
    htmx: HtmxDetails


@lru_cache(maxsize=4096)
def _address(name: str, *args: object) -> str:
    return escape(reverse(name, args=args))


class Urls:
    """The addresses in one namespace, for templates, which would reverse each many times over."""

    def __init__(self, namespace: str, *args: Any) -> None:
        self.namespace = namespace
        self.args = args

    def __str__(self) -> str:
        return "/".join(map(str, (self.namespace, *self.args)))

    def __getitem__(self, name: str) -> str:
        try:
            return _address(f"{self.namespace}:{name}", *self.args)
        except NoReverseMatch:  # a link's namespace has no addresses that write
            raise KeyError(name) from None


def is_local(request: HttpRequest) -> bool:
    return urlsplit(f"//{request.get_host()}").hostname in ("localhost", "127.0.0.1", "::1")


def link_to(request: HttpRequest, name: str, token: str | None) -> str:
    """An address to hand to someone else. "localhost" would lead them to their own device."""
    if not token:
        return ""
    request.META[SHOWS_SECRET] = True
    base = settings.PUBLIC_URL or (is_local(request) and settings.LAN_URL)
    path = reverse(name, args=[token])
    return f"{base}{path}" if base else request.build_absolute_uri(path)


def tell(request: HttpRequest, text: str, undo: str = "") -> None:
    """`undo` is an address that takes the change back when it is posted to."""
    if undo:
        request.session["undo_url"] = undo
    messages.info(request, text, extra_tags="undoable" if undo else "")


def confirm(
    request: HttpRequest, title: str, text: str, label: str, **values: object
) -> HttpResponse:
    """A dialog that asks before what cannot be undone. It posts `values` to the same address."""
    context = {"title": title, "text": text, "label": label, "values": values}
    return render(request, "components/confirm.html", context)
