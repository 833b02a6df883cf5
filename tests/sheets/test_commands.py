"""The one write path."""

import re
from pathlib import Path

import sheets
from sheets.web import release
from tests.conftest import fresh


def test_nothing_else_writes_history_or_stores_a_sheet():
    writes = re.compile(
        r"(Entry|Character)\.objects\.(bulk_)?create|entries\.create|(entry|character|npc)\.save\("
    )
    sources = Path(sheets.__file__).parent.rglob("*.py")
    writers = {path.name for path in sources if writes.search(path.read_text())}
    assert writers == {"commands.py", "0005_fill_kinds_and_prompts.py"}


def test_a_repeated_key_does_no_work(table, owner, monkeypatch):
    owner.do(table.asha, "damage", key="once", location="head")
    monkeypatch.setattr("sheets.services.actions.perform", lambda *_: 1 / 0)
    assert "Head 6 to 5" in owner.do(table.asha, "damage", key="once", location="head").text


def test_one_letter_added_to_long_notes_stores_one_letter(table, owner):
    long = "A long and winding tale. " * 1_900
    for path in ("notes", "private_notes"):
        owner.set(table.asha, path, long)
        owner.set(table.asha, path, f"{long}X", run=path, first="true", base=long)
        owner.set(table.asha, path, f"{long}XY", run=path, base=long)
        entry = table.asha.entries.first()
        assert len(str(entry.patch)) < 200
        owner.undo(entry)
    assert fresh(table.asha).sheet["notes"] == table.asha.notes.get().text == long


def test_an_open_page_gets_a_new_releases_markup(table, owner, monkeypatch):
    held = " ".join(re.findall(r'data-digest="(\w+)"', owner.at(table.asha, "page").text))

    def catch_up():
        return owner.get(
            f"{table.asha.get_absolute_url()}changes/", headers={"Tableside-Panels": held}
        )

    assert "panel-body" not in catch_up().text
    monkeypatch.setattr(release, "digest", lambda: "newer")
    assert "panel-body" in catch_up().text
