"""An exchange between real people, on Postgres with two workers."""

import html
import re
import uuid
from concurrent.futures import ThreadPoolExecutor

from tests.sheets.conftest import refusal_of
from tests.site import Person

ROUNDS = 6


def intend(person, path, key=None, **values):
    headers = {"Idempotency-Key": key or uuid.uuid4().hex, "HX-Request": "true"}
    response = person.submit(path, headers, **values)
    assert response.status_code == 200, response.text
    return refusal_of(response)


def button(person, page, label):
    return html.unescape(re.search(rf'data-send="([^"]+)"\s*>{label}<', person.get(page).text)[1])


def at_once(*calls):
    with ThreadPoolExecutor() as pool:
        return [each.result() for each in [pool.submit(call) for call in calls]]


def test_each_step_applies_once_or_says_why_not(new_site):
    site = new_site("postgres")
    server = site.serve("--workers", "2")
    asha, corin = site.players[:2]
    gm, attacker, defender = (Person(server.url, each) for each in (site.gm, asha, corin))
    target = corin["sheet_url"].split("/")[-2]

    def attack():
        path = f"{asha['sheet_url']}do/"
        assert not intend(attacker, path, action="attack", row="r1", target=target, typed="40")

    def taken():
        return sum(defender.get(f"{corin['sheet_url']}export/").json()["sheet"]["damage"].values())

    for _ in range(ROUNDS):
        attack()
        url = button(defender, corin["sheet_url"], "No defence")
        both = at_once(lambda url=url: intend(defender, url), lambda url=url: intend(gm, url))
        assert sorted(both, key=bool) == [None, "That has been answered already."]

        # The response is lost, and the repeat comes while the first is still being dealt with.
        url, key = button(attacker, asha["sheet_url"], "Roll damage"), uuid.uuid4().hex
        send = lambda url=url, key=key: intend(attacker, url, key, typed="1 1 2")  # noqa: E731
        assert at_once(send, send) == [None, None]
        assert taken() == 3
        url = button(attacker, asha["sheet_url"], "Undo")
        both = at_once(lambda url=url: intend(attacker, url), lambda url=url: intend(defender, url))
        assert sorted(both, key=bool) == [None, "That has been undone already."]
        assert taken() == 0

    attack()
    intend(defender, button(defender, corin["sheet_url"], "No defence"))
    url = button(attacker, asha["sheet_url"], "Roll damage")
    refusal, _ = at_once(
        lambda: intend(attacker, url, typed="1 1 2"),
        lambda: defender.submit(f"{corin['sheet_url']}withdraw/"),
    )
    assert taken() == (0 if refusal else 3)
    assert refusal is None or "withdrawn" in refusal or "left the table" in refusal

    # An exchange that waits for someone outlasts a restart.
    defender.submit(f"{site.party}bring/{target}/")
    attack()
    site.stop()
    site.serve(port=server.port)
    assert not intend(defender, button(defender, corin["sheet_url"], "Evade"))
    assert "Traceback" not in site.log
