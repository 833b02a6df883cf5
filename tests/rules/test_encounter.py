"""The order of a fight."""

import pytest

from rules.core.encounter import Encounter
from rules.core.errors import RuleError
from tests.rules.playing import Scripted, d100, mva, weird


def fight(**initiatives):
    encounter = Encounter()
    for who, initiative in initiatives.items():
        encounter.place(who, initiative)
    return encounter


def one_round(encounter, turns):
    """Who acts, in order, when each spends a turn on acting."""
    acted = []
    encounter.start_round(turns)
    while encounter.turn:
        acted.append(encounter.turn)
        if turns[encounter.turn]:
            turns[encounter.turn] -= 1
        if not encounter.advance(turns):
            break
    return "".join(acted)


@pytest.mark.parametrize(
    ("hero", "faces", "initiative"),
    [(d100(armour={"head": 5}), (7, 400), (15, 12, 400)), (weird(), (), (11,)), (mva(), (), None)],
)
def test_each_game_finds_initiative_its_own_way(hero, faces, initiative):
    assert hero.game.initiative(hero.begin(Scripted(*faces))) == initiative


def test_the_order_is_by_initiative_then_tie_breakers_with_the_unrolled_last():
    encounter = fight(a=None, b=(15, 10, 9), c=(15, 12, 1), d=(-2,), e=(15, 10, 500), f=(16,))
    assert "".join(encounter.ids) == "fcebda"


def test_a_newcomer_leaves_an_order_set_by_hand_alone():
    encounter = fight(a=(20,), b=(15,), c=(10,))
    encounter.move("c", -1)
    encounter.move("a", -1)
    encounter.place("d", (5,))
    assert "".join(encounter.ids) == "acbd"


@pytest.mark.parametrize(
    ("turns", "acted"),
    [((2, 3, 1), "abcabb"), ((2, None, 2), "abcac"), ((0, None, None), "bc"), ((0, 0, 0), "")],
)
def test_a_round_goes_on_while_anyone_has_turns_left(turns, acted):
    encounter = fight(a=(3,), b=(2,), c=(1,))
    for number in (1, 2):
        assert one_round(encounter, dict(zip("abc", turns, strict=True))) == acted
        assert encounter.round == number


@pytest.mark.parametrize(("gone", "turn"), [("a", "b"), ("b", "c"), ("c", "b")])
def test_the_turn_passes_on_when_its_holder_leaves(gone, turn):
    encounter = fight(a=(3,), b=(2,), c=(1,))
    encounter.turn = "b"
    encounter.remove(gone)
    assert encounter.turn == turn
    with pytest.raises(RuleError, match="no longer in the encounter"):
        encounter.move(gone, 1)
