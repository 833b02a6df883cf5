"""Someone on a keyboard, or with a screen reader, misses nothing that another screen does."""

from playwright.sync_api import expect

from tests.browser.conftest import button, dialog, value
from tests.browser.test_slow_answers import Slow
from tests.chromium import LAPTOP
from tests.conftest import fresh, perform
from tests.sheets.conftest import Visitor
from tests.sheets.test_contests import on_contest


def test_new_lines_of_a_scrolled_log_are_seen_and_heard(visit, table):
    def tap():
        perform(fresh(table.odile), table.owner, "damage", track="light")

    for _ in range(14):
        tap()
    gm = visit(table.gm, table.party, LAPTOP)
    entries = value(gm, "Entries")
    button(entries, "Undo").last.focus()
    tap()
    expect(gm.locator("#announcement")).to_contain_text("Odile Fenwick: Light 21 to 22.")
    expect(entries).to_contain_class("behind")
    expect(button(entries, "Undo").first).not_to_be_in_viewport()
    entries.click(position={"x": 100, "y": 10})
    expect(button(entries, "Undo").first).to_be_in_viewport()

    gm.mouse.move(0, 0)
    button(entries, "Undo").last.focus()
    button(gm, "NPCs").focus()
    tap()
    expect(entries.get_by_text("Light 22 to 23")).to_be_in_viewport()
    expect(entries).not_to_contain_class("behind")
    button(gm, "Damage Light by 1").press("Enter")
    expect(entries).to_contain_text("Light 23 to 24")
    expect(gm.locator("#announcement")).to_contain_text("Light 22 to 23")  # the foot tells of it


def test_an_attack_is_heard_in_a_dialog_and_has_the_focus_after_it(visit, table):
    player = visit(table.fellow, table.corin)
    button(player, "Rest").press("Enter")
    expect(value(dialog(player), "How long")).to_be_focused()
    Visitor(table.owner).do(table.asha, "attack", row="r1", target=table.corin.pk)
    expect(dialog(player).locator("#announcement")).to_contain_text("Asha Varr targets Corin")
    player.keyboard.press("Escape")
    expect(player.locator(".question.owed")).to_be_focused()

    on_contest(Visitor(table.gm), table, "drop_contest")
    expect(player.locator(".contest [aria-live]")).to_contain_text("It is called off.")


def test_an_attack_does_not_put_an_answer_under_a_run_of_enters(visit, table):
    player = visit(table.fellow, table.corin)
    button(player, "Damage Head by 1").press("Enter")
    Visitor(table.owner).do(table.asha, "attack", row="r1", target=table.corin.pk)
    expect(player.locator(".question.owed")).to_be_focused()


def test_the_list_to_start_from_keeps_the_focus(visit, table):
    page = visit(table.owner, table.asha)
    button(page, "Add weapon").press("Enter")
    expect(value(dialog(page), "Name")).to_be_focused()
    presets = value(page, "Start from")
    presets.focus()
    for _ in range(2):
        page.keyboard.press("ArrowDown")
        expect(value(dialog(page), "Name")).to_have_value(presets.input_value())
        expect(presets).to_be_focused()


def test_a_preview_that_is_made_after_its_own_change_is_not_shown(visit, table):
    gm = visit(table.gm, table.party, LAPTOP)
    button(gm, "Award experience").click()
    expect(value(gm, "Preview")).to_contain_text("Experience Rolls")
    preview = Slow(gm, "/foresee/", before_sending=True)
    award = Slow(gm, "/act/\\?")
    gm.keyboard.type("5")
    preview.wait()
    gm.keyboard.press("Enter")
    award.wait()
    preview.let_go()
    assert "to 10" not in value(gm, "Preview").inner_text()
    award.let_go(pause=0)
    expect(gm.locator("#result")).to_contain_text("Experience 0 to 5")


def test_tab_takes_the_hit_locations_in_the_order_that_they_stand(visit, table):
    page = visit(table.owner, table.asha)
    button(page, "Explain Head").focus()
    page.keyboard.press("Tab")
    expect(button(page, "Damage Chest by 1")).to_be_focused()
