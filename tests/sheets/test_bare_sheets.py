"""What a character who has next to nothing is shown."""

from tests.sheets.conftest import text_of


def test_a_pool_with_no_points_shows_its_maximum(table, owner):
    owner.set(table.odile, "destiny", "0")
    assert "Destiny points 0 /0" in text_of(owner.at(table.odile, "page"))


def test_a_fighter_with_no_weapon_is_offered_one(table, owner, gm):
    gm.run(table.party, "enter", [table.jorun])
    assert "Add a weapon to attack with" not in text_of(owner.at(table.jorun, "page"))
    for weapon in table.jorun.sheet["weapons"]:
        owner.do(table.jorun, "remove_weapons", row=weapon["id"])
    assert "Add a weapon to attack with" in text_of(owner.at(table.jorun, "page"))
