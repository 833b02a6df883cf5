import pytest
from playwright.sync_api import expect

from sheets.models import Character, Draft
from tests.browser.conftest import button, card, value
from tests.conftest import PASSWORD
from tests.sheets.conftest import Visitor


def start(visit, table, game, mode):
    page = visit(table.outsider, "/characters/new/")
    button(page.get_by_role("form", name=game), mode).click()
    return page


def step(page, title):
    button(page, "Next").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def fill_and_reload(page, label, text):
    with page.expect_response(
        lambda response: (
            response.url.endswith("/save/") and f"={text}" in response.request.post_data
        )
    ):
        value(page, label).first.fill(text)
    page.reload()
    expect(value(page, label).first).to_have_value(text)


def finish(page, name):
    button(page, "Finish").click()
    expect(button(page, "Take a hit")).to_be_visible()
    return Character.objects.get(name=name)


def test_d100_guided(visit, table):
    page = start(visit, table, "d100", "Guide me")
    value(page, "Name").fill("Tamsin")
    page.get_by_role("radio", name="Points", exact=True).check()
    step(page, "Characteristics")
    value(page, "CON Constitution").fill("14")
    expect(page.get_by_text("Characteristic points: 0 left")).to_be_visible()
    step(page, "Background")
    value(page, "Career").select_option("Magician")
    step(page, "Skills")
    for skill in ("Ride", "Magic", "Lore again"):
        page.get_by_role("checkbox", name=skill, exact=True).check()
    page.get_by_role("checkbox", name="Boating", exact=True).check()
    step(page, "Skills")
    expect(page.locator("fieldset > .invalid-feedback")).to_contain_text("exactly 1, not 2")
    page.get_by_role("checkbox", name="Boating", exact=True).uncheck()
    step(page, "Specialities")
    page.get_by_label("speciality").fill("Dragons")
    step(page, "Culture points")
    fill_and_reload(page, "Ride", "60")
    value(page, "Athletics").fill("50")
    step(page, "Culture points")
    expect(page.locator(":focus")).to_contain_text("10 points more than the 100 you have")
    value(page, "Ride").fill("x")
    step(page, "Culture points")
    expect(value(page, "Ride")).to_be_focused()
    expect(value(page, "Ride")).to_be_in_viewport()
    value(page, "Ride").fill("60")
    value(page, "Athletics").fill("40")
    step(page, "Career points")
    value(page, "Lore (Dragons)").fill("30")
    for title in ("Bonus points", "Spells"):
        step(page, title)
    page.get_by_role("checkbox", name="Heal").check()
    step(page, "Passions")
    value(page, "Passion").first.fill("Love of books")
    button(page, "Back").click()
    expect(page.get_by_role("checkbox", name="Heal")).to_be_checked()
    step(page, "Passions")
    step(page, "Gear")
    page.get_by_role("checkbox", name="Dagger", exact=True).check()
    made = finish(page, "Tamsin")
    checks = {check["name"]: check["text"] for check in made.stats["checks"]}
    assert [checks[name] for name in ("Ride", "Lore (Dragons)", "Love of books")] == [
        "82%",
        "52%",
        "62%",
    ]
    assert [row["name"] for row in made.sheet["spells"] + made.sheet["weapons"]] == [
        "Heal",
        "Dagger",
    ]


def test_weird_century_guided(visit, table):
    page = start(visit, table, "Weird Century", "Guide me")
    value(page, "Name").fill("Edric")
    step(page, "Attributes")
    step(page, "Class abilities")
    value(page, "Navigation").fill("15")
    expect(page.get_by_text("cost 17, next 4")).to_be_visible()
    fill_and_reload(page, "Cartography", "10")
    expect(page.get_by_text("Class points: 36 left")).to_be_visible()
    step(page, "Other abilities")
    step(page, "Gear")
    assert finish(page, "Edric").stats["points_spent"] == 24


def test_mva_guided(visit, table):
    page = start(visit, table, "MVA", "Guide me")
    value(page, "Name").fill("Wren")
    value(page, "Age").fill("12")
    step(page, "Attributes")
    fill_and_reload(page, "END Endurance", "3")
    expect(page.get_by_text("Attribute points: 4 left")).to_be_visible()
    step(page, "Skills")
    value(page, "Name").first.fill("Climbing")
    value(page, "Rank").first.fill("3")
    step(page, "Gear")
    assert finish(page, "Wren").sheet["skills"][0]["rank"] == 3
    expect(value(page, "Health slots")).to_have_text("10/10")


@pytest.mark.parametrize(
    ("game", "score", "gauge", "reading"),
    [
        ("d100", "CON Constitution", "Head hit points", "9/9"),
        ("Weird Century", "CON Constitution", "Light damage", "0/40"),
        ("MVA", "END Endurance", "Health slots", "37/37"),
    ],
)
def test_typed_in(visit, table, game, score, gauge, reading):
    page = start(visit, table, game, "Type in my paper sheet")
    value(page, "Name").fill("Paper")
    fill_and_reload(page, score, "30")
    if game == "d100":
        step(page, "Skills and weapons")
    finish(page, "Paper")
    expect(value(page, gauge)).to_have_text(reading)


@pytest.mark.parametrize("game", ["d100", "Weird Century", "MVA"])
def test_from_an_invitation_a_random_character_is_three_screens_away(visit, table, game):
    gm, page = visit(table.gm, table.party), visit(None, f"/join/{table.party.invite_token}/")
    page.get_by_label("Username").fill("newcomer")
    for password in page.get_by_label("Password").all():
        password.fill(PASSWORD)
    button(page, "Sign up and join").click()
    page.wait_for_url("**/characters/new/*")
    page.reload()
    button(page.get_by_role("form", name=game), "Random").click()
    expect(button(page, "Take a hit")).to_be_visible()
    expect(card(gm, value(page, "Name").input_value()).last).to_contain_text(f"newcomer · {game}")


@pytest.mark.rough_network
def test_the_guide_loses_nothing_to_the_network_a_logout_or_the_browsers_buttons(visit, table):
    page = start(visit, table, "MVA", "Guide me")
    notice = page.locator("#draft-unsaved")
    expect(value(page, "Name")).to_be_visible()
    page.context.set_offline(True)
    value(page, "Name").fill("Wren")
    button(page, "Next").click()
    expect(notice).to_contain_text("you are offline. What you type is kept on this device")
    page.context.set_offline(False)
    expect(notice).to_be_hidden()
    assert Draft.objects.get().answers["name"] == "Wren"

    page.context.clear_cookies(name="sessionid")
    value(page, "Age").fill("12")
    expect(notice).to_contain_text("you are logged out")
    notice.get_by_role("link", name="Log in").click()
    page.get_by_label("Username").fill(table.outsider.username)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Log in").click()
    expect(value(page, "Age")).to_have_value("12")
    step(page, "Attributes")
    page.go_back()
    expect(value(page, "Age")).to_have_value("12")
    step(page, "Attributes")

    value(page, "END Endurance").fill("9")
    expect(page.get_by_text("Attribute points: 2 over")).to_be_visible()
    expect(page.get_by_text("Not counted here: END Endurance must be")).to_be_visible()
    button(page, "Next").click()
    expect(page.locator(":focus")).to_contain_text("2 points more than the 12")
    value(page, "END Endurance").fill("3")
    expect(page.locator(".alert-danger, .is-invalid")).to_have_count(0)
    page.reload()
    expect(value(page, "END Endurance")).to_have_value("3")

    step(page, "Skills")
    for position, name in enumerate(("Climbing", "climbing")):
        value(page, "Name").nth(position).fill(name)
    button(page, "Next").click()
    expect(page.get_by_text("You have “Climbing” already")).to_be_visible()
    value(page, "Name").first.fill("Running")
    expect(page.locator(".is-invalid")).to_have_count(0)
    step(page, "Gear")
    made = finish(page, "Wren")
    page.go_back()
    expect(page).to_have_url(made.get_absolute_url())


def test_a_waiting_roll_does_not_keep_the_guide_from_going_on(visit, table):
    Visitor(table.gm).run(table.party, "rolls", [table.asha], skill="Perception", how="ask")
    page = visit(table.owner, "/characters/new/")
    button(page.get_by_role("form", name="d100"), "Guide me").click()
    expect(page.get_by_label("Waiting for you")).to_contain_text("Perception")
    value(page, "Name").fill("Tamsin")
    button(page, "Next").click()
    expect(page.get_by_role("heading", name="Characteristics", level=1)).to_be_visible()
