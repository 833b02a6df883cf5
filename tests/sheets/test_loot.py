"""Giving, the stash and splitting: one step, one undo, and nothing made or lost."""

from collections import Counter
from random import Random

import pytest
from django.urls import reverse

from sheets.models import Character, Entry, Stash
from tests.conftest import fresh
from tests.sheets.conftest import refusal_of, text_of


def give(visitor, giver, to, amount=1, among="money", row="r1", **values):
    values |= {"among": among, "row": row, "amount": amount, "to": getattr(to, "pk", to)}
    return visitor.intend(reverse("character:give", args=[giver.pk]), values)


def take(visitor, party, name, to, amount=1, who=()):
    row = next((row.id for row in Stash.contents_of(party).rows if row.name == name), "gone")
    return visitor.run(party, "take", who, row=row, amount=amount, to=getattr(to, "pk", to))


def silver(character):
    return sum(
        row["quantity"] for row in fresh(character).sheet["money"] if row["name"] == "Silver"
    )


def stashed(party):
    return [str(row) for row in Stash.contents_of(party).rows]


@pytest.mark.parametrize("undoer", ["giver", "receiver", "gm"])
def test_a_gift_is_one_line_with_one_undo(undoer, table, owner, fellow, gm):
    said = text_of(give(owner, table.asha, table.corin, 20))
    assert "Asha Varr gave 20 Silver to Corin Quill." in said
    assert (silver(table.asha), silver(table.corin)) == (22, 87)
    [line] = table.party.entries.filter(in_log=True)
    for character, told in ((table.corin, True), (table.jorun, False)):
        assert ("gave 20" in gm.see(table.party, "log", character=character.pk).text) == told
    visitor, entries = {
        "giver": (owner, table.asha.entries),
        "receiver": (fellow, table.corin.entries),
        "gm": (gm, table.party.entries.filter(character=None)),
    }[undoer]
    assert not refusal_of(visitor.undo(entries.first()))
    assert (silver(table.asha), silver(table.corin), fresh(line).undone) == (42, 67, True)
    assert "undone already" in refusal_of(gm.undo(line))
    assert not refusal_of(visitor.undo(entries.first()))
    assert (silver(table.asha), silver(table.corin), fresh(line).undone) == (22, 87, False)


def test_undo_takes_back_the_gift_and_leaves_what_came_later(table, owner):
    give(owner, table.asha, table.odile, 5)
    first = table.asha.entries.first()
    give(owner, table.asha, table.odile, 7)
    assert not refusal_of(owner.undo(first))
    assert (silver(table.asha), silver(table.odile)) == (35, 7)


@pytest.mark.parametrize("since", ["spent", "left", "deleted"])
def test_a_gift_that_cannot_come_back_stays_given(since, table, owner, fellow):
    give(owner, table.asha, table.corin, 20)
    gift = table.asha.entries.first()
    if since == "spent":
        fellow.do(table.corin, "count", among="money", row="r1", direction="down", amount=80)
    elif since == "left":
        fellow.submit("character:withdraw", table.corin.pk)
    else:
        for step in ("archive", "delete"):
            fellow.submit(f"character:{step}", table.corin.pk)
    assert "cannot be undone" in refusal_of(owner.undo(gift))
    assert silver(table.asha) == 22


def test_a_purchase_is_not_refunded_once_the_item_is_given_away(table, owner):
    assert "Silver (42)" in owner.at(table.asha, "do", action="add_gear").text
    owner.do(table.asha, "add_gear", name="Lamp", price=12, purse="r1")
    bought = table.asha.entries.first()
    give(owner, table.asha, "stash", among="gear", row=fresh(table.asha).sheet["gear"][-1]["id"])
    given = table.asha.entries.first()
    assert "Lamp has left the sheet" in refusal_of(owner.undo(bought))
    owner.undo(given)
    owner.undo(bought)
    assert (fresh(table.asha).sheet, stashed(table.party)) == (table.asha.sheet, [])


def test_coins_are_split_evenly_and_the_remainder_stays(table, gm, owner, fellow):
    three = [table.asha, table.corin, table.jorun]
    gm.run(table.party, "stock", name="Silver", among="money", amount=20)
    said = text_of(take(fellow, table.party, "Silver", "split", 20, three))
    assert "6 each to Asha Varr, Corin Quill and Jorun Pike, and 2 left over" in said
    assert ([*map(silver, three)], stashed(table.party)) == ([48, 73, 6], ["2 Silver"])
    assert "2 cannot be split among 3" in refusal_of(
        take(gm, table.party, "Silver", "split", 2, three)
    )
    give(owner, table.asha, "split", 10, who=",".join(str(each.pk) for each in three))
    assert [*map(silver, three)] == [42, 76, 9]


def test_who_may_take_what(table, gm, owner, fellow):
    gm.run(table.party, "stock", name="Gem")
    lurker = table.npc("Lurker")
    assert "not there" in refusal_of(take(fellow, table.party, "Gem", table.asha))
    assert "not there" in refusal_of(take(fellow, table.party, "Gem", "nobody"))
    assert "not there" in refusal_of(give(owner, table.asha, lurker))
    assert "Lurker" not in owner.at(table.asha, "give", among="money", row="r1").text
    assert "Jorun" not in owner.at(table.asha, "give", among="weapons", row="r1").text
    assert not refusal_of(take(fellow, table.party, "Gem", table.corin))
    assert "no longer in the stash" in refusal_of(take(owner, table.party, "Gem", table.asha))


def holdings(party):
    total = Counter()
    for character in Character.objects.filter(party=party):
        for among in ("gear", "money", "weapons"):
            for row in character.sheet[among]:
                total[among, row["name"]] += row.get("quantity", 1)
    for row in Stash.contents_of(party).rows:
        total[row.among, row.name] += row.quantity
    return +total


@pytest.mark.slow
def test_nothing_is_made_or_lost_by_any_gifts_and_undos(table, gm):
    random = Random(15)
    people = [table.asha, table.corin, table.jorun]
    start = holdings(table.party)
    accepted = Counter()
    for _ in range(80):
        step = random.choice(("give", "give", "take", "undo", "undo"))
        giver = fresh(random.choice(people))
        among = random.choice(("gear", "money", "weapons"))
        recent = Entry.objects.filter(undone=False).exclude(kind="redo")[:12]
        if step == "give" and giver.sheet[among]:
            row = random.choice(giver.sheet[among][:2])["id"]
            response = give(gm, giver, random.choice([*people, "stash"]), 1, among, row)
        elif step == "take" and (rows := Stash.contents_of(table.party).rows):
            response = take(gm, table.party, random.choice(rows).name, giver)
        elif step == "undo" and recent:
            response = gm.undo(random.choice(list(recent)))
        else:
            continue
        accepted[step] += response.status_code == 200 and not refusal_of(response)
        assert holdings(table.party) == start
    assert min(accepted[step] for step in ("give", "take", "undo")) >= 3, accepted
