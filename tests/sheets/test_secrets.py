"""Nothing hidden is in anything that the wrong person can fetch, or hear."""

import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from sheets.live import publish
from sheets.models.parties import new_token
from sheets.services import parties
from tests.conftest import apply, fresh
from tests.sheets.conftest import Visitor, text_of, topics_told
from tests.sheets.test_routes import ALLOWED, address, sent  # noqa: F401  (fixtures)

KNOWN_TO = {
    "PRIVATE": {"owner"},
    "SHEETNOTE": {"owner", "gm"},
    "GMNOTE": {"gm"},
    "PARTYNOTE": {"gm"},
    "GMJOURNAL": {"gm"},
    "SHAREDJOURNAL": {"owner", "gm", "fellow"},
    "HOUSEMADE": {"owner", "gm", "fellow"},  # homebrew, which no link shows
    "LURKER": {"gm"},
    "AMBUSH": {"gm"},  # a prepared encounter, and its notes
    "TACTICS": {"gm"},
    "Caravan guard against": {"gm"},  # the GM's secret roll
    # The last two are hexadecimal too, so they must stand alone: a random id may hold either.
    r"(?<![\w-])7d13(?![\w-])": {"owner", "gm"},  # the player's roll for the GM alone
    r"(?<![\w'-])4321(?![\w-])": {"gm"},  # a revealed NPC's Hit Points, not a header's length
}


def secrets_in(text):
    return {secret for secret in KNOWN_TO if re.search(secret, text)}


def readable(response):
    if response.get("Content-Type") == "application/pdf":
        return " ".join(page.extract_text() for page in PdfReader(BytesIO(response.content)).pages)
    return " ".join(response.content.decode(errors="replace").split()) + str(response.headers)


@pytest.fixture
def secrets(table, owner, gm):
    table.party.sheets_open = True
    table.party.save(update_fields=["sheets_open"])
    party, asha = table.party, table.asha
    hidden, ogre = table.npc("LURKER"), table.npc("Ogre", overrides={"locations:chest": "4321"})
    gm.run(party, "change_npcs", [ogre], change="reveal")
    gm.run(party, "enter", [asha, hidden, ogre])
    gm.run(party, "step", step="next")
    gm.run(party, "act", [hidden, ogre], action="blast", amount=1)
    gm.do(ogre, "damage", location="chest")
    gm.run(party, "rolls", [asha], skill="Caravan guard", how="secret")
    gm.run(party, "set", value="PARTYNOTE")
    gm.set(asha, "gm_notes", "GMNOTE")
    party.journal.create(title="Plans", text="GMJOURNAL", gm_only=True)
    party.journal.create(title="News", text="SHAREDJOURNAL")
    giving = {"among": "money", "row": "r1", "to": asha.pk}
    assert "Someone gave" in gm.intend(f"{hidden.get_absolute_url()}give/", giving).text
    owner.do(asha, "roll_dice", expression="7d13", secret="on")
    for path, text in (("notes", "SHEETNOTE"), ("private_notes", "PRIVATE")):
        owner.set(asha, path, text)
        owner.set(asha, path, f"{text} from a stale tab", base="")
    return hidden, ogre


@pytest.mark.slow
@pytest.mark.parametrize("role", ["owner", "gm", "fellow", "outsider", "visitor"])
def test_each_secret_reaches_only_those_who_may_know_it(role, table, address, secrets):  # noqa: F811
    client, seen = Visitor(getattr(table, role, None)), ""
    for name in (name for name, (_, methods) in ALLOWED.items() if "GET" in methods):
        seen += readable(client.get(address(name)))
    assert (str(secrets[0].pk) in seen) == (role == "gm")
    for npc in secrets:
        for name in ("page", "changes", "history", "stat_block", "export"):
            seen += readable(client.at(npc, name))
        seen += readable(client.see(table.party, "changes", of=npc.pk))
        seen += readable(client.see(table.party, "log", character=npc.pk))
    assert secrets_in(seen) == {secret for secret, who in KNOWN_TO.items() if role in who}


def test_players_see_a_revealed_npcs_name_and_rough_condition(table, fellow, secrets):
    assert text_of(fellow.see(table.party, "changes", of=secrets[1].pk)).startswith(
        "O Ogre NPC Hurt "
    )


def test_players_streams_hear_nothing_of_what_is_hidden(table, owner, gm, fellow, monkeypatch):
    table.party.display_token = new_token()
    table.party.save()
    streams = [
        owner.at(table.asha, "stream"),
        fellow.see(table.party, "stream"),
        Visitor().get(f"/display/{table.party.display_token}/stream/"),
    ]
    listening = {topic for stream in streams for topic in stream["Tableside-Topics"].split()}
    told = set()
    monkeypatch.setattr(publish, "send", lambda news: told.update(topics_told(news)))
    npc = table.npc()
    gm.do(npc, "damage", location="head")
    gm.run(table.party, "enter", [npc])
    gm.run(table.party, "step", step="next")
    gm.run(table.party, "step", step="back")
    gm.run(table.party, "act", [npc], action="blast", amount=1)
    gm.run(table.party, "rolls", [table.asha], skill="Perception", how="secret")
    gm.run(table.party, "set", value="A plot")
    gm.set(table.asha, "gm_notes", "A twist")
    assert told
    assert not told & listening
    assert fresh(table.asha).revision == 1
    gm.do(table.asha, "tire")
    assert told & listening


def test_a_secret_fumble_leaves_no_mark(table, gm, dice):
    dice += [100]
    assert (
        "Fumble"
        in gm.run(table.party, "rolls", [table.asha], skill="Perception", how="secret").text
    )
    assert fresh(table.asha).sheet["fumbled"] == {}


def test_gm_notes_and_secret_rolls_do_not_follow_a_character(table, owner, gm, secrets):
    other = parties.start("Elsewhere", table.outsider)
    parties.join(other, table.owner)
    owner.submit("party:bring", other.pk, table.asha.pk)
    new_gm = Visitor(table.outsider)
    seen = text_of(new_gm.at(table.asha, "page")) + text_of(new_gm.at(table.asha, "history"))
    assert secrets_in(seen) == {"SHEETNOTE"}
    assert "Rewrote Notes" not in gm.see(table.party, "log").text


def test_the_log_shows_players_play_but_no_edits(table, owner, fellow):
    owner.set(table.asha, "culture", "Islander")
    owner.do(table.asha, "spend", pool="luck_points")
    log = text_of(fellow.see(table.party, "log"))
    assert "Luck points 2 to 1" in log
    assert "Islander" not in log
    assert "Undo" not in log


def test_a_former_gm_keeps_no_hold_on_the_npcs(table, gm):
    user, npc = table.second_gm(), table.npc("LURKER")
    second = Visitor(user)
    second.submit("character:share", npc.pk, link="new")
    second.run(table.party, "rolls", [npc], skill="Perception", how="secret")
    link = f"/shared/{fresh(npc).share_token}/"
    assert "Private notes" not in gm.at(npc, "page").text  # they could not pass to another GM
    apply(parties.set_gm, table.party, user, False)
    assert second.get(link).status_code == 404
    assert "LURKER" not in second.see(table.party, "log").text


def test_notes_cannot_be_written_by_the_other_side(table, owner, gm):
    assert "no such field" in text_of(owner.set(table.asha, "gm_notes", "Mine"))
    assert "no such field" in text_of(gm.set(table.asha, "private_notes", "Mine"))
    assert not table.asha.notes.exists()
