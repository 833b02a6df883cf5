"""What one account can do to a real server."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import httpx
import psycopg

from tests.site import Person, eventually


def test_an_account_has_at_most_a_hundred_streams(new_site):
    site = new_site("sqlite")
    url = site.serve().url
    player = Person(url, site.player, limits=httpx.Limits(max_connections=None))

    def status():
        with player.stream("GET", f"{site.sheet}stream/") as response:
            return response.status_code

    with ExitStack() as streams:
        # A stream's events must be kept, or collecting them as garbage would close it.
        opened = [streams.enter_context(player.listening(site.sheet)) for _ in range(99)]
        with player.listening(site.party) as _hundredth:
            assert status() == 429
            assert "at most 100 live pages" in player.get(f"{site.sheet}stream/").text
            with Person(url, site.gm).listening(site.party) as dashboard:
                player.tap(site.sheet)
                assert next(dashboard) == next(opened[0]) == {site.sheet.split("/")[2]: 2}
        assert eventually(lambda: status() == 200)


def until_logged_out(request):
    statuses = []
    for _ in range(90):
        response = request()
        statuses.append(response.status_code)
        if response.status_code == 401 or "/login/" in response.headers.get("Location", ""):
            return statuses
    raise AssertionError("The account outlasted its requests.")


def test_deleting_an_account_during_its_own_requests_gives_no_error(new_site):
    site = new_site("postgres")
    url = site.serve().url
    party = site.party.split("/")[2]
    new = f"/characters/new/?party={party}"

    for login in (site.players[0], site.gm):
        person = Person(url, login)
        leaver = Person(url, login)
        sheet = login.get("sheet_url", site.players[1]["sheet_url"])
        requests = [
            partial(person.tap, sheet),
            partial(person.submit, new, game="mva", way="paper"),
            partial(person.submit, new, game="mva", way="random"),
            partial(person.submit, "/characters/new/", game="mva", way="random"),
            partial(person.submit, "/parties/new/", name="Late"),
            partial(person.submit, "/import/", text=person.get(f"{sheet}export/").text),
        ]
        with ThreadPoolExecutor(len(requests)) as pool:
            runs = [pool.submit(until_logged_out, request) for request in requests]
            deleted = leaver.submit("/accounts/delete/", password=login["password"])
        assert (deleted.status_code, deleted.headers.get("Location")) == (302, "/")
        statuses = {status for run in runs for status in run.result()}
        assert {200, 302} <= statuses <= {200, 302, 401, 404}, site.log

    with psycopg.connect(site.database_url) as database:
        assert database.execute("SELECT count(*) FROM sheets_party").fetchone() == (0,)
