"""A short visit in WebKit, the engine of every iPhone: `xvfb-run pytest tests/webkit`.

It needs Debian's webkit2gtk-driver, so only CI runs it unasked.
"""

import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from tests.site import Site

# Selenium's class for this browser still calls Selenium in a way that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

KEPT = """const [done] = arguments;
    navigator.serviceWorker.ready.then(() => caches.match(location.pathname))
        .then(sheet => sheet?.text()).then(html => done(html?.includes("I took the seal")))"""


class Browser(webdriver.WebKitGTK):
    def until(self, check):
        stale = [StaleElementReferenceException]
        return WebDriverWait(self, 30, 0.05, stale).until(lambda _: check())

    def shown(self, selector):
        def first():
            if self.execute_script("return document.readyState") != "complete":
                return None
            found = self.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if each.is_displayed()), None)

        return self.until(first)

    def reads(self, selector, text):
        self.until(lambda: text in self.shown(selector).get_property("innerText"))


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.stop()


@pytest.fixture
def browser():
    browser = Browser(service=Service(shutil.which("WebKitWebDriver")))
    yield browser
    browser.quit()


def test_a_player_plays_and_logs_out(site, browser):
    player = next(each for each in site.demo()["players"] if each["game"] == "d100")
    server = site.serve()
    browser.get(server.url + player["sheet_url"])
    browser.shown("[name=username]").send_keys(player["username"])
    browser.shown("[name=password]").send_keys(player["password"] + Keys.ENTER)

    browser.shown("[aria-label='Damage Head by 1']").click()
    browser.reads("#last-change", "Head 6 to 5")
    browser.shown(".take-hit").click()
    browser.shown("dialog [name=amount]").send_keys("abc" + Keys.ENTER)
    browser.reads("dialog [role=alert]", "abc")
    browser.shown("dialog [data-close]").click()
    browser.shown("[data-shows=story]").click()
    browser.shown("[data-set=private_notes]").send_keys("I took the seal")
    browser.reads("#last-change", "Rewrote Private notes")
    browser.reads("#save-state", "Saved")

    browser.until(lambda: browser.execute_async_script(KEPT))
    site.stop()
    browser.get(server.url)
    browser.shown("#kept-sheets a").click()
    browser.reads("#kept-notice", "As last seen")
    browser.shown("[aria-label='Damage Head by 1']").click()
    browser.reads("[aria-label='Head hit points']", "4/6")
    site.serve(port=server.port)
    browser.reads("#last-change", "Head 5 to 4")

    browser.shown("[aria-controls=menu]").click()
    browser.shown("#log-out button").click()
    browser.shown("[name=password]")
    browser.back()
    browser.until(lambda: "?next=" in browser.current_url)
    assert "I took the seal" not in browser.page_source
