"""Just enough HTTP/1.1 to act as a browser. A general client's own time would pad the floor."""

import asyncio
import gzip
import json
import re
import time
import uuid
from dataclasses import dataclass
from urllib.parse import urlencode

CSRF = "a" * 32


@dataclass
class Event:
    name: str
    data: dict
    arrived: float


def text_of(head, body):
    return (gzip.decompress(body) if "content-encoding: gzip" in head else body).decode()


class Browser:
    def __init__(self, port, session):
        self.port = port
        self.session = session
        self.link = None
        self.view = ""
        self.panels = {}

    def request_for(self, path, values=None):
        body = b"" if values is None else urlencode(values).encode()
        lines = [
            f"{'GET' if values is None else 'POST'} {path} HTTP/1.1",
            "Host: 127.0.0.1",
            f"Cookie: sessionid={self.session}; csrftoken={CSRF}",
            f"X-CSRFToken: {CSRF}",
            f"Idempotency-Key: {uuid.uuid4().hex}",
            f"Tableside-View: {self.view}",
            f"Tableside-Panels: {' '.join(self.panels.values())}",
            "Accept-Encoding: gzip",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        return "\r\n".join([*lines, "", ""]).encode() + body

    async def fetch(self, path, values=None):
        """The response's head and body, as they were sent."""
        if not self.link or self.link[0].at_eof():
            self.link = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.link
        writer.write(self.request_for(path, values))
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        length = re.search(r"content-length: (\d+)", head)
        body = await reader.readexactly(int(length[1])) if length else b""
        if int(head.split()[1]) >= 400:
            raise RuntimeError(f"{path}: {head.splitlines()[0]} {body[-300:]}")
        return head, body

    async def send(self, path, values=None):
        """Like `fetch`, and remembers the panels that came, as the page's scripts do."""
        html = text_of(*await self.fetch(path, values))
        if 'id="refusal"' in html:
            raise RuntimeError(f"{path}: {html[-300:]}")
        self.panels |= re.findall(r'id="panel-([\w-]+)" class="panel" data-digest="(\w+)"', html)
        return html

    async def open(self, path, view):
        self.view = view
        return await self.send(path)

    async def listen(self, page):
        """Connect to a page's stream, and return a queue of its events. The release ignores
        `drawn`, and only ever says what has changed."""
        reader, self.stream = await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
        self.stream.write(self.request_for(f"{page}stream/?drawn"))
        await reader.readuntil(b"event: connected")
        events = asyncio.Queue()

        async def read():
            while True:
                await reader.readuntil(b"\nevent: ")
                name = (await reader.readline()).decode().strip()
                data = json.loads((await reader.readline()).removeprefix(b"data: "))
                if name != "heartbeat":
                    events.put_nowait(Event(name, data, time.perf_counter()))

        self.reading = asyncio.create_task(read())
        return events

    def hang_up(self):
        self.reading.cancel()
        self.stream.close()
