import re

import pytest
from django.urls import reverse

from sheets.models import Character, Clash, Receipt
from tests.conftest import fresh
from tests.sheets.conftest import Visitor, refusal_of, text_of

CON = "characteristics.CON"


def chest(character):
    place = next(each for each in fresh(character).stats["places"] if each["id"] == "chest")
    return place["current"], place["maximum"]


def digests(response):
    return " ".join(re.findall(r'data-digest="(\w+)"', response.text))


def test_a_raised_maximum_is_not_added_twice(table, owner):
    owner.set(table.asha, CON, "12")
    owner.do(table.asha, "hit", amount=3, location="chest", ignore_armour="on")
    assert chest(table.asha) == (4, 7)
    owner.set(table.asha, CON, "17")
    assert chest(table.asha) == (5, 8)
    owner.set(table.asha, CON, "12")
    assert chest(table.asha) == (4, 7)


def test_a_modifier_outlasts_a_change_of_score(table, owner):
    owner.do(table.asha, "add_modifier", stat="locations:chest", amount=1, name="Blessing")
    owner.set(table.asha, CON, "18")
    assert chest(table.asha) == (10, 10)
    explained = text_of(owner.at(table.asha, "detail", key="locations:chest"))
    assert "CON 18 + SIZ 13 = 31: 9" in explained
    assert "Blessing: +1" in explained


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("abc", "“abc” is not a whole number"),
        ("", "needs a number"),
        ("−5", "from 0 to 999"),
        ("99999", "from 0 to 999"),
    ],
)
def test_a_bad_score_puts_back_the_one_from_before_the_run(table, owner, typed, cause):
    owner.set(table.asha, CON, "9", run="one")
    assert cause in refusal_of(owner.set(table.asha, CON, typed, run="one"))
    assert fresh(table.asha).sheet["characteristics"]["CON"] == 14
    assert not table.asha.entries.exists()


def test_a_run_of_keystrokes_is_one_entry(table, owner):
    for typed in ("1", "16", " 17 "):
        owner.set(table.asha, CON, typed, run="one")
    assert [entry.text for entry in table.asha.entries.all()] == ["CON 14 to 17."]


def test_a_preview_stores_nothing(table, owner):
    preview = owner.intend(
        reverse("character:preview", args=[table.asha.pk]), {"path": CON, "value": "30"}
    )
    assert "Chest hit on 10–12 − 11 /11" in text_of(preview)
    assert (fresh(table.asha).revision, chest(table.asha)) == (1, (8, 8))


def test_a_tap_redraws_only_the_panels_that_it_changes(table, owner):
    held = {"Tableside-Panels": digests(owner.at(table.asha, "page"))}
    url = reverse("character:do", args=[table.asha.pk])
    response = owner.intend(url, {"action": "spend", "pool": "luck_points"}, **held)
    assert re.findall(r'id="panel-([\w-]+)"', response.text) == ["pools"]


def test_a_stale_tab_overwrites_nothing_else(table, owner, gm):
    owner.set(table.asha, "characteristics.STR", "18")
    gm.set(table.asha, "notes", "Owes the ferryman.", base="")
    sheet = fresh(table.asha).sheet
    assert (sheet["characteristics"]["STR"], sheet["notes"]) == (18, "Owes the ferryman.")


def test_a_repeat_changes_nothing_and_shows_the_same_roll(table, owner, dice):
    dice += [37, 99]
    first, again = (owner.do(table.asha, "roll", key="same", stat="standard:evade") for _ in "12")
    assert "Dice: 37." in text_of(first)
    assert "Dice: 37." in text_of(again)
    assert table.asha.entries.count() == 1


def test_a_repeat_of_what_is_now_impossible_is_no_error(table, owner):
    for key in ("one", "two", "two"):
        assert not refusal_of(owner.do(table.asha, "spend", key=key, pool="luck_points"))
    assert fresh(table.asha).sheet["spent"] == {"luck_points": 2}


def test_keys_are_each_users_own_and_outlast_the_history(table, owner, gm):
    owner.do(table.asha, "damage", key="same", location="head")
    gm.do(table.asha, "damage", key="same", location="head")
    table.asha.entries.all().delete()
    owner.do(table.asha, "damage", key="same", location="head")
    assert fresh(table.asha).sheet["damage"]["head"] == 2


def test_a_repeat_is_checked_for_access(table, gm):
    gm.do(table.asha, "damage", key="same", location="head")
    Character.objects.update(party=None)
    assert gm.do(table.asha, "damage", key="same", location="head").status_code == 404


def test_waiting_changes_are_not_applied_as_someone_else(table, gm):
    url, values = reverse("character:do", args=[table.asha.pk]), {"action": "tire"}
    assert gm.intend(url, values, **{"Tableside-User": str(table.owner.pk)}).status_code == 401
    assert Visitor().intend(url, values).status_code == 401
    assert gm.post(url, values).status_code == 400
    assert not Receipt.objects.exists()


@pytest.mark.parametrize(
    ("keep", "kept"),
    [("stored", "GM's"), ("waiting", "Mine, more"), ("both", "GM's\n\nMine, more")],
)
def test_two_people_rewriting_one_text_choose(table, owner, gm, keep, kept):
    gm.set(table.asha, "notes", "GM's", base="", run="theirs")
    owner.set(table.asha, "notes", "Mine", base="", run="mine")
    owner.set(table.asha, "notes", "Mine, more", base="", run="mine")
    for person in (owner, gm):
        assert "Saved now GM's Keep the saved one Written by owner Mine, more" in text_of(
            person.at(table.asha, "page")
        )
    url = reverse("character:choose", args=[table.asha.pk, Clash.objects.get().pk])
    owner.intend(f"{url}?keep={keep}")
    assert fresh(table.asha).sheet["notes"] == kept
    assert "already chosen" in refusal_of(gm.intend(f"{url}?keep=stored"))


def test_two_gms_rewriting_the_partys_notes_choose(table, gm):
    second = Visitor(table.second_gm())
    gm.run(table.party, "set", value="First", base="")
    assert "Written by second Second" in text_of(
        second.run(table.party, "set", value="Second", base="")
    )
    second.intend(
        reverse("party:choose", args=[table.party.pk, Clash.objects.get().pk]) + "?keep=both"
    )
    assert table.party.notes.get().text == "First\n\nSecond"


@pytest.mark.parametrize(
    ("path", "longest"),
    [("name", 120), ("notes", 50_000), ("private_notes", 50_000), ("gear.r1.name", 120)],
)
def test_text_limits(table, owner, path, longest):
    assert not refusal_of(owner.set(table.asha, path, "x" * longest))
    assert f"at most {longest:,} characters" in refusal_of(
        owner.set(table.asha, path, "y" * (longest + 1))
    )


def test_a_list_holds_500_rows(table, owner):
    table.asha.sheet["gear"] = [{"name": "Nail"}] * 500
    table.asha.save()
    assert "at most 500 rows" in refusal_of(owner.do(table.asha, "add_gear", name="One more"))


@pytest.mark.parametrize(
    "path", ["damage.head", "locations", "__class__", "gear.none.name", "options.tier", ""]
)
def test_only_declared_fields_can_be_set(table, owner, path):
    assert refusal_of(owner.set(table.asha, path, "1"))
    assert fresh(table.asha).revision == 1


def test_users_text_stays_text(table, owner, gm):
    hostile = '<img src=x a="b"> {{ 7|add:7 }}\x00'
    owner.set(table.jorun, "name", hostile)
    owner.set(table.jorun, "sixth_name", hostile)
    owner.do(table.jorun, "add_armour", name=hostile)
    pages = [
        owner.at(table.jorun, "page"),
        owner.at(table.jorun, "history"),
        owner.at(table.jorun, "do", action="hit"),
        owner.at(table.jorun, "do", action="roll", stat="SIXTH"),
        *(
            gm.see(table.party, name, action="rest")
            for name in ("page", "log", "act", "rolls", "enter")
        ),
    ]
    for page in pages:
        assert "<img src=x" not in page.text
        assert '<img src=x a="b"> {{ 7|add:7 }}' in text_of(page)


@pytest.mark.parametrize("name", ["asha", "odile", "jorun"])
@pytest.mark.slow
def test_every_action_stat_and_row_has_a_dialog(table, owner, name):
    character = getattr(table, name)
    for key, action in character.rules.actions.items():
        assert action.label in text_of(owner.at(character, "do", action=key))
    rows = {
        f"{among}:{row['id']}": row["name"]
        for among in character.rules.lists
        for row in character.sheet[among]
    }
    for key, title in (
        rows | {key: stat["label"] for key, stat in character.stats["stat"].items()}
    ).items():
        assert title in text_of(owner.at(character, "detail", key=key))


def test_a_weapon_is_put_right_from_its_own_dialog_with_no_fight_on(table, owner):
    first, second, *_ = (row["id"] for row in table.asha.sheet["weapons"])
    owner.do(table.asha, "drop_weapon", row=first)
    assert "Pick up" in text_of(owner.at(table.asha, "detail", key=f"weapons:{first}"))
    assert "Pick up" not in text_of(owner.at(table.asha, "detail", key=f"weapons:{second}"))


def test_a_refusal_is_not_repeated_over_a_later_edit_and_stays_refused(table, owner):
    url = reverse("character:set", args=[table.asha.pk])
    for _ in range(2):
        assert "cannot be empty" in refusal_of(
            owner.intend(url, {"path": "name", "run": "one"}, "empty")
        )
        owner.intend(url, {"path": "name", "value": "New name", "run": "one"}, "named")
    assert fresh(table.asha).name == "New name"
    assert refusal_of(owner.do(table.asha, "heal", key="early", location="head"))
    owner.do(table.asha, "damage", location="head")
    assert refusal_of(owner.do(table.asha, "heal", key="early", location="head"))


def test_no_waiting_version_is_lost_to_a_second_clash_or_to_being_turned_down(table, owner, gm):
    gm.set(table.asha, "notes", "Theirs")
    for run in ("First", "Second"):
        owner.set(table.asha, "notes", run, base="", run=run)
    first, _ = Clash.objects.all()
    gm.intend(reverse("character:choose", args=[table.asha.pk, first.pk]) + "?keep=stored")
    owner.undo(table.asha.entries.first())
    assert fresh(table.asha).sheet["notes"] == "First"


@pytest.mark.parametrize(
    ("path", "original"), [("armour.head", "4"), ("armour.left_leg", ""), ("private_notes", "")]
)
def test_a_run_is_undone_whole_and_leaves_no_entry_if_it_ends_where_it_began(
    table, owner, path, original
):
    for typed in ("7", "", "9"):
        owner.set(table.asha, path, typed, run="one")
    owner.undo(table.asha.entries.get())
    for typed in ("7", original):
        owner.set(table.asha, path, typed, run="two")
    assert fresh(table.asha).sheet == table.asha.sheet
    assert not table.asha.notes.exclude(text="").exists()
    assert not table.asha.entries.filter(run="two").exists()
