"""Whatever can be typed into a sheet of any game reaches both kinds of paper."""

import pytest

from rules.core.fields import Text
from rules.core.paths import put
from rules.registry import GAMES
from sheets.models import Character
from sheets.services import characters
from tests.chromium import LAPTOP
from tests.conftest import Script, account, apply
from tests.sheets.test_paper import pages_of


def marked_sheet(game):
    """A sample with a row in each list and a marker in each text field; and the markers' fields."""
    markers = {}

    def mark(field):
        marker = f"Zq{len(markers):03}x"
        markers[marker] = field
        return marker

    sheet = game.samples()[0][1].model_dump(mode="json")
    for key, declared in game.lists.items():
        sheet[key] = sheet[key] or [declared.row(id="new", name="New").model_dump(mode="json")]
    play = game.begin(sheet, {}, Script(), str)
    fields = list(game.fields(play.sheet))
    for key in game.lists:
        fields += game.row_fields(play, key, sheet[key][0]["id"])
    for field in fields:
        if isinstance(field, Text):
            put(play.sheet, field.key, mark(field.key))
    sheet = play.sheet.model_dump(mode="json")
    stat = play.stats.headline[0].key
    sheet["modifiers"] = [{"name": mark("a modifier's reason"), "stat": stat, "amount": 1}]
    return mark("name"), sheet, markers


@pytest.mark.parametrize("key", GAMES)
def test_every_text_field_is_in_the_pdf_and_in_print(visit, key):
    game = GAMES[key]
    name, sheet, markers = marked_sheet(game)
    assert {"notes", "a modifier's reason"} < set(markers.values())
    owner = account("owner")
    character = Character(owner=owner, game=key, version=game.version, name=name, sheet=sheet)
    apply(characters.add, [character])
    page = visit(owner, character, LAPTOP)
    papers = {
        "PDF": page.request.get(f"{character.get_absolute_url()}pdf/").body(),
        "Print": page.pdf(),
    }
    for kind, content in papers.items():
        pages = ["".join(each.extract_text().split()).lower() for each in pages_of(content)]
        printed = "".join(pages)
        missing = [field for marker, field in markers.items() if marker.lower() not in printed]
        assert missing == [], kind
        assert len(pages) > 1
        assert all(name.lower() in each for each in pages), kind
        assert "adjusted" in printed, kind
