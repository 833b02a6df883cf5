"""The open streams of this process, by topic."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NotRequired, TypedDict

from sheets.live.topics import is_user

ENDED = ""  # as a subject: access to these topics may have changed
ENDINGS_KEPT = 60  # seconds; longer than any request takes to be authorised
MAX_PER_USER = 100  # streams, in each process


class Message(TypedDict):
    topics: list[str]
    subject: str
    revision: int  # 0 for a change that no revision counts
    actor: NotRequired[int | None]


class Inbox:
    """What one browser has yet to hear. It keeps one revision a subject, so it cannot grow."""

    def __init__(self) -> None:
        self.changes: dict[str, int] = {}
        self.actors: set[int | None] = set()
        self.ended = False
        self.wake = asyncio.Event()

    def hear(self, subject: str, revision: int, actor: int | None) -> None:
        self.actors.add(actor)
        waiting = self.changes.get(subject, revision)
        self.changes[subject] = max(waiting, revision) if waiting and revision else 0
        self.wake.set()

    def take(self) -> tuple[dict[str, int], set[int | None]]:
        """What has changed since the last time, and who changed it."""
        taken = (self.changes, self.actors)
        self.changes = {}
        self.actors = set()
        self.wake.clear()
        return taken

    def end(self) -> None:
        self.ended = True
        self.wake.set()


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.inboxes: defaultdict[str, set[Inbox]] = defaultdict(set)
        self.endings: deque[tuple[float, set[str]]] = deque()
        self.delivered = 0

    def has_room(self, topics: Iterable[str]) -> bool:
        """Each of an account's streams listens to its user's topic, which therefore counts them."""
        counts = (len(self.inboxes.get(topic, ())) for topic in topics if is_user(topic))
        return all(count < MAX_PER_USER for count in counts)

    @contextmanager
    def subscribe(self, topics: Iterable[str], asked_at: float) -> Iterator[Inbox]:
        """Access that ended after `asked_at`, while the request was being authorised, counts."""
        inbox = Inbox()
        topics = set(topics)
        if any(when >= asked_at and ended & topics for when, ended in self.endings):
            inbox.end()
        for topic in topics:
            self.inboxes[topic].add(inbox)
        try:
            yield inbox
        finally:
            for topic in topics:
                self.inboxes[topic].discard(inbox)
                if not self.inboxes[topic]:
                    del self.inboxes[topic]

    def deliver(self, message: Message) -> None:
        self.delivered += 1
        if message["subject"] == ENDED:
            now = time.monotonic()
            self.endings.append((now, set(message["topics"])))
            while self.endings[0][0] < now - ENDINGS_KEPT:
                self.endings.popleft()
        for topic in message["topics"]:
            for inbox in self.inboxes.get(topic, ()):
                if message["subject"] == ENDED:
                    inbox.end()
                else:
                    inbox.hear(message["subject"], message["revision"], message.get("actor"))

    def deliver_from_thread(self, *messages: Message) -> None:
        """Together, so that a stream wakes once for all that a command has changed."""

        def deliver_all() -> None:
            for message in messages:
                self.deliver(message)

        if self.loop:
            with suppress(RuntimeError):  # the server has stopped
                self.loop.call_soon_threadsafe(deliver_all)

    def end_all(self) -> None:
        self.deliver(Message(topics=list(self.inboxes), subject=ENDED, revision=0))


hub = Hub()
