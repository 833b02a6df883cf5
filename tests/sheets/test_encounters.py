"""The order of turns, and taking its steps back."""

import pytest

from sheets.models import Character
from tests.conftest import fresh
from tests.sheets.conftest import refusal_of, text_of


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
    assert "Asha Varr Down" in text_of(answer)


def test_an_ended_encounters_npcs_are_removed_in_one_step_with_one_undo(table, gm):
    foes, _ = [table.npc("Wolf"), table.npc("Bear")], table.npc("Bystander")
    gm.run(table.party, "enter", [table.asha, *foes])
    assert "No such NPC" in refusal_of(gm.run(table.party, "change_npcs", change="clear"))
    assert "Remove its NPCs" in gm.run(table.party, "step", step="end").text
    assert "Remove its NPCs" not in gm.run(table.party, "change_npcs", change="clear").text
    present = table.party.characters.filter(is_npc=True, archived=False)
    assert [npc.name for npc in present.all()] == ["Bystander"]
    gm.undo(table.party.entries.get(is_batch=True))
    assert present.count() == 3
