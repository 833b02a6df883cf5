"""Server-sent events, served outside Django so that a stream holds no thread or connection.

An ordinary view checks access and answers with a `StreamResponse`. This wrapper lets the view
finish, and keeps the response open.
"""

import asyncio
import json
import logging
import signal
import threading
import time
from contextlib import suppress
from io import BytesIO
from types import FrameType
from typing import Any

from django.db import connection
from django.http import Http404, HttpResponse

from sheets.live import drawing
from sheets.live.drawing import Screen
from sheets.live.handler import PooledHandler, Receive, Scope, Send
from sheets.live.hub import MAX_PER_USER, Inbox, hub

logger = logging.getLogger(__name__)

TOPICS_HEADER = "Tableside-Topics"
HEARTBEAT_SECONDS = 20
LIFETIME_SECONDS = 30 * 60  # then the browser reconnects, which notices an expired login
AUTHORISED_AT_ONCE = 4  # a crowd of reconnecting browsers must leave threads for the players
TOO_MANY = f"An account can have at most {MAX_PER_USER} live pages open. Close some of the others."
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


class StreamResponse(HttpResponse):
    """What to listen to. Without a `screen`, the stream only names what has changed."""

    def __init__(self, topics: list[str], screen: Screen | None) -> None:
        super().__init__(status=204, headers={TOPICS_HEADER: " ".join(topics)})
        self.topics = topics
        self.screen = screen


class Streams:
    def __init__(self, django: PooledHandler) -> None:
        self.django = django
        self.door = asyncio.Semaphore(AUTHORISED_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.lifespan(receive, send)
        elif scope["path"].endswith("/stream/") and scope.get("method") == "GET":
            await self.stream(scope, receive, send)
        else:
            await self.django(scope, receive, send)

    async def lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        hub.loop = asyncio.get_running_loop()
        self.door = asyncio.Semaphore(AUTHORISED_AT_ONCE)
        _end_streams_on_exit(hub.loop)
        listener = None
        if connection.vendor == "postgresql":
            from sheets.live.listener import listen  # on SQLite, psycopg would slow every start

            listener = asyncio.create_task(listen())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        if listener:
            listener.cancel()
            await asyncio.wait([listener])
        await send({"type": "lifespan.shutdown.complete"})

    async def stream(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (await receive()).get("more_body"):
            await _refuse(send, 400, "A request for a stream has no body.")
            return
        async with self.door:
            asked_at = time.monotonic()
            response = await self.django.respond(scope, BytesIO())
        if not isinstance(response, StreamResponse):
            await self.django.send_response(response, send)
        elif not hub.has_room(response.topics):
            await _refuse(send, 429, TOO_MANY)
        else:
            with hub.subscribe(response.topics, asked_at) as inbox:
                await Relay(inbox, response.screen, send).run(receive)


async def _refuse(send: Send, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})


class Relay:
    """One open stream."""

    def __init__(self, inbox: Inbox, screen: Screen | None, send: Send) -> None:
        self.inbox = inbox
        self.screen = screen
        self.send = send

    async def run(self, receive: Receive) -> None:
        hangup = asyncio.ensure_future(receive())
        hangup.add_done_callback(lambda _: self.inbox.end())
        deadline = time.monotonic() + LIFETIME_SECONDS
        try:
            await self.send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            await self.write("connected", {})
            while not self.inbox.ended and time.monotonic() < deadline:
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await self.inbox.wake.wait()
                event, data = await self.next_event()
                if not self.inbox.ended:  # as it may have, while the event was being drawn
                    await self.write(event, data)
            await self.send({"type": "http.response.body"})
        finally:
            hangup.cancel()

    async def next_event(self) -> tuple[str, object]:
        subjects, actors = self.inbox.take()
        if not (subjects and self.screen) or self.inbox.ended:
            return "changed" if subjects else "heartbeat", subjects
        # Viewers get their own changes in the replies to them.
        own = self.screen.viewer_id is not None and actors == {self.screen.viewer_id}
        if not own and self.screen.wants(subjects):
            try:
                drawn = await drawing.draw(self.screen, subjects)
            except Http404:
                self.inbox.end()
            except Exception:  # the page will fetch it, and can then say what is wrong
                logger.exception("A change could not be drawn for a stream.")
            else:
                self.screen = drawn.screen
                return "drawn", drawn.data
        self.screen = self.screen.told(subjects)
        return "changed", subjects

    async def write(self, event: str, data: object) -> None:
        body = f"event: {event}\ndata: {json.dumps(data)}\n\n".encode()
        await self.send({"type": "http.response.body", "body": body, "more_body": True})


def _end_streams_on_exit(loop: asyncio.AbstractEventLoop) -> None:
    """The server waits for open responses before it stops, and streams never finish."""
    if threading.current_thread() is not threading.main_thread():
        return
    for number in (signal.SIGINT, signal.SIGTERM):
        server_handler = signal.getsignal(number)

        def handle(number: int, frame: FrameType | None, then: Any = server_handler) -> None:
            loop.call_soon_threadsafe(hub.end_all)
            then(number, frame)

        if callable(server_handler):
            signal.signal(number, handle)
