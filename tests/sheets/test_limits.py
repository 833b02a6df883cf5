"""The limits for one account and for one party, on every way in."""

import pytest
from django.urls import reverse

from sheets.models import Character, Party, User
from sheets.services import characters, parties
from tests.conftest import apply, fresh
from tests.sheets.conftest import Visitor, refusal_of, text_of
from tests.sheets.test_parties import seat_of, undo_in

pytestmark = pytest.mark.slow


def fill(original, owner, count, **values):
    kept = {key: getattr(original, key) for key in ("game", "version", "sheet", "stats")}
    return Character.objects.bulk_create(
        Character(owner=owner, name=f"Extra {number}", **kept | values) for number in range(count)
    )


def import_copy(visitor, character, query=""):
    file = visitor.at(character, "export").text
    upload = visitor.post("/import/", {"text": file}).context["upload"]
    return visitor.post(f"/import/{upload.pk}/{query}", follow=True)


def improvise(visitor, query=""):
    return visitor.post(f"/characters/new/{query}", {"game": "mva", "way": "random"}, follow=True)


def test_an_account_holds_five_thousand_characters(table, fellow):
    fill(table.corin, table.fellow, 4_998, archived=True, sheet={}, stats={})
    assert fellow.post(reverse("character:copy", args=[table.corin.pk])).status_code == 302
    assert table.fellow.characters.count() == 5_000
    fellow.post(reverse("character:copy", args=[table.corin.pk]))
    assert table.fellow.characters.count() == 5_000


def test_every_way_to_a_new_character_names_the_limit(table, gm, monkeypatch):
    spare = table.npc(placed=False)
    monkeypatch.setattr(User, "MAX_CHARACTERS", 1)
    for response in (
        gm.submit("character:copy", spare.pk),
        gm.submit("sample_party"),
        gm.run(table.party, "npcs", **{str(spare.pk): 1}),
        import_copy(gm, spare),
        improvise(gm),
    ):
        assert "at most 1 characters and NPCs" in text_of(response)
    assert (table.gm.characters.count(), Party.objects.count()) == (1, 1)


def test_an_account_is_in_two_hundred_parties(table):
    outsider = Visitor(table.outsider)
    for number in range(200):
        parties.start(f"Party {number}", table.outsider)
    for response in (
        outsider.submit("new_party", name="One more"),
        outsider.submit("sample_party"),
        outsider.submit("join", table.party.invite_token),
    ):
        assert "at most 200 parties" in text_of(response)
    assert (table.outsider.memberships.count(), Party.objects.count()) == (200, 201)


@pytest.fixture
def crowd(table):
    """Fills the party to its 300."""

    def fill_party():
        present = table.party.characters.filter(archived=False).count()
        return fill(table.jorun, table.owner, 300 - present, party=table.party)

    return fill_party


def test_a_full_party_refuses_every_way_in(table, gm, owner, crowd):
    party = table.party
    [solo] = apply(characters.copies, table.odile, table.owner, ["Solo"])
    spare = table.npc("Spare", placed=False)
    gm.run(party, "change_npcs", [table.npc()], change="remove")
    removal = party.entries.get(kind="batch")
    owner.submit("character:archive", table.odile.pk)
    recall = undo_in(gm.submit("party:dismiss", party.pk, table.asha.pk))
    removed = gm.submit("party:member", party.pk, seat_of(table, table.fellow), change="remove")
    crowd()
    for response in (
        owner.submit("party:bring", party.pk, solo.pk),
        owner.submit("character:restore", table.odile.pk),
        owner.undo(table.odile.entries.first()),
        import_copy(owner, solo, f"?party={party.pk}"),
        improvise(owner, f"?party={party.pk}"),
        gm.run(party, "npcs", **{str(spare.pk): 1}),
        gm.undo(removal),
        gm.post(undo_in(removed), follow=True),
        gm.post(recall, follow=True),
    ):
        assert "at most 300 characters and NPCs" in text_of(response)
    assert party.characters.filter(archived=False).count() == 300
    assert "has joined" in text_of(owner.submit("party:bring", party.pk, table.jorun.pk))


def test_the_dialogs_of_a_full_party_can_be_sent(table, gm, crowd):
    party = table.party
    everyone = crowd()
    ticked = {"who": [each.pk for each in everyone], "skill": "Brawn", "action": "new_session"}
    for name in ("outcome", "compare"):
        assert gm.post(reverse(f"party:{name}", args=[party.pk]), ticked).status_code == 200
    assert 'hx-post="' in gm.see(party, "rolls").text
    party.encounter = {"order": [{"id": str(each.pk)} for each in everyone]}
    party.save()
    totals = {str(each.pk): number for number, each in enumerate(everyone)}
    assert not refusal_of(gm.run(party, "initiative", **totals))
    assert fresh(party).current_encounter.ids[0] == str(everyone[-1].pk)
