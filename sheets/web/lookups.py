"""From a request to the viewer's access. `sheets.access` makes the decisions."""

from uuid import UUID

from django.http import Http404

from sheets import access
from sheets.access import Grant, Seat
from sheets.models.characters import CharacterQuerySet
from sheets.web.http import Request
from sheets.web.params import ids_in, values_of


def reader(request: Request, character_id: UUID | None, token: str) -> Grant:
    if character_id:
        return access.get_readable(request.user, character_id)
    return access.by_share_link(token)


def watcher(request: Request, party_id: UUID | None, token: str) -> Seat:
    return access.as_member(request.user, party_id) if party_id else access.by_display_link(token)


def destination(request: Request, as_gm: bool, lock: bool = False) -> Seat | None:
    """The party named in the address, which new characters are to join."""
    if not request.GET.get("party"):
        return None
    for party_id in ids_in(request.GET["party"]):
        return (access.as_gm if as_gm else access.as_member)(request.user, party_id, lock)
    raise Http404


def chosen(request: Request, seat: Seat) -> CharacterQuerySet:
    return seat.characters.filter(pk__in=ids_in(values_of(request).get("who", "")))
