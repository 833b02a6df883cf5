import uuid

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.conftest import button, card, from_menu, indicator, saved, value
from tests.chromium import LAPTOP
from tests.conftest import PASSWORD, fresh

pytestmark = pytest.mark.rough_network


@pytest.fixture(params=["network cut", "server restarted"])
def outage(request, server):
    """Call it with a page and True to start an outage, and with False to end it."""

    def switch(page, down):
        if request.param == "network cut":
            page.context.set_offline(down)
        else:
            server.stop() if down else server.start()

    return switch


def history(character):
    return [entry.text for entry in character.entries.reverse()]


def log_in_as(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Log in").click()
    page.wait_for_url(lambda url: "login" not in url)


@pytest.mark.parametrize("then", ["wait", "reload", "close the tab"])
def test_taps_and_text_wait_and_arrive_once_and_in_order(visit, table, outage, then):
    page = visit(table.owner, table.asha)
    context, address = page.context, page.url
    outage(page, True)
    button(page, "Damage Head by 1").click()
    value(page, "Name").fill("Asha Offline")
    button(page, "Heal Head by 1").click()
    expect(indicator(page)).to_have_text("Offline: 3 changes waiting")
    if then == "reload":
        with pytest.raises(Exception, match="net::ERR"):
            page.reload()
    elif then == "close the tab":
        page.close()
        page = context.new_page()
    outage(page, False)
    if then != "wait":
        page = context.new_page()
        page.goto(address)
    expect(value(page, "Name")).to_have_value("Asha Offline")
    saved(page)
    assert history(table.asha) == [
        "Head 6 to 5.",
        "Name “Asha Varr” to “Asha Offline”.",
        "Head 5 to 6.",
    ]


def test_a_lost_response_and_its_retry_apply_once(visit, table, outage):
    page = visit(table.owner, table.asha)

    def lose(route):
        route.fetch()
        route.abort()

    page.route("**/do/*", lose, times=1)
    button(page, "Damage Head by 1").click()
    expect(indicator(page)).to_have_text("Offline: 1 change waiting")
    outage(page, True)
    outage(page, False)
    saved(page)
    expect(value(page, "Head hit points")).to_have_text("5/6")
    assert history(table.asha) == ["Head 6 to 5."]


@pytest.mark.parametrize("status", [200, 404])
def test_an_answer_from_something_else_is_no_receipt(visit, table, status):
    page = visit(table.owner, table.asha)
    page.route("**/do/*", lambda route: route.fulfill(status=status, body="A proxy"), times=1)
    button(page, "Damage Head by 1").click()
    saved(page)
    assert history(table.asha) == ["Head 6 to 5."]


def test_text_that_the_server_cannot_take_is_kept_until_it_is_dismissed(visit, table):
    page = visit(table.gm, table.asha)
    page.context.set_offline(True)
    value(page, "Name").fill("Too late")
    expect(indicator(page)).to_have_text("Offline: 1 change waiting")
    context = page.context
    page.close()
    table.asha.delete()
    context.set_offline(False)
    page = context.new_page()
    for _ in range(2):
        page.goto("/")
        expect(value(page, "What you typed")).to_have_value("Too late")
    expect(indicator(page)).to_have_text("1 not saved")
    button(page, "Dismiss").click()
    saved(page)


def test_a_leading_line_break_is_kept(visit, table):
    page = visit(table.owner, table.asha)
    button(page, "Story").click()
    for text in ("\nfirst", "\nsecond"):
        value(page, "Notes").fill(text)
        value(page, "Notes").blur()
        saved(page)
        expect(value(page, "Notes")).to_have_value(text)
    assert fresh(table.asha).sheet["notes"] == "\nsecond"


def test_an_expired_login_keeps_the_changes_for_that_same_user(visit, table, outage):
    page = visit(table.owner, table.asha)
    outage(page, True)
    button(page, "Damage Head by 1").click()
    Session.objects.all().delete()
    outage(page, False)
    expect(indicator(page)).to_have_text("Logged out: 1 change waiting")
    page.get_by_role("link", name="Log in").click()
    log_in_as(page, "gm")
    button(page, "Spend Luck").click()
    expect(value(page, "Luck points")).to_have_text("1/2")
    saved(page)
    assert history(table.asha) == ["Luck points 2 to 1."]
    from_menu(page, "Log out")
    log_in_as(page, "owner")
    page.goto(table.asha.get_absolute_url())
    expect(value(page, "Head hit points")).to_have_text("5/6")
    saved(page)
    assert table.asha.entries.first().actor == table.owner


def test_two_people_damaging_one_location_both_count(visit, table, outage):
    player, gm = (
        visit(table.owner, table.asha),
        card(visit(table.gm, table.party, LAPTOP), "Asha Varr"),
    )
    outage(player, True)
    for tapper in (player, gm, player):
        button(tapper, "Damage Chest by 1").click()
    outage(player, False)
    for watcher in (player, gm):
        expect(value(watcher, "Chest hit points")).to_have_text("5/8")


def test_two_people_rewriting_one_text_are_both_shown_and_choose(visit, table, outage):
    pages = visit(table.owner, table.asha), visit(table.gm, table.asha)
    outage(pages[0], True)
    for page, text in zip(pages, ("From the player", "From the GM"), strict=True):
        button(page, "Story").click()
        value(page, "Notes").fill(text)
        value(page, "Notes").blur()
    outage(pages[0], False)
    for page in pages:
        expect(page.get_by_role("alert")).to_contain_text("From the player")
        expect(page.get_by_role("alert")).to_contain_text("From the GM")
    button(pages[0], "Keep both").click()
    for page in pages:
        expect(page.get_by_role("alert")).to_be_hidden()
        expect(value(page, "Notes")).to_have_value(fresh(table.asha).sheet["notes"])
    assert set(fresh(table.asha).sheet["notes"].split("\n\n")) == {"From the player", "From the GM"}


def test_a_phone_that_wakes_catches_up_without_a_reload(visit, table, outage):
    player, gm = visit(table.owner, table.asha), visit(table.gm, table.asha)
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    player.evaluate("window.sameVisit = true")
    player.evaluate(hide, True)
    outage(player, True)
    button(gm, "Damage Head by 1").click()
    outage(player, False)
    saved(gm)
    player.evaluate(hide, False)
    expect(value(player, "Head hit points")).to_have_text("5/6")
    button(gm, "Damage Head by 1").click()
    expect(value(player, "Head hit points")).to_have_text("4/6")
    assert player.evaluate("window.sameVisit")


def test_a_journal_entry_stays_on_its_page_until_it_can_be_saved(visit, table):
    page = visit(table.owner, f"{table.party.get_absolute_url()}journal/{uuid.uuid4()}/write/")
    page.get_by_label("Title").fill("The road")
    page.context.set_offline(True)
    button(page, "Save").click()
    expect(page.locator("form .complaint")).to_contain_text(
        "Not saved. The server is not answering"
    )
    page.context.set_offline(False)
    Session.objects.all().delete()
    button(page, "Save").click()
    expect(page.locator("form .complaint")).to_contain_text("Not saved. You are logged out")
    other_tab = page.context.new_page()
    other_tab.goto("/accounts/login/")
    log_in_as(other_tab, "owner")
    button(page, "Save").click()
    expect(page.get_by_role("heading", name="The road")).to_be_visible()
    assert table.party.journal.count() == 1
