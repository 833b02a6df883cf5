"""The page tells the truth about each change: refused, overtaken, doubled or asked about."""

import re

import pytest
from playwright.sync_api import expect

from sheets import access
from sheets.services import undo
from tests.browser.conftest import button, confirm, dialog, indicator, saved, value
from tests.browser.test_slow_answers import Slow
from tests.conftest import apply, fresh, perform
from tests.sheets.conftest import Visitor
from tests.sheets.test_contests import on_contest


def foot(page):
    return page.locator("#last-change")


def centre(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_refusal_stays_until_it_is_dealt_with_and_the_foot_stays_true(visit, table):
    page = visit(table.owner, table.asha)
    button(page, "Adjust CON").click()
    button(dialog(page), "Add").click()
    expect(dialog(page).get_by_role("alert")).to_contain_text("cannot be empty")
    value(visit(table.gm, table.asha), "CON Constitution").fill("19")
    expect(dialog(page).locator("#working")).to_contain_text("19")  # it has refetched itself
    expect(dialog(page).get_by_role("alert")).to_contain_text("cannot be empty")
    button(page, "Close").click()

    score = value(page, "CON Constitution")
    for ending in ("19", "abc"):
        score.fill("1")
        expect(foot(page)).to_contain_text("19 to 1")
        score.fill(ending)
        expect(foot(page)).to_be_empty()
    score.press("Escape")

    button(page, "Edit Bow").click()
    value(dialog(page), "Detail").fill("Yew.\nStrung with gut.")
    value(dialog(page), "Name").fill("")
    expect(indicator(page)).to_have_text("One field not saved")
    button(page, "Close").click()
    saved(page)
    assert fresh(table.asha).sheet["weapons"][-1]["detail"] == "Yew.\nStrung with gut."

    button(page, "Skills").click()
    value(page, "Filter skills").fill("roll")
    expect(page.get_by_role("button", name=re.compile("^Roll "))).to_have_count(0)


@pytest.mark.rough_network
def test_what_waited_and_is_then_refused_is_kept_with_its_reason_and_text(visit, table):
    page = visit(table.owner, table.asha)
    button(page, "Add weapon").click()
    value(dialog(page), "Name").fill("Grandmother's flail")
    value(dialog(page), "Damage").fill("")
    page.context.set_offline(True)
    confirm(page, "Add weapon")
    for name in (*["Spend Luck"] * 3, "Damage Head by 1"):
        button(page, name).click()
    page.context.set_offline(False)
    for _ in range(2):
        expect(indicator(page)).to_have_text("2 not saved")
        expect(value(page, "Not saved").get_by_role("listitem")).to_have_text(
            [re.compile(each, re.S) for each in ("Add weapon.*needs dice", "Spend Luck.*points")]
        )
        expect(value(page, "What you typed")).to_have_value(re.compile("Grandmother's flail"))
        page.reload()
    button(page, "Dismiss").click()
    saved(page)


def test_a_clash_keeps_the_text_and_brings_the_choice_to_its_author(visit, table):
    player, gm = visit(table.owner, table.asha), visit(table.gm, table.asha)
    for page in (player, gm):
        button(page, "Story").click()
    slow = Slow(player, "/set/", before_sending=True)
    value(player, "Notes").fill("Mine")
    value(player, "Notes").blur()
    slow.wait()
    value(gm, "Notes").fill("The GM's")
    value(gm, "Notes").blur()
    saved(gm)
    slow.let_go()
    expect(indicator(player)).to_have_text("Choose a version")
    expect(value(player, "Notes")).to_have_value("Mine")
    expect(button(player, "Keep the saved one")).to_be_in_viewport()
    value(player, "Notes").fill("Mine, and more")
    expect(gm.get_by_role("alert")).to_contain_text("Mine, and more")
    button(player, "Keep the saved one").click()
    expect(value(player, "Notes")).to_have_value("The GM's")
    saved(player)


def test_a_slow_dialog_never_brings_back_an_old_name(visit, table):
    page = visit(table.owner, table.asha)
    button(page, "Edit Bow").click()
    name = value(dialog(page), "Name")
    name.focus()
    slow = Slow(page, "/detail/")
    for text in ("Longbow", "Yew longbow"):
        name.fill(text)
        name.blur()
        saved(page)
        slow.wait()
        assert name.input_value() == text
    page.evaluate("""() => document.addEventListener("tableside:drawn", () =>
        (window.names ??= new Set()).add(document.querySelector("dialog input").value))""")
    slow.let_go()
    assert page.evaluate("[...names]") == ["Yew longbow"]
    assert not table.asha.clashes.exists()


def test_a_double_tap_counts_once_and_two_quick_taps_count_twice(visit, table):
    # The clock is paused so that however slow the machine, the taps are a double tap.
    page = visit(table.owner, table.asha, paused=True)
    for name in ("Cursed", "Dazed", "Lost", "Muddy"):
        button(page, "+ Condition").tap()
        value(dialog(page), "Name").fill(name)
        page.clock.run_for(400)
        spot = centre(dialog(page).locator("[type=submit]"))
        page.touchscreen.tap(*spot)
        expect(dialog(page)).to_be_hidden()
        page.touchscreen.tap(*spot)  # over the tabs, by now
        expect(page.get_by_text("A double tap counts once")).to_be_visible()
        page.clock.run_for(400)
    expect(button(page, "Play")).to_have_attribute("aria-pressed", "true")

    chips = page.get_by_role("button", name=re.compile("^Remove "))
    spot = centre(chips.first)
    page.touchscreen.tap(*spot)
    expect(chips).to_have_count(3)
    page.touchscreen.tap(*spot)
    saved(page)
    expect(chips).to_have_count(3)
    for count in (2, 1):
        page.touchscreen.tap(*centre(chips.last if count == 2 else chips.first))
        expect(chips).to_have_count(count)
    assert [each["name"] for each in fresh(table.asha).sheet["conditions"]] == ["Lost"]


def test_a_reply_can_ask_a_question_and_a_new_release_waits_for_the_answer(visit, table):
    page = visit(table.owner, table.asha)
    action = button(page, "Damage Head by 1").get_attribute("data-send")
    question = f"""<div id="ask"><div class="dialog-body"><h2 id="dialog-title">Your d20</h2>
        <form data-send="{action}"><input name="die" aria-label="Die"></form></div></div>"""
    headers = {"Tableside": "1", "Tableside-Revision": "1", "Tableside-Release": "the next"}
    page.route("**/do/*", lambda route: route.fulfill(body=question, headers=headers), times=2)
    button(page, "Spend Luck").click()
    for _ in range(2):
        expect(value(dialog(page), "Die")).to_have_value("")
        expect(value(dialog(page), "Die")).to_be_focused()
        saved(page)
        page.keyboard.type("7")
        page.wait_for_timeout(600)  # in all, longer than an idle page takes to reload
        with page.expect_response("**/do/*"):
            page.keyboard.press("Enter")
    page.wait_for_event("load")
    expect(value(page, "Head hit points")).to_have_text("5/6")


def test_it_works_with_storage_switched_off(visit, table):
    denied = """for (const name of ["localStorage", "caches"])
        Object.defineProperty(window, name, { get() { throw new DOMException("Denied") } })"""
    page = visit(table.gm, table.party, script=denied)
    page.get_by_label("Shortcuts").uncheck()
    button(page, "Damage Light by 1").click()
    expect(value(page, "Log")).to_contain_text("Odile")
    saved(page)


def test_the_result_card_keeps_only_the_offers_that_still_stand(visit, table):
    player = visit(table.owner, table.odile)
    button(player, "Damage Critical by 1").click()
    roll = button(player.locator("#result"), "Trauma roll, 1d6")
    expect(roll).to_be_visible()
    saved(player)
    perform(fresh(table.odile), table.gm, "heal", track="light")
    expect(player.locator("#last-change")).to_contain_text("Light 7 to 6")
    expect(roll).to_be_visible()
    perform(fresh(table.odile), table.gm, "rest", length="1", unit="minutes")
    expect(roll).to_be_hidden()
    expect(player.locator("#result")).to_contain_text("Critical 0 to 1")


def test_a_roll_that_someone_else_undoes_leaves_the_result_card(visit, table, dice):
    dice += [70, 12]
    player = visit(table.owner, table.asha)
    button(player, "Skills").click()
    button(player, "Roll Evade").click()
    button(player.locator("#result"), "Luck: reroll").click()
    expect(player.locator("#result")).to_contain_text("Luck points 2 to 1")
    grant = access.get_editable(table.gm, table.asha.pk)
    apply(undo.for_character, grant, grant.entries.first(), by=table.gm)
    expect(foot(player)).to_contain_text("Undid")
    expect(player.locator("#result")).to_be_hidden()


def test_the_foot_offers_no_undo_of_an_exchange_that_the_other_side_has_undone(visit, table):
    Visitor(table.gm).run(table.party, "enter", [table.asha, table.corin])
    page = visit(table.owner, table.asha)
    page.locator(".kit").get_by_role("button", name="Attack with").first.click()
    button(page, "Target Corin Quill").click()
    expect(button(foot(page), "Undo")).to_be_visible()
    on_contest(Visitor(table.fellow), table, "undo_contest")
    expect(foot(page)).to_be_empty()
    button(page, "Redo").click()
    expect(foot(page)).to_contain_text("Redid")
    button(page.locator(".contest"), "Undo").press("Enter")
    expect(button(foot(page), "Redo")).to_be_visible()


def test_a_dialog_says_what_is_wrong_once(visit, table):
    page = visit(table.owner, table.asha)
    button(page, "Take a hit").click()
    value(dialog(page), "Damage").fill("lots")
    said = dialog(page).get_by_text("whole number").filter(visible=True)
    expect(said).to_have_count(1)
    button(dialog(page), "Apply").click()
    expect(dialog(page).get_by_role("alert")).to_contain_text("whole number")
    expect(said).to_have_count(1)
    value(dialog(page), "Damage").fill("2")
    expect(value(dialog(page), "Preview")).to_be_visible()
