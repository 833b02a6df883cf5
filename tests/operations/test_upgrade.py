"""A site of version 1 is upgraded, and play goes on.

That release made site-v1.sqlite3 and its backup, site-v1.zip. They hold a fight in its first
round, open offers, asked rolls, conditions, a clash, a draft, notes, portraits and undone entries.
"""

import html
import json
import shutil
import uuid
import zipfile

import pytest

from tests.conftest import FIXTURES, PASSWORD
from tests.sheets.conftest import refusal_of, text_of
from tests.site import Person

BACKUP = FIXTURES / "site-v1.zip"


def rows(model):
    with zipfile.ZipFile(BACKUP) as archive:
        return [json.loads(line) for line in archive.read(f"{model}.jsonl").splitlines()]


SHEETS = {row["name"]: f"/characters/{row['id']}/" for row in rows("character")}
ASHA, CORIN, ODILE = (SHEETS[name] for name in ("Asha Varr", "Corin Quill", "Odile Fenwick"))
PARTY = f"/parties/{rows('party')[0]['id']}/"


def entry(start, holding=""):
    """The address of the latest entry whose text starts so, or that held that offer."""
    [*_, found] = (
        row
        for row in rows("entry")
        if row["text"].startswith(start) and holding in json.dumps(row["offers"])
    )
    subject = f"/characters/{found['character_id']}/" if found["character_id"] else PARTY
    return f"{subject}entries/{found['id']}/"


class Player(Person):
    def intend(self, path, key=None, **values):
        headers = {"Idempotency-Key": key or uuid.uuid4().hex, "HX-Request": "true"}
        response = self.submit(path, headers, **values)
        assert response.status_code == 200
        return refusal_of(response) or text_of(response)

    def sheet(self, path):
        return self.get(f"{path}export/").json()["sheet"]


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_site_of_version_1_is_upgraded_and_played_on(new_site, database):
    site = new_site(database, empty=True)
    if database == "sqlite":
        shutil.copy(FIXTURES / "site-v1.sqlite3", site.folder / "tableside.sqlite3")
    else:
        site.command("restore", BACKUP)
    url = site.serve().url
    gm, owner, fellow = (
        Player(url, {"username": name, "password": PASSWORD}) for name in ("gm", "owner", "fellow")
    )

    page = html.unescape(owner.get(ASHA).text)
    kept = ("She has the seal.", "Cursed at the ford.", "Round 1", "Roll Perception · Hard")
    assert [each for each in kept if each not in page] == []
    assert "Orvane is her uncle." in gm.get(ASHA).text
    assert "The bridge is out." in gm.get(PARTY).text
    assert owner.get(f"{ASHA}portrait/").content.startswith(b"\xff\xd8")
    assert "Characteristics" in fellow.get(f"/drafts/{rows('draft')[0]['id']}/").text
    assert [row["key"] for row in owner.sheet(ASHA)["conditions"]] == ["prone", ""]
    history = text_of(owner.get(f"{ASHA}history/"))
    assert "Undid: Head 6 to 5." in history
    assert "Redid: Right Leg 6 to 5." in history

    # Taps that waited in a phone across the upgrade arrive once.
    delivered = {"key": "delivered-before-the-upgrade", "location": "abdomen"}
    assert "Abdomen 7 to 6" in owner.intend(f"{ASHA}do/", action="damage", **delivered)
    assert owner.sheet(ASHA)["damage"]["abdomen"] == 1
    refused = {"key": "refused-before-the-upgrade", "location": "left_leg"}
    assert owner.intend(f"{ASHA}do/", action="heal", **refused) == "Left Leg is unhurt."

    # Offers stand, unless a later roll had overtaken them.
    attack = entry("", holding="Roll damage")
    assert "spear damage" in owner.intend(f"{attack}offer/", label="Roll damage")
    assert "Trauma" in owner.intend(f"{entry('Critical 0 to 2')}offer/", label="Trauma roll, 2d6")
    assert "Trauma roll, 1d6" in owner.get(ODILE).text
    stale = fellow.intend(f"{entry('Magic points 15')}offer/", label="Luck: reroll")
    assert "moved on" in stale
    # Its attack was a critical 04, which a plain success does not beat.
    endured = fellow.intend(f"{entry('The opposed roll')}offer/", label="Luck: reroll", typed="15")
    assert "Success" in endured
    assert "useless" in endured
    assert "against 38" in fellow.intend(f"{CORIN}do/", action="roll", stat="standard:perception")
    owner.intend(f"{ASHA}decline/")
    assert "The GM asks" not in owner.get(ASHA).text

    # Every kind of entry can still be undone.
    for who, start in (
        (owner, "Added condition: prone"),
        (owner, "STR 14 to 15"),
        (owner, "Rewrote Private notes"),
        (owner, "Changed the portrait"),
        (gm, "Award experience"),
        (gm, "Removed Bandit 3"),
    ):
        assert f"Undid: {start}" in who.intend(f"{entry(start)}undo/")
    assert "Redid: Head 6 to 5" in owner.intend(f"{entry('Undid: Head')}undo/")
    assert "Redid: Award Luck" in gm.intend(f"{entry('Undid: Award Luck')}undo/")
    sheet = owner.sheet(ASHA)
    assert (sheet["characteristics"]["STR"], sheet["experience_rolls"]) == (14, 0)
    assert [row["name"] for row in sheet["conditions"]] == ["Cursed"]

    # The fight goes on from Bandit 1's turn, and back to before the upgrade.
    assert "Corin Quill’s turn" in gm.intend(f"{PARTY}encounter/step/", step="next")
    for _ in range(2):
        gm.intend(f"{PARTY}encounter/step/", step="back")
    assert "Your turn" in owner.get(ASHA).text
