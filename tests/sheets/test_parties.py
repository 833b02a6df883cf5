import re

import pytest
from django.urls import reverse

from sheets.models import Character, Party, User
from sheets.services import characters, images, portraits
from tests.conftest import PASSWORD, apply, fresh
from tests.sheets.conftest import Visitor, text_of
from tests.sheets.test_portraits import picture

SIGN_UP = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
SETTINGS = {
    "name": "Renamed",
    "d100-generation": "points",
    "d100-tier": "any",
    "weird-century-rounding": "up",
}


def seat_of(table, user):
    return table.party.memberships.get(user=user).pk


def undo_in(response):
    return re.search(r'class="messages".*?action="([^"]+)"', response.text, re.S)[1]


@pytest.mark.parametrize("signup", ["open", "invite"])
def test_a_newcomer_signs_up_by_the_link_and_lands_in_the_party(table, settings, signup):
    settings.SIGNUP = signup
    assert "You are in The Lantern Company" in text_of(
        Visitor().submit("join", table.party.invite_token, **SIGN_UP)
    )
    assert not table.party.memberships.get(user__username="newcomer").is_gm


def test_renewing_the_link_ends_the_old_one(table, gm):
    gm.submit("party:links", table.party.pk, link="invitation")
    assert Visitor().get(f"/join/{table.party.invite_token}/").status_code == 404
    assert Visitor().get(f"/join/{fresh(table.party).invite_token}/").status_code == 200


def test_links_use_the_address_that_others_can_reach(table, gm, settings):
    settings.LAN_URL = "http://tablet.example:8000"
    page = gm.get(
        reverse("party:invite", args=[table.party.pk]), headers={"Host": "localhost:8000"}
    )
    assert f"http://tablet.example:8000/join/{table.party.invite_token}/" in page.text


def test_share_and_display_links_can_be_revoked(table, gm, owner):
    owner.submit("character:share", table.asha.pk, link="new")
    gm.submit("party:links", table.party.pk, link="display")
    links = (
        f"/shared/{fresh(table.asha).share_token}/",
        f"/display/{fresh(table.party).display_token}/",
    )
    assert ["Asha Varr" in Visitor().get(link).text for link in links] == [True, True]
    owner.submit("character:share", table.asha.pk, link="none")
    gm.submit("party:links", table.party.pk, link="none")
    assert [Visitor().get(link).status_code for link in links] == [404, 404]


def test_a_removed_member_keeps_their_character_and_can_be_put_back(table, gm, fellow):
    removed = gm.submit(
        "party:member", table.party.pk, seat_of(table, table.fellow), change="remove"
    )
    assert (
        fellow.see(table.party, "page").status_code == gm.at(table.corin, "page").status_code == 404
    )
    assert fellow.at(table.corin, "page").status_code == 200
    assert fellow.post(undo_in(removed)).status_code == 404
    gm.post(undo_in(removed))
    assert fresh(table.corin).party == table.party


def test_options_replace_a_characters_own_and_stay_when_it_leaves(table, gm, owner):
    [solo] = apply(characters.copies, table.odile, table.owner, ["Solo"])
    gm.submit("party:settings", table.party.pk, **SETTINGS)
    assert fresh(table.odile).stats["stat"]["extensive"]["value"] == 13
    assert "Extensive 12 to 13, Critical 8 to 9" in text_of(
        owner.submit("party:bring", table.party.pk, solo.pk)
    )
    owner.submit("party:leave", table.party.pk)
    assert (fresh(solo).party, fresh(solo).options["rounding"]) == (None, "up")


def test_handing_over_takes_the_npcs_along(table, gm, fellow):
    npc = table.npc()
    gm.submit("party:member", table.party.pk, seat_of(table, table.fellow), change="hand_over")
    assert gm.at(npc, "page").status_code == gm.see(table.party, "settings").status_code == 404
    assert fellow.at(npc, "page").status_code == fellow.at(table.asha, "page").status_code == 200


def test_the_last_gm_cannot_just_leave(table, gm):
    assert "A party needs a GM" in text_of(gm.submit("party:leave", table.party.pk))
    table.second_gm()
    assert "You have left" in text_of(gm.submit("party:leave", table.party.pk))


def test_archiving_a_party_stops_its_link_until_undone(table, gm):
    archived = gm.submit("party:archive", table.party.pk)
    assert Visitor().get(f"/join/{table.party.invite_token}/").status_code == 404
    gm.post(undo_in(archived))
    assert not fresh(table.party).archived


def test_players_keep_their_characters_when_the_last_gm_is_deleted(table, gm, owner):
    gm.do(table.asha, "damage", location="head")
    gm.run(table.party, "act", [table.asha], action="award_luck", amount=1)
    assert "not your password" in text_of(gm.submit("delete_account", password="wrong"))
    gm.submit("delete_account", password=PASSWORD)
    assert not Party.objects.exists()
    assert not User.objects.filter(username="gm").exists()
    assert "Head 6 to 5. A former member" in text_of(owner.at(table.asha, "history"))


def test_editing_a_copy_leaves_the_original_alone(table, owner):
    owner.set(table.asha, "private_notes", "Mine")
    owner.submit("character:copy", table.asha.pk)
    copy = Character.objects.get(name="Asha Varr (copy)")
    assert (copy.sheet, copy.party, copy.notes.count()) == (table.asha.sheet, None, 0)
    owner.set(copy, "gear.r1.name", "Flask")
    assert fresh(table.asha).sheet == table.asha.sheet != fresh(copy).sheet


def test_archiving_a_character_takes_it_off_the_dashboard_until_restored(table, owner, gm):
    archived = owner.submit("character:archive", table.asha.pk)
    assert "Asha" not in gm.see(table.party, "page").text
    assert gm.at(table.asha, "page").status_code == 404
    owner.post(undo_in(archived))
    assert "Asha" in gm.see(table.party, "page").text


def test_changed_rules_refresh_the_stored_stats(table):
    Character.objects.filter(pk=table.asha.pk).update(stats={})
    characters.refresh_all()
    assert fresh(table.asha).stats.whole() == table.asha.stats.whole()
    assert fresh(table.asha).revision == 2
    assert fresh(table.corin).revision == 1


def test_handing_over_asks_first(table, gm):
    address = reverse("party:member", args=[table.party.pk, seat_of(table, table.fellow)])
    assert 'value="hand_over"' not in gm.see(table.party, "members").text
    question = gm.get(address)
    assert "Hand over to fellow?" in text_of(question)
    assert 'name="change" value="hand_over"' in " ".join(question.text.split())
    assert table.party.memberships.get(is_gm=True).user == table.gm


def test_a_stale_options_form_does_not_undo_another_gms_change(table, gm):
    def form_in(response):
        forms = response.context["forms"]
        shown = {each.html_name: each.value() or "" for form in forms.forms for each in form}
        return shown | {"version": forms.version}

    stale = form_in(gm.see(table.party, "settings"))
    other = stale | {"weird-century-rounding": "up", "sheets_open": "on"}
    for _ in range(2):  # a double tap is not a clash
        saved = Visitor(table.gm).submit("party:settings", table.party.pk, **other)
        assert "The options are saved" in text_of(saved)
    refused = gm.submit("party:settings", table.party.pk, **stale | {"name": "Renamed"})
    assert "Not saved" in text_of(refused)
    assert "without notes is now yes." in text_of(refused)
    assert fresh(table.party).name == "The Lantern Company"
    gm.submit("party:settings", table.party.pk, **form_in(refused))
    party = fresh(table.party)
    assert (party.name, party.sheets_open) == ("Renamed", True)
    assert party.options["weird-century"]["rounding"] == "up"


def test_a_copy_leaves_behind_just_what_it_says(table, gm, owner):
    apply(portraits.change, table.asha, images.prepare(picture()), by=table.owner)
    owner.set(table.asha, "notes", "Open")
    owner.set(table.asha, "private_notes", "Mine")
    gm.set(table.asha, "gm_notes", "Theirs")
    owner.submit("character:share", table.asha.pk, link="new")
    said = text_of(owner.submit("character:copy", table.asha.pk))
    assert "in no party. Its history, share link, private notes and GM notes stay with" in said
    asha = fresh(table.asha)
    copy = Character.objects.get(name="Asha Varr (copy)")
    assert (copy.party, copy.share_token) == (None, None)
    assert (copy.entries.count(), copy.notes.count(), asha.notes.count()) == (0, 0, 2)
    assert (copy.sheet, copy.options) == (asha.sheet, asha.options)
    assert owner.at(copy, "portrait").content == owner.at(asha, "portrait").content
