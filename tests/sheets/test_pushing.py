"""What streams draw for their pages. Nothing hidden is in it, and nothing that is held already."""

import asyncio
import re

import pytest
from django.http import Http404

from sheets.live import drawing
from sheets.live.hub import Inbox
from sheets.live.streams import Relay
from sheets.models.parties import new_token
from tests.conftest import fresh
from tests.sheets.conftest import Visitor


def screen_of(visitor, page):
    return visitor.get(f"{page}stream/?drawn").screen


def drawn_lines(push):
    return re.findall(r'id="entry-(\d+)" class="entry', push["log"])


def test_a_page_that_does_not_ask_is_only_told(table, gm):
    assert gm.see(table.party, "stream").screen is None
    assert gm.at(table.asha, "stream").screen is None


def test_a_tap_brings_its_card_and_only_its_own_line(table, owner, gm, django_assert_num_queries):
    owner.do(table.asha, "tire")
    screen = screen_of(gm, table.party.get_absolute_url())
    owner.do(table.asha, "damage", location="head")
    with django_assert_num_queries(4):
        drawn = screen.draw({str(table.asha.pk): 3})
    tap, earlier = table.asha.entries.all()[:2]
    assert re.findall(r'id="card-([\w-]+)"', drawn.data["html"]) == [str(table.asha.pk)]
    assert drawn_lines(drawn.data) == [str(tap.pk)]
    assert f'id="entry-{earlier.pk}" data-kept' in drawn.data["log"]

    owner.undo(tap)
    again = drawn.screen.draw({str(table.asha.pk): 4})
    assert drawn_lines(again.data) == [str(table.asha.entries.first().pk), str(tap.pk)]

    owner.set(table.asha, "name", "Renamed")
    assert again.screen.draw({str(table.asha.pk): 5}).data["log"] == ""  # its filter has names


def test_players_are_drawn_nothing_that_is_hidden(table, owner, gm, fellow):
    table.party.display_token = new_token()
    table.party.save()
    party = table.party.get_absolute_url()
    screens = {
        "gm": screen_of(gm, party),
        "fellow": screen_of(fellow, party),
        "display": screen_of(Visitor(), f"/display/{table.party.display_token}/"),
        "owner": screen_of(owner, table.asha.get_absolute_url()),
    }
    npc = table.npc("Lurker")
    gm.run(table.party, "enter", [npc, table.asha])
    gm.do(npc, "damage", location="head")
    gm.run(table.party, "rolls", [table.asha], skill="Perception", how="secret")
    gm.run(table.party, "set", value="A plot")
    gm.set(table.asha, "gm_notes", "A twist")
    subjects = {str(npc.pk): 0, str(table.asha.pk): 0, "log": 0, "encounter": 0}
    for viewer, screen in screens.items():
        data = screen.draw(subjects).data
        shown = data["html"] + data["log"] + data["news"]
        found = [each for each in ("Lurker", str(npc.pk), "A plot", ">secret<") if each in shown]
        assert len(found) == (4 if viewer == "gm" else 0), (viewer, found)
        assert "Asha" in shown
        assert "A twist" not in shown


def test_access_is_checked_at_every_drawing(table, fellow):
    screen = screen_of(fellow, table.party.get_absolute_url())
    table.party.memberships.filter(user=table.fellow).delete()
    with pytest.raises(Http404):
        screen.draw({"log": 0})


def test_a_sheet_is_drawn_the_other_players_attack(table, owner, fellow, dice):
    screen = screen_of(fellow, table.corin.get_absolute_url()).draw({"encounter": 0}).screen
    dice += [30]
    owner.do(table.asha, "attack", row="r1", target=table.corin.pk)
    push = screen.draw({"encounter": 0}).data
    assert re.findall(r'id="panel-([\w-]+)"', push["html"]) == ["contests"]
    assert "Parry" in push["html"]
    assert push["revision"] == fresh(table.corin).revision


class CountingScreen:
    viewer_id = 1

    def __init__(self, meanwhile=lambda: None):
        self.drawings = 0
        self.meanwhile = meanwhile

    def wants(self, subjects):
        return True

    def told(self, subjects):
        return self

    def draw(self, subjects):
        self.drawings += 1
        self.meanwhile()
        return drawing.Drawing({}, self)


def relayed(screen, *actors):
    """The events that a stream sends for one change by each of these, heard at once."""
    sent = []

    async def relay(actor):
        inbox = screen.inbox = Inbox()
        inbox.hear("log", 0, actor)

        async def send(event):
            if found := re.match(rb"event: (changed|drawn)", event.get("body", b"")):
                sent.append(found[1].decode())
                inbox.end()

        await Relay(inbox, screen, send).run(asyncio.Event().wait)

    async def relay_all():
        await asyncio.gather(*map(relay, actors))

    asyncio.run(relay_all())
    return sent


def test_one_audience_shares_a_drawing_and_an_actor_needs_none():
    screen = CountingScreen()
    assert relayed(screen, 2, 2, 2) == ["drawn"] * 3
    assert relayed(screen, 1) == ["changed"]
    assert screen.drawings == 1


def test_nothing_is_sent_once_access_has_ended_during_the_drawing():
    screen = CountingScreen(lambda: setattr(screen.inbox, "ended", True))
    assert relayed(screen, 2) == []
    assert screen.drawings == 1
