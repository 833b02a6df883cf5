"""The peak memory of the server and its children together, under the heaviest requests."""

import asyncio
import re
import time
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import httpx
from PIL import Image
from pypdf import PdfReader

from tests.benchmarks.client import CSRF
from tests.benchmarks.lines import Line


def megabytes(pid, name):
    """From /proc, summed over a process and its children."""
    with suppress(OSError, TypeError):  # it has just exited
        own = int(re.search(rf"{name}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        children = [child for each in lists for child in read_if_there(each).split()]
        return own / 1024 + sum(megabytes(child, name) for child in children)
    return 0


def read_if_there(path):
    with suppress(OSError):
        return path.read_text()
    return ""


class MemoryBench:
    def __init__(self, tree, release):
        self.server = tree.server
        self.made = tree.made

    def client(self, person):
        return httpx.AsyncClient(
            base_url=self.server.url,
            cookies={"sessionid": person["session"], "csrftoken": CSRF},
            headers={"X-CSRFToken": CSRF},
            timeout=600,
        )

    async def peak(self, measure, work, maximum):
        """Each process's own high-water mark is counted, so a brief peak is not missed."""
        started = time.perf_counter()
        task = asyncio.ensure_future(work)
        peak = 0
        while not task.done():
            await asyncio.sleep(0.02)
            peak = max(peak, megabytes(self.server.pid, "VmHWM"))
        task.result()
        result = f"{peak:.0f} MB, in {time.perf_counter() - started:.0f} s"
        return Line(measure, result, f"{maximum:,} MB", peak <= maximum)

    async def print_party(self, size):
        table = self.made["crowds"][str(size)]
        async with self.client(table) as gm:
            response = (await gm.get(f"{table['party']}pdf/")).raise_for_status()
        assert len(PdfReader(BytesIO(response.content)).pages) == 2 * size

    async def party_pdfs(self):
        async def in_turn():
            for _ in range(12):
                await self.print_party(44)

        yield await self.peak("Twelve PDFs of a party of 44", in_turn(), 600)
        at_once = asyncio.gather(*(self.print_party(44) for _ in range(12)))
        yield await self.peak("The same, asked for at once", at_once, 600)

    async def largest_pdf(self):
        yield await self.peak("The PDF of a party of 300", self.print_party(300), 1_000)

    async def largest_portrait(self):
        player = self.made["tables"][0]["players"][0]
        png = BytesIO()
        Image.new("RGBA", (10_000, 6_500), "teal").save(png, "PNG")

        async def upload():
            async with self.client(player) as owner:
                files = {"portrait": png.getvalue()}
                response = await owner.post(f"{player['sheet']}portrait/change/", files=files)
            assert response.status_code == 204, response.text

        yield await self.peak("A PNG portrait of 65 megapixels", upload(), 450)
