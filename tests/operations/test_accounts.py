"""What one account can do to a real server."""

from contextlib import ExitStack

import httpx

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
