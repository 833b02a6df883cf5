import json
import re
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.site import Person, eventually, get, post, status_of


def test_changes_cross_between_two_server_processes(new_site):
    site = new_site("postgres")
    player, gm = Person(site.serve().url, site.player), Person(site.serve().url, site.gm)
    character = site.sheet.split("/")[2]
    with gm.listening(site.party) as dashboard, player.listening(site.sheet) as sheet:
        player.tap(site.sheet)
        assert next(dashboard) == next(sheet) == {character: 2}
        gm.tap(site.sheet)
        assert next(sheet) == {character: 3}


def test_two_workers_each_listen_on_a_socket_of_their_own(new_site):
    server = new_site("postgres").serve("--workers", "2")
    listening = f":{server.port:04X} 00000000:0000 0A"
    assert eventually(lambda: Path("/proc/net/tcp").read_text().count(listening) == 2)


def test_twenty_clients_with_retries_leave_exactly_a_thousand_taps(new_site):
    site = new_site("postgres")
    url = site.serve("--workers", "2").url
    people = Person(url, site.player), Person(url, site.gm)

    def play(client):
        for tap in range(50):
            for _ in range(2 if tap % 5 == 0 else 1):
                assert (
                    "refusal"
                    not in people[client % 2]
                    .tap(site.sheet, f"{client}-{tap}")
                    .raise_for_status()
                    .text
                )

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(play, range(20)))
        assert people[0].taps_on(site.sheet) == 1_000
        list(
            pool.map(
                lambda _: people[0].tap(site.sheet, "all at once").raise_for_status(), range(10)
            )
        )
    assert people[0].taps_on(site.sheet) == 1_001


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_kill_9_loses_nothing_acknowledged_and_doubles_nothing(new_site, database):
    site = new_site(database)
    server = site.serve()
    player, sent, acknowledged, enough = Person(server.url, site.player), [], [], threading.Event()

    def write(client):
        for tap in range(500):
            sent.append(key := f"{client}-{tap}")
            try:
                player.tap(site.sheet, key).raise_for_status()
            except httpx.TransportError:
                return
            acknowledged.append(key)
            if len(acknowledged) >= 30:
                enough.set()

    with ThreadPoolExecutor(4) as pool:
        writers = pool.map(write, range(4))
        enough.wait(30)
        server.kill()
        list(writers)
    site.serve(port=server.port)
    assert 30 <= len(acknowledged) <= player.taps_on(site.sheet) <= len(sent)
    for key in sent:
        player.tap(site.sheet, key)
    assert player.taps_on(site.sheet) == len(sent)


def test_postgres_going_away_is_readable_and_coming_back_needs_no_help(new_site, postgres):
    site = new_site("postgres")
    player = Person(site.serve().url, site.player)
    with player.listening(site.sheet) as before:
        postgres.stop()
        try:
            with ThreadPoolExecutor() as pool:
                page, health = (pool.submit(player.get, path) for path in (site.sheet, "/healthz"))
                waiting = player.tap(site.sheet, "waiting")
        finally:
            postgres.start()
        assert list(before) == []  # it ends, so that the browser reconnects and catches up
    assert [each.status_code for each in (page.result(), health.result(), waiting)] == [503] * 3
    assert "The database is not answering" in page.result().text
    eventually(lambda: player.get("/healthz").is_success)
    with player.listening(site.sheet) as after:
        eventually(lambda: player.tap(site.sheet, "waiting").is_success)
        assert list(next(after).values()) == [2]


def test_a_stalled_reader_cannot_grow_the_server(new_site):
    site = new_site("postgres")
    server = site.serve()
    player, topic = Person(server.url, site.player), f"character:{site.sheet.split('/')[2]}:readers"
    with (
        socket.socket() as stalled,
        psycopg.connect(site.database_url, autocommit=True) as database,
    ):
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", server.port))
        cookie = f"Cookie: sessionid={player.cookies['sessionid']}"
        stalled.sendall(
            f"GET {site.sheet}stream/ HTTP/1.1\r\nHost: localhost\r\n{cookie}\r\n\r\n".encode()
        )
        assert b"200 OK" in stalled.recv(100)
        with player.listening(site.sheet) as healthy:
            before = status_of(server, "VmRSS")
            for revision in range(1, 4_001):  # 28 MB in all
                message = {"topics": [topic], "subject": "x" * 7_000, "revision": revision}
                database.execute("SELECT pg_notify('tableside', %s)", [json.dumps(message)])
                assert list(next(healthy).values()) == [revision]
        assert status_of(server, "VmRSS") - before < 5_000


@pytest.mark.parametrize(("database", "workers"), [("sqlite", "1"), ("postgres", "2")])
def test_ctrl_c_ends_the_server_with_streams_open(new_site, database, workers):
    site = new_site(database)
    server = site.serve("--workers", workers)
    gm = Person(server.url, site.gm)
    with ExitStack() as stack:
        streams = [stack.enter_context(gm.listening(site.party)) for _ in range(15)]
        server.send_signal(signal.SIGINT)
        assert server.wait(2) == 0
        assert [list(stream) for stream in streams] == [[]] * 15
    assert "Traceback" not in site.log


def test_a_stream_ends_when_its_access_does(new_site):
    site = new_site("sqlite")
    url = site.serve().url
    gm, asha, corin, odile, jorun = (Person(url, login) for login in (site.gm, *site.players))
    seat = re.search(r'action="([^"]+)"[^>]*Manage asha', gm.get(f"{site.party}members/").text)[1]
    new = dict.fromkeys(("new_password1", "new_password2"), "another long password")
    endings = {
        asha: lambda: gm.submit(seat, change="remove"),
        corin: lambda: corin.submit("/accounts/logout/"),
        odile: lambda: odile.submit(
            "/accounts/password/", old_password=site.players[2]["password"], **new
        ),
        jorun: lambda: jorun.submit("/accounts/delete/", password=site.players[3]["password"]),
    }
    for person, end in endings.items():
        cookie = {"Cookie": f"sessionid={person.cookies['sessionid']}", "HX-Request": "true"}
        with person.listening(site.party) as stream:
            assert end().status_code == 302
            assert {} not in stream  # it ends before its first heartbeat
        assert get(f"{url}{site.party}stream/", headers=cookie).status_code in (401, 404)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_of_several_sign_ups_of_one_name_at_once_one_wins(new_site, database):
    url = new_site(database).serve().url

    def sign_up(name):
        passwords = dict.fromkeys(("password1", "password2"), "a long enough password")
        return post(
            f"{url}/accounts/signup/",
            data={"username": name, "csrfmiddlewaretoken": "a" * 32, **passwords},
            headers={"Cookie": f"csrftoken={'a' * 32}"},
            timeout=30,
        )

    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(sign_up, ("sam", "sam", "Sam")))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 302]
    assert sum("already exists" in answer.text for answer in answers) == 2
