import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import button, card, confirm, dialog, from_menu, indicator, saved, value
from tests.chromium import LAPTOP
from tests.conftest import fresh, perform
from tests.sheets.test_paper import pages_of
from tests.sheets.test_portraits import picture


@pytest.mark.parametrize(
    ("name", "place", "gauge", "readings"),
    [
        ("asha", "Head", "Head hit points", ("5/6", "4/6", "5/6")),
        ("odile", "Light", "Light damage", ("8/25", "9/25", "8/25")),
        ("jorun", "Lethal", "Health slots", ("11/17", "10/17", "11/17")),
    ],
)
def test_changes_cross_both_ways(visit, table, name, place, gauge, readings):
    character = getattr(table, name)
    player, gm = (
        visit(table.owner, character, reduced_motion="no-preference"),
        card(visit(table.gm, table.party, LAPTOP), character.name),
    )
    taps = ((player, "Damage", gm), (gm, "Damage", player), (gm, "Heal", player))
    for (tapper, verb, watcher), reading in zip(taps, readings, strict=True):
        button(tapper, f"{verb} {place} by 1").click()
        expect(value(watcher, gauge)).to_have_text(reading)


@pytest.mark.parametrize(
    ("name", "score", "gauge", "reading"),
    [
        ("asha", "CON Constitution", "Chest hit points", "11/11"),
        ("asha", "POW Power", "Luck points", "5/5"),
        ("odile", "CON Constitution", "Light damage", "7/42"),
        ("jorun", "END Endurance", "Health slots", "38/43"),
    ],
)
def test_stats_follow_a_score_as_it_is_typed_and_before_it_is_stored(
    visit, table, name, score, gauge, reading
):
    character = getattr(table, name)
    page = visit(table.owner, character, paused=True)  # so that the second's pause cannot pass
    value(page, score).fill("30")
    expect(value(page, gauge)).to_have_text(reading)
    assert fresh(character).revision == 1
    page.clock.resume()
    saved(page)
    expect(value(page, score)).to_be_focused()
    assert fresh(character).revision == 2


def test_ten_rapid_taps_deal_ten_damage_and_nothing_moves(visit, table):
    page = visit(table.owner, table.asha)
    tapped, luck = button(page, "Damage Right Leg by 1"), button(page, "Spend Luck")
    page.evaluate("document.fonts.ready")
    places = tapped.bounding_box(), luck.bounding_box()
    for _ in range(10):
        page.touchscreen.tap(places[0]["x"] + 20, places[0]["y"] + 20)
    expect(value(page, "Right Leg hit points")).to_have_text("-4/6")
    saved(page)
    assert (tapped.bounding_box(), luck.bounding_box()) == places
    assert fresh(table.asha).sheet["damage"]["right_leg"] == 10


def test_the_gms_damage_disturbs_no_typing(visit, table):
    player, gm = visit(table.owner, table.asha, LAPTOP), visit(table.gm, table.party, LAPTOP)
    button(player, "Story").click()
    notes = value(player, "Notes")
    notes.press_sequentially("The  is forged ")
    for _ in range(11):
        notes.press("ArrowLeft")
    button(card(gm, "Asha Varr"), "Damage Head by 1").click()
    expect(value(player, "Head hit points")).to_have_text("5/6")
    saved(player)
    player.keyboard.type("seal")
    expect(notes).to_have_value("The seal is forged ")
    saved(player)
    assert fresh(table.asha).sheet["notes"] == "The seal is forged "


def test_a_focused_score_follows_someone_elses_change(visit, table):
    player, gm = visit(table.owner, table.asha), visit(table.gm, table.asha)
    value(player, "STR Strength").focus()
    value(gm, "STR Strength").fill("17")
    expect(value(player, "STR Strength")).to_have_value("17")


def test_text_is_kept_when_a_link_is_clicked_at_once(visit, table):
    page = visit(table.owner, table.asha)
    value(page, "Name").fill("Asha the Bold")
    page.get_by_role("link", name="Tableside").click()
    saved(page)
    page.go_back()
    expect(value(page, "Name")).to_have_value("Asha the Bold")


def test_a_bad_score_says_why_beside_the_field_and_blocks_nothing(visit, table):
    page = visit(table.owner, table.asha)
    score = value(page, "CON Constitution")
    score.fill("9")
    score.press("Enter")
    saved(page)
    score.fill("1")  # stored after a pause, but only on the way to something else
    saved(page)
    assert fresh(table.asha).sheet["characteristics"]["CON"] == 1
    for typed, cause in (
        ("abc", "not a whole number"),
        ("", "needs a number"),
        ("−5", "not −5"),
        ("99999", "not 99999"),
    ):
        score.fill(typed)
        score.press("Enter")
        expect(score).to_have_accessible_error_message(re.compile(cause))
        assert fresh(table.asha).sheet["characteristics"]["CON"] == 9
    button(page, "Spend Luck").click()
    expect(value(page, "Luck points")).to_have_text("1/2")
    expect(value(page, "Chest hit points")).to_have_text("7/7")
    expect(score).to_have_value("99999")
    expect(indicator(page)).to_have_text("One field not saved")
    score.fill(" +15 ")
    score.blur()
    expect(score).to_have_value("15")


def test_an_arm_goes_below_zero_by_touch_in_a_few_taps(visit, table):
    page = visit(table.owner, table.asha)
    button(page, "Take a hit").tap()
    expect(value(page, "Damage")).to_be_focused()
    page.keyboard.type("9")
    page.get_by_role("radio", name="Right Arm").tap()
    expect(value(page, "Preview")).to_contain_text(
        "Right Arm 5 to −2, from a 9-point hit less 2 armour"
    )
    confirm(page, "Apply")
    expect(value(page, "Right Arm hit points")).to_have_text("-2/5")
    expect(button(page.locator("#result"), "Roll Endurance")).to_be_visible()


def test_an_open_preview_follows_what_someone_else_does(visit, table):
    page = visit(table.owner, table.asha)
    button(page, "Take a hit").tap()
    value(page, "Damage").fill("4")
    page.get_by_role("radio", name="Right Arm").tap()
    expect(value(page, "Preview")).to_contain_text("Right Arm 5 to 3")
    perform(table.asha, table.gm, "damage", location="right_arm")
    expect(value(page, "Preview")).to_contain_text("Right Arm 4 to 2")


def test_a_skill_roll_is_two_taps_and_luck_is_offered(visit, table, dice):
    page = visit(table.owner, table.asha)
    dice += [75]
    button(page, "Skills").tap()
    button(page, "Roll Athletics").tap()
    expect(page.locator("#result")).to_contain_text("Athletics against 61: Failure")
    button(page, "Luck: swap to 57").tap()
    expect(page.locator("#result")).to_contain_text("Athletics against 61: Success")
    value(page, "Filter skills").fill("surv")
    expect(page.get_by_role("button", name=re.compile("^Roll "))).to_have_text(
        [re.compile("Survival")]
    )


def test_a_temporary_change_flows_through_and_comes_off(visit, table):
    page = visit(table.owner, table.asha)
    button(page, "Adjust CON").click()
    value(page, "Reason").fill("Poison")
    value(page, "Amount").fill("8")
    button(dialog(page), "Subtract").click()
    expect(value(page, "Chest hit points")).to_have_text("6/6")
    button(page, "Remove Poison −8").click()
    expect(value(page, "Chest hit points")).to_have_text("8/8")


def test_a_weapon_from_a_preset_is_edited_removed_and_brought_back(visit, table):
    page = visit(table.owner, table.asha)
    button(page, "Add weapon").click()
    value(page, "Start from").select_option("Axe")
    expect(value(dialog(page), "Damage")).to_have_value("1d6+1")
    value(dialog(page), "Damage").fill("1d")
    button(dialog(page), "Add weapon").click()
    expect(dialog(page).get_by_role("alert")).to_contain_text("not a dice expression")
    value(dialog(page), "Damage").fill("1D8 + 1")
    confirm(page, "Add weapon")
    button(page, "Edit Axe").click()
    value(dialog(page), "Adds the Damage Modifier").uncheck()
    expect(button(page, "Roll damage for Axe, 1d8+1")).to_be_attached()
    confirm(page, "Remove from the sheet")
    expect(button(page, "Edit Axe")).to_be_hidden()
    button(page, "Undo").click()
    expect(button(page, "Edit Axe")).to_be_visible()


def test_the_left_arm_is_damaged_by_keyboard_and_announced(visit, table):
    page = visit(table.owner, table.asha, LAPTOP)
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.ariaLabel") == "Damage Left Arm by 1":
            break
    page.keyboard.press("Enter")
    expect(page.get_by_role("contentinfo").get_by_role("status")).to_contain_text(
        "Left Arm 3 to 2."
    )
    expect(button(page, "Damage Left Arm by 1")).to_be_focused()


def test_a_portrait_is_uploaded_or_refused(visit, table):
    page = visit(table.owner, table.asha)
    button(page, "Change the portrait").click()
    chooser = page.get_by_label("Take a photo")
    chooser.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"words"})
    expect(dialog(page)).to_contain_text("not an image")
    chooser.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": picture()})
    expect(page.get_by_role("img", name="Portrait")).to_be_visible()


@pytest.mark.rough_network
def test_a_share_link_is_live_until_it_is_revoked(visit, table):
    owner = visit(table.owner, table.asha)
    from_menu(owner, "Share a read-only link")
    button(owner, "Make a link").click()
    guest = visit(None, value(owner, "Share link").input_value())
    button(visit(table.gm, table.asha), "Spend Luck").click()
    expect(value(guest, "Luck points")).to_have_text("1/2")
    button(owner, "Revoke the link").click()
    expect(guest.get_by_role("heading", name="Nothing here")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "skill"), [("asha", "Willpower"), ("odile", "Barter"), ("jorun", "Swimming")]
)
def test_the_browsers_print_has_everything_and_no_controls(visit, table, name, skill):
    character = getattr(table, name)
    character.name = "Asha " * 23 + "Omega"
    character.sheet["notes"] = "lorem ipsum " * 420 + "Finis"
    character.sheet["gear"] = [{"name": f"Item {n}"} for n in range(60)]
    character.save()
    printed = " ".join(
        " ".join(p.extract_text() for p in pages_of(visit(table.owner, character).pdf())).split()
    )
    assert [
        each
        for each in ("Omega", "Finis", "Item 59", skill, character.rules.credit)
        if each not in printed
    ] == []
    assert [
        each for each in ("Take a hit", "Menu", "+ Add", "Saved", "Filter") if each in printed
    ] == []


def test_a_page_holds_one_stream(visit, table):
    """A browser has six connections to a host, and with none left nothing can be saved."""
    page = visit(table.owner, table.asha)
    for character in (table.odile, table.jorun, table.asha, table.party):
        page = page.context.new_page()
        page.goto(character.get_absolute_url())
    button(card(page, "Asha Varr"), "Damage Head by 1").click()
    expect(value(card(page, "Asha Varr"), "Head hit points")).to_have_text("5/6")


def test_a_keyboard_comes_back_from_a_hit_and_undoes_it(visit, table):
    page = visit(table.owner, table.asha, LAPTOP)
    page.get_by_role("button", name="Attack with Bow").press("Enter")
    expect(page.locator("#result")).to_be_visible()
    page.keyboard.press("Escape")
    button(page, "Take a hit").press("Enter")
    page.get_by_role("radio", name="Left Leg").check()
    value(page, "Damage").fill("7")
    page.evaluate("""() => new MutationObserver(() => (window.unheard ||= dialog.open))
        .observe(document.getElementById("last-change"), {childList: true, subtree: true})""")
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_contain_text("Serious Wound")
    expect(page.locator("#result")).to_be_focused()
    assert page.evaluate("window.unheard") is False
    page.keyboard.press("Escape")
    expect(button(page, "Take a hit")).to_be_focused()
    for _ in range(2):  # the second has nothing to undo, and must not redo
        page.keyboard.press("Control+z")
        expect(button(page.get_by_role("contentinfo"), "Redo")).to_be_visible()
        saved(page)
    expect(value(page, "Left Leg hit points")).to_have_text("6/6")
    page.keyboard.press("Control+Shift+Z")
    expect(value(page, "Left Leg hit points")).to_have_text("-1/6")
