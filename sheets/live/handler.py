"""Django's ASGI handler, with each request run from start to end on one thread of a pool.

Django's own starts a thread for every request, and crosses to it and back for each middleware.
A WSGI adapter would read the body on the thread, so that a few slow uploads could hold them all.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

Event = Mapping[str, Any]
Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

THREADS = 16
# These wait their turn at a child process. On threads of their own, they never hold up a tap.
SLOW_PATHS = ("/pdf/", "/portrait/change/", "/import/")


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = ThreadPoolExecutor(THREADS, "request")
        self.slow_threads = ThreadPoolExecutor(THREADS, "slow-request")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            response = await self.respond(scope, body)
        try:
            await self.send_response(response, send)
        finally:
            if response.streaming:
                await asyncio.wrap_future(self.threads.submit(response.close))

    async def respond(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        threads = self.slow_threads if scope["path"].endswith(SLOW_PATHS) else self.threads
        return await asyncio.wrap_future(threads.submit(self.respond_on_thread, scope, body))

    def respond_on_thread(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        # Either way, this thread gives its database connection back before the answer is sent.
        if response.streaming:
            signals.request_finished.send(sender=type(self))
        else:
            response.close()
        return response
