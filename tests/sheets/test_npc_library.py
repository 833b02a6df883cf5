"""The NPC dialog, the bestiary, saving an NPC back, and prepared encounters."""

import re

import pytest
from django.urls import reverse

from sheets.models import Character
from sheets.services import characters, encounters, parties
from tests.conftest import apply, fresh
from tests.sheets.conftest import Visitor, refusal_of, text_of

pytestmark = pytest.mark.slow

BEAR = "d100:bear_grizzly"


def on_table(table):
    return {each.name: each for each in table.party.characters.filter(is_npc=True, archived=False)}


def library_of(user):
    return user.characters.filter(is_npc=True, party=None, archived=False)


def inputs_of(response):
    return re.findall(r'<input[^>]*\sname="([^"]+)"', response.text)


def test_the_bestiary_is_in_the_dialog_and_goes_on_the_table(table, gm):
    offered = [name for name in inputs_of(gm.see(table.party, "npcs")) if ":" in name]
    assert len(offered) == 10
    assert not refusal_of(gm.run(table.party, "npcs", **dict.fromkeys(offered, 1) | {BEAR: 2}))
    placed = on_table(table)
    assert len(placed) == 11
    bear = placed["Bear (Grizzly) 2"]
    assert bear.hidden
    assert bear.stats["stat"]["damage_modifier"]["text"] == "+1d12"
    assert not library_of(table.gm).exists()
    gm.undo(table.party.entries.get(kind="batch"))
    assert not on_table(table)


def test_a_library_of_5000_is_searched_and_its_dialog_can_be_sent(table, gm):
    wanted = table.npc("Élan the Ferryman", placed=False)
    blank = {"owner": table.gm, "game": "d100", "version": 1, "sheet": {}, "stats": {}}
    Character.objects.bulk_create(
        Character(name=f"Extra {n}", is_npc=True, **blank) for n in range(4999)
    )
    dialog = gm.see(table.party, "npcs")
    assert "And 4,980 more" in text_of(dialog)
    assert inputs_of(gm.see(table.party, "find_npcs", q="ferry élan")) == [str(wanted.pk)]
    assert inputs_of(gm.see(table.party, "find_npcs", q="BEAR")) == [BEAR]
    sent = dict.fromkeys(inputs_of(dialog), "") | {str(wanted.pk): 2}
    assert "5,000" in refusal_of(gm.run(table.party, "npcs", **sent))  # the account is full
    Character.objects.filter(name__in=["Extra 0", "Extra 1"]).delete()
    assert not refusal_of(gm.run(table.party, "npcs", **sent))
    assert list(on_table(table)) == ["Élan the Ferryman 1", "Élan the Ferryman 2"]


def test_nothing_is_added_unless_all_are_in_ones_own_library(table, gm):
    bandit = table.npc(placed=False)
    second = Visitor(table.second_gm())
    assert str(bandit.pk) not in second.see(table.party, "npcs").text
    refused = second.run(table.party, "npcs", **{str(bandit.pk): 1, BEAR: 1})
    assert refusal_of(refused) == "One of those NPCs is no longer in your library."
    assert "at least one" in refusal_of(gm.run(table.party, "npcs", **{BEAR: ""}))
    assert "from 0 to 300" in refusal_of(gm.run(table.party, "npcs", **{BEAR: 301}))
    assert not on_table(table)


def save_back(client, npc):
    return client.intend(reverse("character:save_to_library", args=[npc.pk]))


def test_an_npc_is_saved_over_its_original_without_its_wounds(table, gm):
    original = table.npc(placed=False)
    gm.run(table.party, "npcs", **{str(original.pk): 2})
    npc = on_table(table)["Bandit 2"]
    gm.set(npc, "characteristics.STR", 18)
    gm.do(npc, "damage", location="head")
    gm.do(npc, "add_conditions", name="Prone")
    assert "Saved over Bandit in your library" in text_of(save_back(gm, npc))
    kept = library_of(table.gm).get()
    assert (kept.name, kept.stats["stat"]["STR"]["value"]) == ("Bandit", 18)
    assert (kept.sheet["damage"], kept.sheet["conditions"]) == ({}, [])
    assert fresh(npc).sheet["damage"] == {"head": 1}
    gm.undo(kept.entries.get())
    assert fresh(original).sheet == original.sheet


def test_a_creature_or_another_gms_npc_is_saved_as_a_new_one_once(table, gm):
    gm.run(table.party, "npcs", **{BEAR: 2})
    bear = on_table(table)["Bear (Grizzly) 2"]
    for user in (table.gm, table.second_gm()):
        assert "Added Bear (Grizzly) to your library" in text_of(save_back(Visitor(user), bear))
        assert "Saved over" in text_of(save_back(Visitor(user), bear))
        assert [each.name for each in library_of(user)] == ["Bear (Grizzly)"]
    gm.undo(library_of(table.gm).get().entries.last())
    assert not library_of(table.gm).exists()
    assert save_back(gm, table.asha).status_code == 404


@pytest.fixture
def plan(table, gm):
    bandit = table.npc(placed=False)
    foes = {BEAR: 1, str(bandit.pk): 2}
    url = reverse("party:prepare", args=[table.party.pk])
    gm.intend(url, {"name": "The cave", "notes": "It is hungry.", **foes})
    return table.party.prepared_encounters.get()


def send(client, route, plan, **values):
    url = reverse(f"party:{route}_prepared", args=[plan.party_id, plan.pk])
    return client.intend(url, values, view="party")


def test_a_prepared_encounter_starts_in_one_step_with_one_undo(table, gm, fellow, plan):
    assert not on_table(table)
    assert "The cave Bear (Grizzly), Bandit × 2" in text_of(gm.see(table.party, "enter"))
    seen = encounters.version_of(table.party)
    assert "It is hungry." in text_of(send(gm, "start", plan, at=seen))
    assert "already changed" in refusal_of(send(gm, "start", plan, at=seen))
    assert sorted(on_table(table)) == ["Bandit 1", "Bandit 2", "Bear (Grizzly)"]
    assert len(fresh(table.party).current_encounter.order) == 4 + 3
    for_players = fellow.see(table.party, "page").text + fellow.see(table.party, "log").text
    assert "Bandit 2" in for_players
    assert not re.search("The cave|hungry", for_players)

    assert not refusal_of(gm.undo(table.party.entries.get(kind="turn")))
    assert not on_table(table)
    assert not fresh(table.party).current_encounter.order
    assert not refusal_of(gm.undo(table.party.entries.get(kind="undo", character=None)))
    assert len(on_table(table)) == 3


def test_in_a_fight_a_prepared_encounter_brings_only_its_npcs(table, gm, plan):
    assert not refusal_of(send(gm, "edit", plan, name="More", reveal="", revision=1, **{BEAR: 1}))
    gm.run(table.party, "enter", [table.asha])
    send(gm, "start", plan)
    [bear] = on_table(table).values()
    assert bear.hidden
    assert set(fresh(table.party).current_encounter.ids) == {str(table.asha.pk), str(bear.pk)}


def test_a_prepared_encounter_says_which_npc_has_gone(table, gm, plan):
    gone = "Bandit is no longer in the library. Take it out of The cave."
    apply(characters.archive, bandit := library_of(table.gm).get())
    assert refusal_of(send(gm, "start", plan)) == gone
    apply(characters.restore, bandit)
    second = table.second_gm()
    assert not refusal_of(send(Visitor(second), "start", plan))
    apply(parties.set_gm, table.party, table.gm, False)
    assert refusal_of(send(Visitor(second), "start", plan)) == gone


def test_a_stale_form_or_a_deleted_encounter_changes_nothing(table, gm, plan):
    stale = send(gm, "edit", plan, name="Late", revision=0, **{BEAR: 1})
    assert "changed since you opened it" in refusal_of(stale)
    assert fresh(plan).name == "The cave"
    send(gm, "delete", plan)
    assert refusal_of(send(gm, "start", plan)) == "That prepared encounter has been deleted."
