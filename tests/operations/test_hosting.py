import json
import re
import shutil
import ssl
import subprocess

import pytest

from tests.conftest import FIXTURES
from tests.postgres import free_port
from tests.site import ROOT, Person, eventually, get


def test_serve_keeps_its_key_and_serves_static_files_for_good(new_site):
    site = new_site("sqlite")
    key = (site.folder / "secret-key").read_text()
    url = site.serve().url
    assert f"{url}/" in site.log
    assert len(key) > 50
    assert (site.folder / "secret-key").read_text() == key
    assert "URLconf" not in get(f"{url}/nowhere/").text
    script = get(url + re.search(r'src="(/static/js/main\.\w+\.js)"', get(url).text)[1])
    assert "immutable" in script.headers["Cache-Control"]
    assert re.search(r'"\./sync\.\w+\.js"', script.text)
    again = get(script.url, headers={"If-None-Match": script.headers["ETag"]})
    assert (again.status_code, again.headers.get("Content-Type")) == (304, None)
    assert get(f"{url}/static/nothing.js").status_code == 404
    get(f"{url}/shared/SECRETTOKEN/")
    assert "Not Found: /shared/[hidden]" in site.log
    assert "SECRETTOKEN" not in site.log


def test_the_demo_has_a_player_of_each_game(seed):
    assert {player["game"] for player in seed.logins["players"]} == {"d100", "weird-century", "mva"}
    assert len({player["password"] for player in seed.logins["players"]}) == 4


def test_plain_http_on_a_lan(new_site):
    site = new_site("sqlite", TABLESIDE_LAN_URL="http://laptop.test:8000")
    url = site.serve("--lan", "--host", "127.0.0.1").url
    assert "Phones on this network can open http://laptop.test:8000/" in site.log
    assert "█" in site.log
    phone = Person(url, site.player)
    phone.headers.update({"Host": "laptop.test:8000", "Origin": "http://laptop.test:8000"})
    assert "Head 6 to 5" in phone.tap(site.sheet).text
    too_much = phone.post("/import/", content=b"x" * 53 * 2**20)
    assert (too_much.status_code, "at most 50 MB" in too_much.text) == (413, True)


@pytest.mark.parametrize(
    ("settings", "arguments", "cause"),
    [
        ({}, ["--workers", "2"], "SQLite cannot carry live updates"),
        ({"TABLESIDE_PUBLIC_URL": "sheets.example.org"}, [], "must look like https://"),
        ({}, ["--host", "no..such"], "not an address of this machine"),
        ({"EMAIL_URL": "smtp://me:hunter#2@localhost"}, [], "EMAIL_URL cannot be read"),
        ({"TABLESIDE_SIGNUP": "closed"}, [], "must be open or invite"),
    ],
)
def test_a_bad_setting_says_how_to_mend_it(new_site, settings, arguments, cause):
    refused = new_site("sqlite", **settings).command("serve", *arguments, check=False)
    [line] = refused.stderr.splitlines()
    assert (refused.returncode, cause in line) == (1, True)


def test_stats_needs_no_database(new_site):
    site = new_site("sqlite", DATABASE_URL=f"postgres://nobody@127.0.0.1:{free_port()}/none")
    assert (
        json.loads(site.command("stats", FIXTURES / "meg-guard.json").stdout)[0]["stats"][
            "initiative"
        ]
        == 12
    )
    refused = site.command("stats", ROOT / "README.md", check=False)
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)


def test_the_images_start_command_with_the_compose_files_kind_of_address(new_site, postgres):
    program, command, *arguments = json.loads(
        re.search(r"^CMD (.*)", (ROOT / "Dockerfile").read_text(), re.M)[1]
    )
    assert (program, command) == ("tableside", "serve")
    url = re.search(r"DATABASE_URL: (\S+)", (ROOT / "docker-compose.yml").read_text())[1]
    postgres.create("tableside")
    url = url.replace("/var/run/postgresql", f"{postgres.folder}&port={postgres.port}")
    site = new_site("sqlite", empty=True, DATABASE_URL=url)
    assert "Sign up" in get(site.serve(*arguments, "--host", "127.0.0.1").url).text
    assert not list(site.folder.glob("*.sqlite3"))


@pytest.fixture
def nginx(tmp_path):
    """Starts nginx with the server block from the docs, and returns a context that trusts it."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    started = []
    if not program:
        pytest.skip("nginx is not installed, so the proxy test did not run.")

    def start(port, upstream):
        key = tmp_path / "privkey.pem"
        certificate = tmp_path / "fullchain.pem"
        subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
        request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject]
        subprocess.run(
            [*request, "-keyout", key, "-out", certificate], check=True, capture_output=True
        )
        block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
        block = block.replace("/etc/letsencrypt/live/sheets.example.org", str(tmp_path))
        block = block.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
            ":8000", f":{upstream}"
        )
        folders = "".join(
            f"{use}_temp_path {tmp_path};"
            for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        main = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {folders} {block} }}")
        command = [program, "-e", tmp_path / "nginx.log", "-c", tmp_path / "nginx.conf"]
        started.append(subprocess.Popen(command))
        return ssl.create_default_context(cafile=certificate)

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_behind_the_documented_tls_proxy(new_site, nginx, tmp_path):
    public = f"https://localhost:{(port := free_port())}"
    site = new_site("sqlite", TABLESIDE_PUBLIC_URL=public)
    site.command("check", "--deploy", "--fail-level", "WARNING")
    server = site.serve()
    trust = nginx(port, server.port)
    eventually(lambda: get(f"{public}/healthz", verify=trust).is_success)
    gm = Person(public, site.gm, verify=trust)
    assert [cookie.secure for cookie in gm.cookies.jar] == [True, True]
    assert f"{public}/join/" in gm.get(f"{site.party}invite/").text
    with gm.listening(site.party) as stream:
        gm.tap(site.sheet)
        assert list(next(stream).values()) == [2]
    assert (
        "not an image"
        in gm.post(
            f"{site.sheet}portrait/change/",
            files={"portrait": b"x" * 5_000_000},
            headers={"X-CSRFToken": gm.cookies["csrftoken"]},
        ).text
    )
    assert gm.get("/", headers={"Host": "evil.example"}).status_code == 400
    assert get(server.url).headers["Location"] == f"{public}/"
    site.stop()
    assert gm.get("/shared/SECRETTOKEN/").status_code == 502
    assert "SECRETTOKEN" not in (tmp_path / "nginx.log").read_text()
