"""A waiting decision: it ends when it is answered, withdrawn or overtaken, and returns on undo."""

import html
import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from sheets.models import Prompt
from tests.conftest import fresh
from tests.sheets.conftest import offers_for, refusal_of, text_of, waiting_for

REROLL = "Luck: reroll"


def luck_spent(character):
    return fresh(character).sheet["spent"].get("luck_points", 0)


def answer_later(visitor, character, label):
    """The tap of a button that is on a page now, to be made when play has moved on."""
    url = reverse("character:answer", args=[character.pk, waiting_for(character, label).pk])
    return lambda: visitor.intend(url, {"offer": label})


def test_one_attack_takes_one_luck_point_however_its_damage_is_rolled(table, owner, dice):
    dice += [40, 30]
    owner.do(table.asha, "attack", row="r1")
    stale = answer_later(owner, table.asha, "Roll damage")
    owner.take(table.asha, REROLL)
    assert "play has moved on" in refusal_of(stale())
    owner.do(table.asha, "roll_damage", row="r1")
    assert (offers_for(table.asha), luck_spent(table.asha)) == ([], 1)


def test_a_reroll_into_a_miss_leaves_no_damage_and_its_undo_brings_the_offers_back(
    table, owner, dice
):
    dice += [40, 90]
    owner.do(table.asha, "attack", row="r1")
    before = offers_for(table.asha)
    assert "Roll damage" in before
    owner.take(table.asha, REROLL)
    assert offers_for(table.asha) == []
    owner.undo(table.asha.entries.first())
    assert (offers_for(table.asha), luck_spent(table.asha)) == (before, 0)
    owner.undo(table.asha.entries.first())
    assert (offers_for(table.asha), luck_spent(table.asha)) == ([], 1)
    owner.undo(table.asha.entries.get(data__action="reroll"))
    assert offers_for(table.asha) == before


def test_an_old_reroll_that_is_undone_is_not_offered_again(table, owner, dice):
    dice += [90, 90, 1]
    owner.do(table.asha, "roll", stat="standard:brawn")
    owner.take(table.asha, REROLL)
    reroll = table.asha.entries.first()
    owner.do(table.asha, "roll", stat="standard:swim")
    owner.undo(reroll)
    assert offers_for(table.asha) == []


def test_luck_lapses_with_a_rest_and_with_the_evening(table, fellow, dice):
    dice += [90, 90]
    fellow.do(table.corin, "cast", row="r1")
    fellow.do(table.corin, "rest", length=3, unit="weeks")
    assert offers_for(table.corin) == []
    fellow.do(table.corin, "cast", row="r1")
    stale = answer_later(fellow, table.corin, REROLL)
    Prompt.objects.update(created=timezone.now() - timedelta(hours=13))
    assert "play has moved on" in refusal_of(stale())


def test_a_wounds_roll_outlasts_other_rolls_but_not_the_wound(table, owner):
    owner.do(table.asha, "hit", amount=6, location="left_leg")
    owner.do(table.asha, "roll", stat="standard:brawn")
    assert waiting_for(table.asha, "Roll Endurance").text == "Left Leg"
    owner.do(table.asha, "heal", location="left_leg")
    assert "Roll Endurance" not in offers_for(table.asha)


def test_a_rest_says_beforehand_and_afterwards_which_owed_roll_it_ends(table, owner):
    rest, said = {"length": 1, "unit": "minutes"}, "Left unanswered: Trauma roll, 1d6."
    owner.do(table.odile, "hit", amount=1, track="critical")
    assert said in text_of(owner.at(table.odile, "outcome", action="rest", **rest))
    assert said in text_of(owner.do(table.odile, "rest", **rest))
    assert offers_for(table.odile) == []


def test_a_roll_that_the_sheet_still_asks_for_after_a_rest_stays_on_the_dashboard(table, owner, gm):
    owner.do(table.asha, "hit", amount=6, location="left_leg")
    rested = text_of(owner.do(table.asha, "rest", length=1, unit="days"))
    assert ("unanswered" in rested, "Roll Endurance" in rested) == (False, True)
    assert "Roll Endurance" in gm.see(table.party, "page").text
    owner.do(table.asha, "rest", length=1, unit="weeks")
    assert offers_for(table.asha) == []


@pytest.mark.parametrize(
    ("action", "label"), [("endure", "Roll Endurance"), ("stun", "Roll the stun")]
)
def test_the_sheets_own_form_for_a_roll_is_refused_once_another_has_made_it(
    table, owner, gm, action, label
):
    def open_form():
        send = owner.at(table.asha, "do", action=action, location="left_leg").context["send"]
        return lambda: refusal_of(owner.intend(send, {"location": "left_leg"}))

    owner.do(table.asha, "hit", amount=6, location="left_leg")
    late = open_form()
    assert not refusal_of(gm.take(table.asha, label))
    assert late() == "That has been answered already."
    owner.do(table.asha, "hit", amount=1, location="left_leg")
    assert not open_form()()
    assert label not in offers_for(table.asha)


def test_luck_on_a_wound_ends_the_reroll_of_its_endurance_roll(table, owner, dice):
    owner.do(table.asha, "hit", amount=13, location="left_leg")
    dice += [90]
    owner.take(table.asha, "Roll Endurance")
    assert REROLL in offers_for(table.asha)
    owner.take(table.asha, "Luck: make it Serious")
    assert REROLL not in offers_for(table.asha)
    owner.undo(table.asha.entries.first())
    assert REROLL in offers_for(table.asha)


def test_the_dead_owe_no_rolls_until_the_death_is_undone(table, owner, dice):
    owner.do(table.asha, "hit", amount=6, location="left_leg")
    owner.do(table.asha, "hit", amount=20, location="head")
    owed = offers_for(table.asha)
    dice += [99]
    owner.do(table.asha, "endure", location="head")
    assert all(label.startswith("Luck") for label in offers_for(table.asha))
    assert "Luck: make it Serious" in offers_for(table.asha)
    owner.undo(table.asha.entries.first())
    assert offers_for(table.asha) == owed


@pytest.mark.parametrize("dies", [False, True])
@pytest.mark.parametrize("action", ["rest", "new_session"])
def test_luck_for_a_major_wound_ends_when_time_passes(table, owner, dice, action, dies):
    def is_offered():
        label = "Luck: make it Serious"
        return label in offers_for(table.asha), label in owner.at(table.asha, "page").text

    owner.do(table.asha, "hit", amount=20, location="head")
    if dies:
        dice += [99]
        owner.do(table.asha, "endure", location="head")
    passed = owner.do(table.asha, action, length=1, unit="hours")
    assert "Left unanswered: Luck: make it Serious (Head)." in text_of(passed)
    assert is_offered() == (False, False)
    owner.undo(table.asha.entries.first())
    assert is_offered() == (True, True)


def test_turning_down_a_wounds_roll_names_the_roll(table, owner):
    owner.do(table.asha, "hit", amount=6, location="left_leg")
    prompt = waiting_for(table.asha, "Roll Endurance")
    owner.intend(reverse("character:withdraw_prompt", args=[table.asha.pk, prompt.pk]))
    assert table.asha.entries.first().text == "Turned down: Roll Endurance (Left Leg)."


def test_a_death_in_weird_century_ends_its_trauma_rolls(table, owner):
    owner.do(table.odile, "hit", amount=1, track="critical")
    owner.do(table.odile, "hit", amount=30, track="critical")
    assert offers_for(table.odile) == ["Destiny: cheat death"]


def notice_button(owner, character, label):
    page = owner.get(character.get_absolute_url()).text
    return html.unescape(re.search(f'"([^"]+from_notice[^"]*)"[^>]*>{label}<', page)[1])


@pytest.mark.parametrize("label", ["Roll the stun", "Roll Endurance"])
@pytest.mark.parametrize("by_its_form", [False, True])
def test_a_notices_roll_is_refused_once_another_screen_has_made_it(
    table, owner, gm, label, by_its_form
):
    for _ in range(6):  # these taps open no prompt, so only the notice knows what is owed
        owner.do(table.asha, "damage", location="left_leg")
    url = notice_button(owner, table.asha, label)
    if by_its_form:
        url = owner.get(url).context["send"]
    assert not refusal_of(gm.intend(url, {"location": "left_leg"}))
    after_one = fresh(table.asha).sheet
    assert "no longer calls for that" in refusal_of(owner.intend(url, {"location": "left_leg"}))
    assert fresh(table.asha).sheet == after_one


def test_one_death_is_cheated_once(table, owner, gm):
    destiny = table.odile.sheet["destiny"]
    owner.do(table.odile, "hit", amount=30, track="critical")
    url = notice_button(owner, table.odile, "Destiny: cheat death")
    assert [bool(refusal_of(each.intend(url))) for each in (gm, owner)] == [False, True]
    assert fresh(table.odile).sheet["destiny"] == destiny - 1 > 0


def test_the_sheets_own_trauma_roll_starts_at_the_dice_that_are_owed(table, owner):
    def dice_shown():
        return owner.at(table.odile, "do", action="roll_trauma").context["form"]["count"].value()

    owner.do(table.odile, "hit", amount=2, track="critical")
    for owed in ("1", "2"):
        assert dice_shown() == owed
        owner.do(table.odile, "roll_trauma", count=owed)
    assert (offers_for(table.odile), dice_shown()) == ([], "3")


def test_undoing_a_hit_ends_what_it_asked_for(table, owner):
    owner.do(table.odile, "hit", amount=1, track="critical")
    owner.undo(table.odile.entries.first())
    assert offers_for(table.odile) == []
    owner.undo(table.odile.entries.first())
    assert offers_for(table.odile) == ["Trauma roll, 1d6"]


def test_an_offer_is_on_the_sheet_after_its_card_has_gone(table, owner, dice):
    dice += [90]
    owner.do(table.asha, "roll", stat="standard:brawn")
    assert REROLL in owner.at(table.asha, "page").text


def test_an_asked_roll_keeps_its_difficulty_from_the_skill_list(table, gm, owner):
    gm.run(table.party, "rolls", [table.asha], skill="Perception", grade="hard", how="ask")
    assert "against 35" in text_of(owner.do(table.asha, "roll", stat="standard:perception"))
    assert "The GM asks" not in owner.at(table.asha, "page").text


def test_several_asked_rolls_wait_on_every_page_of_their_player(table, gm, owner, fellow):
    for skill, grade in (("Perception", "easy"), ("Stealth", "hard"), ("Perception", "hard")):
        gm.run(table.party, "rolls", [table.asha], skill=skill, grade=grade, how="ask")
    assert offers_for(table.asha) == ["Roll Stealth · Hard", "Roll Perception · Hard"]
    pages = (owner.see(table.party, "page"), owner.at(table.odile, "page"), owner.get("/"))
    pages += (owner.see(table.party, "journal"), owner.get("/accounts/"))
    for page in (*pages, gm.see(table.party, "page")):
        assert text_of(page).count("Asha Varr · The GM asks:") == 2
    assert "The GM asks" not in fellow.see(table.party, "page").text


def test_an_answer_from_another_sheet_does_not_redraw_that_sheet(table, gm, owner):
    gm.run(table.party, "rolls", [table.asha], skill="Stealth", how="ask")
    url = reverse("character:answer", args=[table.asha.pk, table.asha.prompts.get().pk])
    page = {"Tableside-Page": table.odile.get_absolute_url()}
    answer = owner.intend(url, {"offer": "Roll Stealth · Standard"}, **page)
    assert "Asha Varr: Stealth" in text_of(answer)
    assert ("panel-" in answer.text, answer["Tableside-Revision"]) == (False, "0")


def test_the_gm_withdraws_one_request(table, gm, owner):
    gm.run(table.party, "rolls", [table.asha, table.corin], skill="Stealth", how="ask")
    stale = answer_later(owner, table.asha, "Roll Stealth · Standard")
    gm.intend(
        reverse("character:withdraw_prompt", args=[table.asha.pk, table.asha.prompts.get().pk])
    )
    assert refusal_of(stale()) == "That has been withdrawn."
    assert offers_for(table.corin) == ["Roll Stealth · Standard"]


def test_a_secret_roll_neither_answers_nor_overtakes(table, gm, owner, dice):
    dice += [90]
    owner.do(table.asha, "roll", stat="standard:brawn")
    gm.run(table.party, "rolls", [table.asha], skill="Stealth", how="ask")
    before = owner.at(table.asha, "changes").text
    gm.run(table.party, "rolls", [table.asha], skill="Stealth", how="secret")
    assert owner.at(table.asha, "changes").text == before


def test_luck_on_a_secret_roll_leaves_a_line_that_its_player_sees(table, gm, owner, dice):
    dice += [90, 17]
    gm.run(table.party, "rolls", [table.asha], skill="Perception", how="secret")
    assert "play has moved on" in refusal_of(owner.take(table.asha, REROLL))
    assert "17 Perception" in text_of(gm.take(table.asha, REROLL))
    history = text_of(owner.at(table.asha, "history"))
    assert "Luck points 2 to 1" in history
    assert "Perception" not in history


def test_a_dialog_names_its_subject(table, gm):
    def title(character, action):
        return text_of(gm.at(character, "do", action=action, row="r1"))

    assert title(table.asha, "attack").startswith("Attack One-handed spear")
    assert title(table.corin, "cast").startswith("Cast Befuddle")
    assert title(table.asha, "roll_damage").startswith("Roll damage One-handed spear, 1d8+1+1d2")


def test_the_targets_come_with_a_chance_that_differs_from_the_sheets(table, gm):
    def targets(character, action):
        return text_of(gm.at(character, "targets", action=action, row="r1"))

    assert "You roll" not in targets(table.asha, "attack")
    gm.do(table.asha, "mark_condition", name="Prone")
    assert "against 38: Caravan guard 76% × 1/2 (Formidable, Prone)" in targets(
        table.asha, "attack"
    )
    gm.do(table.corin, "roll", stat="standard:athletics", grade="hard", keep="on")
    assert "(Hard)" in targets(table.corin, "cast")


def test_whoever_rolls_their_own_dice_is_asked_for_each(table, owner):
    owner.submit("account", paper="a4", rolls_own_dice="on")
    url = reverse("character:do", args=[table.asha.pk])
    answer, asked = owner.do(table.asha, "roll_damage", row="r1"), []
    for face in (7, 2):
        asked.append(re.search(r"Roll a (d\d+)", answer.text)[1])
        assert not table.asha.entries.exists()
        form = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', html.unescape(answer.text))
        answer = owner.intend(url, dict(form) | {"own_die": face})
    assert asked == ["d8", "d2"]
    assert "10 One-handed spear damage typed" in text_of(answer)
    assert "cannot show 9" in refusal_of(owner.do(table.asha, "roll_damage", row="r1", own_die=9))
