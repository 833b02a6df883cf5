"""What the benchmark measures. The release is the yardstick, and the floor is a limit."""

import asyncio
import json
import re
import statistics
from urllib.parse import urljoin

import psycopg

from tests.benchmarks.in_browser import DELAY_MS, tap_to_number
from tests.benchmarks.lines import Line, medians, p95, ratio, timed, turn_about
from tests.benchmarks.load import under_load
from tests.benchmarks.playing import Duel, Table
from tests.site import status_of

RELEASE = "the release"


class Bench:
    def __init__(self, tree, release):
        self.tree = tree
        self.release = release
        self.now = Table(tree)
        bare = tree.browser(self.now.table)
        self.floor = timed(lambda: bare.fetch(tree.made["floor"], {}))

    async def writes(self):
        then = Table(self.release)
        for table in (self.now, then):
            await table.player.open(table.sheet, "sheet")
        for name, method, maximum in (
            ("A tap", "tap", 0.6),
            ("An edit of CON", "retype", 0.6),
            ("Typing on in the notes", "type_on", None),
        ):
            requests = (timed(getattr(table, method)) for table in (self.now, then))
            floor, taken, released = await turn_about(150, self.floor, *requests)
            if maximum:
                yield medians(name, taken, released, maximum, RELEASE)
            yield medians(f"{name}, median", taken, floor, 2, "floor")
            yield ratio(f"{name}, p95", p95(taken), p95(floor), 3, "floor's p95")

    async def live(self):
        then = Table(self.release)
        duel = Duel(self.tree)
        for each in (self.now, then, duel):
            await each.sit_down()
        floor, taken, released, steps = await turn_about(
            60, self.floor, self.now.tap_to_gm, then.tap_to_gm_by_fetching, duel.exchange
        )
        to_card, to_log = zip(*released, strict=True)
        name = "From a tap to the GM's card and log line"
        yield medians(f"{name}, with no request", taken, to_log, 0.5, RELEASE)
        yield medians(name, taken, floor, 4, "floor")
        for step, times in zip(("attack", "defence"), zip(*steps, strict=True), strict=True):
            name = f"An exchange's {step}, to the other player's screen"
            yield medians(name, times, to_card, 1, "the release's tap to card")
        for browser in (self.now.gm, then.gm, *duel.browsers):
            browser.hang_up()

    async def pages(self):
        then = Table(self.release)
        for name, method in (("A whole sheet", "read_sheet"), ("A dashboard of 6", "read_party")):
            # With a tap before each, since a page reuses the panels and cards that are unchanged.
            floor, _, taken, _, released = await turn_about(
                60,
                self.floor,
                *(self.now.tap_elsewhere, timed(getattr(self.now, method))),
                *(then.tap_elsewhere, timed(getattr(then, method))),
            )
            yield medians(name, taken, released, 0.8, RELEASE)
            yield medians(name, taken, floor, 3, "floor")
        # With a change before each, since typst would otherwise reuse its last layout.
        floor, _, taken = await turn_about(30, self.floor, self.now.rename, timed(self.now.print))
        yield medians("One character's PDF", taken, floor, 10, "floor")

    async def in_browser(self):
        arguments = (self.tree.server.url, self.now.hero["session"], self.now.sheet)
        taken = await asyncio.to_thread(tap_to_number, *arguments)
        name = "From a tap to the changed number, in Chromium at a quarter of its speed"
        yield Line(f"{name} with {DELAY_MS} ms of delay", f"{taken:.0f} ms", "100 ms", taken < 100)

    async def load(self):
        released = await under_load(self.release, tables=100, rate=20)
        [floor] = await turn_about(200, self.floor)
        usual = await under_load(self.tree, tables=100, rate=20)
        heavy = await under_load(self.tree, tables=250, rate=50)
        name = "The same, p95 from tap to card"
        yield usual.line()
        yield ratio(name, p95(usual.delays), statistics.median(floor), 10, "floor")
        yield heavy.line()
        yield ratio(name, p95(heavy.delays), p95(released.delays), 1, f"{RELEASE} at 100 tables")

    async def growth(self):
        sixty = self.tree.made["sixty"]
        veteran = self.tree.made["veteran"]["players"][0]
        crowded = self.tree.browser(sixty)
        old_hand = self.tree.browser(veteran)
        character = json.loads(await self.now.player.send(f"{self.now.sheet}export/"))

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
                lambda: self.now.gm.fetch(self.now.table["party"]),
                lambda: crowded.fetch(sixty["party"]),
            ),
            (
                "A history of 10,000",
                1.2,
                200,
                lambda: self.now.gm.fetch(f"{self.now.table['players'][1]['sheet']}history/"),
                lambda: old_hand.fetch(f"{veteran['sheet']}history/"),
            ),
            ("An import of 500", 10, 3, importing(50), importing(500)),
        ):
            small, large = await turn_about(rounds, timed(tenth), timed(whole))
            yield medians(measure, large, small, maximum, "a tenth's")

    async def weight(self):
        waiting = set(
            re.findall(r'"(/static/[^"]+\.(?:js|css))"', await self.now.player.send(self.now.sheet))
        )
        sizes = {}
        lasting = True
        while waiting:
            head, body = await self.now.player.fetch(path := waiting.pop())
            sizes[path] = len(body)
            lasting = lasting and "immutable" in head
            source = (self.tree.site.folder / path.lstrip("/")).read_text()
            waiting |= {
                urljoin(path, each) for each in re.findall(r'"(\./[\w.]+\.js)"', source)
            } - sizes.keys()
        size = sum(sizes.values()) / 1000
        result = f"{size:.1f} KB with gzip, {'all' if lasting else 'not all'} cached for good"
        yield Line("JS and CSS of a sheet", result, "75 KB", size <= 75 and lasting)

    async def streams(self):
        people = [player for table in self.tree.made["tables"] for player in table["players"]]
        listeners = [(self.tree.browser(person), person["sheet"]) for person in (people * 2)[:1000]]
        await asyncio.gather(*(browser.listen(sheet) for browser, sheet in listeners))
        await asyncio.sleep(1)
        memory = status_of(self.tree.server, "VmRSS") / 1024
        threads = status_of(self.tree.server, "Threads")
        with psycopg.connect(self.tree.site.database_url) as database:
            [(links,)] = database.execute(
                "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
            )
        result = f"{memory:.0f} MB, {threads} threads, {links} connections"
        yield Line(
            "1,000 open streams",
            result,
            "150 MB; no thread or connection each",
            memory <= 150 and max(threads, links) < 50,
        )
        for browser, _ in listeners:
            browser.hang_up()
