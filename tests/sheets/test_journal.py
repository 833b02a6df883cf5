from uuid import uuid4

import pytest

from sheets.models import JournalEntry
from sheets.services import recaps
from tests.conftest import fresh
from tests.sheets.conftest import refusal_of, text_of
from tests.sheets.test_loot import take


def write(visitor, party, entry_id=None, **values):
    form = {"title": "The ford", "date": "2026-03-01", "text": "We **crossed**.", "version": 0}
    return visitor.submit("party:write_journal", party.pk, entry_id or uuid4(), **form | values)


def test_entries_are_shared_by_date_and_can_be_searched(table, owner, fellow, gm):
    assert "We <strong>crossed</strong>." in write(owner, table.party, gm_only="on").text
    write(gm, table.party, title="Über den Berg", date="2026-03-08", text="Snow (deep)")
    write(gm, table.party, title="Plans", text="Snow troll", gm_only="on")

    def titles(visitor, query=""):
        return [
            each.title for each in visitor.see(table.party, "journal", q=query).context["shown"]
        ]

    assert titles(fellow) == ["Über den Berg", "The ford"]
    assert titles(gm, "SNOW") == ["Über den Berg", "Plans"]
    assert titles(fellow, "snow") == titles(fellow, "Berg (deep") == ["Über den Berg"]
    assert titles(fellow, "troll") == []


def test_a_stale_form_keeps_both_texts_and_a_repeat_changes_nothing(table, owner, gm):
    entry_id = uuid4()
    for _ in range(2):
        assert "Not saved" not in text_of(write(owner, table.party, entry_id, text="One\r\ntwo"))
    entry = JournalEntry.objects.get()
    write(gm, table.party, entry_id, text="The GM's", version=entry.revision)
    stale = write(owner, table.party, entry_id, text="Mine", version=entry.revision)
    assert all(words in text_of(stale) for words in ("Not saved", "The GM's", "Mine"))
    assert fresh(entry).text == "The GM's"
    write(
        owner, table.party, entry_id, text="Both", version=stale.context["form"]["version"].value()
    )
    assert fresh(entry).text == "Both"


def test_a_refused_entry_names_the_cause_and_keeps_the_text(table, owner):
    refused = text_of(write(owner, table.party, date="30 Feb", text="x" * 50_001))
    assert all(
        each in refused for each in ("valid date", "at most 50,000 characters", "x" * 50_001)
    )
    assert not JournalEntry.objects.exists()


def test_a_new_session_opens_an_entry_with_a_recap_of_the_last(table, gm, owner, fellow):
    party = table.party
    asha = table.asha
    gm.run(party, "act", [table.corin], action="award_luck")  # before the last session
    gm.run(party, "act", [asha], action="new_session")
    bear = table.npc("Bear *the* Great")
    gm.run(party, "change_npcs", [bear], change="reveal")
    gm.run(party, "enter", [asha, bear, table.npc("Lurker")])
    gm.run(party, "step", step="next")
    gm.do(asha, "damage", location="head")
    for victim in (asha, bear, table.corin):
        gm.do(victim, "hit", location="right_arm", amount=9)
    gm.undo(table.corin.entries.filter(data__action="hit").get())
    gm.run(party, "step", step="end")
    gm.run(party, "change_npcs", change="clear")
    gm.run(party, "act", [asha], action="award_experience")
    gm.run(party, "stock", name="Pelt")
    take(owner, party, "Pelt", asha)
    assert 'name="recap"' in gm.see(party, "act", action="new_session").text
    gm.run(party, "act", [asha], action="new_session", recap="on")

    second, first = party.journal.all()
    assert (first.title, first.text, second.title) == ("Session 1", "", "Session 2")
    read = text_of(fellow.get(second.get_absolute_url()))
    assert (
        "Fights 1 round: Asha Varr. NPCs: Bear *the* Great. Grave wounds Asha Varr: Serious" in read
    )
    assert "Awards Asha Varr: " in read
    assert "Loot Found Pelt. Asha Varr took Pelt from the stash." in read
    assert not any(name in read for name in ("Lurker", "Corin"))
    offered = write(gm, party, first.pk, text="My words", recap="yes")
    assert offered.context["form"]["text"].value() == (
        second.text.replace("# Last time", "My words\n\n# This session")
    )
    assert fresh(first).text == ""
    sent_back = offered.context["form"]["text"].value().replace("\n", "\r\n")
    assert "there already" in write(gm, party, first.pk, text=sent_back, recap="yes").text

    assert not refusal_of(gm.undo(second.session))
    assert "Session 2" not in text_of(fellow.see(party, "journal"))


@pytest.mark.parametrize("in_an_exchange", [True, False])
def test_a_recap_has_a_wound_as_luck_left_it(table, gm, owner, dice, in_an_exchange):
    if in_an_exchange:
        ogre = table.npc("Ogre", weapons=[{"id": "r1", "name": "Club", "damage": "1d2+20"}])
        dice += [40, 1, 1, 17]
        gm.do(ogre, "attack", row="r1", target=table.asha.pk)
        owner.take(table.asha, "No defence")
        gm.take(ogre, "Roll damage")
    else:
        owner.do(table.asha, "hit", amount=22, location="left_arm")
    assert "Major Wound: Left Arm" in recaps.of_session(table.party, None)
    assert not refusal_of(owner.take(table.asha, "Luck: make it Serious"))
    wounds = recaps.of_session(table.party, None)
    assert ("Major" in wounds, "Serious Wound: Left Arm" in wounds) == (False, True)


def test_a_recap_does_not_bury_someone_who_cheated_death(table, owner):
    owner.do(table.odile, "hit", amount=40, track="critical")
    assert "Odile Fenwick: Dead" in recaps.of_session(table.party, None)
    assert not refusal_of(owner.do(table.odile, "cheat_death"))
    assert "Dead" not in recaps.of_session(table.party, None)
