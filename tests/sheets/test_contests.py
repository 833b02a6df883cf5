"""Opposed rolls and exchanges, between people: who is asked, who sees what, and one undo."""

import re

import pytest
from django.urls import reverse

from sheets.models.parties import new_token
from sheets.services import recaps
from tests.conftest import fresh
from tests.sheets.conftest import Visitor, offers_for, refusal_of, text_of, waiting_for

PARRY = "Parry with Round or riot shield"


@pytest.fixture
def goblin(table, gm):
    """Revealed, and in an encounter with Asha. Its secrets are numbers that nothing else has."""
    npc = table.npc(
        "Goblin",
        overrides={"styles:r1": "83", "locations:chest": "47", "standard:endurance": "59"},
        armour={"chest": 3},
    )
    gm.run(table.party, "change_npcs", [npc], change="reveal")
    gm.run(table.party, "enter", [table.asha, npc])
    gm.run(table.party, "step", step="next")
    return npc


def attack(visitor, attacker, target, **values):
    return visitor.do(attacker, "attack", row="r1", target=target.pk, **values)


def on_contest(visitor, table, name, query=""):
    url = reverse(f"party:{name}", args=[table.party.pk, table.party.contests.first().pk])
    return visitor.intend(url + query)


def sheets(*characters):
    return [fresh(each).sheet for each in characters]


@pytest.fixture
def landed(table, owner, gm, goblin, dice):
    """Asha has hit the goblin's chest for 5 + 1 + 2, less 3 armour. Returns the sheets before."""
    before = sheets(table.asha, goblin)
    dice += [40, 90, 5, 2, 11]
    attack(owner, table.asha, goblin)
    gm.take(goblin, PARRY)
    assert not refusal_of(owner.take(table.asha, "Roll damage"))
    assert fresh(goblin).sheet["damage"] == {"chest": 5}
    return before


def test_only_the_defender_and_the_gm_are_asked(table, owner, gm, fellow, goblin):
    attack(gm, goblin, table.asha)
    for page in (owner.at(table.asha, "page"), owner.see(table.party, "page"), owner.get("/")):
        assert f">{PARRY}<" in page.text
    assert f">{PARRY}<" in gm.see(table.party, "page").text
    watching = fellow.see(table.party, "page")
    assert "Waiting for Asha Varr" in watching.text
    assert PARRY not in watching.text
    assert fellow.take(table.asha, PARRY).status_code == 404
    assert not refusal_of(gm.take(table.asha, PARRY))
    assert [fresh(each).stats["vitals"]["turns"] for each in (table.asha, goblin)] == [1, 1]


def test_the_defender_reads_the_attacks_result_once_on_any_page(table, owner, gm, goblin, dice):
    dice += [5]
    attack(gm, goblin, table.asha)
    card = owner.at(table.asha, "page").text.partition('class="box contest')[2]
    label = re.search(r'role="group"\s+aria-label="(.*?)"', card)[1]
    assert label.endswith(" 05, Critical. Choose a defence.")
    assert re.sub("<[^>]*>", "", card.partition("contest-foot")[0]).count("Critical") == 1
    assert label in owner.get("/").text


def test_a_player_cannot_answer_for_the_gm_or_for_their_target(table, owner, goblin):
    attack(owner, table.asha, goblin)
    assert owner.take(goblin, "No defence").status_code == 404
    overrule = table.asha.prompts.waiting().get(gm_only=True)
    assert refusal_of(owner.take(table.asha, overrule.choices[0].label))
    theirs = reverse("character:answer", args=[table.asha.pk, waiting_for(goblin, PARRY).pk])
    assert refusal_of(owner.intend(theirs, {"offer": PARRY}))
    assert PARRY in offers_for(goblin)


def test_the_end_of_a_fight_leaves_the_card_of_the_latest_exchange(table, gm, goblin, dice):
    dice += [95, 95]
    for _ in range(2):
        attack(gm, goblin, table.asha)
    later, _ = table.party.contests.all()
    gm.run(table.party, "step", step="end")
    assert re.findall(r'id="contest-(\d+)"', gm.see(table.party, "page").text) == [str(later.pk)]


def test_an_earlier_exchange_that_ends_last_shows_its_result(table, owner, gm, goblin, dice):
    dice += [95, 95]
    attack(gm, goblin, table.asha)
    attack(owner, table.asha, goblin)
    later, earlier = table.party.contests.all()
    assert not refusal_of(owner.take(table.asha, "No defence"))
    shown = re.findall(
        r'"contest-(\d+)" class="box contest (\w+)', gm.see(table.party, "page").text
    )
    assert shown == [(str(later.pk), "open"), (str(earlier.pk), "finished")]
    gm.run(table.party, "step", step="end")
    assert "called off" in text_of(owner.see(table.party, "log"))
    assert "box contest" in owner.at(table.asha, "page").text
    gm.run(table.party, "enter", [table.asha])
    assert "box contest" not in owner.at(table.asha, "page").text


def test_luck_stays_on_offer_while_another_exchange_moves_on(table, owner, gm, goblin, dice):
    dice += [5, 95, 96]
    attack(gm, goblin, table.asha)
    attack(owner, table.asha, goblin)
    missed, hit = table.party.contests.all()
    assert not refusal_of(gm.take(goblin, "No defence"))
    assert not refusal_of(gm.take(table.asha, PARRY))
    assert (fresh(missed).status, fresh(hit).status) == ("finished", "open")
    assert f'"contest-{missed.pk}"' not in gm.see(table.party, "page").text
    shown = re.findall(r'"contest-(\d+)"', owner.at(table.asha, "page").text)
    assert shown == [str(missed.pk), str(hit.pk)]


def test_other_rolls_leave_the_luck_of_an_exchange_that_is_open(table, owner, gm, goblin, dice):
    dice += [95]
    attack(owner, table.asha, goblin)
    luck = waiting_for(table.asha, "Luck: reroll")
    attack(gm, goblin, table.asha)
    owner.do(table.asha, "roll", stat="standard:athletics")
    assert not refusal_of(gm.run(table.party, "enter", [table.asha]))
    assert table.asha.prompts.waiting().contains(luck)


def test_a_helpful_spell_offers_allies_first_and_a_hostile_one_foes(table, gm, fellow, goblin):
    def targets(row):
        page = fellow.at(table.corin, "targets", action="cast", row=row)
        return re.findall('aria-label="Target (.*?)"', page.text)

    gm.run(table.party, "enter", [table.corin])
    assert (targets("r1"), targets("r2")) == (["Goblin", "Asha Varr"], ["Asha Varr", "Goblin"])


def test_a_spell_with_no_target_takes_an_action_point_in_an_encounter(table, gm, goblin):
    def left_after_casting():
        assert not refusal_of(gm.do(table.corin, "cast", row="r3"))
        return fresh(table.corin).stats["vitals"]["turns"]

    assert left_after_casting() == 2
    gm.run(table.party, "enter", [table.corin])
    assert left_after_casting() == 1


def test_a_prompt_is_answered_once(table, owner, gm, goblin):
    attack(gm, goblin, table.asha)
    url = reverse("character:answer", args=[table.asha.pk, waiting_for(table.asha, PARRY).pk])
    first, repeat = (owner.intend(url, {"offer": PARRY}, key="lost") for _ in range(2))
    assert (refusal_of(first), refusal_of(repeat)) == (None, None)
    assert "Goblin" in text_of(repeat)
    assert refusal_of(gm.intend(url, {"offer": "Evade"})) == "That has been answered already."
    assert fresh(table.asha).stats["vitals"]["turns"] == 1


@pytest.mark.parametrize("role", ["owner", "gm"])
def test_one_undo_takes_back_both_sheets_and_leaves_the_rolls(table, role, fellow, goblin, landed):
    visitor, after = Visitor(getattr(table, role)), sheets(table.asha, goblin)
    assert on_contest(fellow, table, "undo_contest").status_code == 404
    assert "Undid: Asha Varr ▸ Goblin" in text_of(on_contest(visitor, table, "undo_contest"))
    assert sheets(table.asha, goblin) == landed
    assert (offers_for(table.asha), offers_for(goblin)) == ([], [])
    assert "undone already" in refusal_of(on_contest(visitor, table, "undo_contest"))
    assert "40 against 76" in text_of(fellow.see(table.party, "log"))
    on_contest(visitor, table, "undo_contest", "?redo")
    assert sheets(table.asha, goblin) == after
    assert not refusal_of(visitor.undo(table.asha.entries.get(kind="contest")))
    assert sheets(table.asha, goblin) == landed


def test_an_exchange_can_be_undone_in_the_next_round(table, gm, goblin, landed):
    gm.run(table.party, "step", step="round")
    assert not refusal_of(on_contest(gm, table, "undo_contest"))
    assert sheets(table.asha, goblin) == landed


def test_redoing_an_unfinished_exchange_asks_again(table, owner, goblin):
    attack(owner, table.asha, goblin)
    on_contest(owner, table, "undo_contest")
    on_contest(owner, table, "undo_contest", "?redo")
    assert PARRY in offers_for(goblin)
    assert table.party.contests.get().status == "open"


def test_the_log_has_one_line_for_an_exchange(table, gm, owner, goblin, landed):
    for visitor in (gm, owner):
        kinds = [entry.kind for entry in visitor.see(table.party, "log").context["entries"]]
        assert kinds[:2] == ["contest", "turn"]


def everything_seen_by(table, visitor):
    table.party.display_token = new_token()
    table.party.save(update_fields=["display_token"])
    pages = [visitor.at(table.asha, name) for name in ("page", "changes", "history")]
    pages += [visitor.see(table.party, name) for name in ("page", "changes", "log")]
    pages += [visitor.at(table.asha, "targets", action="attack", row="r1"), visitor.get("/")]
    pages += [visitor.get(f"/display/{table.party.display_token}/{end}") for end in ("", "log/")]
    return " ".join(page.text for page in pages)


def test_players_learn_no_number_of_an_npc(table, gm, owner, goblin, landed):
    def secrets_in(page):
        words = re.sub(r'<(?![^>]*title=)[^>]+>|(data-send|hx-get|id)="[^"]*"', " ", page)
        return set(re.findall(r"against 83|\b47\b|less 3|3 armour", words))

    assert {"against 83", "47"} <= secrets_in(gm.see(table.party, "log").text)
    assert secrets_in(everything_seen_by(table, owner)) == set()


def test_a_hidden_attacker_stays_unknown_and_cannot_be_a_target(table, gm, owner, dice):
    weapons = [{"name": "POISONFANG", "damage": "1d6"}]
    lurker = table.npc("LURKER", weapons=weapons)
    dice += [33, 6, 2, 2]
    attack(gm, lurker, table.asha)
    seen = owner.take(table.asha, "No defence").text + everything_seen_by(table, owner)
    gm.take(lurker, "Roll damage")
    seen += everything_seen_by(table, owner)
    seen += owner.see(table.party, "log", character=lurker.pk).text.partition("<ul")[2]
    assert "Someone ▸ Asha Varr" in seen
    assert [each for each in ("LURKER", "POISONFANG", str(lurker.pk)) if each in seen] == []
    assert "no longer at the table" in refusal_of(attack(owner, table.asha, lurker))


@pytest.mark.parametrize("how", ["withdraw", "archive"])
def test_an_exchange_is_dropped_when_its_target_leaves(table, gm, owner, goblin, dice, how):
    dice += [40]
    attack(gm, goblin, table.asha)
    owner.take(table.asha, "No defence")
    url = reverse("character:answer", args=[goblin.pk, waiting_for(goblin, "Roll damage").pk])
    owner.submit(f"character:{how}", table.asha.pk)
    assert refusal_of(gm.intend(url, {"offer": "Roll damage"})) == "That has been withdrawn."
    assert fresh(table.asha).sheet["damage"] == table.asha.sheet["damage"]
    assert "has left the table" in refusal_of(on_contest(gm, table, "undo_contest"))


def test_the_gm_drops_an_exchange(table, gm, owner, goblin):
    attack(gm, goblin, table.asha)
    assert on_contest(owner, table, "drop_contest").status_code == 404
    on_contest(gm, table, "drop_contest")
    assert offers_for(table.asha) == []
    assert "over already" in refusal_of(on_contest(gm, table, "drop_contest"))


def test_across_games_the_damage_fills_in_the_targets_hit(table, owner, gm, goblin, dice):
    dice += [40, 5, 2]
    attack(gm, goblin, table.odile)
    gm.take(goblin, "Roll damage")
    [prompt] = table.odile.prompts.waiting().filter(kind="offer")
    [offer] = prompt.choices
    assert (offer.action, offer.values["amount"]) == ("hit", "8")
    owner.take(table.odile, offer.label, track="extensive")
    assert fresh(table.odile).sheet["damage"]["extensive"] == 8


def test_a_secret_attack_on_a_target_is_refused(table, gm, goblin):
    assert "cannot be secret" in refusal_of(attack(gm, goblin, table.asha, secret="on"))


def oppose(gm, table, **values):
    sides = {"first_who": table.asha.pk, "second_who": table.corin.pk}
    return gm.run(
        table.party, "oppose", first_skill="Brawn", second_skill="Brawn", **sides, **values
    )


def test_an_opposed_roll_is_in_both_histories_and_is_judged_afresh(table, gm, owner, fellow, dice):
    def winners():
        pages = (owner.at(table.asha, "history"), fellow.at(table.corin, "history"))
        return [set(re.findall(r"(\w+) \w+ wins", text_of(page))) for page in pages]

    gm.do(table.asha, "override", stat="standard:brawn", value=130)
    gm.do(table.corin, "override", stat="standard:brawn", value=62)
    dice += [40, 55, 2]
    said = text_of(oppose(gm, table))
    assert ("40 against 100" in said, "55 against 32" in said) == (True, True)
    assert winners() == [{"Asha"}, {"Asha"}]
    fellow.take(table.corin, "Luck: reroll")
    assert winners() == [{"Corin"}, {"Corin"}]
    assert "Luck points 3 to 2" in text_of(fellow.at(table.corin, "history"))


@pytest.fixture
def maimed(table, owner, gm, goblin, dice):
    """The goblin has given Asha's right arm a Major Wound, and she has yet to resist it."""
    dice += [40]
    attack(gm, goblin, table.asha)
    owner.take(table.asha, "No defence")
    dice += [8, 2, 14]
    gm.take(goblin, "Roll damage")
    gm.take(goblin, "Overrule the damage", amount="14")
    assert "Major Wound: Right Arm" in fresh(table.asha).stats["vitals"]["condition"]


@pytest.mark.parametrize("action", ["endure", "stun", "cheat_fate"])
def test_a_wound_that_an_exchange_will_settle_is_not_settled_on_the_sheet(
    table, owner, gm, maimed, action
):
    assert "on its card" in refusal_of(owner.do(table.asha, action, location="right_arm"))
    assert "on its card" not in refusal_of(owner.do(table.asha, action, location="left_arm"))
    on_contest(gm, table, "drop_contest")
    assert not refusal_of(owner.do(table.asha, action, location="right_arm"))


def test_luck_from_the_sheet_after_an_exchange_rewrites_the_recap(table, owner, maimed, dice):
    dice += [1]
    owner.take(table.asha, "Roll Endurance")
    owner.do(table.asha, "cheat_fate", location="right_arm")
    assert "Asha Varr: Serious Wound: Right Arm." in recaps.of_session(table.party, None)


def test_luck_from_the_sheet_leaves_nothing_of_the_major_wound(table, owner, gm, maimed, dice):
    dice += [90]
    owner.take(table.asha, "Roll Endurance")
    assert "Luck: reroll" in offers_for(table.asha)
    owner.do(table.asha, "cheat_fate", location="right_arm")
    conditions = [row["name"] for row in fresh(table.asha).sheet["conditions"]]
    assert conditions == ["Right Arm useless"]
    assert not table.party.contests.get().prompts.waiting().exists()
    for page in (owner.at(table.asha, "page"), gm.see(table.party, "page")):
        assert "Major Wound" not in text_of(page)


def test_a_wound_elsewhere_leaves_an_exchange_to_be_overruled(table, owner, gm, maimed, dice):
    dice += [90]
    owner.take(table.asha, "Roll Endurance")
    owner.do(table.asha, "hit", location="left_leg", amount=13)
    assert not refusal_of(owner.do(table.asha, "cheat_fate", location="left_leg"))
    assert "Overrule: it holds" in gm.see(table.party, "page").text


def test_ending_an_encounter_says_what_it_drops(table, gm, maimed):
    assert "and called off 1 unfinished exchange." in gm.run(table.party, "step", step="end").text


def test_someone_who_is_down_is_told_so_as_they_aim(table, owner, goblin):
    def aiming():
        return owner.at(table.odile, "targets", action="attack", row="r1").text

    assert "Out of action" not in aiming()
    owner.do(table.odile, "mark_condition", name="Unconscious")
    assert "Out of action" in aiming()
