from io import BytesIO
from urllib.parse import unquote

import pytest
from django.core.management import call_command
from pypdf import PdfReader

from rules.games.weird_century.tables import STRAINS
from sheets.services import characters, npcs
from sheets.services.bounded import BoundedProcess
from sheets.transfer import pdf
from tests.conftest import FIXTURES, apply, fresh
from tests.sheets.conftest import Visitor, text_of

pytestmark = pytest.mark.slow

MM = 72 / 25.4
NO_FONT_HAS = "\u0378"  # unassigned in Unicode


def pages_of(content):
    return PdfReader(BytesIO(content)).pages


def texts(response):
    return [" ".join(page.extract_text().split()) for page in pages_of(response.content)]


@pytest.mark.parametrize("size", ["a4", "letter"])
@pytest.mark.parametrize(
    ("name", "fight"),
    [
        ("corin", ["Left Arm", "Sling", "Magic 73%", "Befuddle"]),
        ("odile", ["Extensive", "Long rifle"]),
        ("jorun", ["Crippled", "Ferry pole", "Padded coat"]),
    ],
)
def test_a_character_takes_two_pages_with_the_fight_on_the_first(table, gm, name, fight, size):
    character = getattr(table, name)
    first, second = texts(gm.at(character, "pdf", paper=size))
    assert [each for each in fight if each not in first] == []
    for number, text in enumerate((first, second), 1):
        assert character.name in text
        assert f"Page {number}" in text
        assert character.rules.credit in text


def test_initiative_on_paper_is_the_sheets(table, owner):
    assert "Movement 13 9 +1d2" in texts(owner.at(table.asha, "pdf"))[0]


@pytest.mark.parametrize("name", ["Kaźmierz", "Владимир", "Ξάνθος"])
def test_latin_greek_and_cyrillic_print_with_no_system_font(table, owner, name):
    owner.set(table.asha, "name", name)
    response = owner.at(table.asha, "pdf")
    assert name in texts(response)[0]
    fonts = pages_of(response.content)[0]["/Resources"]["/Font"].values()
    assert {"Libertinus" in font["/BaseFont"] for font in fonts} == {True}  # built into typst
    assert unquote(response["Content-Disposition"]).endswith(f"{name}.pdf")


def test_a_hostile_name_prints_as_typed_with_a_safe_file_name(table, owner):
    name = '#panic("x") *a* <b>"/..'
    owner.set(table.asha, "name", name)
    owner.set(table.asha, "notes", "$x$ \\n @ref \x07 \\u0007")
    response = owner.at(table.asha, "pdf")
    assert name in texts(response)[0]
    assert "$x$ \\n @ref \\u0007" in texts(response)[1]
    assert response["Content-Disposition"] == 'attachment; filename="panic( x ) a b.pdf"'


def test_a_missing_glyph_is_named(table, owner):
    owner.set(table.asha, "name", f"Asha {NO_FONT_HAS}")
    assert "U+0378" in text_of(owner.at(table.asha, "pdf"))
    assert "Asha ?" in texts(owner.at(table.asha, "pdf", anyway="yes"))[0]


@pytest.mark.parametrize("size", ["a4", "letter"])
@pytest.mark.parametrize("name", ["asha", "odile", "jorun"])
def test_long_lists_flow_on_with_no_row_split_and_clear_margins(table, owner, name, size):
    character = getattr(table, name)
    character.name = "W" * 120
    character.sheet["gear"] = [
        {"name": f"Start{n}.", "detail": "and so on " * 9 + f"End{n}."} for n in range(60)
    ]
    character.sheet["notes"] = "x" * 300 + " lorem ipsum" * 400 + " Omega"
    character.save()
    printed = []
    for page in pages_of(owner.at(character, "pdf", paper=size).content):
        places = []
        text = page.extract_text(
            visitor_text=lambda text, cm, tm, *_, found=places: (
                text.strip() and found.append(cm[4:])
            )
        )
        assert all(10 * MM <= x <= page.mediabox.width - 10 * MM for x, _ in places)
        assert all(10 * MM <= y <= page.mediabox.height - 10 * MM for _, y in places)
        printed.append(text)
    assert len(printed) >= 3
    assert "Omega" in "".join(printed)
    for n in range(60):
        assert any(f"Start{n}." in page and f"End{n}." in page for page in printed)


def test_choices_of_wounds_and_notes_and_a_remembered_paper_size(table, owner):
    owner.set(table.asha, "notes", "Omega")
    whole = "".join(texts(owner.at(table.asha, "pdf", paper="letter")))
    clean = owner.at(table.asha, "pdf", wounds="no", notes="no")
    assert [each in whole for each in ("3/5", "Omega")] == [True, True]
    assert [each in "".join(texts(clean)) for each in ("3/5", "Omega")] == [False, False]
    assert (pages_of(clean.content)[0].mediabox.width, fresh(table.owner).paper_size) == (
        612,
        "letter",
    )


@pytest.mark.parametrize("game", ["d100", "weird-century", "mva"])
def test_a_blank_sheet_needs_no_login(db, game):
    first, _ = texts(Visitor().get(f"/blank/{game}.pdf"))
    assert "STR" in first
    assert "Unnamed" not in first
    assert "%" not in first


def test_the_gms_files(table, gm):
    assert "no NPCs yet" in text_of(gm.see(table.party, "pdf", contents="npcs"))
    assert len(texts(gm.see(table.party, "pdf"))) == 8
    apply(npcs.place, table.npc(placed=False), table.gm, table.party, 4)
    [blocks] = texts(gm.see(table.party, "pdf", contents="npcs"))
    assert all(f"Bandit {n}" in blocks for n in range(1, 5))
    apply(characters.copies, table.asha, table.owner, ["Twin"] * 8, table.party)
    [summary] = texts(gm.see(table.party, "pdf", contents="summary"))
    assert summary.count("Twin") == 8
    assert "Minor Wound" in summary
    assert (
        "Minor Wound" not in texts(gm.see(table.party, "pdf", contents="summary", wounds="no"))[0]
    )


def test_npc_blocks_have_their_notes_if_asked(table, gm):
    table.npc(notes="Takes bribes")
    with_notes, without = (
        gm.see(table.party, "pdf", contents="npcs", notes=notes) for notes in ("yes", "no")
    )
    assert "Takes bribes" in texts(with_notes)[0]
    assert "Takes bribes" not in texts(without)[0]
    assert "The Lantern Company NPCs.pdf" in without["Content-Disposition"]


def test_the_command_reads_what_import_reads(tmp_path):
    sources = [
        FIXTURES / name for name in ("characters-v1.json", "meg-beast.json", "meg-guard.json")
    ]
    call_command("pdf", *sources, "--output", tmp_path / "out.pdf", "--paper", "letter")
    pages = pages_of((tmp_path / "out.pdf").read_bytes())
    assert len(pages) == 12
    assert "Right Front Leg" in pages[8].extract_text()


def test_a_party_printed_in_batches_is_whole_in_order_and_numbered(table, gm, monkeypatch):
    monkeypatch.setattr(pdf, "BATCH_SIZE", 1)
    monkeypatch.setattr("sheets.web.views.printing.CHUNK", 3)
    pages = texts(gm.see(table.party, "pdf"))
    members = table.party.characters.all()
    assert [each.name in page for each, page in zip(members, pages[::2], strict=True)] == [True] * 4
    apply(npcs.place, table.npc(placed=False), table.gm, table.party, 3)
    blocks = texts(gm.see(table.party, "pdf", contents="npcs"))
    for number in (1, 2, 3):
        assert f"Bandit {number}" in blocks[number - 1]
        assert f"Page {number}" in blocks[number - 1]


def test_a_pdf_that_runs_out_of_memory_fails_alone_and_says_so(table, owner, monkeypatch):
    monkeypatch.setattr(
        pdf, "typesetter", BoundedProcess(max_mb=150, max_kept_mb=150, max_seconds=60)
    )
    table.asha.sheet["gear"] = [
        {"name": f"Sack {n}", "detail": f"{n}" + "x" * 1_990} for n in range(300)
    ]
    table.asha.save()
    failed = owner.at(table.asha, "pdf")
    assert failed.status_code == 503
    assert "out of memory or time while laying out Asha Varr" in text_of(failed)
    assert len(texts(owner.at(table.odile, "pdf"))) == 2
    pdf.typesetter.stop()


def test_a_d100_sheet_says_what_its_state_means(table, owner):
    asha = table.asha
    asha.sheet |= {
        "damage": {"left_arm": 6},
        "armour": {"chest": 3},
        "natural_armour": {"chest": 1},
        "fatigue": "tired",
        "tier": "pulp",
        "advantages": {"action_point": True},
        "styles": [{"id": "s", "name": "Reaver"}],
        "weapons": [{"name": "Axe", "style": "s"}],
        "conditions": [{"name": "Cursed", "ends": "rounds", "length": 3}],
    }
    asha.save()
    printed = " ".join(texts(owner.at(asha, "pdf")))
    expected = (
        "Left Arm: Serious Wound. No attacking or casting",
        "Tired Skills Hard, Movement −1",
        "3 worn · 1 natural",
        "Tier: Pulp · An extra Action Point",
        f"Axe {asha.stats['styles'][0]['text']} Reaver",
        "Cursed 3 rounds",
    )
    assert [each for each in expected if each not in printed] == []


def test_weird_century_prints_death_and_what_strain_does(table, owner):
    table.odile.sheet |= {"damage": {"critical": 99}, "focus_spent": 10, "strain": "unconscious"}
    table.odile.save()
    printed = texts(owner.at(table.odile, "pdf"))[0]
    assert "Dead" in printed
    assert STRAINS["unconscious"].text in printed


@pytest.mark.parametrize("name", ["asha", "odile", "jorun"])
def test_each_condition_starts_a_line(table, owner, name):
    character, names = getattr(table, name), ["Cursed", "Soaked"]
    character.sheet["conditions"] = [{"name": each} for each in names]
    character.save()
    printed = pages_of(owner.at(character, "pdf").content)[0].extract_text()
    assert [line for line in map(str.strip, printed.splitlines()) if line in names] == names
