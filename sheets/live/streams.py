"""Server-sent events, served outside Django so that a stream holds no thread or connection.

An ordinary view checks access and answers with the topics in a header. This wrapper sees the
header, lets the view finish, and keeps the response open.
"""

import asyncio
import json
import signal
import threading
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from types import FrameType
from typing import Any

from django.db import connection

from sheets.live.hub import MAX_PER_USER, Inbox, hub
from sheets.live.listener import listen

Event = Mapping[str, Any]
Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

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


class Streams:
    def __init__(self, django: Application) -> None:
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
        listener = asyncio.create_task(listen()) if connection.vendor == "postgresql" else None
        await send({"type": "lifespan.startup.complete"})
        await receive()
        if listener:
            listener.cancel()
            await asyncio.wait([listener])
        await send({"type": "lifespan.shutdown.complete"})

    async def stream(self, scope: Scope, receive: Receive, send: Send) -> None:
        topics: list[str] = []

        async def intercept(event: Event) -> None:
            for name, value in event.get("headers", ()):
                if name.decode().lower() == TOPICS_HEADER.lower():
                    topics.extend(value.decode().split())
            if not topics:
                await send(event)

        first = [await receive()]
        if first[0].get("more_body"):  # it could hold the door for as long as it liked
            await _refuse(send, 400, "A request for a stream has no body.")
            return

        async def replay() -> Event:
            return first.pop() if first else await receive()

        async with self.door:
            asked_at = time.monotonic()
            await self.django(scope, replay, intercept)
        if not hub.has_room(topics):
            await _refuse(send, 429, TOO_MANY)
        elif topics:
            with hub.subscribe(topics, asked_at) as inbox:
                await _relay(inbox, receive, send)


async def _refuse(send: Send, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})


async def _relay(inbox: Inbox, receive: Receive, send: Send) -> None:
    async def write(event: str, data: object) -> None:
        body = f"event: {event}\ndata: {json.dumps(data)}\n\n".encode()
        await send({"type": "http.response.body", "body": body, "more_body": True})

    hangup = asyncio.ensure_future(receive())
    hangup.add_done_callback(lambda _: inbox.end())
    deadline = time.monotonic() + LIFETIME_SECONDS
    try:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        await write("connected", {})
        while not inbox.ended and time.monotonic() < deadline:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await inbox.wake.wait()
            inbox.wake.clear()
            changes, inbox.changes = inbox.changes, {}
            if not inbox.ended:
                await write("changed" if changes else "heartbeat", changes)
        await send({"type": "http.response.body"})
    finally:
        hangup.cancel()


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
