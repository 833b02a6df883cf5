"""Other people's changes arrive on the stream, drawn, and the page asks for nothing."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import button, card, saved, value
from tests.chromium import LAPTOP


@pytest.fixture
def settled(visit):
    """Once a page has caught up after connecting, the addresses that it goes on to ask for."""
    asked = []

    def note(request):
        asked.append(request.url)

    def watch(page):
        with page.expect_response(lambda response: "/changes/" in response.url):
            page.reload()
        page.wait_for_timeout(1_000)  # its log follows, and is throttled
        page.on("request", note)
        cleanup.callback(page.remove_listener, "request", note)  # later tests use the same tab
        return asked

    with ExitStack() as cleanup:
        yield watch


def test_the_gm_asks_for_neither_card_nor_line(table, visit, settled):
    player = visit(table.owner, table.asha)
    gm = visit(table.gm, table.party, LAPTOP)
    log = gm.get_by_role("region", name="Log")
    lines = log.get_by_role("listitem")
    asked = settled(gm)
    before = lines.count()
    for taps in (1, 2):
        button(player, "Damage Head by 1").click()
        saved(player)
        expect(lines).to_have_count(before + taps)
    button(player.locator("#last-change"), "Undo").click()
    expect(lines.nth(1)).to_contain_text("undone")
    expect(lines.nth(2)).to_contain_text("Head")
    expect(lines.nth(2).locator("time")).not_to_be_empty()
    shown = value(player, "Head hit points").text_content()
    expect(value(card(gm, table.asha.name), "Head hit points")).to_have_text(shown)
    assert [url for url in asked if "/static/" not in url] == []

    # A filtered log is the page's own, so it is fetched.
    value(log, "Show the log of").select_option(label=table.corin.name)
    expect(lines.filter(has_text="Head")).to_have_count(0)
    with gm.expect_response(lambda response: "/log/" in response.url):
        button(player, "Damage Head by 1").click()
    expect(lines.filter(has_text="Head")).to_have_count(0)


def test_an_attack_reaches_its_target_and_a_late_drawing_is_not_shown(table, visit, dice, settled):
    attacker = visit(table.owner, f"{table.asha.get_absolute_url()}#play")
    target = visit(table.fellow, table.corin)
    asked = settled(target)
    target.evaluate("stream.addEventListener('drawn', ({ detail }) => (window.push ??= detail))")
    dice += [30]
    attacker.evaluate(
        """url => document.querySelector("[data-send*='action=damage']").dataset.send = url""",
        f"{table.asha.get_absolute_url()}do/?action=attack&row=r1&target={table.corin.pk}",
    )
    attacker.locator("[data-send*='action=attack']").first.click()
    parry = target.locator(".contest [data-send*='offer=Parry']").first
    expect(parry).to_be_visible()
    assert [url for url in asked if "/changes/" in url] == []

    parry.click()
    expect(parry).to_be_hidden()
    saved(target)
    target.evaluate("""() => new MutationObserver(() => {
        window.stale ||= Boolean(document.querySelector(".contest [data-send*='offer=Parry']"));
    }).observe(document.body, { subtree: true, childList: true, attributes: true })""")
    with target.expect_response(lambda response: "/changes/" in response.url):
        target.evaluate("htmx.trigger(stream, 'drawn', { data: push.data })")
    assert not target.evaluate("window.stale")
