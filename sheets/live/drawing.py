"""Drawing a change for a stream, once for each audience, so that its page need not ask for it."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Protocol

from django.db import close_old_connections

from sheets.live.hub import hub

Subjects = Mapping[str, int]  # what has changed, each with its revision or 0

THREADS = 2  # few, so that a crowd of watchers leaves the processor and the database to players


@dataclass(frozen=True)
class Drawing:
    data: Mapping[str, Any]
    screen: "Screen"  # as it is once it has been sent this


class Screen(Protocol):
    """One viewer's page, and what it has been sent. Equal screens are one audience."""

    @property
    def viewer_id(self) -> int | None: ...

    def wants(self, subjects: Subjects) -> bool:
        """Whether these are worth drawing. Otherwise the page is only told of them."""

    def told(self, subjects: Subjects) -> "Screen": ...

    def draw(self, subjects: Subjects) -> Drawing:
        """It checks access afresh, and raises Http404 if that has ended."""


_threads = ThreadPoolExecutor(THREADS, "drawing")
_under_way: dict[object, asyncio.Future[Drawing]] = {}


async def draw(screen: Screen, subjects: Subjects) -> Drawing:
    # A drawing that began before the latest message may lack its change, so it is not shared.
    key = (screen, frozenset(subjects.items()), hub.delivered)
    if key not in _under_way:
        _under_way[key] = asyncio.wrap_future(_threads.submit(_draw_on_thread, screen, subjects))
        _under_way[key].add_done_callback(lambda _: _under_way.pop(key))
    return await asyncio.shield(_under_way[key])


def _draw_on_thread(screen: Screen, subjects: Subjects) -> Drawing:
    try:
        return screen.draw(subjects)
    finally:
        close_old_connections()
