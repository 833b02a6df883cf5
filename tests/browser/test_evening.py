import re

import pytest
from playwright.sync_api import expect

from sheets.models.parties import new_token
from tests.browser.conftest import button, card, confirm, dialog, press_enter_on, saved, value
from tests.chromium import LAPTOP, TABLET
from tests.conftest import FIXTURES, fresh


def test_an_evening(visit, table, dice):
    table.odile.delete()
    table.jorun.delete()
    gm = visit(table.gm, table.party, LAPTOP)
    asha, corin = visit(table.owner, table.asha), visit(table.fellow, table.corin)

    button(asha, "Spend Luck").click()
    expect(value(card(gm, "Asha Varr"), "Luck points")).to_have_text("1/2")
    button(gm, "Start new game session").click()
    confirm(gm, "Apply")
    expect(value(asha, "Luck points")).to_have_text("2/2")

    button(gm, "NPCs").click()
    gm.get_by_role("link", name="Import a file").click()
    gm.get_by_label("Choose files").set_input_files(FIXTURES / "meg-guard.json")
    button(gm, "Preview").click()
    button(gm, "Import as NPCs").click()
    button(gm, "NPCs").click()
    value(dialog(gm), "Gate guard 1").fill("3")
    confirm(gm, "Add them, hidden")
    expect(card(gm, "Gate guard")).to_have_count(4)

    dice += [10, 1, 5, 1]  # Asha on 19 and Corin on 18, ahead of the guards
    button(gm, "Start an encounter").click()
    value(gm, "Reveal these NPCs to the players").check()
    confirm(gm, "Add and roll Initiative")
    button(gm, "Start the fight").click()
    expect(value(asha, "Encounter")).to_contain_text("Your turn · Round 1")
    expect(value(corin, "Order of turns").get_by_role("listitem")).to_have_count(6)
    gm.keyboard.press("a")
    expect(value(corin, "Encounter")).to_contain_text("Your turn")
    expect(value(asha, "Action points")).to_have_text("1/2")
    expect(gm.locator(".acting")).to_contain_text("Corin Quill")
    gm.keyboard.press("b")
    expect(value(asha, "Action points")).to_have_text("2/2")
    expect(gm.locator(".acting")).to_contain_text("Asha Varr")
    gm.keyboard.press("a")
    for _ in range(2 * 2 + 4 * 3 - 1):  # every other Action Point of the round
        saved(gm)  # a step names the turn that is on the screen
        gm.keyboard.press("a")
    expect(value(asha, "Encounter")).to_contain_text("Your turn · Round 2")
    expect(value(asha, "Action points")).to_have_text("2/2")

    value(gm, "Encounter").get_by_role("link", name="Gate guard 2").click()
    expect(gm.get_by_role("article")).to_have_count(1)
    button(gm, "Everyone and everything").click()
    button(card(gm, "Gate guard 2"), "Damage Head by 1").click()
    expect(card(gm, "Gate guard").filter(has_text="Minor Wound")).to_have_count(1)
    button(card(gm, "Asha Varr"), "Damage Head by 1").focus()
    gm.keyboard.press("d")
    value(dialog(gm), "Damage").fill("15")
    gm.get_by_role("radio", name="Right Arm").check()
    confirm(gm, "Apply")
    expect(value(asha, "Right Arm hit points")).to_have_text("-8/5")
    button(asha.locator("#result"), "Luck: make it Serious").click()
    expect(value(card(gm, "Asha Varr"), "Right Arm hit points")).to_have_text("-4/5")
    gm.reload()
    gm.keyboard.press("n")
    expect(value(corin, "Encounter")).to_contain_text("Your turn · Round 2")
    button(gm, "End").click()
    expect(value(asha, "Encounter")).to_be_hidden()

    button(gm, "Pass time").click()
    gm.get_by_role("radio", name="Weeks").check()
    expect(value(gm, "Preview")).to_contain_text("Right Arm −4 to −1")
    confirm(gm, "Apply")
    expect(value(asha, "Right Arm hit points")).to_have_text("-1/5")

    button(gm, "Award experience").click()
    value(gm, "How many").fill("3")
    confirm(gm, "Apply")
    expect(asha.get_by_label("Experience Rolls")).to_have_value("3")
    expect(corin.get_by_label("Experience Rolls")).to_have_value("4")
    button(gm.get_by_role("contentinfo"), "Undo").click()
    for player in (asha, corin):
        expect(player.get_by_label("Experience Rolls")).to_have_value("0")


def test_damage_to_the_wrong_character_is_found_in_the_log_and_undone_in_one_tap(visit, table):
    gm = visit(table.gm, table.party, TABLET)
    button(card(gm, "Corin Quill"), "Damage Head by 1").tap()
    button(card(gm, "Asha Varr"), "Damage Head by 1").tap()
    slip = value(gm, "Log").get_by_role("listitem").filter(has_text="Corin Quill: Head 5 to 4")
    button(slip, "Undo").tap()
    expect(value(card(gm, "Corin Quill"), "Head hit points")).to_have_text("5/5")
    expect(value(card(gm, "Asha Varr"), "Head hit points")).to_have_text("5/6")
    value(gm, "Show the log of").select_option(label="Asha Varr")
    expect(value(gm, "Log").get_by_role("listitem")).to_have_count(1)


def test_a_roll_that_is_asked_for_appears_on_the_sheet_and_its_result_on_the_tv(visit, table, dice):
    table.party.display_token = new_token()
    table.party.save()
    gm, player = visit(table.gm, table.party, LAPTOP), visit(table.owner, table.asha)
    television = visit(None, f"/display/{table.party.display_token}/", LAPTOP)
    button(gm, "Rolls").click()
    value(gm, "Skill").select_option("Perception")
    expect(value(gm, "Preview")).to_contain_text("Asha Varr: 52%")
    confirm(gm, "Ask for it")
    expect(button(player, "Roll Perception · Standard").first).to_be_focused()
    button(player, "Roll dice").click()
    value(dialog(player), "Dice").fill("1d6")
    value(dialog(player), "Dice").press("Enter")
    expect(player.locator("#result")).to_be_visible()  # and it does not cover the request
    button(player, "Roll Perception · Standard").first.click()  # then come their other characters
    expect(value(television, "Log")).to_contain_text("Perception against 52: Success")
    expect(player.get_by_text("The GM asks:", exact=True)).to_be_hidden()
    value(gm, "GM notes").fill("An ambush")
    saved(gm)
    assert fresh(table.party).notes.get().text == "An ambush"


@pytest.mark.rough_network
def test_a_removed_members_dashboard_ends_there_and_then(visit, table):
    player, gm = (
        visit(table.fellow, table.party),
        visit(table.gm, f"/parties/{table.party.pk}/members/"),
    )
    expect(card(player, "Asha Varr").get_by_role("button")).to_have_count(0)
    button(gm.get_by_role("form", name="Manage fellow"), "Remove").click()
    expect(player.get_by_role("heading", name="Nothing here")).to_be_visible()


def test_a_file_can_be_dropped(visit, table):
    page = visit(table.gm, "/import/", LAPTOP)
    page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "beast.json"));
            document.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
        }""",
        (FIXTURES / "meg-beast.json").read_text(),
    )
    expect(page.get_by_role("heading", name=re.compile("Marsh lurker"))).to_be_visible()


def test_what_the_gm_starts_is_seen_from_anywhere_on_a_sheet_and_moves_nothing(visit, table, dice):
    gm, player = visit(table.gm, table.party, LAPTOP), visit(table.owner, table.asha)
    value(player, "CHA Charisma").scroll_into_view_if_needed()
    place = value(player, "CHA Charisma").bounding_box()
    dice += [10]
    button(gm, "Start an encounter").click()
    confirm(gm, "Add and roll Initiative")
    button(gm, "Start the fight").click()
    button(gm, "Rolls").click()
    value(gm, "Skill").select_option("Perception")
    expect(value(gm, "Preview")).to_contain_text("Odile Fenwick: 14")
    confirm(gm, "Ask for it")
    for words in ("Your turn", "The GM asks:"):
        expect(player.get_by_text(words, exact=True)).to_be_in_viewport()
    assert value(player, "CHA Charisma").bounding_box() == place
    button(gm, "End").click()
    button(gm, "Undo the ending").click()
    expect(value(gm, "Encounter")).to_contain_text("Round 1")


def test_an_npc_attacks_from_its_card_and_a_keyboard_follows_the_result(visit, table, dice):
    table.npc()
    gm = visit(table.gm, table.party, LAPTOP)
    dice += [30]
    button(card(gm, "Bandit"), "Attack with Bow").press("Enter")
    expect(button(gm, "Target Asha Varr")).to_be_focused()
    gm.keyboard.press("Escape")
    expect(button(card(gm, "Bandit"), "Attack with Bow")).to_be_focused()

    # With the page's animations held, a second Enter comes as the targets arrive.
    inspector = gm.context.new_cdp_session(gm)
    inspector.send("Animation.setPlaybackRate", {"playbackRate": 0})
    gm.keyboard.press("Enter")
    expect(button(gm, "Target Asha Varr")).to_be_focused()
    gm.keyboard.press("Enter")
    inspector.send("Animation.setPlaybackRate", {"playbackRate": 1})
    button(gm, "No target").focus()
    press_enter_on(button(gm, "No target"))
    assert not table.asha.prompts.exists()
    expect(gm.locator("#result")).to_be_focused()
    button(gm.locator("#result"), "Roll damage").press("Enter")
    expect(gm.locator("#result")).to_contain_text("Bow damage")
    expect(gm.locator("#result")).to_be_focused()
    gm.keyboard.press("Escape")
    expect(button(card(gm, "Bandit"), "Attack with Bow")).to_be_focused()
