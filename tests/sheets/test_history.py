import pytest

from tests.conftest import fresh
from tests.sheets.conftest import offers_for, refusal_of, text_of


def test_a_change_is_a_sentence_with_who_and_when(table, gm, owner):
    gm.do(table.asha, "hit", amount=9, location="chest")
    history = owner.at(table.asha, "history")
    assert "Chest 8 to 3, from a 9-point hit less 4 armour. gm ·" in text_of(history)
    assert table.asha.entries.get().created.isoformat() in history.text


def test_undo_leaves_later_changes_alone(table, owner, gm):
    gm.do(table.asha, "hit", amount=9, location="chest")
    slip = table.asha.entries.get()
    owner.do(table.asha, "damage", location="chest")
    owner.set(table.asha, "characteristics.STR", "18")
    gm.undo(slip)
    sheet = fresh(table.asha).sheet
    assert (sheet["damage"]["chest"], sheet["characteristics"]["STR"]) == (1, 18)
    assert "undone already" in refusal_of(owner.undo(slip))


def test_undo_says_why_it_cannot(table, owner):
    owner.set(table.asha, "name", "Second")
    first = table.asha.entries.get()
    owner.set(table.asha, "name", "Third")
    assert "changed again since" in refusal_of(owner.undo(first))
    assert not fresh(first).undone


def test_undoing_a_removal_puts_the_row_back_in_its_place(table, owner):
    before = table.asha.sheet
    owner.do(table.asha, "remove_locations", row="left_arm")
    owner.undo(table.asha.entries.get())
    assert fresh(table.asha).sheet == before


def test_undo_never_erases_a_roll(table, fellow, dice):
    dice += [40]
    fellow.do(table.corin, "cast", row="r1")
    fellow.undo(table.corin.entries.get())
    assert fresh(table.corin).sheet["spent"] == {}
    assert "40 Befuddle against 73: Success" in text_of(fellow.see(table.party, "log"))


def test_notes_kept_apart_can_be_undone(table, owner):
    owner.set(table.asha, "private_notes", "First")
    owner.set(table.asha, "private_notes", "Second")
    owner.undo(table.asha.entries.first())
    assert table.asha.notes.get().text == "First"


def test_one_luck_point_an_action(table, owner, dice):
    dice += [75]
    owner.do(table.asha, "roll", stat="standard:athletics")
    assert "57 Athletics against 61: Success" in text_of(
        owner.take(table.asha, "Luck: swap to 57", rolled=1)
    )
    assert offers_for(table.asha) == []
    assert fresh(table.asha).sheet["spent"] == {"luck_points": 1}
    assert "not on offer" in refusal_of(owner.do(table.asha, "swap_digits", rolled=10, target=999))


def test_each_trauma_roll_stays_on_offer_until_it_is_made(table, owner, dice):
    owner.do(table.odile, "hit", amount=2, track="critical")
    answer = owner.take(table.odile, "Trauma roll, 1d6").text
    assert "Trauma roll, 2d6" in answer
    assert "Trauma roll, 1d6" not in answer


def test_real_dice_are_marked_as_typed(table, owner):
    assert "4 Evade against 54: Critical typed" in text_of(
        owner.do(table.asha, "roll", stat="standard:evade", typed="04")
    )


@pytest.mark.parametrize(
    ("action", "values", "cause"),
    [
        ("roll_dice", {"expression": "1000d1000"}, "At most 100 dice"),
        ("rest", {"length": "-3"}, "How long must be from 1"),
        ("rest", {"length": "600", "unit": "weeks"}, "At most 10 years"),
        ("hit", {"amount": "1000"}, "from 0 to 999"),
        ("improve", {"stat": "standard:evade"}, "you have 0"),
        (
            "count",
            {"among": "counters", "row": "r1", "direction": "down", "amount": "19"},
            "only 18",
        ),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(table, owner, action, values, cause):
    assert cause in refusal_of(owner.do(table.asha, action, **values))
    assert (fresh(table.asha).revision, fresh(table.asha).sheet) == (1, table.asha.sheet)


def test_a_hit_is_previewed_without_rolling(table, owner):
    assert "Chest 8 to 3" in text_of(
        owner.at(table.asha, "outcome", action="hit", amount=9, location="chest")
    )
    assert "rolled when you confirm" in text_of(
        owner.at(table.asha, "outcome", action="hit", amount=9)
    )
    assert fresh(table.asha).revision == 1


def test_a_preview_waits_for_an_empty_field_and_names_a_wrong_one(table, owner, gm):
    waiting = "The outcome shows here as you fill this in."
    assert text_of(owner.at(table.asha, "outcome", action="hit", amount="")) == waiting
    both = [table.asha.pk, table.odile.pk]
    assert text_of(gm.see(table.party, "outcome", who=both, action="blast", amount="")) == waiting
    assert "not a whole number" in text_of(
        owner.at(table.asha, "outcome", action="hit", amount="x")
    )


def test_the_log_is_paged_and_filtered(table, gm):
    gm.do(table.corin, "tire")
    for _ in range(20):
        gm.do(table.asha, "damage", location="head")
    newest = gm.see(table.party, "log")
    assert "Winded" not in newest.text
    assert "Winded" in gm.see(table.party, "log", before=newest.context["older"]).text
    assert len(gm.see(table.party, "log", character=table.corin.pk).context["entries"]) == 1


def test_an_owed_roll_stays_in_the_history_after_other_changes(table, owner, gm):
    gm.do(table.odile, "hit", amount=25, track="light")
    owner.set(table.odile, "notes", "Ouch", run="one")
    assert "Trauma roll, 3d6" in owner.at(table.odile, "history").text
    assert "Trauma roll, 3d6" in owner.at(table.odile, "changes", revision=1).text


def test_small_dice_can_be_typed_with_no_gaps(table, owner):
    assert "Perfect typed Dice: 1, 1, 5." in text_of(
        owner.do(table.odile, "roll", stat="WIL", typed="115")
    )


@pytest.mark.parametrize(
    ("name", "action", "values", "said"),
    [
        ("jorun", "hit", {"amount": 4, "armour": "none"}, "Now Injured (−2)."),
        ("jorun", "rest", {"length": 1, "unit": "weeks"}, "Now no penalty."),
        ("odile", "hit", {"amount": 13, "track": "extensive"}, "Extensive overflowed"),
        ("odile", "roll", {"stat": "STR", "typed": "6 1 1 1 1"}, "Each 6 is replaced"),
        ("corin", "cast", {"typed": "2"}, "A critical costs nothing."),
    ],
)
def test_what_the_numbers_alone_would_not_show_is_said(table, gm, name, action, values, said):
    character = getattr(table, name)
    if action == "cast":
        values = values | {"row": character.sheet["spells"][0]["id"]}
    assert said in text_of(gm.do(character, action, **values))


def test_a_spell_shows_its_chance(table):
    assert {spell["note"][:3] for spell in table.corin.stats["spells"]} == {"73%"}


def test_the_foot_says_whose_change_it_would_undo(table, owner, gm):
    gm.do(table.asha, "damage", location="head")
    assert "By gm: Head 6 to 5" in text_of(owner.at(table.asha, "changes", revision=1))
    assert "By gm" not in text_of(gm.at(table.asha, "changes", revision=1))
