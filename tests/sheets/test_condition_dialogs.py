"""What the dialogs of a sheet say about things that end by themselves."""

from tests.conftest import fresh
from tests.sheets.conftest import text_of


def test_a_condition_shows_its_effect_and_time_left(table, owner):
    owner.do(table.asha, "add_conditions", name="Unconscious", ends="rounds", length="3")
    (row,) = fresh(table.asha).sheet["conditions"]
    dialog = owner.at(table.asha, "detail", key=f"conditions:{row['id']}").text
    assert "Lasts: 3 rounds" in dialog
    assert fresh(table.asha).stats["conditions"][0]["effect"] in dialog


def test_a_modifier_can_end_with_a_location_only_where_there_are_locations(table, owner):
    d100 = owner.at(table.asha, "detail", key="STR").text
    assert '<option value="rounds">' in d100
    assert '<option value="left_arm">' in d100
    other = owner.at(table.odile, "detail", key="initiative").text
    assert '<option value="rounds">' in other
    assert 'name="location"' not in other


def test_the_head_of_a_sheet_names_its_conditions(table, owner):
    owner.do(table.odile, "mark_condition", name="Unconscious")
    assert "Unconscious · Light damage 7 of 25" in text_of(owner.at(table.odile, "page"))
