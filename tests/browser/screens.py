"""A tour of every screen. Each tour is a generator that stops at each, with its name."""

import re
import uuid

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.test import override_settings
from django.urls import path
from django.utils.http import urlsafe_base64_encode
from playwright.sync_api import expect

from config import urls
from sheets.models.parties import new_token
from sheets.services import edits, images, npcs, portraits
from tests.browser.conftest import button, value
from tests.conftest import FIXTURES, apply, fresh, perform
from tests.sheets.test_portraits import picture

LONG_NAME = (
    "Wolfeschlegelsteinhausenbergerdorff" * 2 + " of the Far and Windswept Western Isles, the Elder"
)


def crowd(table):
    """Long names, wounds of every kind, a clash, and NPCs."""
    table.party.name, table.party.display_token = LONG_NAME, new_token()
    table.party.options = {"mva": {"fear": True}}
    table.party.save()
    table.jorun.options = {"fear": True}
    table.asha.share_token = new_token()
    for character in (table.asha, table.odile, table.jorun):
        character.name = LONG_NAME
        character.save()
        perform(character, table.gm, "add_gear", name=LONG_NAME)
        perform(character, table.gm, "mark_condition", name="Prone")
    apply(portraits.change, table.asha, images.prepare(picture()), by=table.owner)
    perform(table.asha, table.gm, "hit", amount="20", location="right_leg")
    perform(table.asha, table.gm, "hit", amount="11", location="head")
    perform(table.odile, table.gm, "hit", amount="15", track="extensive")
    perform(table.jorun, table.gm, "hit", amount="9")
    apply(
        edits.set_field,
        table.jorun,
        edits.Edit("description", "Another version", base=""),
        by=table.gm,
    )
    apply(npcs.place, table.npc(placed=False), table.gm, table.party, 2)


def opened(page, opener):
    # Left to itself, Playwright first tries it under the sticky bars, with a pause after each try.
    opener.evaluate("each => each.scrollIntoView({ block: 'center' })")
    opener.click()
    yield page.locator("dialog[open] h2").first.inner_text()[:20]
    page.keyboard.press("Escape")


def pages(page, *paths):
    for address in paths:
        page.goto(address)
        yield page.title().partition(" ·")[0][:20]


def every_dialog(page, seen):
    """One dialog of each kind that the buttons here open, whichever row it is for."""
    openers = page.locator("main button[hx-get]:not([hx-target='#targets']):visible")
    for address in openers.evaluate_all("all => all.map(each => each.getAttribute('hx-get'))"):
        kind = re.sub(r"[:&].*|key=\w+$", "", address.split("/", 3)[-1])
        if kind not in seen:
            seen.add(kind)
            yield from opened(page, page.locator(f'main [hx-get="{address}"]:visible').first)


@login_not_required
def any_template(request, name):
    return HttpResponse(render_to_string(name, {"cause": LONG_NAME}))


urlpatterns = [path("templates/<path:name>", any_template), *urls.urlpatterns]


def errors(page, table):
    """Every page that says why something cannot be done, without causing each fault."""
    folder = settings.ASSETS_DIR / "templates"
    with override_settings(ROOT_URLCONF=__name__):
        for file in sorted(folder.rglob("*.html")):
            if file.read_text().startswith('{% extends "error.html" %}'):
                yield from pages(page, f"/templates/{file.relative_to(folder).as_posix()}")


def visitor(page, table):
    uid = urlsafe_base64_encode(str(table.owner.pk).encode())
    links = (
        f"/accounts/reset/{uid}/{default_token_generator.make_token(fresh(table.owner))}/",
        f"/join/{table.party.invite_token}/",
        f"/shared/{table.asha.share_token}/",
        f"/display/{table.party.display_token}/",
    )
    yield from pages(
        page, "/", "/accounts/login/", "/accounts/signup/", "/accounts/forgotten/", *links
    )
    with override_settings(MAIL_IS_SET_UP=True):
        yield from pages(page, "/accounts/forgotten/")


def outsider(page, table):
    yield from pages(
        page, "/", "/accounts/", "/accounts/password/", "/accounts/delete/", "/import/"
    )
    page.get_by_label("paste").fill((FIXTURES / "meg-beast.json").read_text())
    button(page, "Preview").click()
    page.wait_for_load_state()
    yield "import preview"
    yield from pages(page, f"/join/{table.party.invite_token}/", "/parties/new/")
    value(page, "Party name").fill("Empty")
    button(page, "Start the party").click()
    expect(value(page, "Log")).to_contain_text("will appear")
    yield "empty party"
    yield from pages(page, "/characters/new/")
    for game, steps in (
        ("d100", "scores background skills bonus passions gear"),
        ("Weird Century", "class free"),
        ("MVA", "skills"),
    ):
        page.goto("/characters/new/")
        button(page.get_by_role("form", name=game), "Guide me").click()
        button(page, "Next").click()
        expect(page.get_by_text("Name cannot be empty")).to_be_visible()
        yield f"{game} refusal"
        yield from pages(
            page, *(f"{page.url.partition('?')[0]}?step={step}" for step in steps.split())
        )


def owner(page, table):
    yield from pages(page, "/", f"/characters/new/?party={table.party.pk}")
    for character in (table.jorun, table.odile, table.asha):
        page.goto(character.get_absolute_url())
        yield character.game
        yield from opened(page, button(page, "Take a hit"))
        for section in ("Gear", "Story", *["History"] * (character is table.asha), "Skills"):
            button(page, section).click()
            yield f"{character.game} {section}"
    yield from opened(page, button(page, "Survival 48%"))
    button(page, "Roll Athletics").click()
    expect(page.locator("#result")).to_be_visible()
    yield "result"
    for item in ("Download PDF", "Share a read-only link", "Stat block as text"):
        button(page, "Menu").click()
        yield from opened(page, button(page, item))


def gm(page, table):
    page.goto(table.party.get_absolute_url())
    button(page, "Start an encounter").click()
    expect(button(page, "Add and roll Initiative")).to_be_visible()
    yield "who is in the encounter"
    button(page, "Add and roll Initiative").click()
    button(page, "Start the fight").click()
    expect(value(page, "Log")).to_contain_text("Round 1")
    yield "fight"
    button(page, "Everyone and everything").click()
    yield "dashboard"
    yield from every_dialog(page, set())
    button(page, "Menu").click()
    yield from opened(page, button(page, "Download PDF"))
    button(page, "Rolls").click()
    button(page, "Make an opposed roll instead").click()
    expect(button(page, "Roll both")).to_be_visible()
    yield "opposed"
    page.keyboard.press("Escape")
    yield from pages(
        page, *(f"/parties/{table.party.pk}/{name}/" for name in ("settings", "members"))
    )
    page.goto(table.corin.get_absolute_url())
    exchange = page.get_by_role("region", name="Exchange")
    exchange.get_by_role("button", name="Attack with").first.click()
    expect(button(exchange, "No target")).to_be_visible()
    yield "targets"
    button(exchange, "Target Bandit 1").click()
    expect(button(exchange, "No defence")).to_be_visible()
    yield "exchange"


def campaign(page, table):
    party = table.party.get_absolute_url()
    yield from pages(page, "/offline/", f"{party}former/", f"{party}journal/")
    yield from pages(page, f"{party}journal/{uuid.uuid4()}/write/")
    homebrew = ("", "house-rules/", "import/", "new/d100/weapon/", "new/d100/species/")
    yield from pages(page, *(f"{party}homebrew/{end}" for end in homebrew))
    page.goto(party)
    button(page, "Menu").click()
    yield from opened(page, button(page, "The party’s stash"))
    button(page, "Start an encounter").click()
    button(page, "Prepare one for later").click()
    expect(button(page, "Keep for later")).to_be_visible()
    yield "prepared encounter"


def dialogs(page, table):
    seen = set()
    for character in (table.jorun, table.odile, table.asha):
        page.goto(character.get_absolute_url())
        for section in ("Play", "Skills", "Gear", "Story"):
            button(page, section).click()
            yield from every_dialog(page, seen)


# Each tour, and who takes it.
TOURS = {
    visitor: None,
    errors: None,
    outsider: "outsider",
    owner: "owner",
    dialogs: "owner",
    gm: "gm",
    campaign: "gm",
}
