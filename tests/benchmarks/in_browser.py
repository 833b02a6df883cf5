"""How soon a tap is seen, on a slow phone with a slow network."""

import statistics

from playwright.sync_api import expect, sync_playwright

from tests.chromium import PHONE, QUIET, find_chromium

TAPS = 40
SLOWDOWN = 4
DELAY_MS = 300

# From the finger's leaving the glass to the end of the first frame that has the new number in it.
# A message that is posted from an animation frame is handled once that frame has been painted.
WATCH = """number => {
    const before = number.textContent;
    let lifted;
    addEventListener("pointerup", event => (lifted = event.timeStamp), { once: true });
    window.taken = new Promise(resolve => new MutationObserver((_, observer) => {
        if (number.textContent === before) return;
        observer.disconnect();
        const channel = new MessageChannel();
        channel.port1.onmessage = () => resolve(performance.now() - lifted);
        requestAnimationFrame(() => channel.port2.postMessage(null));
    }).observe(number, { subtree: true, childList: true, characterData: true }));
}"""


def slow_phone(playwright, url, session, sheet_path):
    browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
    width, height = PHONE
    page = browser.new_page(viewport={"width": width, "height": height}, has_touch=True)
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
    page.goto(url + sheet_path)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    inspector = page.context.new_cdp_session(page)
    inspector.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    inspector.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    inspector.send("Network.emulateNetworkConditions", unlimited | {"latency": DELAY_MS})
    return page


def tap_times(url, session, sheet_path):
    with sync_playwright() as playwright:
        page = slow_phone(playwright, url, session, sheet_path)
        for verb in ("Damage", "Heal") * (TAPS // 2):
            page.get_by_label("Head hit points").evaluate(WATCH)
            page.get_by_label(f"{verb} Head by 1").tap()
            yield page.evaluate("window.taken")
            expect(page.locator("#save-state")).to_have_text("Saved", timeout=20_000)


def tap_to_number(url, session, sheet_path):
    """The median, in milliseconds, on a d100 sheet. It cannot be called from an event loop."""
    return statistics.median(tap_times(url, session, sheet_path))
