"""A fight on two phones, a laptop and the TV: how few taps it takes, and that it all fits."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sheets.models.parties import new_token
from tests.browser.conftest import ARRIVED, button, press_enter_on, saved
from tests.browser.test_screens import SMALL_TARGETS, violations
from tests.browser.test_slow_answers import Slow
from tests.chromium import LAPTOP
from tests.conftest import fresh
from tests.sheets.conftest import Visitor

PHONE = (390, 750)
TV = (1920, 1080)
FOOT = {PHONE: 99, LAPTOP: 45, TV: 45}  # the height of what is fixed there
BOTTOM = "boxes => Math.max(...boxes.map(box => box.getBoundingClientRect().bottom))"


def exchange(page):
    return page.get_by_role("region", name="Exchange")


def assert_fits(page, size, selector):
    assert page.evaluate("scrollY") == 0
    assert 0 < page.locator(selector).evaluate_all(BOTTOM) <= size[1] - FOOT[size]


def assert_accessible(page):
    page.evaluate(Axe().axe_script)
    assert violations(page) == []


def test_a_fight(visit, table, dice):
    for number in range(1, 9):
        table.npc(f"Goblin {number}")
    table.party.display_token = new_token()
    table.party.save()
    gm = visit(table.gm, table.party, LAPTOP)
    button(gm, "Start an encounter").click()
    gm.get_by_label("Reveal these NPCs").check()
    button(gm, "Add and roll Initiative").click()
    button(gm, "Start the fight").click()
    asha = visit(table.owner, table.asha, PHONE)
    corin = visit(table.fellow, table.corin, PHONE, color_scheme="dark")
    tv = visit(None, f"/display/{table.party.display_token}/", TV)
    weapon = f"Attack with {table.asha.stats['attacks'][0]['name']}"
    assert_fits(asha, PHONE, ".kit button")

    # A plain exchange, in four taps. The defender is on another tab.
    button(corin, "Skills").tap()
    dice[:] = [40, 30, 1, 1, 11]
    button(exchange(asha), weapon).tap()
    button(exchange(asha), "Target Corin Quill").tap()
    parry = exchange(corin).get_by_role("button", name="Parry with").first
    expect(parry).to_be_in_viewport(ratio=1)
    expect(exchange(asha)).to_contain_text("Waiting for Corin Quill")
    expect(corin.locator("#announcement")).to_contain_text("Asha Varr targets Corin Quill")
    expect(corin.locator("#announcement")).to_contain_text("Attack 40")
    assert corin.evaluate(SMALL_TARGETS) == []
    assert_accessible(corin)
    button(exchange(asha), "Steps of the exchange").tap()
    assert asha.locator(".calls").bounding_box()["height"] < 60
    parry.tap()
    button(exchange(asha), "Roll damage").tap()  # her next question has unfolded the card
    expect(exchange(corin)).to_contain_text("Damage")
    expect(gm.locator(".contest.open")).to_have_count(0)

    # A Serious Wound, in six. The GM presses only Enter.
    dice[:] = [40, 90]
    button(exchange(asha), weapon).tap()
    slow = Slow(asha, "target=", before_sending=True)
    button(exchange(asha), "Target Goblin 2").tap()
    slow.wait()
    button(exchange(asha), "Target Goblin 3").press("Enter")
    expect(asha.locator("#hint")).to_have_text("That is already on its way.")
    slow.let_go(pause=0)
    expect(exchange(gm).get_by_role("button", name="Parry with").first).to_be_focused()
    expect(exchange(tv)).to_contain_text("Goblin 2")
    expect(gm.locator(".order li")).to_have_count(12)
    assert_fits(gm, LAPTOP, ".order li:nth-child(-n + 10), .contest.open, .party-card.opened")
    assert_fits(tv, TV, ".order li, .contest.open")
    assert_accessible(gm)
    press_enter_on(exchange(gm).get_by_role("button", name="Parry with").first)
    expect(exchange(asha)).to_contain_text("Special Effect")
    kit = asha.locator(".kit").bounding_box()
    assert kit["y"] + kit["height"] <= asha.locator(".calls").bounding_box()["y"]
    button(exchange(asha), "Impale").tap()
    dice[:] = [6, 6, 2, 2]
    button(exchange(asha), "Roll damage").tap()
    expect(exchange(gm)).to_contain_text("Serious")
    # With the page's animations held, a second Enter comes as the focus is handed on.
    endurance = exchange(gm).get_by_role("button", name="Endurance").first
    expect(endurance).to_be_focused()
    endurance.evaluate(ARRIVED)
    inspector, turn = gm.context.new_cdp_session(gm), fresh(table.party).current_encounter
    inspector.send("Animation.setPlaybackRate", {"playbackRate": 0})
    gm.keyboard.press("Enter")
    expect(gm.locator(".contest.open")).to_have_count(0)
    expect(button(gm, "Next turn")).to_be_focused()
    gm.keyboard.press("Enter")
    inspector.send("Animation.setPlaybackRate", {"playbackRate": 1})
    saved(gm)
    assert fresh(table.party).current_encounter == turn

    # The question finds its player on a page that has nothing to do with the fight.
    corin.goto("/accounts/")
    button(exchange(asha), "Attack with Bow").tap()
    button(exchange(asha), "Target Corin Quill").tap()
    button(corin, "No defence").tap()
    expect(button(corin, "No defence")).to_have_count(0)

    # The sheet's own Evade answers a defence that is asked for.
    corin.goto(table.corin.get_absolute_url())
    button(exchange(asha), "Attack with Round or riot shield").tap()
    button(exchange(asha), "Target Corin Quill").tap()
    expect(button(corin, "Evade")).to_be_visible()
    button(corin.locator(".kit"), "Roll Evade").tap()
    expect(exchange(asha)).to_contain_text("Corin Quill: Evade")

    for character in (table.odile, table.jorun):
        asha.goto(character.get_absolute_url())
        assert_fits(asha, PHONE, ".kit button")
    button(gm, "End").press("Enter")
    expect(button(gm, "Start an encounter")).to_be_focused()
    expect(asha.locator(".kit")).to_have_count(0)
    expect(gm.get_by_role("article")).to_have_count(12)


def test_a_keyboard_is_brought_to_the_offers_after_a_miss(visit, table, dice):
    page = visit(table.owner, table.odile, LAPTOP)
    Visitor(table.gm).run(table.party, "enter", [table.odile, table.jorun])
    dice[:] = [6, 5, 5, 4, 4]
    exchange(page).get_by_role("button", name="Attack with").first.press("Enter")
    press_enter_on(button(page, f"Target {table.jorun.name}"))
    expect(page.get_by_role("group", name="The miss stands")).to_be_focused()


def test_a_keyboard_stays_in_an_exchange_that_has_more_to_ask(visit, table, dice):
    gm, bandit = Visitor(table.gm), table.npc()
    dice[:] = [40]
    gm.do(bandit, "attack", row="r1", target=table.asha.pk)
    gm.take(table.asha, "No defence")
    dice[:] = [8, 2, 14]
    gm.take(bandit, "Roll damage")
    gm.take(bandit, "Overrule the damage", amount="14")
    page = visit(table.owner, table.asha)
    expect(button(exchange(page), "Luck: make it Serious")).to_be_in_viewport(ratio=0.95)
    dice[:] = [90]
    press_enter_on(button(exchange(page), "Roll Endurance"))
    expect(page.get_by_role("group", name="Use Luck on the roll")).to_be_focused()
