import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.site import Person


def test_of_two_players_who_take_the_last_item_at_once_one_gets_it(new_site):
    site = new_site("postgres")
    url = site.serve().url
    gm = Person(url, site.gm)
    players = {login["sheet_url"]: Person(url, login) for login in site.players[:2]}
    together = Barrier(2)

    def intend(person, path, **values):
        headers = {"Idempotency-Key": uuid.uuid4().hex}
        return person.submit(f"{site.party}{path}", headers, **values).raise_for_status().text

    def take(sheet, row):
        together.wait()
        return intend(players[sheet], "stash/take/", row=row, to=sheet.split("/")[2])

    with ThreadPoolExecutor(2) as pool:
        for _ in range(10):
            intend(gm, "stash/add/", name="Garnet")
            [row] = re.findall(r'id="stash-(\w+)"', gm.get(f"{site.party}stash/").text)
            answers = list(pool.map(take, players, [row, row]))
            assert sorted("no longer in the stash" in each for each in answers) == [False, True]
    gear = [row for sheet in players for row in gm.get(f"{sheet}export/").json()["sheet"]["gear"]]
    assert sum(row["quantity"] for row in gear if row["name"] == "Garnet") == 10
    assert "Garnet" not in gm.get(f"{site.party}stash/").text
