"""What the benchmark measures. Each takes turns with the floor, so both see the same machine."""

import asyncio
import json
import random
import re
import statistics
import time
from dataclasses import dataclass
from itertools import count, cycle
from urllib.parse import urljoin

import psycopg

from tests.benchmarks.client import Browser
from tests.site import status_of


@dataclass
class Line:
    measure: str
    result: str
    target: str
    met: bool


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def ratio(measure, taken, base, maximum, of="floor"):
    result = f"{taken:.1f} ms = {taken / base:.2f} × {base:.1f} ms"
    return Line(measure, result, f"{maximum} × {of}", taken <= maximum * base)


async def side_by_side(rounds, *requests):
    """The milliseconds that each request took, round after round."""
    times = [[] for _ in requests]
    warm_up = 1 + rounds // 20
    for _ in range(warm_up + rounds):
        for request, taken in zip(requests, times, strict=True):
            started = time.perf_counter()
            await request()
            taken.append(1000 * (time.perf_counter() - started))
    return [taken[warm_up:] for taken in times]


class Bench:
    def __init__(self, site, server, made):
        self.site, self.server, self.made = site, server, made
        self.table = made["tables"][0]
        self.sheet = self.table["players"][0]["sheet"]
        self.player, self.gm = self.browser(self.table["players"][0]), self.browser(self.table)
        self.bare = self.browser(self.table)
        self.taps = cycle(("damage", "heal"))

    def browser(self, person):
        return Browser(self.server.port, person["session"])

    def floor(self):
        return self.bare.fetch(self.made["floor"], {})

    def tap(self):
        return self.player.send(f"{self.sheet}do/", {"action": next(self.taps), "location": "head"})

    async def against_floor(self, measure, request, maximum, rounds=200):
        floor, taken = await side_by_side(rounds, self.floor, request)
        return (
            ratio(measure, statistics.median(taken), statistics.median(floor), maximum),
            floor,
            taken,
        )

    async def writes(self):
        await self.player.open(self.sheet, "sheet")
        scores, words = cycle((11, 14, 17)), count()

        def edit(path, value, **run):
            return self.player.send(f"{self.sheet}set/", {"path": path, "value": value, **run})

        def type_on():
            return edit("notes", f"Note {next(words)}. " * 50, run="typing", base="")

        def retype():
            return edit("characteristics.CON", next(scores), run=next(words), first="true")

        for name, request in (
            ("A tap", self.tap),
            ("Typing on in the notes", type_on),
            ("An edit of CON", retype),
        ):
            line, floor, taken = await self.against_floor(f"{name}, median", request, 2, 300)
            yield line
            yield ratio(f"{name}, p95", p95(taken), p95(floor), 3, "floor's p95")

    async def live(self):
        await self.gm.open(self.table["party"], "party")
        changes = await self.gm.listen(self.table["party"])

        async def watch():
            [changed] = await anext(changes)
            assert f"card-{changed}" in await self.gm.send(
                f"{self.table['party']}changes/?of={changed}"
            )

        yield (
            await self.against_floor(
                "From a tap to the GM's card", lambda: asyncio.gather(self.tap(), watch()), 4
            )
        )[0]
        self.gm.stream.close()

    async def pages(self):
        yield (await self.against_floor("A whole sheet", lambda: self.player.fetch(self.sheet), 3))[
            0
        ]
        yield (
            await self.against_floor(
                "A dashboard of 6", lambda: self.gm.fetch(self.table["party"]), 3
            )
        )[0]
        # With a change before each, since typst would otherwise reuse its last layout.
        floor, _, taken = await side_by_side(
            40, self.floor, self.rename, lambda: self.player.fetch(f"{self.sheet}pdf/")
        )
        yield ratio("One character's PDF", statistics.median(taken), statistics.median(floor), 10)

    async def rename(self):
        await self.player.send(
            f"{self.sheet}set/", {"path": "name", "value": f"Hero {time.time()}"}
        )
        await self.tap()

    async def growth(self):
        sixty, veteran = self.made["sixty"], self.made["veteran"]["players"][0]
        crowded, old_hand = self.browser(sixty), self.browser(veteran)
        character = json.loads((await self.player.fetch(f"{self.sheet}export/"))[1])

        def importing(number):
            text = json.dumps([character] * number)

            async def run():
                preview = await old_hand.send("/import/", {"text": text})
                await old_hand.fetch(re.search(r'action="(/import/[^"]+)"', preview)[1], {})

            return run

        for measure, maximum, rounds, tenth, whole in (
            (
                "A dashboard of 60",
                10,
                30,
                lambda: self.gm.fetch(self.table["party"]),
                lambda: crowded.fetch(sixty["party"]),
            ),
            (
                "A history of 10,000",
                1.2,
                200,
                lambda: self.gm.fetch(f"{self.table['players'][1]['sheet']}history/"),
                lambda: old_hand.fetch(f"{veteran['sheet']}history/"),
            ),
            ("An import of 500", 10, 5, importing(50), importing(500)),
        ):
            small, large = await side_by_side(rounds, tenth, whole)
            yield ratio(
                measure, statistics.median(large), statistics.median(small), maximum, "a tenth's"
            )

    async def weight(self):
        waiting = set(
            re.findall(r'"(/static/[^"]+\.(?:js|css))"', await self.player.send(self.sheet))
        )
        sizes, lasting = {}, True
        while waiting:
            head, body = await self.player.fetch(path := waiting.pop())
            sizes[path], lasting = len(body), lasting and "immutable" in head
            source = (self.site.folder / path.lstrip("/")).read_text()
            waiting |= {
                urljoin(path, each) for each in re.findall(r'"(\./[\w.]+\.js)"', source)
            } - sizes.keys()
        size = sum(sizes.values()) / 1000
        result = f"{size:.1f} KB with gzip, {'all' if lasting else 'not all'} cached for good"
        yield Line("JS and CSS of a sheet", result, "75 KB", size <= 75 and lasting)

    async def streams(self):
        people = [player for table in self.made["tables"] for player in table["players"]]
        listeners = [(self.browser(person), person["sheet"]) for person in (people * 2)[:1000]]
        await asyncio.gather(*(browser.listen(sheet) for browser, sheet in listeners))
        await asyncio.sleep(1)
        memory, threads = status_of(self.server, "VmRSS") / 1024, status_of(self.server, "Threads")
        with psycopg.connect(self.site.database_url) as database:
            [(links,)] = database.execute(
                "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
            )
        result = f"{memory:.0f} MB, {threads} threads, {links} connections"
        yield Line(
            "1,000 open streams",
            result,
            "200 MB; no thread or connection each",
            memory < 200 and max(threads, links) < 50,
        )
        for browser, _ in listeners:
            browser.stream.close()

    async def load(self, rate=20, seconds=60):
        """Six sheets and a dashboard at each table. The GM fetches the card, and then the log."""
        [floor] = await side_by_side(200, self.floor)
        seats, sent, delays, errors, watchers = [], {}, [], [], []

        async def watch(gm, party, changes):
            async for changed in changes:
                html = await gm.send(f"{party}changes/?of={','.join(changed)}")
                for card, revision in re.findall(
                    r'id="card-([\w-]+)"[^>]*data-revision="(\d+)"', html
                ):
                    while sent.get(card) and sent[card][0][0] <= int(revision):
                        delays.append(1000 * (time.perf_counter() - sent[card].pop(0)[1]))
                await gm.fetch(f"{party}log/")

        for table in self.made["tables"]:
            gm = self.browser(table)
            revisions = dict(
                re.findall(
                    r'id="card-([\w-]+)"[^>]*data-revision="(\d+)"',
                    await gm.open(table["party"], "party"),
                )
            )
            watchers.append(
                asyncio.create_task(watch(gm, table["party"], await gm.listen(table["party"])))
            )
            for player in table["players"]:
                browser = self.browser(player)
                await browser.open(player["sheet"], "sheet")
                await browser.listen(player["sheet"])
                seats.append((browser, player, count(int(revisions[player["id"]]) + 1)))

        async def tap(browser, player, revisions, at):
            await asyncio.sleep(at - time.perf_counter())
            sent.setdefault(player["id"], []).append((next(revisions), at))
            await browser.send(f"{player['sheet']}do/", {"action": "damage", "location": "head"})

        random.Random(1).shuffle(seats)
        start, total = time.perf_counter() + 1, rate * seconds
        taps = (tap(*seat, start + n / rate) for n, seat in zip(range(total), cycle(seats)))
        errors += [error for error in await asyncio.gather(*taps, return_exceptions=True) if error]
        await asyncio.sleep(2)
        errors += [watcher.exception() for watcher in watchers if watcher.done()]
        for watcher in watchers:
            watcher.cancel()
        result = f"{len(errors)} errors, {len(delays):,} of {total:,} delivered"
        yield Line(
            "100 tables, 20 changes a second",
            result,
            "no errors; all delivered",
            not errors and len(delays) == total,
        )
        yield ratio("The same, p95 from tap to card", p95(delays), statistics.median(floor), 10)
