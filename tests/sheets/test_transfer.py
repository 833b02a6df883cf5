import json
import re
import zipfile
from io import BytesIO, StringIO

import jsonschema
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from rules import files
from rules.core import limits
from sheets.models import Character, Note
from sheets.services import images, portraits
from sheets.transfer import uploads
from tests.conftest import FIXTURES, apply
from tests.sheets.conftest import Visitor, text_of
from tests.sheets.test_portraits import picture

pytestmark = pytest.mark.slow


def preview(client, content, query=""):
    return client.post(
        reverse("import") + query, {"file": SimpleUploadedFile("mine.json", content)}
    )


def confirm(client, previewed, kind="characters", query=""):
    url = reverse("confirm_import", args=[previewed.context["upload"].pk])
    return client.post(url + query, {"as": kind}, follow=True)


def stats(*paths):
    out = StringIO()
    call_command("stats", *paths, stdout=out)
    return json.loads(out.getvalue())


def test_export_then_import_gives_the_same_characters(table, owner):
    apply(portraits.change, table.asha, images.prepare(picture()), by=table.owner)
    owner.set(table.asha, "private_notes", " Mine\n")
    exported, outsider = owner.get(reverse("export_own")).content, Visitor(table.outsider)
    jsonschema.validate(json.loads(exported), files.schema())
    previewed = preview(outsider, exported)
    assert not table.outsider.characters.exists()
    assert "Imported 3 characters" in text_of(confirm(outsider, previewed))
    assert "imported already" in text_of(confirm(outsider, previewed))
    assert json.loads(outsider.get(reverse("export_own")).content) == json.loads(exported)
    assert [c.stats.whole() for c in table.outsider.characters.all()] == [
        c.stats.whole() for c in table.owner.characters.all()
    ]


def test_an_export_too_large_for_one_import_is_split(table, owner, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_CHARACTERS", 2)
    archive = zipfile.ZipFile(BytesIO(owner.get(reverse("export_own")).content))
    assert [len(files.read(archive.read(name))) for name in archive.namelist()] == [2, 1]
    previewed = preview(owner, archive.fp.getvalue())
    assert "Imported 3 characters" in text_of(confirm(owner, previewed))


def test_an_export_asks_about_private_notes_and_leaves_them_out_at_first(table, gm):
    table.gm.characters.add(table.asha)
    Note.objects.create(character=table.asha, text="A traitor")
    for url in (
        reverse("character:export", args=[table.asha.pk]),
        reverse("party:export", args=[table.party.pk]),
        reverse("export_own"),
    ):
        assert re.search(
            r'value="no"[^>]* checked', gm.get(url, headers={"HX-Request": "true"}).text
        )
        assert "A traitor" not in gm.get(url, {"private_notes": "no"}).text
        assert "A traitor" in gm.get(url, {"private_notes": "yes"}).text
        assert "A traitor" in gm.get(url).text


def test_npcs_and_archived_characters_come_back_as_they_were(table, owner, fellow):
    first, second, _ = table.owner.characters.all()
    Character.objects.filter(pk=first.pk).update(archived=True)
    Character.objects.filter(pk=second.pk).update(is_npc=True, party=None)
    exported = owner.get(reverse("export_own")).content
    before = list(table.fellow.characters.values_list("pk", flat=True))
    query = f"?party={table.party.pk}"
    done = confirm(fellow, preview(fellow, exported, query), query=query)
    assert "Imported 2 characters and 1 NPC" in text_of(done)
    made = table.fellow.characters.exclude(pk__in=before)
    assert {(each.is_npc, each.archived, each.party) for each in made} == {
        (False, True, None),
        (True, False, None),
        (False, False, table.party),
    }


def test_only_the_latest_three_previews_wait(table, owner, gm):
    content = owner.at(table.asha, "export").content
    of_another = preview(gm, content)
    previews = [preview(owner, content) for _ in range(4)]
    assert ["oldest preview has expired" in text_of(each) for each in previews[2:]] == [False, True]
    assert "only your latest 3 are kept" in text_of(confirm(owner, previews[0]))
    assert "Imported 1" in text_of(confirm(owner, previews[1]))
    assert "Imported 1" in text_of(confirm(gm, of_another))


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_several_files_are_one_import(table, owner, tmp_path):
    asha = owner.at(table.asha, "export").content
    bundle = zipped({"party/": "", "party/a.json": asha, "__MACOSX/._a.json": b"\0"})

    def send(last):
        chosen = [SimpleUploadedFile("a.zip", bundle), SimpleUploadedFile("b.json", last)]
        return owner.post(reverse("import"), {"file": chosen, "text": asha.decode()})

    assert "b.json: line 1, column 2: The JSON is cut off" in text_of(send(b"{"))
    assert "Imported 3 characters" in text_of(confirm(owner, send(asha)))
    (tmp_path / "a.zip").write_bytes(bundle)
    assert [each["name"] for each in stats(tmp_path / "a.zip")] == [table.asha.name]


BAD_ZIPS = {
    "mine.json, a.txt: The file is empty": zipped({"a.txt": ""}),
    "holds no files": zipped({"folder/": ""}),
    "is damaged": zipped({"a.json": "[]"})[:40],
    "a ZIP or office file": zipped({"[Content_Types].xml": "<a/>"}),
    "a.zip: This is a ZIP": zipped({"a.zip": zipped({"a.json": "[]"})}),
    "packed in an unusual way": zipped({"a.json": "[]"}, zipfile.ZIP_BZIP2),
    "at most 100 files": zipped({str(number): "[]" for number in range(101)}),
    "can unpack to at most": zipped({"a.json": " " * 6_000, "b.json": " " * 6_000}),
}


@pytest.mark.parametrize("message", BAD_ZIPS)
def test_a_bad_zip_is_refused_with_the_cause(owner, message, monkeypatch):
    monkeypatch.setattr(uploads, "UNPACKED_BYTES", 10_000)
    assert message in text_of(preview(owner, BAD_ZIPS[message]))


def test_a_generators_file_is_pasted_previewed_and_placed_as_npcs(table, gm):
    query = f"?party={table.party.pk}"
    previewed = gm.post(
        reverse("import") + query, {"text": (FIXTURES / "meg-beast.json").read_text()}
    )
    assert "go into the notes: Movement: 4m (8m swimming)" in text_of(previewed)
    confirm(gm, previewed, "npcs", query)
    beast = table.party.characters.get(is_npc=True)
    assert gm.at(beast, "page").text.count(' hit points"') == 8
    assert table.gm.characters.filter(party=None).count() == 1


def test_one_bad_character_stops_the_whole_file(table, owner):
    characters = json.loads(owner.get(reverse("export_own")).content)
    characters[2]["portrait"] = "bm90IGEgcGljdHVyZQ=="
    message = text_of(preview(owner, json.dumps(characters).encode()))
    assert "mine.json: character 3, portrait: That file is not an image" in message
    assert Character.objects.count() == 4


def test_a_file_that_would_overfill_the_party_imports_nothing(table, gm, monkeypatch):
    monkeypatch.setattr("sheets.models.Party.MAX_CHARACTERS", 6)
    previewed = preview(gm, gm.see(table.party, "export").content)
    assert "Nothing was imported" in text_of(
        confirm(gm, previewed, "npcs", f"?party={table.party.pk}")
    )
    assert Character.objects.count() == 4


def test_one_value_is_the_same_everywhere(table, owner, tmp_path):
    (tmp_path / "asha.json").write_bytes(owner.at(table.asha, "export").content)
    assert stats(tmp_path / "asha.json")[0]["stats"]["initiative"] == 13  # DEX 12 and INT 13
    assert "13 Initiative Explain Initiative" in text_of(owner.at(table.asha, "page"))
    assert "Initiative 13 , net 9" in text_of(owner.see(table.party, "page"))  # less 4 armour
    assert "Initiative 13, Net Initiative 9" in owner.at(table.asha, "stat_block").text


def test_stats_gives_every_case_without_a_database(tmp_path):
    cases = json.loads((FIXTURES / "cases.json").read_text())
    (tmp_path / "all.json").write_text(json.dumps([case["character"] for case in cases]))
    for case, printed in zip(cases, stats(tmp_path / "all.json"), strict=True):
        assert (printed["name"], printed["game"]) == (
            case["character"]["name"],
            case["character"]["game"],
        )
        assert {key: printed["stats"][key] for key in case["stats"]} == case["stats"]


def test_the_commands_read_other_tools_and_say_what_they_changed(tmp_path, capsys):
    paths = [FIXTURES / "formats" / name for name in ("roll20-vttes.json", "text-rules-table.md")]
    assert [each["name"] for each in stats(*paths)] == ["Tam Orrel", "Fen Lurker"]
    call_command("pdf", *paths, output=tmp_path / "out.pdf")
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")
    assert capsys.readouterr().err.count("Fen Lurker: INS 9 is read as INT.\n") == 2


def test_a_files_secret_text_becomes_the_importers_private_notes(table, gm):
    saved = json.loads((FIXTURES / "formats" / "roll20-vttes.json").read_text())
    confirm(gm, preview(gm, json.dumps(saved | {"gmnotes": "<p>A spy</p>"}).encode()))
    tam = table.gm.characters.get(name="Tam Orrel")
    assert tam.notes.get(party=None).text == "A spy"
    assert "A spy" not in json.dumps(tam.sheet)


def as_much_as(old, new):
    """`new` without the optional fields that rows have gained since `old` was written."""
    if isinstance(old, list):
        return [as_much_as(*pair) for pair in zip(old, new, strict=True)]
    if isinstance(old, dict) and ("id" in old or "gear" in old):
        return {key: as_much_as(old[key], new[key]) for key in old}
    return new


def test_files_of_format_version_1_still_open():
    path = FIXTURES / "characters-v1.json"
    for written, read in zip(
        json.loads(path.read_text()), files.read(path.read_bytes()), strict=True
    ):
        assert not read.leftovers
        assert as_much_as(written["sheet"], read.sheet) == written["sheet"]
    assert [each["game"] for each in stats(path)] == ["d100", "d100", "weird-century", "mva"]


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (None, r"bad\.json: No such file"),
        ('{"format": ', r"bad\.json: line 1, column 12: The JSON is cut off"),
    ],
)
def test_a_command_names_the_file_the_place_and_the_cause(tmp_path, content, line):
    if content:
        (tmp_path / "bad.json").write_text(content)
    with pytest.raises(CommandError, match=line):
        stats(tmp_path / "bad.json")


def test_the_published_schema_is_current():
    published = FIXTURES.parent.parent / "docs" / "character.schema.json"
    assert json.loads(published.read_text()) == files.schema(), "Run `tableside schema` into it."
