"""What the common requests cost, in queries and in derivations. The benchmark has their times."""

import gzip
import re

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext, override_settings

from rules.registry import GAMES
from sheets.models import Character
from sheets.services import characters
from tests.conftest import fresh

pytestmark = pytest.mark.slow

NO_CACHE = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}


@pytest.fixture
def derived(table, monkeypatch):
    """The game of each derivation from now on."""
    games = []
    for game in GAMES.values():

        def derive(sheet, options, game=game, original=game.derive):
            games.append(game.key)
            return original(sheet, options)

        monkeypatch.setattr(game, "derive", derive)
    return games


def test_a_tap_makes_eight_queries_and_tells_other_processes_in_one_more(table, owner):
    with CaptureQueriesContext(connection) as queries:
        owner.do(table.asha, "damage", location="head")
    verbs = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    reads = ["SELECT"] * 5  # the session, the user, the character, a receipt, and prompts
    writes = ["UPDATE", "INSERT", "INSERT"]  # the character, its entry, and the receipt
    assert verbs == reads + writes + ["SELECT"] * (connection.vendor == "postgresql")


def test_more_prompts_cost_a_page_no_more_queries(table, gm, owner):
    def queries_once_asked(skill, who):
        gm.run(table.party, "rolls", who, skill=skill, how="ask")
        with CaptureQueriesContext(connection) as queries:
            pages = (owner.at(table.asha, "page"), owner.get("/"), gm.see(table.party, "page"))
        assert all(f"Roll {skill}" in page.text for page in pages)
        return len(queries)

    few = queries_once_asked("Perception", [table.asha, table.odile])
    assert queries_once_asked("Stealth", [table.asha, table.odile, table.corin]) == few


def test_cards_derive_nothing_and_a_sheet_derives_once(table, gm, owner, derived):
    npc = table.npc()
    gm.run(table.party, "enter", [npc, table.asha])
    derived.clear()
    for page in (gm.see(table.party, "page"), owner.see(table.party, "page"), owner.get("/")):
        assert "Asha" in page.text
    assert derived == []
    assert "Athletics" in owner.at(table.asha, "page").text
    assert derived == ["d100"]


@pytest.mark.parametrize("name", ["asha", "odile", "jorun"])
def test_stats_that_are_not_stored_read_as_if_they_were(table, name):
    character = fresh(getattr(table, name))
    _, whole = character.rules.evaluate(character.sheet, character.options)
    assert set(whole) - set(character.stats) == set(character.rules.unstored_stats)
    assert character.stats.whole() == whole


def test_stats_that_were_stored_whole_are_trimmed(table):
    row = Character.objects.filter(pk=table.asha.pk)
    row.update(stats=table.asha.stats.whole())
    assert "stat" in row.values_list("stats", flat=True).get()
    characters.refresh_all()
    assert "stat" not in row.values_list("stats", flat=True).get()


def test_a_page_reuses_only_what_is_unchanged_and_its_viewers_own(table, owner, gm, fellow):
    table.party.sheets_open = True
    table.party.save()
    owner.set(table.asha, "private_notes", "A diary")
    gm.set(table.asha, "gm_notes", "A twist")

    def pages():
        shown = []
        for visitor in (owner, gm, fellow, gm, owner):
            for page in (visitor.at(table.asha, "page"), visitor.see(table.party, "page")):
                shown.append(re.sub(r'csrfmiddlewaretoken" value="\w+', "", page.text))
        return shown

    before = pages()
    owner.do(table.asha, "damage", location="head")
    reused = pages()
    with override_settings(CACHES=settings.CACHES | {"fragments": NO_CACHE}):
        assert pages() == reused != before
    assert ["A diary" in page for page in reused[::2]] == [True, False, False, False, True]


def test_an_unchanged_page_draws_no_panel_or_card_again(table, gm):
    for page, part in ((table.asha, "sheet/checks.html"), (table.party, "games/d100/card.html")):
        first, second = (gm.get(page.get_absolute_url()).templates for _ in range(2))
        assert part in [template.name for template in first]
        assert part not in [template.name for template in second]


def test_pages_are_compressed_unless_they_show_a_secret_link(table, gm):
    def fetch(name):
        path = f"{table.party.get_absolute_url()}{name}"
        return gm.get(path, headers={"Accept-Encoding": "gzip"})

    assert b"Asha" in gzip.decompress(fetch("").content)
    for name in ("invite/", "members/"):
        assert table.party.invite_token in fetch(name).text
