"""The GM's evening: table actions, rolls and NPCs."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.services import characters
from tests.conftest import apply, fresh
from tests.sheets.conftest import offers_for, refusal_of, text_of


def test_an_award_is_one_action_with_each_modifier_and_one_undo(table, gm):
    five = apply(characters.copies, table.asha, table.owner, list("ABCDE"), table.party)
    for character, charisma in zip(five, (6, 7, 12, 13, 19), strict=True):
        gm.set(character, "characteristics.CHA", charisma)
    gm.run(table.party, "act", five, action="award_experience", amount=3)
    assert [fresh(each).sheet["experience_rolls"] for each in five] == [2, 3, 3, 4, 5]
    gm.undo(table.party.entries.get(kind="batch"))
    assert [fresh(each).sheet["experience_rolls"] for each in five] == [0] * 5


def test_a_table_action_is_undone_for_all_or_for_none(table, gm):
    gm.run(table.party, "act", [table.asha, table.corin], action="award_experience", amount=1)
    gm.set(table.corin, "experience_rolls", 0)
    assert "Corin Quill" in refusal_of(gm.undo(table.party.entries.get(kind="batch")))
    assert fresh(table.asha).sheet["experience_rolls"] == 1


def test_a_new_game_session_in_all_three_games(table, gm):
    spends = {table.asha: "spend", table.odile: "spend_destiny", table.jorun: "spend_toughness"}
    for character, action in spends.items():
        assert not refusal_of(gm.do(character, action, pool="luck_points"))
    gm.run(table.party, "act", spends, action="new_session")
    assert [fresh(each).sheet for each in spends] == [each.sheet for each in spends]


def test_passing_time_is_previewed_and_then_heals_each_game(table, gm):
    hurt, day = (
        [table.asha, table.odile, table.jorun],
        {"action": "rest", "length": 1, "unit": "days"},
    )
    preview = text_of(gm.see(table.party, "outcome", who=[each.pk for each in hurt], **day))
    for healing in ("Left Arm 3 to 5", "Light 7 to 4", "Lethal 1 to 0, non-lethal 4 to 0"):
        assert healing in preview
    assert fresh(table.asha).revision == 1
    gm.run(table.party, "act", hurt, **day)
    assert [fresh(each).stats["vitals"]["severity"] for each in hurt] == [0, 1, 0]


def test_damaging_several_uses_each_games_armour(table, gm, dice):
    dice += [20]
    values = {"action": "blast", "amount": 6, "track": "light", "harm": "lethal"}
    gm.run(table.party, "act", [table.asha, table.odile, table.jorun], **values)
    assert fresh(table.asha).sheet["damage"]["head"] == 2
    assert fresh(table.odile).sheet["damage"] == {"light": 13}
    assert fresh(table.jorun).sheet["damage"] == {"lethal": 4, "non_lethal": 6}


def test_comparing_and_asking_for_a_roll(table, gm, owner, dice):
    both = [table.asha, table.corin]
    compared = gm.see(table.party, "compare", who=[each.pk for each in both], skill="Perception")
    assert text_of(compared) == "Corin Quill: 56% Asha Varr: 52%"
    gm.run(table.party, "rolls", both, skill="Perception", grade="hard", how="ask")
    assert "The GM asks: Roll Perception · Hard" in text_of(owner.at(table.asha, "page"))
    assert "against 35" in text_of(owner.take(table.asha, "Roll Perception · Hard"))
    assert "Roll Perception · Hard" not in offers_for(table.asha)
    assert offers_for(table.corin) == ["Roll Perception · Hard"]


def test_an_opposed_roll_names_the_winner(table, gm, dice):
    dice += [30]
    sides = {
        "first_who": table.asha.pk,
        "first_skill": "Stealth",
        "second_who": table.corin.pk,
        "second_skill": "Perception",
    }
    assert "Corin Quill wins" in text_of(gm.run(table.party, "oppose", first_typed="20", **sides))


def test_an_undo_that_was_undone_leaves_the_original_to_be_undone(table, gm):
    gm.run(table.party, "act", [table.asha], action="award_experience", amount=3)
    for _ in range(2):
        gm.undo(table.asha.entries.first())
    assert fresh(table.asha).sheet["experience_rolls"] == 3
    gm.undo(table.party.entries.get(kind="batch"))
    assert fresh(table.asha).sheet["experience_rolls"] == 0


def test_adding_npcs_is_one_undo_and_undo_keeps_the_partys_limit(table, gm, monkeypatch):
    gm.run(table.party, "npcs", **{str(table.npc(placed=False).pk): 3})
    gm.undo(table.party.entries.get(kind="batch"))
    assert gm.see(table.party, "page").text.count("<article") == 4
    monkeypatch.setattr("sheets.models.Party.MAX_CHARACTERS", 6)
    assert "at most 6" in refusal_of(gm.undo(table.party.entries.filter(character=None).first()))


def test_npcs_from_the_library_are_numbered_hidden_and_have_their_own_wounds(table, gm):
    original = table.npc(placed=False)
    for count in (4, 1):
        gm.run(table.party, "npcs", **{str(original.pk): count})
    placed = table.party.characters.filter(is_npc=True)
    assert [(npc.name, npc.hidden) for npc in placed] == [
        (f"Bandit {n}", True) for n in range(1, 6)
    ]
    gm.do(placed[1], "damage", location="head")
    assert [bool(npc.sheet["damage"]) for npc in (fresh(original), *placed.all())] == [
        False,
        False,
        True,
        False,
        False,
        False,
    ]


def test_removing_an_npc_can_be_undone(table, gm):
    npc = table.npc()
    gm.run(table.party, "change_npcs", [npc], change="remove")
    assert "Bandit" not in gm.see(table.party, "page").text
    gm.undo(npc.entries.get())
    assert "Bandit" in gm.see(table.party, "page").text


def test_a_party_holds_300(table, gm):
    original = table.npc(placed=False)
    assert "at most 300" in refusal_of(gm.run(table.party, "npcs", **{str(original.pk): 297}))
    assert table.party.characters.count() == 4


def test_the_dashboard_makes_as_many_queries_for_60_as_for_6(table, gm):
    counts = []
    for more in (2, 54):
        added = apply(characters.copies, table.asha, table.fellow, ["Twin"] * more, table.party)
        gm.run(table.party, "enter", added)
        with CaptureQueriesContext(connection) as queries:
            page = gm.see(table.party, "page")
            gm.see(table.party, "log")
        counts.append((page.text.count("<article"), len(queries)))
    assert counts == [(6, counts[0][1]), (60, counts[0][1])]


def test_a_change_redraws_only_its_own_card(table, gm):
    redrawn = gm.see(table.party, "changes", of=table.odile.pk)
    assert re.findall(r'<article id="card-([\w-]+)"', redrawn.text) == [str(table.odile.pk)]


@pytest.mark.parametrize(("hidden", "how"), [(True, ""), (False, "secret")])
def test_an_opposed_roll_can_be_secret_and_always_is_against_the_hidden(
    table, gm, owner, hidden, how
):
    sides = {"first_who": table.asha.pk, "second_who": (table.npc() if hidden else table.corin).pk}
    skills = {"first_skill": "Perception", "second_skill": "Stealth"}
    assert "wins" in text_of(gm.run(table.party, "oppose", how=how, **sides, **skills))
    for seen in (owner.see(table.party, "log"), owner.at(table.asha, "history")):
        assert "against" not in text_of(seen)


def test_a_skill_is_listed_once_however_the_games_spell_it(table, gm):
    gm.set(table.jorun, f"skills.{table.jorun.sheet['skills'][-1]['id']}.name", "first AID")
    assert "first AID" in gm.at(table.jorun, "page").text
    assert gm.see(table.party, "rolls").text.casefold().count(">first aid<") == 1


def test_what_only_some_games_ask_is_labelled_with_them(table, gm):
    asked = text_of(gm.see(table.party, "act", action="blast"))
    assert (
        asked.index("Who") < asked.index("Damage type (Weird Century)") < asked.index("Kind (MVA)")
    )


def test_bringing_a_removed_npc_back_never_doubles_a_name(table, gm):
    original = table.npc(placed=False)
    gm.run(table.party, "npcs", **{str(original.pk): 2})
    gm.run(
        table.party, "change_npcs", table.party.characters.filter(name="Bandit 2"), change="remove"
    )
    removal = table.party.entries.filter(kind="batch").first()
    gm.run(table.party, "npcs", **{str(original.pk): 1})
    assert "It is now Bandit 3" in text_of(gm.undo(removal))
    names = table.party.characters.filter(is_npc=True).values_list("name", flat=True)
    assert sorted(names) == ["Bandit 1", "Bandit 2", "Bandit 3"]


def test_an_npc_does_not_take_the_name_of_a_players_character(table, gm):
    gm.run(table.party, "npcs", **{str(table.npc("Asha Varr", placed=False).pk): 1})
    assert table.party.characters.get(is_npc=True).name == "Asha Varr 2"


def test_a_reveal_can_be_undone(table, gm, fellow):
    npc = table.npc()
    assert "Revealed Bandit. Undo" in text_of(
        gm.run(table.party, "change_npcs", [npc], change="reveal")
    )
    gm.undo(table.party.entries.get(kind="batch"))
    assert "Bandit" not in fellow.see(table.party, "page").text


def test_a_former_members_new_name_stays_out_of_the_log(table, owner, fellow):
    owner.do(table.asha, "tire")
    owner.submit("character:withdraw", table.asha.pk)
    owner.set(table.asha, "name", "Incognita")
    log = text_of(fellow.see(table.party, "log"))
    assert "Asha Varr: Fatigue" in log
    assert "Incognita" not in log
