"""Opening a stream: which topics a viewer's page listens to."""

from django.http import HttpResponse

from sheets.access import Grant, Seat
from sheets.live import topics
from sheets.live.streams import TOPICS_HEADER
from sheets.web.http import Request


def for_sheet(request: Request, grant: Grant) -> HttpResponse:
    character = grant.character
    heard = [topics.character(character.pk)]
    if grant.is_owner:
        heard.append(topics.character(character.pk, topics.OWNER))
    if grant.is_gm:
        heard.append(topics.character(character.pk, topics.GM))
    if grant.seat:
        heard.append(topics.encounter(grant.seat.party.pk))
    return _open(request, heard)


def for_party(request: Request, seat: Seat) -> HttpResponse:
    audience = topics.GM if seat.is_gm else topics.PLAYERS
    return _open(request, [topics.party(seat.party.pk, audience)])


def for_player(request: Request) -> HttpResponse:
    """For a page that shows nothing live but what its viewer must answer."""
    return _open(request, [])


def _open(request: Request, heard: list[str]) -> HttpResponse:
    """`sheets.live.streams` turns this answer into an open stream."""
    if request.user.is_authenticated and request.session.session_key:
        heard = [*heard, topics.user(request.user.pk), topics.session(request.session.session_key)]
    return HttpResponse(status=204, headers={TOPICS_HEADER: " ".join(heard)})
