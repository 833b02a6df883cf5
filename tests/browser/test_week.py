"""A week between two evenings, from the GM's homebrew to the recap on a player's phone."""

import re

from playwright.sync_api import expect

from sheets.services import parties
from tests.browser.conftest import button, confirm, dialog, from_menu, value
from tests.browser.test_creation import finish, step
from tests.chromium import LAPTOP
from tests.conftest import fresh


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def tick(page, name):
    page.get_by_role("checkbox", name=name, exact=True).check()


def write_homebrew(gm):
    from_menu(gm, "Homebrew and house rules")
    link(gm, "Add career for d100").click()
    value(gm, "Name").fill("Witch-finder")
    value(gm, "Standard skills").fill("Insight, Perception, Willpower")
    value(gm, "Professional skills").fill("Magic, Track")
    button(gm, "Save").click()
    link(gm, "Add weapon for d100").click()
    value(gm, "Name").fill("Glaive")
    value(gm, "Damage").fill("1d8+2")
    tick(gm, "Cutting")
    button(gm, "Save").click()
    link(gm, "The Lantern Company").click()


def prepare_a_fight(gm):
    button(gm, "Start an encounter").click()
    button(gm, "Prepare one for later").click()
    value(dialog(gm), "Name").fill("The cave")
    button(gm, "One more Bear (Grizzly)").click()
    gm.get_by_role("searchbox").fill("ar")  # which finds the bear again, and must not lose it
    expect(value(gm, "Dragon")).to_have_count(0)
    expect(value(gm, "Bear (Grizzly)")).to_have_value("1")
    gm.keyboard.press("Tab")  # out of the search, which Escape would only clear
    gm.keyboard.press("Escape")
    expect(dialog(gm)).to_contain_text("This is not saved")
    confirm(gm, "Keep for later")


def make_a_character(page):
    button(page.get_by_role("form", name="d100"), "Guide me").click()
    value(page, "Name").fill("Tamsin")
    for title in ("Characteristics", "Background"):
        step(page, title)
    page.get_by_role("radio", name="Civilized").check()
    value(page, "Career").select_option("Witch-finder")
    step(page, "Skills")
    tick(page, "Magic")
    for title in ("Specialities", "Culture points", "Career points"):
        step(page, title)
    value(page, "Magic").fill("60")
    for title in ("Bonus points", "Spells"):
        step(page, title)
    tick(page, "Bladesharp")
    for title in ("Passions", "Gear"):
        step(page, title)
    tick(page, "Glaive")
    return finish(page, "Tamsin")


def split_the_loot(gm, phone):
    """23 silver among five leaves 3."""
    from_menu(gm, "The party’s stash")
    button(gm, "+ Add loot").click()
    value(dialog(gm), "Name").fill("Silver")
    value(dialog(gm), "How many").fill("23")
    gm.get_by_role("radio", name="Money").check()
    confirm(gm, "Add it")
    from_menu(phone, "The party’s stash")
    button(phone, "Take Silver").click()
    confirm(phone, "Split evenly")
    from_menu(gm, "The party’s stash")
    expect(dialog(gm).get_by_role("listitem")).to_have_text(re.compile(r"Silver\s+3\s"))
    button(dialog(gm), "Close").click()


def test_a_week_between_two_evenings(visit, table, dice):
    gm = visit(table.gm, table.party, LAPTOP)
    write_homebrew(gm)
    prepare_a_fight(gm)

    parties.join(table.party, table.outsider)
    phone = visit(table.outsider, f"/characters/new/?party={table.party.pk}")
    tamsin = make_a_character(phone)
    assert tamsin.sheet["career"] == "Witch-finder"
    damage = phone.get_by_role("button", name="damage for Glaive")
    expect(damage).to_contain_text("1d8+2")

    button(gm, "Start an encounter").click()
    confirm(gm, "Start The cave")
    expect(gm.get_by_role("region", name="Encounter")).to_contain_text("Bear (Grizzly)")
    button(gm, "Start the fight").click()
    button(phone, "Skills").click()
    phone.get_by_role("button", name="Cast Bladesharp").first.click()
    confirm(phone, "Roll")
    button(phone, "Dismiss").click()
    button(phone, "Play").click()
    expect(damage).to_contain_text("1d10+2")
    button(gm, "New round").click()
    expect(phone.get_by_text("Round 2").first).to_be_visible()
    expect(damage).to_contain_text("1d10+2")
    button(gm, "End").click()
    expect(damage).to_contain_text("1d8+2")

    split_the_loot(gm, phone)
    button(gm, "Start new game session").click()
    confirm(gm, "Apply")
    phone.goto(table.party.get_absolute_url())
    from_menu(phone, "Journal")
    recap = phone.get_by_role("article")
    expect(recap).to_contain_text(re.compile(r"2 rounds: .*Tamsin.*\. NPCs: Bear \(Grizzly\)\."))
    expect(recap).to_contain_text("Silver")
    expect(recap).not_to_contain_text("The cave")
    assert [(row["name"], row["quantity"]) for row in fresh(tamsin).sheet["money"]] == [
        ("Silver", 4)
    ]
