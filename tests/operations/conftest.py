import shutil
import uuid
from pathlib import Path

import pytest

from tests.postgres import Postgres, find_programs
from tests.site import Site

QUICK = {"DJANGO_SETTINGS_MODULE": "tests.operations.settings"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """These tests go to one process, so that Postgres and the seeds are made only once."""
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.xdist_group("operations"))


@pytest.fixture(scope="session")
def postgres():
    if not find_programs():
        pytest.skip("Postgres is not installed, so the tests that start it did not run.")
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def seed(tmp_path_factory):
    """A data folder with the sample party in SQLite, and the static files collected."""
    site = Site(tmp_path_factory.mktemp("seed"), **QUICK)
    site.logins = site.demo()
    site.command(
        "shell", "-c", "from sheets.hosting.upgrading import collect_static; collect_static()"
    )
    return site


@pytest.fixture(scope="session")
def postgres_logins(postgres, tmp_path_factory):
    return Site(tmp_path_factory.mktemp("seed"), postgres.create("seed"), **QUICK).demo()


@pytest.fixture
def new_site(request, seed, tmp_path):
    """A site on "sqlite" or "postgres", with the sample party unless it is `empty`."""
    sites = []

    def make(database, empty=False, **settings):
        folder, url, logins = tmp_path / f"site{len(sites)}", "", seed.logins
        left_out = ("static", "*.sqlite3*") if empty else ("static",)
        shutil.copytree(seed.folder, folder, ignore=shutil.ignore_patterns(*left_out))
        (folder / "static").symlink_to(seed.folder / "static")
        if database == "postgres":
            logins = request.getfixturevalue("postgres_logins")
            url = request.getfixturevalue("postgres").create(
                f"s{uuid.uuid4().hex}", "template1" if empty else "seed"
            )
        sites.append(site := Site(folder, url, **QUICK, **settings))
        site.party, site.gm, site.player = logins["party_url"], logins["gm"], logins["players"][0]
        site.sheet, site.players = site.player["sheet_url"], logins["players"]
        return site

    yield make
    for site in sites:
        site.stop()
