"""Loot, the order of rows and the journal, on a phone and on the GM's laptop."""

from playwright.sync_api import expect

from tests.browser.conftest import button, confirm, dialog, from_menu, saved
from tests.chromium import LAPTOP
from tests.conftest import fresh
from tests.sheets.conftest import Visitor
from tests.sheets.test_loot import take


def test_loot_is_given_split_and_recapped(table, visit):
    gm = visit(table.gm, table.party, LAPTOP)
    phone = visit(table.owner, table.asha)
    button(phone, "Gear").click()
    silver = phone.locator("#money-r1")
    button(silver, "Silver").click()
    button(phone, "Give…").click()
    dialog(phone).get_by_label("How many").fill("20")
    phone.keyboard.press("Enter")  # chooses nobody
    confirm(phone, "Corin Quill")
    expect(silver).to_contain_text("22")
    expect(gm.get_by_role("region", name="Log")).to_contain_text("gave 20 Silver to Corin Quill")

    from_menu(phone, "The party’s stash")
    from_menu(gm, "The party’s stash")
    button(gm, "+ Add loot").click()
    dialog(gm).get_by_label("Name").fill("Silver")
    dialog(gm).get_by_label("How many").fill("10")
    dialog(gm).get_by_label("Money").check()
    confirm(gm, "Add it")
    expect(button(phone, "Take Silver")).to_be_visible()
    button(phone, "Take Silver").click()
    confirm(phone, "Split evenly")
    expect(silver).to_contain_text("24")

    phone.locator("#gear-r2 .main").click()
    button(phone, "Move up").press("Enter")
    expect(dialog(phone)).to_contain_text("1 of ")
    expect(button(phone, "Move up")).to_be_focused()
    for _ in range(2):
        button(phone, "Move down").tap()
    expect(dialog(phone)).to_contain_text("3 of ")
    button(dialog(phone), "Close").click()
    saved(phone)
    assert [row["id"] for row in fresh(table.asha).sheet["gear"][:3]] == ["r1", "r3", "r2"]

    button(gm, "Start new game session").click()
    confirm(gm, "Apply")
    from_menu(phone, "Journal")
    recap = phone.get_by_role("article", name="Session 1")
    expect(recap).to_contain_text("2 each to Asha Varr, Corin Quill")

    phone.get_by_role("link", name="New entry").click()
    phone.get_by_label("Title").press_sequentially("The ford")
    phone.once("dialog", lambda question: question.dismiss())
    with phone.expect_event("dialog"):
        phone.get_by_role("link", name="Journal of").click(no_wait_after=True)
    button(phone, "Save").click()
    expect(phone.get_by_role("article", name="The ford")).to_be_visible()


def test_the_dialog_for_taking_follows_the_stash_and_keeps_what_is_typed(table, visit):
    gm = Visitor(table.gm)
    gm.run(table.party, "stock", name="Gem", amount=5)
    phone = visit(table.owner, table.asha)
    from_menu(phone, "The party’s stash")
    button(phone, "Take Gem").click()
    amount = dialog(phone).get_by_label("How many")
    expect(amount).to_be_focused()
    amount.fill("2")
    for taken, left in ((4, "1"), (1, "none")):
        take(gm, table.party, "Gem", table.corin, taken)
        expect(dialog(phone).get_by_role("heading")).to_have_text(f"Take Gem {left} in the stash")
    expect(amount).to_have_value("2")
    button(dialog(phone), "Asha Varr").click()
    expect(dialog(phone)).to_contain_text("no longer in the stash")
