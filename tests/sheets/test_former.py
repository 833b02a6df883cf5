"""Characters and parties that have left, are archived, or are deleted."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from sheets.models import Character, FormerCharacter, Party
from sheets.services import characters
from tests.conftest import PASSWORD, apply, fresh
from tests.sheets.conftest import Visitor, refusal_of, text_of
from tests.sheets.test_parties import seat_of, undo_in

pytestmark = pytest.mark.slow


def former(gm, table):
    return text_of(gm.see(table.party, "former"))


@pytest.mark.parametrize("way", ["archive", "withdraw", "leave", "remove", "dismiss", "move"])
def test_gm_notes_stay_under_the_name_that_the_party_knew(way, table, gm, fellow):
    party = table.party
    corin = table.corin
    gm.set(corin, "gm_notes", "Owes the <b>guild</b>")
    assert "Corin" not in former(gm, table)
    if way in ("archive", "withdraw"):
        fellow.submit(f"character:{way}", corin.pk)
    elif way == "leave":
        fellow.submit("party:leave", party.pk)
    elif way == "remove":
        gm.submit("party:member", party.pk, seat_of(table, table.fellow), change="remove")
    elif way == "dismiss":
        gm.submit("party:dismiss", party.pk, corin.pk)
    else:
        fellow.submit("new_party", name="Elsewhere")
        fellow.submit("party:bring", Party.objects.get(name="Elsewhere").pk, corin.pk)
    fellow.set(corin, "name", "Alias")
    fellow.submit("character:withdraw", corin.pk)
    listed = former(gm, table)
    assert corin.name in listed
    assert "Owes the <b>guild</b>" in listed
    assert "Alias" not in listed
    fellow.submit("delete_account", password=PASSWORD)
    assert "Owes the <b>guild</b>" in former(gm, table)


def test_notes_on_those_who_left_before_the_upgrade_are_listed(table, gm, fellow):
    gm.set(table.corin, "gm_notes", "Owes the guild")
    gm.set(table.asha, "gm_notes", "Still here")
    fellow.submit("character:withdraw", table.corin.pk)
    fellow.set(table.corin, "name", "Alias")
    FormerCharacter.objects.all().delete()
    import_module("sheets.migrations.0008_fill_former_characters").fill(apps, None)
    kept = FormerCharacter.objects.values_list("name", "notes")
    assert list(kept) == [(table.corin.name, "Owes the guild")]


def test_the_gm_takes_one_character_out_and_can_undo_it(table, gm, owner):
    assert "/dismiss/" in gm.at(table.asha, "page").text
    undo = undo_in(gm.submit("party:dismiss", table.party.pk, table.asha.pk))
    assert (fresh(table.asha).party, fresh(table.odile).party) == (None, table.party)
    assert "Taken out of The Lantern Company" in text_of(owner.at(table.asha, "history"))
    assert Visitor(table.second_gm()).post(undo).status_code == 404
    gm.post(undo)
    assert fresh(table.asha).party == table.party
    assert "Asha" not in former(gm, table).partition("Those that have left")[2]


def test_a_character_is_not_put_back_after_its_player_has_left(table, gm, owner):
    undo = undo_in(gm.submit("party:dismiss", table.party.pk, table.asha.pk))
    owner.submit("party:leave", table.party.pk)
    assert "has moved on" in text_of(gm.post(undo, follow=True))
    assert fresh(table.asha).party is None


def test_an_archived_party_offers_no_link_and_takes_nobody_in(table, gm, owner):
    party = table.party
    gm.submit("party:links", party.pk, link="display")
    [solo] = apply(characters.copies, table.odile, table.owner, ["Solo"])
    gm.submit("party:archive", party.pk)
    for page in ("page", "members", "invite"):
        html = gm.see(party, page).text
        assert not any(link in html for link in ("/join/", "/display/", "?party=")), page
    assert "is archived" in text_of(owner.submit("party:bring", party.pk, solo.pk))
    assert fresh(solo).party is None

    file = owner.at(solo, "export").text
    upload = owner.post(f"/import/?party={party.pk}", {"text": file}).context["upload"]
    done = owner.post(f"/import/{upload.pk}/?party={party.pk}", follow=True)
    assert "is archived, so imports stay outside it" in text_of(done)
    assert Character.objects.filter(name="Solo", party=None).count() == 2


def test_the_display_waits_for_an_archived_party(table, gm):
    gm.submit("party:links", table.party.pk, link="display")
    link = f"/display/{fresh(table.party).display_token}/"
    gm.submit("party:archive", table.party.pk)
    waiting = Visitor().get(link)
    assert (waiting.status_code, "Lantern" in waiting.text) == (404, False)
    assert f'hx-get="{link}"' in waiting.text
    assert "HX-Refresh" not in Visitor().get(link, headers={"HX-Request": "true"})
    gm.post(f"{reverse('party:archive', args=[table.party.pk])}?undo")
    assert Visitor().get(link, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_an_archived_character_offers_no_share_link(table, owner):
    assert "/shared/" in owner.submit("character:share", table.asha.pk, link="new").text
    owner.submit("character:archive", table.asha.pk)
    assert "Share a read-only link" not in owner.at(table.asha, "page").text
    assert "/shared/" not in owner.at(table.asha, "share").text


def test_only_an_archived_character_can_be_deleted(table, gm, owner):
    assert "is not archived" in text_of(owner.submit("character:delete", table.asha.pk))
    gm.do(table.corin, "attack", row="r1", target=table.asha.pk)
    gm.run(table.party, "enter", [table.asha, table.corin])
    owner.submit("character:archive", table.asha.pk)
    assert "Delete Asha Varr for good?" in text_of(owner.at(table.asha, "delete"))
    assert fresh(table.asha)
    assert "Asha Varr is deleted" in text_of(owner.submit("character:delete", table.asha.pk))
    assert not Character.objects.filter(pk=table.asha.pk).exists()
    assert not refusal_of(gm.run(table.party, "step", step="next"))
    assert gm.see(table.party, "log").status_code == 200


def test_removed_npcs_are_deleted_only_as_many_as_were_asked_about(table, gm):
    first, second, staying = (table.npc(name) for name in ("First", "Second", "Staying"))
    gm.run(table.party, "change_npcs", [first], change="remove")
    removal = table.party.entries.get(kind="batch")
    assert "Delete 1 removed NPC for good?" in text_of(gm.see(table.party, "delete_npcs"))
    gm.run(table.party, "change_npcs", [second], change="remove")
    assert "none was deleted" in text_of(gm.submit("party:delete_npcs", table.party.pk, count=1))
    gm.submit("party:delete_npcs", table.party.pk, count=2)
    assert list(Character.objects.filter(is_npc=True)) == [staying]
    assert "have been deleted" in refusal_of(gm.undo(removal))


def test_deleting_a_party_keeps_its_players_characters_and_the_library(table, gm, owner):
    table.npc()
    spare = table.npc("Spare", placed=False)
    owner.do(table.asha, "damage", location="head")
    assert "is not archived" in text_of(gm.submit("party:delete", table.party.pk))
    gm.submit("party:archive", table.party.pk)
    gm.submit("party:delete", table.party.pk)
    assert not Party.objects.exists()
    assert list(Character.objects.filter(is_npc=True)) == [spare]
    assert "Head 6 to 5" in text_of(owner.at(table.asha, "history"))
