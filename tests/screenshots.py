"""`make screenshots`: redraws the README's pictures from the running product. Needs pdftoppm."""

import subprocess
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

from tests.chromium import LAPTOP, PHONE, QUIET, find_chromium
from tests.site import ROOT, Site

IMAGES = ROOT / "docs" / "images"
GAP = 24


def save(name, pictures):
    """Side by side, each in a thin frame."""
    framed = [ImageOps.expand(Image.open(each).convert("RGB"), 1, "#8d7c62") for each in pictures]
    width = sum(each.width + GAP for each in framed) - GAP
    strip, left = Image.new("RGB", (width, framed[0].height), "white"), 0
    for each in framed:
        strip.paste(each, (left, 0))
        left += each.width + GAP
    strip.save(IMAGES / name, optimize=True)


def click(within, *names):
    for name in names:
        within.get_by_role("button", name=name, exact=True).click()


def shoot(page):
    page.reload()
    page.wait_for_timeout(800)
    page.evaluate("scrollTo(0, 0)")
    return BytesIO(page.screenshot())


def start_a_fight(gm):
    click(gm, "NPCs")
    gm.get_by_role("link", name="Import a file").click()
    gm.get_by_label("Choose files").set_input_files(ROOT / "tests/fixtures/meg-guard.json")
    click(gm, "Preview", "Import as NPCs", "Start an encounter")
    gm.get_by_label("Reveal these NPCs").check()
    click(gm, "Add and roll Initiative", "Start the fight")
    expect(gm.get_by_label("Log", exact=True)).to_contain_text("Round 1")  # which opens a card
    gm.get_by_label("Encounter", exact=True).get_by_role("link", name="Asha").click()
    click(gm.get_by_role("article", name="Asha"), "Take a hit")
    gm.get_by_label("Damage", exact=True).fill("7")
    gm.get_by_role("radio", name="Right Leg").check()
    click(gm, "Apply")
    expect(gm.get_by_label("Log", exact=True)).to_contain_text("Serious Wound")
    gm.locator(".order .foe .who").first.click()
    gm.get_by_role("button", name="Attack with").first.click()
    gm.get_by_role("button", name="Target Asha").click()
    expect(gm.get_by_role("region", name="Exchange")).to_contain_text("Waiting for Asha")


def main(folder):
    site = Site(folder)
    logins = site.demo()
    url = site.serve().url
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)

            def visit(login, path, size, theme="light"):
                viewport = {"width": size[0], "height": size[1]}
                page = browser.new_page(viewport=viewport, color_scheme=theme)
                page.goto(url + path)
                page.get_by_label("Username").fill(login["username"])
                page.get_by_label("Password").fill(login["password"])
                click(page, "Log in")
                page.wait_for_url(url + path)
                return page

            asha, corin, odile, jorun = logins["players"]
            gm = visit(logins["gm"], logins["party_url"], LAPTOP)
            start_a_fight(gm)
            save("dashboard.png", [shoot(gm)])
            themes = ((asha, "light"), (odile, "dark"), (jorun, "light"))
            save(
                "phones.png",
                [shoot(visit(each, each["sheet_url"], PHONE, theme)) for each, theme in themes],
            )
            pdf = gm.request.get(f"{url}{corin['sheet_url']}pdf/").body()
    finally:
        site.stop()
    subprocess.run(["pdftoppm", "-r", "80", "-png", "-", folder / "page"], input=pdf, check=True)
    save("paper.png", sorted(folder.glob("page-*.png")))


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
