"""A game that the web app has never heard of gets everything, from one registry line."""

from copy import deepcopy
from pathlib import Path

import pytest

from rules import files
from rules.registry import GAMES
from sheets.models import Character
from sheets.services import characters
from tests import fourth_game
from tests.conftest import fresh
from tests.sheets.conftest import text_of
from tests.sheets.test_creation import Wizard
from tests.sheets.test_paper import texts


@pytest.fixture
def candle(table, owner, settings, monkeypatch):
    monkeypatch.setitem(GAMES, "candle", fourth_game.Candle())
    templates = deepcopy(settings.TEMPLATES)
    templates[0]["DIRS"].append(Path(fourth_game.__file__).parent / "templates")
    settings.TEMPLATES = templates
    Wizard(owner, "candle", query=f"?party={table.party.pk}").send(name="Wick", wax="4")
    return Character.objects.get(name="Wick")


def test_it_has_a_sheet_a_card_and_history(table, candle, owner, gm):
    assert "8 Hours left" in text_of(owner.at(candle, "page"))
    assert "7 Hours left" in text_of(owner.do(candle, "burn"))
    burnt = candle.entries.get()
    owner.set(candle, "wax", "5")
    assert "Wick owner · Candle Lit 9 hours of light" in text_of(gm.see(table.party, "page"))
    assert "An hour burns away" in text_of(owner.at(candle, "history"))
    owner.undo(burnt)
    assert "10 Wax 5 × 2 − 0 burnt" in text_of(owner.at(candle, "detail", key="hours"))


def test_it_sits_out_table_actions_that_it_lacks(table, candle, gm):
    gm.run(table.party, "act", [candle, table.asha], action="rest", length=1)
    gm.run(table.party, "enter", [candle])
    assert (fresh(candle).revision, fresh(table.asha).revision) == (1, 2)
    assert fresh(table.party).current_encounter.ids == [str(candle.pk)]


def test_it_exports_and_prints(table, candle, owner, gm):
    [read] = files.read(owner.at(candle, "export").content)
    assert (read.sheet, read.stats) == (candle.sheet, candle.stats)
    assert "Hours left 8" in texts(owner.at(candle, "pdf"))[0]
    assert "Hours left 8" in texts(gm.see(table.party, "pdf", contents="summary"))[0]
    assert "Hours left" in texts(owner.get("/blank/candle.pdf"))[0]


def test_a_new_version_of_its_document_upgrades_stored_sheets_and_old_files(
    candle, owner, monkeypatch
):
    old_file = owner.at(candle, "export").content
    monkeypatch.setattr(
        GAMES["candle"], "upgrades", (lambda sheet: sheet | {"wax": 10 * sheet["wax"]},)
    )
    characters.refresh_all()
    assert (fresh(candle).version, fresh(candle).sheet["wax"]) == (2, 40)
    assert files.read(old_file)[0].sheet["wax"] == 40
