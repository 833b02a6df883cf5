"""Writing a party's homebrew, exchanging it, and meeting it in the guide and on a sheet."""

import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pypdf import PdfReader

from sheets.models import Character, Draft
from sheets.services import homebrew, parties
from tests.conftest import FIXTURES, fresh
from tests.sheets.conftest import Visitor, refusal_of, text_of

FILE = (FIXTURES / "homebrew.json").read_bytes()


class Reusable(SimpleUploadedFile):
    def read(self, *size):
        self.seek(0)
        return super().read(*size)


def upload_of(content):
    return Reusable("ours.json", content)


def bring_in(client, party, content=FILE, **values):
    return text_of(
        client.submit("party:import_homebrew", party.pk, file=upload_of(content), **values)
    )


def write(client, party, kind, game="d100", **values):
    return client.submit("party:new_homebrew", party.pk, game, kind, **values)


@pytest.fixture
def party(table, gm):
    assert "Added 12 entries" in bring_in(gm, table.party)
    return table.party


def test_bad_homebrew_names_every_cause_and_keeps_the_form(table, gm):
    page = write(gm, table.party, "career", name="Spy", standard="Ride, Stelth", styles="many")
    assert "“Stelth” is not a standard skill. Did you mean Stealth?" in text_of(page)
    assert all(typed in page.text for typed in ('value="Spy"', "Ride, Stelth", 'value="many"'))
    page = write(gm, table.party, "weapon", name="Glaive", damage="3d", size="L", cutting="on")
    assert "“3d” is not a dice expression" in text_of(page)
    assert re.search(r'name="cutting"[^>]*checked', page.text)
    assert not table.party.homebrew.exists()
    assert write(gm, table.party, "career", game="mva").status_code == 404


def test_a_name_is_used_once_and_a_kind_has_a_limit(party, gm, monkeypatch):
    assert "has “Hush” already" in text_of(write(gm, party, "spell", name="hush!"))
    monkeypatch.setattr(homebrew, "MAX_OF_A_KIND", 1)
    assert "at most 1 entries under d100 spells" in text_of(write(gm, party, "spell", name="Din"))
    more = FILE.replace(b"Glaive", b"Pike").replace(b"Hush", b"Din")
    assert "Nothing was imported." in bring_in(gm, party, more)
    assert party.homebrew.count() == 12


def test_a_stale_form_is_shown_again_and_can_then_be_saved(party, gm):
    hush = party.homebrew.get(name="Hush")
    for route, values in (
        (("party:edit_homebrew", party.pk, hush.pk), {"name": "Hush", "detail": "MINE"}),
        (("party:house_rules", party.pk), {"house_rules": "MINE"}),
    ):
        page = gm.submit(*route, revision=0, **values)
        assert "changed after you opened it" in page.text
        assert "MINE" in page.text
        assert 'name="revision" value="1"' in page.text
        assert "saved" in gm.submit(*route, revision=1, **values).text
    assert gm.see(party, "homebrew").text.count("MINE") == 2


def test_another_gm_imports_the_export_whole(party, table, gm):
    exported = gm.see(party, "export_homebrew").content
    other = parties.start("Elsewhere", table.outsider)
    client = Visitor(table.outsider)
    bring_in(client, other, exported)
    assert client.see(other, "export_homebrew").content == exported
    changed = exported.replace(b'"points": 5', b'"points": 9')
    told = bring_in(client, other, changed)
    assert "Added 0 entries. The party had 11 already. Kept the party's own Wyrmhide." in told
    assert client.see(other, "export_homebrew").content == exported
    assert "Replaced Wyrmhide." in bring_in(client, other, changed, replace="on")
    assert client.see(other, "export_homebrew").content == changed
    bad = bring_in(client, other, FILE.replace(b"3d6+6", b"3d"))
    assert "ours.json, entry 6 (“Centaur”), STR: “3d” is not a dice" in bad


def test_players_are_led_to_homebrew_only_once_there_is_some(table, gm, fellow):
    assert "Homebrew" not in fellow.see(table.party, "page").text
    gm.submit("party:house_rules", table.party.pk, house_rules="No <b>elves</b>.")
    assert "Homebrew" in fellow.see(table.party, "page").text
    assert "No &lt;b&gt;elves" in fellow.see(table.party, "homebrew").text


def test_a_sheets_pickers_offer_it_and_a_tap_does_not_read_it(party, table, owner, gm):
    for character, action, preset, filled in (
        (table.asha, "add_weapons", "Glaive, hooked", 'value="1d10+2"'),
        (table.asha, "add_spells", "Hush", "makes a sound"),
        (table.asha, "wear_suit", "", 'value="5:Wyrmhide"'),
        (table.asha, "change_body", "", "Centaur"),
        (table.odile, "add_weapons", "Arc lance", 'value="2d6"'),
        (table.jorun, "add_specials", "Troll blood", 'value="2"'),
        (table.jorun, "add_weapons", "Flail", 'value="1d6+2"'),
        (table.jorun, "add_armour", "Bone vest", 'value="Torso"'),
    ):
        assert filled in owner.at(character, "do", action=action, preset=preset).text
    with CaptureQueriesContext(connection) as queries:
        assert not refusal_of(owner.do(table.asha, "wear_suit", suit="5:Wyrmhide"))
    assert not [each for each in queries if "homebrew" in each["sql"]]
    assert set(fresh(table.asha).sheet["armour"].values()) == {5}

    route = ("party:delete_homebrew", party.pk, party.homebrew.get(name="Wyrmhide").pk)
    gm.submit(*route)
    assert "Wyrmhide" not in owner.at(table.asha, "do", action="wear_suit").text
    gm.post(f"{reverse(route[0], args=route[1:])}?undo")
    assert "Wyrmhide" in owner.at(table.asha, "do", action="wear_suit").text


class Guide:
    def __init__(self, client, party, **answers):
        self.client = client
        client.post(
            f"{reverse('new_character')}?party={party.pk}", {"game": "d100", "way": "guided"}
        )
        self.draft = Draft.objects.get()
        self.answer(name="Ida", **answers)

    def answer(self, **answers):
        self.client.post(reverse("save_draft", args=[self.draft.pk]), answers)

    def open(self, step):
        return self.client.get(self.draft.get_absolute_url(), {"step": step}, follow=True)

    def finish(self):
        page = self.open("concept")
        for _ in range(20):
            step = re.search(r'name="step" value="(\w+)"', page.text)
            if not step:
                return Character.objects.get(pk=self.draft.pk)
            page = self.client.post(self.draft.get_absolute_url(), {"step": step[1]}, follow=True)
        raise AssertionError(text_of(page))


def test_a_draft_survives_its_choices_being_deleted_and_says_so(party, gm, fellow):
    guide = Guide(fellow, party, career="Witch-finder", weapons="Glaive_ hooked", species="Centaur")
    for entry in party.homebrew.filter(game="d100"):
        gm.submit("party:delete_homebrew", party.pk, entry.pk)
    assert "deleted or renamed Glaive, hooked, Witch-finder and Centaur" in guide.open("gear").text
    guide.answer(species="Human", culture="Civilized")
    assert "Centaur" not in guide.open("concept").text
    sheet = guide.finish().sheet
    assert (sheet["career"], sheet["weapons"][0]["damage"]) == ("Witch-finder", "1d10+2")


def test_a_draft_follows_a_changed_entry_and_says_so_once(party, gm, fellow):
    guide = Guide(fellow, party, career="Witch-finder")
    career = party.homebrew.get(name="Witch-finder")
    values = {"name": career.name, "standard": "Dance", "revision": 1}
    gm.submit("party:edit_homebrew", party.pk, career.pk, **values)
    guide.answer(age="Old")
    assert "The GM has changed Witch-finder." in guide.open("career").text
    again = guide.open("career").text
    assert "Dance" in again
    assert "has changed" not in again


def test_a_name_stays_text_in_the_guide(table, gm, fellow):
    name = "<i>{{ 7|add:7 }}{% x %}"
    write(gm, table.party, "career", name=name, standard="Ride", styles=1)
    guide = Guide(fellow, table.party, career=name)
    for step in ("background", "skills", "names", "career"):
        page = guide.open(step)
        assert "<i>" not in page.text
        assert step == "skills" or name in text_of(page)


def test_a_character_stays_whole_outside_the_party_on_paper_and_in_its_file(party, fellow):
    answers = {"culture": "Marsh folk", "species": "Centaur", "weapons": "Glaive_ hooked"}
    ida = Guide(fellow, party, **answers).finish()
    fellow.submit("character:withdraw", ida.pk)
    assert fresh(ida).sheet == ida.sheet
    pdf = PdfReader(BytesIO(fellow.at(ida, "pdf", paper="a4").content))
    printed = " ".join(page.extract_text() for page in pdf.pages)
    exported = fellow.at(ida, "export", private_notes="no").text
    for text in (printed, exported, fellow.at(ida, "page").text):
        assert all(word in text for word in ("Marsh folk", "Centaur", "Glaive", "Hindquarters"))
