import json
import sqlite3
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.conftest import FIXTURES, PASSWORD
from tests.site import Person

VERSION_1 = FIXTURES / "backup-v1.zip"


# A row for each table that version 1 did not have.
LATER_TABLES = """
character = Character.objects.exclude(party=None).first()
party = character.party
party.journal.create(title="Słowo", text="The road.", author=character.owner)
Contest.objects.create(party=party, first=character, state={"a": 1}, report={})
FormerCharacter.objects.create(party=party, character=character, name="Gone")
HomebrewEntry.objects.create(party=party, game="d100", kind="weapon", name="Glaive", data={})
HouseRules.objects.create(party=party, text="No dice on the floor.")
PreparedEncounter.objects.create(party=party, name="The cave")
Stash.objects.create(party=party, contents={"gear": []})
"""


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rows(path, model):
    return [json.loads(line) for line in contents(path)[f"{model}.jsonl"].splitlines()]


def test_a_site_moves_from_sqlite_to_postgres_and_back_unchanged(new_site, tmp_path):
    source, made = VERSION_1, []
    for database in ("sqlite", "postgres", "sqlite"):
        site = new_site(database, empty=True)
        site.command("restore", source)
        if source == VERSION_1:
            site.command("shell", "--command", LATER_TABLES)
        site.command("backup", source := tmp_path / f"{len(made)}.zip")
        made.append(contents(source))
    assert made[0] == made[1] == made[2]
    assert [name for name, held in made[0].items() if not held] == []
    for model in ("entry", "portrait", "note", "user"):
        for old, new in zip(rows(VERSION_1, model), rows(source, model), strict=True):
            # These are now a user's paper_size, an entry's kind and in_log, and rows of prompts.
            moved = {
                "paper",
                "is_batch",
                "offers",
                *(["audience"] if old.get("audience") == "turns" else []),
            }
            assert {key: old[key] for key in old.keys() - moved}.items() <= new.items()


def test_a_backup_of_version_1_can_be_played(new_site):
    site = new_site("postgres", empty=True)
    site.command("restore", VERSION_1)
    [asha] = (row for row in rows(VERSION_1, "character") if row["name"] == "Asha Varr")
    owner, sheet = (
        Person(site.serve().url, {"username": "owner", "password": PASSWORD}),
        f"/characters/{asha['id']}/",
    )
    page = owner.get(sheet).text
    assert [
        each for each in ("Kaźmierz knows.", "A second version.", "Round 1") if each not in page
    ] == []
    assert owner.get(f"{sheet}portrait/").content.startswith(b"\xff\xd8")
    assert "Head 5 to 4" in owner.tap(sheet).text


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_backup_is_consistent_while_people_play(new_site, database, tmp_path):
    site = new_site(database)
    player, done = Person(site.serve().url, site.player), threading.Event()

    def play():
        for _ in range(5_000):
            if done.is_set():
                return
            player.tap(site.sheet).raise_for_status()

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        site.command("backup", path := tmp_path / "busy.zip", check=False)
        done.set()
        playing.result()
    taps = sum(row["sheet"]["damage"].get("head", 0) for row in rows(path, "character"))
    assert (
        0
        < taps
        == len(rows(path, "entry"))
        == len(rows(path, "receipt"))
        < player.taps_on(site.sheet)
    )


def rewritten(change):
    def write(path):
        files = contents(VERSION_1)
        change(files)
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)

    return write


def newer(files):
    files["manifest.json"] = files["manifest.json"].replace(b'"migration": "0', b'"migration": "9')


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.write_bytes(VERSION_1.read_bytes()[:-500]), "damaged"),
        (
            lambda path: path.write_bytes(
                VERSION_1.read_bytes().replace(VERSION_1.read_bytes()[3000:3008], b"12345678")
            ),
            "damaged",
        ),
        (rewritten(lambda files: files.update({"entry.jsonl": b""})), "entry.jsonl does not hold"),
        (rewritten(newer), "newer Tableside"),
    ],
)
def test_a_damaged_file_is_refused_before_anything_is_touched(new_site, tmp_path, damage, cause):
    site = new_site("sqlite", empty=True)
    damage(path := tmp_path / "bad.zip")
    refused = site.command("restore", path, check=False)
    [line] = refused.stderr.splitlines()
    assert (refused.returncode, "bad.zip" in line, cause in line) == (1, True, True)
    assert not list(site.folder.glob("*.sqlite3"))


def test_a_site_that_is_not_empty_is_refused(new_site):
    refused = new_site("sqlite").command("restore", VERSION_1, check=False)
    assert (refused.returncode, "not empty" in refused.stderr) == (1, True)


def test_sqlite_is_copied_before_it_is_migrated(new_site):
    site = new_site("sqlite")
    site.command("migrate", "sessions", "zero")
    site.serve()
    [copy] = site.folder.glob("before-upgrade-*.sqlite3")
    with closing(sqlite3.connect(copy)) as before:
        assert before.execute("SELECT count(*) FROM sheets_character").fetchone() == (4,)
        assert not before.execute(
            "SELECT 1 FROM sqlite_master WHERE name = 'django_session'"
        ).fetchone()
