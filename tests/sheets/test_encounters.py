"""The order of turns, and taking its steps back."""

import re
from html import unescape

import pytest

from sheets.live import publish
from sheets.models import Character
from tests.conftest import fresh
from tests.sheets.conftest import Visitor, offers_for, refusal_of, text_of, topics_told


def order(table):
    names = {str(each.pk): each.name.split()[0] for each in Character.objects.all()}
    return [names[who] for who in fresh(table.party).current_encounter.ids]


def turn(table):
    fight = fresh(table.party).current_encounter
    return fight.round, Character.objects.get(pk=fight.turn).name.split()[0]


def test_initiative_by_each_games_rule(table, gm, dice):
    dice += [5, 1, 1, 1]  # Asha 5 + 9 and Corin 1 + 13 tie, and Corin has the higher DEX
    gm.run(table.party, "enter", [table.asha, table.corin, table.odile, table.jorun])
    assert order(table) == ["Corin", "Asha", "Odile", "Jorun"]
    gm.run(table.party, "initiative", **{str(table.jorun.pk): "20"})
    gm.run(table.party, "step", [table.odile], step="earlier")
    assert order(table) == ["Jorun", "Corin", "Odile", "Asha"]


def test_the_order_cycles_while_action_points_last(table, gm, owner, dice):
    dice += [10]
    gm.run(table.party, "enter", [table.asha, table.odile])
    turns = []
    for _ in range(4):
        gm.run(table.party, "step", step="act")
        turns.append(turn(table))
    assert turns == [(1, "Asha"), (1, "Odile"), (1, "Asha"), (2, "Asha")]
    assert fresh(table.asha).stats["vitals"]["turns"] == 2
    assert "Your turn · Round 2" in text_of(owner.at(table.asha, "page"))
    assert "Asha Varr’s turn" in text_of(owner.at(table.odile, "page"))


def test_someone_who_leaves_is_passed_over_and_an_ending_can_be_taken_back(table, gm, owner, dice):
    dice += [10]
    gm.run(table.party, "enter", [table.asha, table.odile])
    gm.run(table.party, "step", step="next")
    owner.submit("character:withdraw", table.asha.pk)
    gm.run(table.party, "step", step="end")
    assert order(table) == []
    gm.run(table.party, "step", step="back")
    for expected in ((1, "Odile"), (2, "Odile")):
        assert "Asha" not in gm.run(table.party, "step", step="next").text
        assert turn(table) == expected


def test_those_who_are_down_get_no_turn(table, gm, dice):
    dice += [10]
    gm.run(table.party, "enter", [table.asha, table.odile, table.jorun])
    gm.do(table.asha, "hit", amount=25, location="head")
    gm.do(table.odile, "mark_condition", name="Unconscious")
    gm.run(table.party, "step", step="next")
    assert turn(table) == (1, "Jorun")


@pytest.fixture
def fight(table, gm, dice):
    """Asha's turn in round 1, with Odile after her."""
    dice += [10]
    gm.run(table.party, "enter", [table.asha, table.odile])
    gm.run(table.party, "step", step="next")


def state(table):
    return fresh(table.party).encounter, fresh(table.asha).stats["vitals"]["turns"]


@pytest.mark.usefixtures("fight")
def test_back_retraces_every_step_with_its_action_points(table, gm):
    states = []
    for step in ("act", "next", "act", "later", "round", "leave", "end"):
        states.append(state(table))
        gm.run(table.party, "step", [table.asha], step=step)
        assert state(table) != states[-1]
    for earlier in reversed(states):
        assert not refusal_of(gm.run(table.party, "step", step="back"))
        assert state(table) == earlier
    for _ in range(2):  # the first round, and the joining
        gm.run(table.party, "step", step="back")
    assert order(table) == []
    assert "no step" in refusal_of(gm.run(table.party, "step", step="back"))


@pytest.mark.usefixtures("fight")
def test_a_step_has_its_own_undo_which_can_be_undone(table, gm):
    said = text_of(gm.run(table.party, "step", [table.odile], step="leave"))
    assert "Odile Fenwick left the encounter. Undo" in said
    for expected in (["Asha", "Odile"], ["Asha"]):
        gm.undo(table.party.entries.first())
        assert order(table) == expected
    gm.run(table.party, "step", step="back")
    assert order(table) == ["Asha", "Odile"]


@pytest.mark.usefixtures("fight")
def test_an_earlier_step_waits_for_the_later_ones(table, gm):
    gm.run(table.party, "step", step="next")
    assert "moved on" in refusal_of(gm.undo(table.party.entries.get(text="Round 1.")))
    assert turn(table) == (1, "Odile")


@pytest.mark.usefixtures("fight")
def test_turns_stay_out_of_the_log(table, gm):
    assert "Odile Fenwick’s turn. Undo" in text_of(gm.run(table.party, "step", step="next"))
    assert "’s turn" not in text_of(gm.see(table.party, "log"))


@pytest.mark.usefixtures("fight")
def test_the_order_follows_a_change_from_a_card(table, gm):
    hit = {"action": "hit", "amount": 30, "location": "chest"}
    answer = gm.intend(f"{table.asha.get_absolute_url()}do/", hit, view="party")
    assert "Asha Varr Major Wound: Chest" in text_of(answer)


def test_an_ended_encounters_npcs_are_removed_in_one_step_with_one_undo(table, gm):
    foes, _ = [table.npc("Wolf"), table.npc("Bear")], table.npc("Bystander")
    gm.run(table.party, "enter", [table.asha, *foes])
    assert "No such NPC" in refusal_of(gm.run(table.party, "change_npcs", change="clear"))
    assert "Remove its NPCs" in gm.run(table.party, "step", step="end").text
    assert "Remove its NPCs" not in gm.run(table.party, "change_npcs", change="clear").text
    present = table.party.characters.filter(is_npc=True, archived=False)
    assert [npc.name for npc in present.all()] == ["Bystander"]
    gm.undo(table.party.entries.get(kind="batch"))
    assert present.count() == 3


def action_points(character):
    return fresh(character).stats["vitals"]["turns"]


@pytest.mark.usefixtures("fight")
def test_two_gms_who_step_at_once_pass_one_turn(table, gm):
    seen = re.search(r'step=next&amp;at=([^"]+)', gm.see(table.party, "page").text)[1]
    assert not refusal_of(gm.run(table.party, "step", step="next", at=seen))
    second = Visitor(table.second_gm())
    assert "already moved on" in refusal_of(second.run(table.party, "step", step="next", at=seen))
    assert turn(table) == (1, "Odile")
    seen = re.search(r'step=back&amp;at=([^"]+)', gm.see(table.party, "page").text)[1]
    assert not refusal_of(gm.run(table.party, "step", step="back", at=seen))
    assert "already changed" in refusal_of(second.run(table.party, "step", step="back", at=seen))
    assert turn(table) == (1, "Asha")


@pytest.mark.usefixtures("fight")
def test_moving_whoever_acts_skips_nobody(table, gm):
    gm.run(table.party, "step", [table.asha], step="later")
    gm.run(table.party, "step", step="next")
    assert turn(table) == (1, "Odile")


@pytest.mark.usefixtures("fight")
def test_taking_out_whoever_acts_passes_over_the_fallen(table, gm):
    gm.run(table.party, "enter", [table.jorun])
    gm.do(table.odile, "mark_condition", name="Unconscious")
    gm.run(table.party, "step", [table.asha], step="leave")
    assert turn(table) == (1, "Jorun")


@pytest.mark.usefixtures("fight")
def test_a_newcomer_has_their_action_points(table, gm):
    for _ in range(2):
        gm.do(table.corin, "spend_action")
    gm.run(table.party, "enter", [table.corin])
    assert action_points(table.corin) == 2


@pytest.mark.usefixtures("fight")
def test_back_works_after_a_point_was_regained(table, gm, owner):
    gm.run(table.party, "step", step="act")
    owner.do(table.asha, "regain", pool="action_points")
    assert not refusal_of(gm.run(table.party, "step", step="back"))
    assert (turn(table), action_points(table.asha)) == ((1, "Asha"), 2)


@pytest.mark.usefixtures("fight")
def test_a_condition_ends_with_its_turns_and_comes_back_with_back(table, gm, fellow):
    def conditions():
        return [row["name"] for row in fresh(table.odile).sheet["conditions"]]

    gm.do(table.odile, "add_conditions", name="Dazzled", ends="turns", length=1)
    gm.do(table.odile, "add_conditions", name="Inspired", ends="encounter")
    gm.run(table.party, "step", step="next")
    assert conditions() == ["Dazzled", "Inspired"]
    gm.run(table.party, "step", step="next")
    assert conditions() == ["Inspired"]
    assert text_of(fellow.see(table.party, "log")).count("Dazzled") == 2
    gm.run(table.party, "step", step="back")
    assert conditions() == ["Dazzled", "Inspired"]
    gm.run(table.party, "step", step="end")
    assert conditions() == []


@pytest.mark.usefixtures("fight")
def test_the_log_has_a_line_for_each_round_and_none_for_action_points(table, gm, owner):
    owner.do(table.asha, "spend", pool="action_points")
    for _ in range(3):
        gm.run(table.party, "step", step="act")
    log = text_of(gm.see(table.party, "log"))
    assert "Round 2." in log
    assert "Action points" not in log
    assert "Action points 2 to 1" in text_of(owner.at(table.asha, "history"))


def test_luck_on_initiative_changes_the_order_and_its_undo_changes_it_back(table, gm, owner, dice):
    dice += [1, 1, 10, 1]
    gm.run(table.party, "enter", [table.asha, table.odile])
    assert order(table) == ["Odile", "Asha"]
    [luck] = offers_for(table.asha)
    owner.take(table.asha, luck)
    assert order(table) == ["Asha", "Odile"]
    owner.undo(table.asha.entries.first())
    assert (order(table), offers_for(table.asha)) == (["Odile", "Asha"], [luck])
    gm.run(table.party, "step", step="next")
    assert offers_for(table.asha) == []


def test_players_cannot_tell_when_a_hidden_npc_acts(table, gm, fellow, monkeypatch):
    first, second = table.npc("First"), table.npc("Second")
    totals = {first: 30, table.odile: 20, second: 15, table.jorun: 10}
    gm.run(table.party, "enter", totals)
    gm.run(table.party, "initiative", **{str(each.pk): n for each, n in totals.items()})
    heard = []
    monkeypatch.setattr(publish, "send", lambda sent: heard.extend(topics_told(sent)))
    seen = []
    for _ in totals:
        heard.clear()
        gm.run(table.party, "step", step="next")
        whose = re.search(r"(\w+) \w+’s turn", text_of(fellow.see(table.party, "page")))[1]
        seen.append((whose, any(topic.endswith(":players") for topic in heard)))
    assert seen == [("Odile", True), ("Odile", False), ("Odile", False), ("Jorun", True)]


def test_the_gm_is_told_that_a_hidden_turn_is_not_seen(table, gm):
    npc = table.npc()
    gm.run(table.party, "enter", [npc])
    gm.run(table.party, "step", step="next")
    assert "someone else’s turn" in text_of(gm.see(table.party, "page"))
    gm.run(table.party, "change_npcs", [npc], change="reveal")
    assert "someone else’s turn" not in text_of(gm.see(table.party, "page"))


def test_the_gm_is_offered_to_reveal_hidden_npcs_before_the_fight_and_on_their_turns(table, gm):
    def reveal(label):
        page = gm.see(table.party, "page").text
        [url] = re.findall(f'data-send="([^"]*)">{label}<', page)
        assert not refusal_of(gm.intend(unescape(url), view="party"))
        return [fresh(each).revealed for each in npcs]

    npcs = [table.npc("Wolf"), table.npc("Bear")]
    gm.run(table.party, "enter", npcs)
    gm.run(table.party, "initiative", **{str(npcs[0].pk): "99"})
    assert reveal("Reveal them") == [True, True]
    assert "hidden NPC" not in text_of(gm.see(table.party, "page"))
    gm.run(table.party, "change_npcs", npcs, change="hide")
    gm.run(table.party, "step", step="next")
    assert reveal("Reveal Wolf") == [True, False]


@pytest.mark.parametrize("down", [False, True])
def test_a_round_without_a_turn_counts_as_one_turn(table, gm, fight, down):
    if down:
        gm.do(table.odile, "mark_condition", name="Unconscious")
    gm.do(table.odile, "add_conditions", name="Stunned", ends="turns", length=3)
    gm.run(table.party, "step", step="round")
    assert fresh(table.odile).stats["conditions"][-1]["left"] == "2 turns"
