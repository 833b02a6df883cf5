"""An answer that is slow to come never undoes what was asked for after it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import button, card, dialog, saved, value
from tests.chromium import LAPTOP
from tests.conftest import perform


class Slow:
    """Holds back the answers from addresses that match, until they are let go, newest first."""

    def __init__(self, page, address, before_sending=False):
        self.page = page
        self.before_sending = before_sending
        self.held = []
        self.holding = True
        page.route(re.compile(address), self.hold)

    def hold(self, route):
        if self.holding:
            self.held.append((route, None if self.before_sending else route.fetch()))
        else:
            route.continue_()

    def wait(self):
        for _ in range(1_500):
            if self.held:
                return
            self.page.wait_for_timeout(10)
        pytest.fail("The request was never made.")

    def let_go(self, pause=600):
        self.holding = False
        for route, response in reversed(self.held):
            route.fulfill(response=response or route.fetch())
        self.page.wait_for_timeout(pause)  # for an answer that must have no effect


def lines(page, name):
    return page.locator(f"#{name}").get_by_role("listitem")


def test_the_logs_filter_outlasts_an_earlier_refresh(visit, table):
    gm = visit(table.gm, table.party, LAPTOP)
    button(card(gm, "Corin Quill"), "Damage Head by 1").click()
    expect(lines(gm, "log")).to_have_count(1)
    slow = Slow(gm, r"/log/\?(?!character=\w)")
    button(card(gm, "Asha Varr"), "Damage Head by 1").click()
    slow.wait()
    value(gm, "Show the log of").select_option(label="Asha Varr")
    expect(lines(gm, "log")).to_contain_text(["Asha Varr"])
    slow.let_go()
    expect(lines(gm, "log")).to_have_count(1)


def test_the_logs_filter_outlasts_a_later_refresh(visit, table):
    gm = visit(table.gm, table.party, LAPTOP)
    button(card(gm, "Corin Quill"), "Damage Head by 1").click()
    expect(lines(gm, "log")).to_have_count(1)
    slow = Slow(gm, r"/log/\?character=\w")
    value(gm, "Show the log of").select_option(label="Asha Varr")
    slow.wait()
    button(card(gm, "Asha Varr"), "Damage Head by 1").click()
    saved(gm)
    gm.wait_for_timeout(500)  # the log refreshes at most every 400 ms
    slow.let_go()
    expect(lines(gm, "log")).to_have_text([re.compile("Asha Varr")])


def test_a_change_while_the_log_first_loads_is_shown(visit, table):
    gm = visit(table.gm, "/", LAPTOP)
    slow = Slow(gm, "/log/")
    gm.goto(table.party.get_absolute_url())
    slow.wait()
    button(card(gm, "Asha Varr"), "Damage Head by 1").click()
    saved(gm)
    slow.let_go()
    expect(lines(gm, "log")).to_have_count(1)


def test_an_older_page_of_history_outlasts_a_refresh(visit, table):
    for _ in range(22):
        perform(table.asha, table.owner, "roll_dice", expression="1d6")
    page = visit(table.owner, table.asha, LAPTOP)
    button(page, "History").click()
    expect(lines(page, "history")).to_have_count(20)
    slow = Slow(page, r"/history/\?before=0")
    button(page, "Damage Head by 1").click()
    saved(page)
    slow.wait()
    button(page, "Older").click()
    expect(lines(page, "history")).to_have_count(2)
    slow.let_go()
    expect(lines(page, "history")).to_have_count(2)


def test_the_dialog_is_the_last_one_asked_for(visit, table):
    page = visit(table.owner, table.asha)
    slow = Slow(page, "action=rest")
    button(page, "Rest").click()
    slow.wait()
    button(page, "Take a hit").click()
    value(dialog(page), "Damage").fill("7")
    slow.let_go()
    expect(value(dialog(page), "Damage")).to_have_value("7")
