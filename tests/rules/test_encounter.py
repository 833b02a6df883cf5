"""The order of a fight."""

import pytest
from hypothesis import strategies
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from rules.core.encounter import Encounter
from rules.core.errors import RuleError
from tests.rules.playing import Scripted, d100, examples, mva, weird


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
    turns = dict.fromkeys("abc", 2)
    encounter.start_round(turns)
    encounter.advance(turns)
    encounter.remove(gone, turns)
    assert encounter.turn == turn
    with pytest.raises(RuleError, match="no longer in the encounter"):
        encounter.move(gone, 1)


def test_an_order_stored_by_version_1_goes_on_from_its_turn():
    order = [{"id": who, "initiative": [1]} for who in "abc"]
    encounter = Encounter.model_validate({"order": order, "round": 1, "cycle": 1, "turn": "b"})
    turns = {"a": 1, "b": None, "c": None}
    acted = []
    while encounter.advance(turns):
        acted.append(encounter.turn)
        turns[encounter.turn] = turns[encounter.turn] and 0
    assert acted == ["c", "a"]


def test_a_hidden_turn_looks_like_the_turn_before_it():
    encounter = fight(x=(5,), a=(4,), y=(3,), b=(2,), z=(1,))
    turns = dict.fromkeys("xaybz")
    encounter.start_round(turns)
    seen = [encounter.turn_among("ab")]
    while encounter.advance(turns):
        seen.append(encounter.turn_among("ab"))
    assert "".join(seen) == "aaabb"


anyone = strategies.sampled_from("abcde")


class Turns(RuleBasedStateMachine):
    """Whatever is done to the order, everyone who can act has exactly one turn in each pass."""

    def __init__(self):
        super().__init__()
        self.encounter = fight(a=(3,), b=(2,), c=(1,))
        self.left = {}
        self.start_round()

    def start_round(self):
        self.left = {"a": 2, "b": None, "c": 3, "d": None, "e": 1}
        self.taken = []  # the pass and the combatant, of each turn in this round
        self.watch(lambda: self.encounter.start_round(self.left))

    def owed(self, cycle):
        """Those who can act, and have had no turn in a pass, or with one turn a round none yet."""
        return [
            who
            for who in self.encounter.ids
            if self.left[who] != 0
            if not any(who == each and self.left[who] is None for _, each in self.taken)
            if (cycle, who) not in self.taken
        ]

    def watch(self, pass_the_turn):
        cycle = self.encounter.cycle if self.taken else 1
        pass_the_turn()
        expected = next(((n, who) for n in (cycle, cycle + 1) for who in self.owed(n)), None)
        if expected:
            assert (self.encounter.cycle, self.encounter.turn) == expected
            self.taken.append(expected)
        else:
            assert self.encounter.turn == ""

    @rule(spend=strategies.booleans())
    def next_turn(self, spend):
        if not self.encounter.turn:
            self.start_round()
            return
        if spend and self.left[self.encounter.turn]:
            self.left[self.encounter.turn] -= 1
        self.watch(lambda: self.encounter.advance(self.left))

    @rule(who=anyone, by=strategies.sampled_from((-1, 1)))
    def move(self, who, by):
        if who in self.encounter.ids:
            self.encounter.move(who, by)

    @rule(who=anyone, initiative=strategies.integers(0, 5))
    def join_or_roll_again(self, who, initiative):
        self.encounter.place(who, (initiative,))

    @rule(who=anyone)
    def go_down(self, who):
        self.left[who] = 0

    @precondition(lambda self: len(self.encounter.ids) > 1)
    @rule(who=anyone)
    def take_out(self, who):
        if who == self.encounter.turn:
            self.watch(lambda: self.encounter.remove(who, self.left))
        elif who in self.encounter.ids:
            self.encounter.remove(who, self.left)


TestTurns = Turns.TestCase
TestTurns.settings = examples(60)
