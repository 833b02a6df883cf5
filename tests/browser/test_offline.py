"""The service worker: sheets that open with no server, and what becomes of them."""

import json

import pytest
from playwright.sync_api import expect

from sheets.web import release
from tests.browser.conftest import button, from_menu, indicator, log_in, saved, value
from tests.browser.test_never_lost import history
from tests.conftest import fresh

pytestmark = pytest.mark.rough_network

EVERYTHING_STORED = """async () => {
    const texts = Object.entries(localStorage).flat();
    for (const name of await caches.keys()) {
        const pages = (await (await caches.open(name)).matchAll()).filter(each => !each.url);
        texts.push(name, ...(await Promise.all(pages.map(each => each.text()))));
    }
    return texts.join();
}"""


# For waiting on a deletion. Opening a cache that has just been deleted would bring it back, empty.
CACHE_NAMES = "caches.keys().then(names => names.join())"
STILL_WAITING = """async () => {
    const pause = () => new Promise(resolve => setTimeout(resolve, 100));
    const registration = await (await navigator.serviceWorker.ready).update();
    while (registration.installing) await pause();
    for (let tries = 20; tries && registration.waiting; tries--) await pause();
    return Boolean(registration.waiting);
}"""


def until_stored(page, text, stored=True, among=EVERYTHING_STORED):
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    for _ in range(150):
        if (text in page.evaluate(among)) == stored:
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{text!r} is {'not' if stored else 'still'} stored.")


def let_the_new_worker_in(page):
    """It starts once the old one has stopped, and under a debugger that one may never go idle."""
    if page.evaluate(STILL_WAITING):
        inspector = page.context.new_cdp_session(page)
        inspector.send("ServiceWorker.enable")
        inspector.send("ServiceWorker.stopAllWorkers")


def write_notes(page, text):
    button(page, "Story").click()
    value(page, "Private notes").fill(text)
    button(page, "Play").click()


def test_a_sheet_opens_with_the_server_stopped(visit, table, server):
    page = visit(table.owner, table.asha, service_worker=True)
    button(page, "Damage Head by 1").click()
    write_notes(page, "\nThe seal is forged")
    saved(page)
    server.stop()  # before the copy has been made
    button(page, "Damage Head by 1").click()
    until_stored(page, "forged</textarea>")

    page.goto("/")
    page.get_by_role("link", name="Asha Varr").click()
    expect(page.get_by_text("As last seen just now")).to_be_visible()
    expect(value(page, "Head hit points")).to_have_text("4/6")
    expect(value(page, "Private notes")).to_have_value("\nThe seal is forged")
    write_notes(page, "It was I")
    button(page, "History").click()
    expect(value(page, "History")).to_contain_text("needs the server")
    button(page, "Skills").click()
    button(page, "Survival 48%").click()
    expect(page.get_by_role("alert")).to_contain_text("needs the server")
    page.reload()
    expect(indicator(page)).to_have_text("Offline: 2 changes waiting")
    expect(value(page, "Private notes")).to_have_value("It was I")

    server.start()
    saved(page)
    expect(page.get_by_text("As last seen")).to_be_hidden()
    assert fresh(table.asha).sheet["damage"]["head"] == 2
    assert table.asha.notes.get().text == "It was I"


def test_logging_out_or_another_users_login_leaves_nothing_behind(visit, table, server):
    page = visit(table.owner, table.asha, service_worker=True)
    until_stored(page, "Asha Varr")
    log_in(page.context, table.gm, server.url)
    page.reload()
    button(page, "Spend Luck").click()
    saved(page)
    until_stored(page, "Asha Varr", stored=False)  # nor is a player's sheet the GM's own

    log_in(page.context, table.owner, server.url)
    page.reload()
    other_tab = page.context.new_page()
    other_tab.goto(table.odile.get_absolute_url())
    until_stored(page, "Odile Fenwick")
    page.route("**/set/", lambda route: route.fulfill(status=404, headers={"Tableside": "1"}))
    write_notes(page, "The seal is forged")
    expect(indicator(page)).to_have_text("1 not saved")
    page.once("dialog", lambda question: question.accept())
    from_menu(page, "Log out")
    for tab in (page, other_tab):
        expect(tab.get_by_label("Password")).to_be_visible()
    until_stored(page, "tableside-sheets", stored=False, among=CACHE_NAMES)
    assert page.evaluate(EVERYTHING_STORED) == f"tableside-files:{release.digest()}"
    server.stop()
    page.go_back()
    expect(page.get_by_role("heading")).to_have_text("Tableside is not answering")


def test_an_upgrade_replaces_what_is_kept_and_strands_no_tap(visit, table, server, monkeypatch):
    page = visit(table.owner, table.odile, service_worker=True)
    until_stored(page, "Odile Fenwick")
    page.goto(table.asha.get_absolute_url())
    until_stored(page, "Asha Varr")
    server.stop()
    sheet = table.asha.get_absolute_url()
    # Exactly as the scripts of version 1 stored it.
    left = {"url": f"{sheet}do/?action=damage&location=chest", "values": {}, "key": "0" * 32}
    left |= {"order": 1, "page": sheet, "tried": True}
    name = f"tableside:{table.owner.pk}:{left['key']}"
    page.evaluate("pair => localStorage.setItem(...pair)", [name, json.dumps(left)])
    page.reload()
    button(page, "Damage Head by 1").click()
    expect(value(page, "Chest hit points")).to_have_text("7/8")

    earlier = release.digest()
    monkeypatch.setattr(release, "digest", lambda: "next")
    server.start()
    expect(page.locator("body")).to_have_attribute("data-release", "next")
    assert history(table.asha) == ["Chest 8 to 7.", "Head 6 to 5."]
    let_the_new_worker_in(page)
    until_stored(page, earlier, stored=False, among=CACHE_NAMES)
    assert earlier not in page.evaluate(EVERYTHING_STORED)
    server.stop()
    page.goto(table.odile.get_absolute_url())
    expect(value(page, "Light damage")).to_have_text("7/25")
    expect(page.locator("body")).to_have_attribute("data-release", "next")
