"""Every screen, crowded and with 120-character names: accessible, and with nothing spilling out."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from sheets.services import characters
from tests.browser import screens
from tests.chromium import LAPTOP, PHONE, TABLET
from tests.conftest import apply

AXE = Axe().axe_script
WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
    "preload": False,  # fetching every stylesheet again serves only rules that are not run here
}
RUN_AXE = """options => axe.run(document.querySelector(":modal") ?? document, options)
    .then(results => results.violations)"""
OVERFLOW = """() => [...document.querySelectorAll("html, dialog[open], .column, .sheet-section")]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.id || box.tagName)"""
SMALL_TEXT = """() => [...document.querySelectorAll("input, select, textarea")]
    .filter(el => parseFloat(getComputedStyle(el).fontSize) < 16).map(el => el.id || el.name)"""
SMALL_TARGETS = """() => [...document.querySelectorAll("button, .btn, select, input")]
    .filter(el => el.type !== "checkbox" && el.checkVisibility())  // a checkbox has its label
    .filter(el => Math.min(el.offsetWidth, el.offsetHeight) < 44)
    .map(el => el.ariaLabel || el.textContent.trim() || el.id)"""
DOUBLED_IDS = """() => [...document.querySelectorAll("[id]")]
    .filter(el => document.getElementById(el.id) !== el).map(el => el.id)"""
# The page behind a dialog is inert, and has a stop of its own. Laying it out at each size, and
# axe's walk over it, would be most of the time that a dialog takes.
SET_ASIDE = """() => {
    const parts = [...document.querySelectorAll("main :is(section, article)")];
    const swaps = document.querySelector(":modal") ? parts.map(part => [part, new Comment()]) : [];
    for (const [part, marker] of swaps) part.replaceWith(marker);
    window.putBack = () => swaps.forEach(([part, marker]) => marker.replaceWith(part));
}"""


def violations(page):
    found = page.evaluate(RUN_AXE, WCAG)
    return [f"{rule['id']} at {node['target']}" for rule in found for node in rule["nodes"][:3]]


@pytest.mark.parametrize(("tour", "role"), screens.TOURS.items())
def test_every_screen(visit, table, tour, role):
    screens.crowd(table)
    page, faults = visit(role and getattr(table, role), "/", script=AXE), []
    for name in tour(page, table):
        found = [f"under 44 px: {target}" for target in page.evaluate(SMALL_TARGETS)]
        found += [f"iOS would zoom in on {each}" for each in page.evaluate(SMALL_TEXT)]
        found += [f"two elements are #{each}" for each in page.evaluate(DOUBLED_IDS)]
        page.evaluate(SET_ASIDE)
        for (width, height), theme in ((LAPTOP, "dark"), (TABLET, None), (PHONE, "light")):
            page.set_viewport_size({"width": width, "height": height})
            found += [f"{box} overflows at {width} px" for box in page.evaluate(OVERFLOW)]
            if theme:
                page.emulate_media(color_scheme=theme)
                found += [f"{each} ({theme})" for each in violations(page)]
        page.evaluate("putBack()")
        faults += [f"{name}: {fault}" for fault in found]
    assert faults == [], "\n".join(faults)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_admin_is_accessible(visit, table, theme):
    table.gm.is_staff = table.gm.is_superuser = True
    table.gm.save()
    page, faults = visit(table.gm, "/", LAPTOP, script=AXE, color_scheme=theme), []
    paths = [""]
    for row in (table.owner, table.party, table.asha):
        paths += [f"sheets/{row._meta.model_name}/{end}" for end in ("", f"{row.pk}/change/")]
    for name in screens.pages(page, *(f"/admin/{path}" for path in paths)):
        faults += [f"{name}: {fault}" for fault in violations(page)]
    assert faults == [], "\n".join(faults)


def test_six_cards_fit_a_laptop(visit, table):
    apply(characters.copies, table.jorun, table.owner, ["Fifth", "Sixth"], table.party)
    cards = visit(table.gm, table.party, LAPTOP).get_by_role("article")
    last = cards.nth(5).bounding_box()
    assert last["y"] + last["height"] <= LAPTOP[1] - 45


def test_it_can_be_added_to_a_home_screen(visit, table):
    page = visit(None, "/")
    inspector = page.context.new_cdp_session(page)
    manifest = inspector.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    assert [page.request.get(icon["url"]).status for icon in manifest["manifest"]["icons"]] == [
        200,
        200,
    ]
