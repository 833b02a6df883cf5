"""Importing and exporting, as a GM does it."""

from pathlib import Path

from playwright.sync_api import expect

from sheets.models import Note
from tests.browser.conftest import button, card, dialog, from_menu
from tests.conftest import FIXTURES


def test_a_gm_imports_files_and_a_paste_together_and_exports_without_notes(table, visit):
    page = visit(table.gm, f"/import/?party={table.party.pk}")
    page.get_by_label("Choose files").set_input_files(
        [FIXTURES / "meg-markdown.json", FIXTURES / "formats" / "foundry-mythras.json"]
    )
    page.get_by_label("Or paste").fill((FIXTURES / "formats" / "text-rules-table.md").read_text())
    button(page, "Preview").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("3 characters to import")
    expect(page.get_by_text("Movement “20'” is read as 6 m.")).to_be_visible()
    button(page, "Import as NPCs").click()
    expect(card(page, "Fen Lurker")).to_be_visible()
    card(page, "Bog Walker 1").get_by_text("Marsh Sight", exact=True).click()
    expect(card(page, "Bog Walker 1").get_by_text("sees through fog")).to_be_visible()

    Note.objects.create(character=table.asha, text="A traitor")
    page = visit(table.owner, table.asha)
    from_menu(page, "Export as a file")
    expect(dialog(page).get_by_label("Leave them out")).to_be_checked()
    with page.expect_download() as download:
        button(dialog(page), "Download").click()
    exported = Path(download.value.path()).read_text()
    assert (table.asha.name in exported, "A traitor" in exported) == (True, False)
