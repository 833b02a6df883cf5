"""A tap shows before the server has answered, and can be cancelled while it waits."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import button, card, indicator, saved, value
from tests.browser.test_never_lost import history
from tests.browser.test_slow_answers import Slow
from tests.chromium import LAPTOP
from tests.conftest import perform

pytestmark = pytest.mark.rough_network


def shows(within, label, text, mark=None):
    gauge = value(within, label)
    expect(gauge).to_have_text(text)
    if mark:
        expect(gauge).to_have_attribute("data-waiting", mark)
    else:
        expect(gauge).not_to_have_attribute("aria-busy", "true")


def test_in_every_game_the_guess_is_what_the_server_then_says(visit, table):
    read = "all => all.map(each => each.textContent)"
    tap = "all => all.forEach(each => each.click())"
    page = visit(table.gm, "/", LAPTOP)
    for place in (table.asha, table.odile, table.jorun, table.party):
        page.goto(place.get_absolute_url())
        numbers = page.locator("[data-number]")
        harms = page.locator(".harm")
        assert harms.all_text_contents() == ["−"] * page.locator(".harm ~ .healing").count() != []
        for side in ("[data-moves]:not([data-moves] ~ *)", "[data-moves] ~ [data-moves]"):
            before = numbers.evaluate_all(read)
            slow = Slow(page, "/do/", before_sending=True)
            # A tracker and a pool or a counter: each tap costs a request.
            for each in ("first", "last"):
                getattr(page.locator(side), each).evaluate_all(tap)
            guessed = numbers.evaluate_all(read)
            slow.wait()
            slow.let_go(pause=0)
            saved(page)
            assert before != guessed == numbers.evaluate_all(read)


def test_a_wrong_guess_is_corrected(visit, table):
    page = visit(table.owner, table.asha)
    page.context.set_offline(True)
    perform(table.asha, table.gm, "hit", amount="6", location="head")  # through 4 armour
    button(page, "Damage Head by 1").click()
    shows(page, "Head hit points", "5/6", "waiting")
    page.context.set_offline(False)
    shows(page, "Head hit points", "3/6")

    perform(table.odile, table.gm, "hit", amount="17", track="light")
    page.goto(table.odile.get_absolute_url())
    page.context.set_offline(True)
    for mark in ("waiting", "unsettled"):
        button(page, "Damage Light by 1").click()
        shows(page, "Light damage", "25/25", mark)
    page.context.set_offline(False)
    shows(page, "Light damage", "0/25")


def test_waiting_changes_are_listed_cancelled_and_undone(visit, table):
    page = visit(table.owner, table.asha)
    button(page, "Damage Chest by 1").click()
    saved(page)
    page.context.set_offline(True)
    button(page, "Damage Head by 1").click()
    value(page, "Name").fill("Asha Offline")
    for name in ("Spend Luck", "Damage Abdomen by 1"):
        button(page, name).click()
    expect(indicator(page)).to_have_text("Offline: 4 changes waiting")
    button(page, "Undo").click()
    shows(page, "Abdomen hit points", "7/7")
    button(page, "List the changes").click()
    for name in ("Damage Head by 1", "Name"):
        button(value(page, "Not saved"), f"Cancel {name}").click()
    shows(page, "Head hit points", "6/6")
    expect(value(page, "Name")).to_have_value("Asha Varr")
    page.context.set_offline(False)
    saved(page)
    assert history(table.asha) == ["Chest 8 to 7.", "Luck points 2 to 1."]

    slow = Slow(page, "/do/")  # this one has arrived, though the page cannot know
    button(page, "Damage Head by 1").click()
    slow.wait()
    button(page, "Undo").click()
    shows(page, "Head hit points", "6/6")
    slow.let_go(pause=0)
    saved(page)
    shows(page, "Head hit points", "6/6")
    undone = table.asha.entries.filter(undone=True)
    assert [entry.text for entry in undone] == ["Head 6 to 5."]


def test_two_tabs_share_one_outbox(visit, table):
    sheet = visit(table.gm, table.asha)
    dashboard = sheet.context.new_page()
    dashboard.goto(table.party.get_absolute_url())
    asha = card(dashboard, "Asha Varr")
    sheet.context.set_offline(True)
    for tab, name in ((sheet, "Damage Head by 1"), (sheet, "Spend Luck"), (asha, "Heal Head by 1")):
        button(tab, name).click()
        shows(
            asha if tab is sheet else sheet,
            "Head hit points",
            "5/6" if tab is sheet else "6/6",
            "waiting",
        )
    button(dashboard, "List the changes").click()
    button(dashboard, "Cancel Asha Varr: Spend Luck").click()
    shows(sheet, "Luck points", "2/2")
    sheet.context.set_offline(False)
    for tab in (sheet, dashboard):
        saved(tab)
    assert history(table.asha) == ["Head 6 to 5.", "Head 5 to 6."]


def test_a_tap_restyles_only_a_small_part_of_each_page(visit, table, chromium):
    gm, player = visit(table.gm, table.party, LAPTOP), visit(table.owner, table.asha)
    harm = button(player, "Damage Head by 1")
    harm.click()  # the first also brings the foot's line, and the log's
    expect(value(gm, "Log")).to_contain_text("Head 6 to 5")
    saved(player)
    chromium.start_tracing(categories=["devtools.timeline"])
    try:
        harm.click()
        expect(value(gm, "Log")).to_contain_text("Head 5 to 4")
        saved(player)
    finally:
        events = json.loads(chromium.stop_tracing())["traceEvents"]
    restyled = [
        each["args"].get("elementCount", 0) for each in events if each["name"] == "UpdateLayoutTree"
    ]
    assert 0 < max(restyled) < 100  # elements, of about 500 on each page
