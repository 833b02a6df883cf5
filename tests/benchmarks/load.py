"""Many tables at once: six sheets and a dashboard at each, and taps at a steady rate."""

import asyncio
import random
import re
import sys
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import count, cycle

from tests.benchmarks.lines import Line, since

SECONDS = 20
CARD = re.compile(r'id="card-([\w-]+)"[^>]*data-revision="(\d+)"')


@dataclass
class Load:
    tables: int
    rate: int
    errors: list = field(default_factory=list)
    delays: list = field(default_factory=list)  # from each tap to the GM's card

    @property
    def total(self):
        return self.rate * SECONDS

    def line(self):
        return Line(
            f"{self.tables} tables, {self.rate} changes a second",
            f"{len(self.errors)} errors, {len(self.delays):,} of {self.total:,} delivered",
            "no errors; all delivered",
            not self.errors and len(self.delays) == self.total,
        )


async def under_load(install, tables, rate):
    load = Load(tables, rate)
    sent = defaultdict(deque)  # for each character, the revisions on their way, with their times
    seats = []
    watchers = []
    browsers = []
    door = asyncio.Semaphore(4)

    async def watch(gm, party, events):
        """Where a stream only names a change, the GM fetches the card, and then the log."""
        while True:
            event = await events.get()
            if event.name == "drawn":
                html = event.data["html"]
            else:
                html = await gm.send(f"{party}changes/?of={','.join(event.data)}")
            for card, revision in CARD.findall(html):
                while sent[card] and sent[card][0][0] <= int(revision):
                    load.delays.append(since(sent[card].popleft()[1]))
            if event.name != "drawn":
                await gm.fetch(f"{party}log/")

    async def sit_down(table):
        async with door:
            party = table["party"]
            browsers.append(gm := install.browser(table))
            revisions = dict(CARD.findall(await gm.open(party, "party")))
            watchers.append(asyncio.create_task(watch(gm, party, await gm.listen(party))))
            for player in table["players"]:
                browsers.append(browser := install.browser(player))
                await browser.open(player["sheet"], "sheet")
                await browser.listen(player["sheet"])
                seats.append((browser, player, count(int(revisions[player["id"]]) + 1)))

    async def tap(browser, player, revisions, at):
        await asyncio.sleep(at - time.perf_counter())
        sent[player["id"]].append((next(revisions), at))
        await browser.send(f"{player['sheet']}do/", {"action": "damage", "location": "head"})

    await asyncio.gather(*map(sit_down, install.made["tables"][:tables]))
    random.Random(1).shuffle(seats)
    start = time.perf_counter() + 1
    taps = (tap(*seat, start + n / rate) for n, seat in zip(range(load.total), cycle(seats)))
    load.errors += filter(None, await asyncio.gather(*taps, return_exceptions=True))
    await asyncio.sleep(2)
    listeners = [*watchers, *(browser.reading for browser in browsers)]
    load.errors += [task.exception() for task in listeners if task.done()]
    for error in load.errors:
        print(f"At {tables} tables: {error!r}", file=sys.stderr)
    for watcher in watchers:
        watcher.cancel()
    for browser in browsers:
        browser.hang_up()
    return load
