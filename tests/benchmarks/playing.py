"""What people do at a table, as their browsers would send it."""

import asyncio
import html
import re
import time
from itertools import count, cycle

from tests.benchmarks.lines import since

PATIENCE = 20  # seconds


async def drawn(events, wanted):
    """The first event whose parts hold this text."""
    async with asyncio.timeout(PATIENCE):
        while True:
            event = await events.get()
            if event.name == "drawn" and wanted in event.data["html"]:
                return event


class Table:
    """The first table of an install: its GM, and one of its six players."""

    def __init__(self, install):
        self.table = install.made["tables"][0]
        self.party = self.table["party"]
        self.hero = self.table["players"][0]
        self.sheet = self.hero["sheet"]
        self.player = install.browser(self.hero)
        self.elsewhere = install.browser(self.hero)
        self.gm = install.browser(self.table)
        self.taps = cycle(("damage", "heal"))
        self.scores = cycle((11, 14, 17))
        self.words = count()

    def tap(self):
        return self.player.send(f"{self.sheet}do/", {"action": next(self.taps), "location": "head"})

    def tap_elsewhere(self):
        """From a page that shows no sheet, so that the reply draws none of it."""
        values = {"action": next(self.taps), "location": "head"}
        return self.elsewhere.send(f"{self.sheet}do/", values)

    def edit(self, path, value, **run):
        return self.player.send(f"{self.sheet}set/", {"path": path, "value": value, **run})

    def type_on(self):
        return self.edit("notes", f"Note {next(self.words)}. " * 50, run="typing", base="")

    def retype(self):
        score = next(self.scores)
        return self.edit("characteristics.CON", score, run=next(self.words), first="true")

    async def rename(self):
        await self.edit("name", f"Hero {time.time()}")
        await self.tap()

    def read_sheet(self):
        return self.player.fetch(self.sheet)

    def read_party(self):
        return self.gm.fetch(self.party)

    def print(self):
        return self.player.fetch(f"{self.sheet}pdf/")

    async def sit_down(self):
        await self.player.open(self.sheet, "sheet")
        await self.gm.open(self.party, "party")
        self.events = await self.gm.listen(self.party)

    async def tap_to_gm(self):
        """The GM's browser sends nothing: its stream brings both the card and the line."""
        started = time.perf_counter()
        reply, event = await asyncio.gather(
            self.tap(), drawn(self.events, f'id="card-{self.hero["id"]}"')
        )
        undo = re.search(r"/entries/\d+/undo/", reply)[0]
        assert undo in event.data["log"], "The tap's line did not come with its card."
        return 1000 * (event.arrived - started)

    async def tap_to_gm_by_fetching(self):
        """The times to the card, and to the log, which the release's pages fetch after it."""
        started = time.perf_counter()

        async def watch():
            [changed] = (await self.events.get()).data
            assert f"card-{changed}" in await self.gm.send(f"{self.party}changes/?of={changed}")
            to_card = since(started)
            await self.gm.fetch(f"{self.party}log/")
            return to_card, since(started)

        return (await asyncio.gather(self.tap(), watch()))[1]


class Duel:
    """One player attacks another, who defends. Both sheets and the dashboard are listening."""

    def __init__(self, install):
        self.table = install.made["duel"]
        self.people = [*self.table["players"], self.table]
        self.browsers = [install.browser(person) for person in self.people]

    async def sit_down(self):
        self.events = []
        for browser, person in zip(self.browsers, self.people, strict=True):
            page = person.get("sheet") or person["party"]
            await browser.open(page, "sheet" if "sheet" in person else "party")
            self.events.append(await browser.listen(page))

    async def step(self, actor, path, values):
        """Its time to the other player's screen, and what that shows. The GM hears it too before
        the next step, so that none of its work is left to slow another measure."""
        others = [events for each, events in enumerate(self.events) if each != actor]
        started = time.perf_counter()
        _, other, _ = await asyncio.gather(
            self.act(actor, path, values),
            *(drawn(events, 'id="panel-contests"') for events in others),
        )
        return 1000 * (other.arrived - started), other.data["html"]

    async def act(self, actor, path, values):
        """A page is only told of its own step, and then checks that it has missed nothing."""
        await self.browsers[actor].send(path, values)
        await self.browsers[actor].send(f"{self.people[actor]['sheet']}changes/?revision={2**30}")

    async def exchange(self):
        """The attack is a typed success, so that there is always a defence. All is then undone."""
        attacker, defender, _ = self.people
        values = {"action": "attack", "row": "r1", "target": defender["id"], "typed": "30"}
        attack, shown = await self.step(0, f"{attacker['sheet']}do/", values)
        card = shown[shown.index('id="panel-contests"') :]
        parry = re.search(r'data-send="([^"]+/prompts/\d+/\?offer=Parry[^"]*)"', card)[1]
        defence, _ = await self.step(1, html.unescape(parry), {})
        await self.step(0, re.search(r'"([^"]+/contests/\d+/undo/)"', card)[1], {})
        return attack, defence
