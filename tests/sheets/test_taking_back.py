"""What an undo does to the prompts and contests around the thing that it takes back."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from tests.conftest import fresh
from tests.sheets.conftest import offers_for, refusal_of, waiting_for
from tests.sheets.test_contests import PARRY, attack, on_contest, sheets

REROLL = "Luck: reroll"


@pytest.fixture
def goblin(table, gm):
    npc = table.npc("Goblin")
    gm.run(table.party, "change_npcs", [npc], change="reveal")
    return npc


def latest_undo(table):
    return table.party.entries.filter(kind="undo", character=None).first()


def test_undoing_an_exchange_brings_back_the_offer_that_it_overtook(table, owner, gm, goblin, dice):
    dice += [90]
    owner.do(table.asha, "roll", stat="standard:brawn")
    before = offers_for(table.asha)
    assert REROLL in before
    attack(gm, goblin, table.asha)
    asked = offers_for(table.asha)
    on_contest(gm, table, "undo_contest")
    assert offers_for(table.asha) == before
    on_contest(gm, table, "undo_contest", "?redo")
    assert offers_for(table.asha) == asked


def test_one_undo_takes_back_a_hit_across_games(table, owner, gm, goblin, dice):
    before = sheets(table.odile)
    dice += [40, 5, 2]
    attack(gm, goblin, table.odile)
    gm.take(goblin, "Roll damage")
    page = owner.get(table.odile.get_absolute_url()).text
    assert "Take a hit of 8" in page[: page.index('aria-label="Sections"')]  # on top of every tab
    assert page.count("Take a hit of 8</button>") == 1
    blow = waiting_for(table.odile, "Take a hit of 8")
    url = reverse("character:answer", args=[table.odile.pk, blow.pk])
    preview = owner.get(url, {"offer": "Take a hit of 8"}).context["preview"]
    assert "Extensive 0 to 8" in owner.get(f"{preview}&track=extensive").text
    owner.take(table.odile, "Take a hit of 8", track="extensive")
    after = sheets(table.odile)
    assert after != before
    for query, expected in (("", before), ("?redo", after), ("", before)):
        assert not refusal_of(on_contest(owner, table, "undo_contest", query))
        assert sheets(table.odile) == expected
        assert offers_for(table.odile) == []


@pytest.mark.parametrize(("who", "on_top"), [("gm", True), ("owner", False)])
def test_a_roll_owed_to_someone_elses_blow_is_on_top(request, table, owner, who, on_top):
    request.getfixturevalue(who).do(table.odile, "hit", amount=1, track="critical")
    top, _, rest = owner.get(table.odile.get_absolute_url()).text.partition('aria-label="Sections"')
    assert ("Trauma roll, 1d6" in top, "Trauma roll, 1d6" in rest) == (on_top, not on_top)


def test_a_blow_stored_before_offers_were_urgent_is_on_top_once_migrated(table, owner):
    owner.do(table.odile, "hit", amount=1, track="critical")
    trauma = table.odile.prompts.get()
    blow = {"label": "Take a hit of 8", "action": "hit", "values": {"amount": "8"}, "owed": True}
    table.odile.prompts.create(kind="offer", cause=trauma.cause, offers=[blow], owed=True)
    import_module("sheets.migrations.0012_mark_urgent_offers").mark(apps, None)
    top = owner.get(table.odile.get_absolute_url()).text.partition('aria-label="Sections"')[0]
    assert ("Take a hit of 8" in top, "Trauma roll" in top) == (True, False)


def test_an_exchange_can_be_undone_after_its_npc_was_cleared_away(table, owner, gm, goblin, dice):
    before = sheets(table.asha, goblin)
    dice += [33, 6, 2, 2]
    attack(gm, goblin, table.asha)
    owner.take(table.asha, "No defence")
    gm.take(goblin, "Roll damage")
    assert sheets(table.asha) != before[:1]
    gm.run(table.party, "change_npcs", [goblin], change="remove")
    assert not refusal_of(on_contest(owner, table, "undo_contest"))
    assert sheets(table.asha, goblin) == before


def test_a_refused_undo_does_not_name_a_hidden_npc(table, owner, gm, dice):
    lurker = table.npc("LURKER")
    dice += [40, 5, 2, 11]
    attack(gm, table.asha, lurker)
    gm.take(lurker, "No defence")
    owner.take(table.asha, "Roll damage")
    [location] = fresh(lurker).sheet["damage"]
    gm.do(lurker, "heal", location=location)
    refusal = refusal_of(on_contest(owner, table, "undo_contest"))
    assert refusal.startswith("That cannot be undone for a hidden character.")


def test_undoing_the_end_of_an_encounter_resumes_its_exchanges(table, gm, goblin):
    def standing():
        return table.party.contests.get().status, PARRY in offers_for(table.asha)

    gm.run(table.party, "enter", [table.asha, goblin])
    attack(gm, goblin, table.asha)
    gm.run(table.party, "step", step="end")
    assert standing() == ("dropped", False)
    gm.run(table.party, "step", step="back")
    assert standing() == ("open", True)
    gm.undo(latest_undo(table))
    assert standing() == ("dropped", False)
    gm.run(table.party, "step", step="back")
    assert not refusal_of(gm.take(table.asha, PARRY))


def test_redoing_initiative_leaves_one_offer_of_luck(table, gm):
    gm.run(table.party, "enter", [table.asha])
    gm.run(table.party, "initiative", roll="on")
    [latest] = table.asha.prompts.waiting()
    gm.run(table.party, "step", step="back")
    assert table.asha.prompts.waiting().get() != latest
    gm.undo(latest_undo(table))
    assert table.asha.prompts.waiting().get() == latest


def test_luck_on_initiative_can_be_undone_after_the_encounter(table, gm, owner):
    gm.run(table.party, "enter", [table.asha])
    owner.take(table.asha, REROLL)
    reroll = table.asha.entries.first()
    gm.run(table.party, "step", step="end")
    assert not refusal_of(owner.undo(reroll))
    assert fresh(table.asha).sheet["spent"] == table.asha.sheet["spent"]


@pytest.mark.parametrize("in_exchange", [False, True])
def test_a_wounds_roll_goes_when_an_earlier_hit_is_undone(table, gm, owner, dice, in_exchange):
    hit = {"location": "left_leg", "ignore_armour": "on"}
    if in_exchange:
        rat = table.npc("Rat", weapons=[{"name": "Bite", "damage": "1d4"}])
        dice += [33, 4, 1, 5]
        attack(gm, rat, table.asha)
        owner.take(table.asha, "No defence")
        gm.take(rat, "Roll damage")
    else:
        gm.do(table.asha, "hit", amount=3, **hit)
    first = table.asha.entries.first()
    rest = 6 - fresh(table.asha).sheet["damage"]["left_leg"]  # of the leg's 6 Hit Points
    owner.do(table.asha, "hit", amount=rest, **hit)
    assert "Roll Endurance" in offers_for(table.asha)
    gm.undo(first)
    assert fresh(table.asha).sheet["damage"]["left_leg"] == rest
    assert "Roll Endurance" not in offers_for(table.asha)
    gm.undo(table.asha.entries.filter(kind="undo").first())
    assert "Roll Endurance" in offers_for(table.asha)
