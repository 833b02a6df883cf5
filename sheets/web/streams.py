"""Opening a stream: which topics a viewer's page listens to."""

from sheets.access import Grant, Seat
from sheets.live import topics
from sheets.live.drawing import Screen
from sheets.live.streams import StreamResponse
from sheets.web.http import Request
from sheets.web.live_screens import PartyScreen, SheetScreen
from sheets.web.params import panels_in


def for_sheet(request: Request, grant: Grant) -> StreamResponse:
    character = grant.character
    heard = [topics.character(character.pk)]
    if grant.is_owner:
        heard.append(topics.character(character.pk, topics.OWNER))
    if grant.is_gm:
        heard.append(topics.character(character.pk, topics.GM))
    if grant.seat:
        audience = topics.GM if grant.is_gm else topics.PLAYERS
        heard.append(topics.encounter(grant.seat.party.pk, audience))
    screen = None
    if grant.user and "drawn" in request.GET:
        screen = SheetScreen(grant.user, character.pk, character.revision, panels_in(request))
    return _open(request, heard, screen)


def for_party(request: Request, seat: Seat) -> StreamResponse:
    audience = topics.GM if seat.is_gm else topics.PLAYERS
    screen = PartyScreen.of(seat, panels_in(request)) if "drawn" in request.GET else None
    return _open(request, [topics.party(seat.party.pk, audience)], screen)


def for_player(request: Request) -> StreamResponse:
    """For a page that shows nothing live but what its viewer must answer."""
    return _open(request, [], None)


def _open(request: Request, heard: list[str], screen: Screen | None) -> StreamResponse:
    if request.user.is_authenticated and request.session.session_key:
        heard = [*heard, topics.user(request.user.pk), topics.session(request.session.session_key)]
    return StreamResponse(heard, screen)
