"""Real Chromium against the real ASGI application, which runs in a thread of the test's process."""

import socket
import threading
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import partial

import pytest
import uvicorn
from django.db import connections
from django.test import Client, override_settings
from playwright.sync_api import expect, sync_playwright

from sheets.live.hub import hub
from tests.chromium import LAPTOP, PHONE, QUIET, find_chromium
from tests.site import eventually

expect.set_options(timeout=15_000)

# These spare the processor, and change nothing that a page can see.
THRIFTY = [
    *("--disable-gpu", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"),
    *("--disable-site-isolation-trials", "--num-raster-threads=1", "--js-flags=--no-turbofan"),
    "--force-gpu-mem-available-mb=0",  # no pixels are drawn, so leave it out to take a screenshot
]
ARRIVED = """choice => Promise.all(
    choice.closest(".targets, .question, .prompt").getAnimations().map(each => each.finished)
).then(() => {})"""


class Server:
    def __init__(self):
        self.port = 0
        self.start()

    def start(self):
        with override_settings(SERVESTATIC_USE_FINDERS=True):
            from config.asgi import application

        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.uvicorn = uvicorn.Server(uvicorn.Config(application, log_config=None, ws="none"))
        self.thread = threading.Thread(target=self.uvicorn.run, args=([listener],))
        self.thread.start()
        while not self.uvicorn.started and self.thread.is_alive():
            time.sleep(0.01)

    def wait_until_idle(self):
        state = self.uvicorn.server_state

        def is_idle():
            for connection in list(state.connections):
                hub.loop.call_soon_threadsafe(connection.shutdown)
            return not (state.connections or state.tasks)

        eventually(is_idle, pause=0.005)

    def stop(self):
        self.uvicorn.should_exit = True
        while self.thread.is_alive():
            hub.deliver_from_thread(
                {"topics": list(hub.inboxes.copy()), "subject": "", "revision": 0}
            )
            self.thread.join(0.05)


@pytest.fixture(scope="package")
def chromium(django_db_setup):
    """It ends with these tests: others start an event loop, and Playwright's is in the way."""
    if not (path := find_chromium()):
        pytest.skip(
            "No Chromium was found, so the browser tests did not run. Set CHROMIUM to its path."
        )
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, *THRIFTY])
        connections.close_all()


@pytest.fixture(scope="package")
def shared_server(chromium):
    running = Server()
    yield running
    running.stop()


@pytest.fixture
def server(shared_server, transactional_db):
    """A test may leave it stopped. No request of one test is still running in the next."""
    if not shared_server.thread.is_alive():
        shared_server.start()
    yield shared_server
    shared_server.wait_until_idle()


@pytest.fixture
def complaints(request):
    """Anything in the browser's console fails a test. Where requests are meant to fail, only
    an uncaught exception does."""
    said = []
    yield said
    rough = request.node.get_closest_marker("rough_network")
    assert [line for line in said if not rough or line.startswith("Uncaught")] == []


def log_in(context, user, url):
    client = Client()
    client.force_login(user)
    context.add_cookies(
        [{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": url}]
    )


def new_context(chromium, url, size, service_worker, options):
    viewport = dict(zip(("width", "height"), size, strict=True))
    options = {"reduced_motion": "reduce"} | options  # each flash is 40 frames, drawn in software
    context = chromium.new_context(
        base_url=url, viewport=viewport, has_touch=size != LAPTOP, **options
    )
    if not service_worker:  # as on a plain LAN, and quicker than installing one for every test
        context.add_init_script("delete Navigator.prototype.serviceWorker; delete window.caches")
    context.set_default_timeout(15_000)
    return context


@pytest.fixture(scope="package")
def spare_contexts(chromium):
    """Plain contexts that earlier tests have used, by size, each with a blank tab.

    Static files are in their caches, and a new tab would cost as much again as loading a sheet.
    """
    return defaultdict(list)


@pytest.fixture
def visit(chromium, server, complaints, spare_contexts):
    """Open a path, or an object's page, in a browser of its own, with nothing stored.

    `script` runs before each page's own.
    """
    cleanup = ExitStack()

    def put_back(context, size):
        for page in context.pages[1:]:
            page.close()
        for page in context.pages:
            page.goto("about:blank")
            page.unroute_all(behavior="ignoreErrors")
        context.set_offline(False)
        spare_contexts[size].append(context)

    def open_page(
        user, where, size=PHONE, service_worker=False, paused=False, script="", **options
    ):
        is_plain = not (service_worker or paused or script or options)
        if is_plain and spare_contexts[size]:
            context = spare_contexts[size].pop()
        else:
            context = new_context(chromium, server.url, size, service_worker, options)
        cleanup.callback(partial(put_back, context, size) if is_plain else context.close)
        for event, listener in (
            ("console", lambda message: complaints.append(message.text)),
            ("weberror", lambda error: complaints.append(f"Uncaught {error.error}")),
        ):
            context.on(event, listener)
            cleanup.callback(context.remove_listener, event, listener)
        if script:
            context.add_init_script(script)
        page = context.pages[0] if context.pages else context.new_page()
        inspector = context.new_cdp_session(page)
        everything = {"origin": server.url, "storageTypes": "cookies,local_storage"}
        inspector.send("Storage.clearDataForOrigin", everything)
        inspector.detach()
        if user:
            log_in(context, user, server.url)
        page.goto(where if isinstance(where, str) else where.get_absolute_url())
        if paused:  # a context never gets its real clock back, so this one is not used again
            page.clock.install(time=1_000)
            page.clock.pause_at(1_010)
        return page

    with cleanup:
        yield open_page


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def value(within, label):
    return within.get_by_label(label, exact=True)


def card(page, name):
    return page.get_by_role("article", name=name)


def dialog(page):
    return page.get_by_role("dialog")


def indicator(page):
    return page.locator("#save-state")


def saved(page):
    expect(indicator(page)).to_have_text("Saved")


def confirm(page, name):
    button(dialog(page), name).click()
    expect(dialog(page)).to_be_hidden()


def press_enter_on(choice):
    """Once it has the focus, and has been on the screen for long enough to be read."""
    expect(choice).to_be_focused()
    choice.evaluate(ARRIVED)
    choice.page.keyboard.press("Enter")


def from_menu(page, name):
    button(page, "Menu").click()
    page.get_by_role("navigation", name="Menu").get_by_text(name, exact=True).click()
