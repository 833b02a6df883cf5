"""What holds for every registered game, and for one that uses only the released contract."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import files
from rules.core.document import load
from rules.core.errors import RuleError
from rules.core.fields import Flag, Number
from rules.core.game import Game
from rules.core.stats import Severity
from rules.registry import GAMES
from tests.fourth_game import Candle
from tests.rules.meddling import Meddler, answer, samples_of, some_options, someone, worn_in
from tests.rules.playing import Character, built, draft_of, examples, improvised, seeded

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", [*GAMES, Candle.key])]
randoms = st.integers(0, 2**32).map(Random)
spans = st.one_of(st.integers(1, 120), st.integers(1, 3_000), st.integers(1, 100_000))


@pytest.fixture(scope="module", autouse=True)
def fourth_game():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(GAMES, Candle.key, Candle())
        yield


def sample(game, **changes):
    return Character(game, samples_of(game)[0] | changes)


def assert_whole(hero):
    """The sheet is in its stored form, and all that shows it can be made."""
    play = hero.begin()
    sheet, stats = hero.game.evaluate(hero.sheet, hero.options)
    assert sheet == hero.sheet
    shown = (sheet, stats, hero.report, hero.game.stat_block(play.sheet, play.stats))
    assert b"\\u0000" not in json.dumps(shown, allow_nan=False, ensure_ascii=False).encode()
    for key, stat in play.stats.stat.items():
        assert stat.why
        paths, offers = hero.game.stat_controls(play.sheet, key)
        assert all(hero.game.field(play, path) for path in paths)
        assert all(offer.action in hero.game.actions for offer in offers)


@examples(40)
@given(random=randoms, first=spans, second=spans)
def test_resting_twice_is_resting_once_for_as_long(game, random, first, second):
    meddler = Meddler(someone(game, random), random)
    wearing = [key for key in meddler.game.actions if key.startswith(("spend", "tire", "treat"))]
    hurting = [key for key in ("hit", "damage", "hit") if key in meddler.game.actions]
    for action in ("add_modifier", "add_conditions"):
        assert any(meddler.step(action) for _ in range(30)), action
    for action in (*[None] * 4, *hurting, *wearing, *wearing):
        meddler.step(action)
    twice = meddler.hero
    once = Character(game, meddler.hero.sheet, meddler.hero.options)
    twice.rest(first, "minutes")
    twice.rest(second, "minutes")
    once.rest(first + second, "minutes")
    assert twice.sheet == once.sheet


@examples(15)
@given(random=randoms)
def test_an_undo_restores_the_sheet_and_can_itself_be_undone(game, random):
    hero = someone(game, random)
    meddler = Meddler(hero, random)
    for _ in range(20):
        before = hero.sheet
        if meddler.step():
            after = hero.sheet
            hero.undo(hero.changes)
            assert hero.sheet == before
            hero.undo(hero.changes)
            assert hero.sheet == after
    meddler.assert_it_played()


# What only a fight, or an older sheet, sets up for an action.
MID_FIGHT = {
    "d100": {
        "loading": {"r1": 1},
        "weapon_damage": {"r1": 1},
        "out_of_hand": {"r2": "impaled"},
        "conditions": [{"name": "Chest impaled"}, {"name": "Prone"}],
        "experience_rolls": 3,
        "damage": {"left_arm": 12, "head": 1},
        "powers": [{"name": "Flight"}],
        "spent": {"magic_points": 3},
    },
    "weird-century": {"experience": 50},
}


def done_and_undone(hero, actions):
    """Try each action until it meets a sheet that it applies to. Returns those that never did.

    It is tried on the first sheet, and then on those that other actions have left, latest first.
    """
    for field in hero.game.fields(hero.begin().sheet):
        if isinstance(field, Flag):
            hero.set(field.key, "on")
    meddler = Meddler(hero, Random(hero.game.key))
    sheets = [hero.sheet]

    def accepted(action):
        for sheet in (sheets[0], sheets[-1]) * 4 + tuple(reversed(sheets)):
            hero.sheet = sheet
            if meddler.step(action):
                sheets.append(hero.sheet)
                hero.undo(hero.changes)
                assert hero.sheet == sheet, action
                return True
        return False

    for _ in range(8):
        actions = [action for action in actions if not accepted(action)]
    return actions


def test_every_action_can_be_done_and_undone(game):
    moves = {f"move_{among}" for among in GAMES[game].lists}  # the next test has these
    untried = [action for action in GAMES[game].actions if action not in moves]
    for sheet in samples_of(game):
        untried = done_and_undone(Character(game, sheet | MID_FIGHT.get(game, {})), untried)
    assert untried == []


def test_every_list_can_be_reordered_and_put_back(game):
    for among in GAMES[game].lists:
        hero = Character(game, samples_of(game)[0])
        meddler = Meddler(hero, Random(game))
        for _ in range(200):
            if len(hero.sheet[among]) < 2:
                meddler.step(f"add_{among}")
        before = hero.sheet
        first, second, *rest = before[among]
        hero.do(f"move_{among}", row=second["id"], to="up")
        assert hero.sheet[among] == [second, first, *rest], among
        hero.undo(hero.changes)
        assert hero.sheet == before, among


@examples(20)
@given(random=randoms)
def test_no_run_of_changes_and_late_undos_breaks_a_sheet(game, random):
    hero = someone(game, random)
    history = []
    meddler = Meddler(hero, random)
    for action in [None] * 25 + random.sample(list(hero.game.actions), 15):
        if meddler.step(action):
            history.append(hero.changes)
        if history and random.random() < 0.15:
            try:
                hero.undo(random.choice(history))
            except RuleError:
                continue
    meddler.assert_it_played()
    assert_whole(hero)


@pytest.mark.parametrize(
    "run",
    [test_an_undo_restores_the_sheet_and_can_itself_be_undone,
     test_no_run_of_changes_and_late_undos_breaks_a_sheet],
)  # fmt: skip
def test_a_game_that_refuses_everything_fails_these_tests(game, run, monkeypatch):
    def refuse(*args):
        raise RuleError("No.")

    monkeypatch.setattr(Game, "perform", refuse)
    with pytest.raises(AssertionError, match=r"0 of \d+ accepted"):
        run.hypothesis.inner_test(game, Random(1))


@pytest.mark.parametrize("extreme", ["low", "high", "-9999", "9999"])
def test_every_action_copes_with_extreme_scores(game, extreme):
    hero = sample(game)
    if extreme in ("low", "high"):
        for field in hero.game.fields(hero.begin().sheet):
            if isinstance(field, Number) and field.key[-3:].isupper():
                hero.set(field.key, getattr(field, extreme))
    else:
        for stat in getattr(hero.stats, "scores", hero.stats.headline):
            hero.do("override", stat=stat.key, value=extreme)
    meddler = Meddler(hero, Random(extreme))
    for action in hero.game.actions:
        meddler.step(action)
    meddler.assert_it_played()
    assert_whole(hero)


@examples(20)
@given(random=randoms)
def test_a_file_gives_back_the_sheet_and_stats_that_were_written(game, random):
    hero = worn_in(game, random, 20)
    written = files.write(hero.game, "Владимир", hero.options, hero.sheet, private_notes=" a\n")
    (parsed,) = files.read(json.dumps(written).encode())
    assert (parsed.sheet, parsed.stats) == hero.game.evaluate(hero.sheet, hero.options)
    assert (parsed.name, parsed.private_notes, parsed.leftovers) == ("Владимир", " a\n", [])


@pytest.mark.parametrize("way", ["guided", "manual"])
@examples(20)
@given(random=randoms)
def test_any_answers_give_a_preview(game, way, random):
    rules = GAMES[game]
    draft = draft_of(game, some_options(game, random))
    making = getattr(rules, way)
    position = 0
    while position < len(steps := making.steps(draft)):
        if random.random() < 0.8:
            steps[position].roll(draft, seeded(random.random()))
        draft.answers |= {field.key: answer(field, random) for field in steps[position].fields}
        assert all(fault.message for fault in steps[position].faults(draft))
        sheet = load(rules.sheet_type, making.build(draft).model_dump())
        assert rules.preview(rules.derive(sheet, draft.options))
        position += 1


@examples(25)
@given(random=randoms)
def test_a_random_character_passes_guided_creation_under_any_options(game, random):
    draft = improvised(game, random.random(), some_options(game, random))
    assert GAMES[game].guided.first_unfinished(draft) is None
    assert_whole(built(game, draft))


def test_a_paper_character_needs_only_a_name_and_starts_unhurt(game):
    draft = draft_of(game)
    assert GAMES[game].manual.first_unfinished(draft)
    draft.answers["name"] = "Ada"
    assert GAMES[game].manual.first_unfinished(draft) is None
    assert built(game, draft, "manual").stats.vitals.severity is Severity.UNHURT


def assert_unhurt(hero):
    new = built(hero.game.key, draft_of(hero.game.key, name="Ada"), "manual").stats.vitals
    assert (hero.stats.vitals.severity, hero.stats.vitals.condition) == (
        Severity.UNHURT,
        new.condition,
    )


def test_a_clean_copy_has_no_wounds(game):
    hero = sample(game)
    hero.do("mark_condition", name="Unconscious")
    assert hero.stats.vitals.severity is Severity.DOWN
    assert_unhurt(Character(game, hero.game.unhurt(hero.sheet)))


def test_every_stat_can_be_overridden_and_restored(game):
    hero = sample(game)
    for key, stat in hero.stats.stat.items():
        hero.do("override", stat=key, value="L" if stat.kind == "text" else "7")
        assert hero.stats.stat[key].adjusted
        assert hero[key] in (7, "7", "+7", "L")
        hero.do("remove_override", stat=key)
        assert hero.stats.stat[key] == stat


@pytest.mark.parametrize(
    ("length", "unit", "cause"),
    [(-1, "days", "must be from 1"), (0, "hours", "must be from 1"), (3654, "days", "10 years"),
     (522, "weeks", "10 years"), (1, "moons", "Unit")],
)  # fmt: skip
def test_an_impossible_rest_is_refused(game, length, unit, cause):
    with pytest.raises(RuleError, match=cause):
        sample(game).rest(length, unit)


def test_ten_years_can_pass(game):
    hero = sample(game)
    hero.rest(3653)
    assert_unhurt(hero)


ROWS = [{"name": f"Row {number}"} for number in range(500)]
MODIFIERS = [row | {"stat": "STR", "amount": 0} for row in ROWS]


@pytest.mark.parametrize(
    ("full", "action", "values", "cause"),
    [({"gear": ROWS}, "add_gear", {"name": "Rope"}, "at most 500"),
     ({"conditions": ROWS}, "mark_condition", {"name": "Prone"}, "at most 500"),
     ({"modifiers": MODIFIERS}, "add_modifier", {"name": "Spell"}, "at most 500"),
     ({"money": [{"name": "Gold", "quantity": 999_999_999}]}, "count",
      {"among": "money", "row": "r1"}, "999999999"),
     ({"money": [{"name": "Gold"}]}, "count", {"among": "money", "row": "r1", "direction": "down"},
      "only 0 to take"),
     ({}, "hit", {"amount": "1000"}, "from 0 to 999")],
)  # fmt: skip
def test_an_action_past_a_limit_is_refused_by_the_action_itself(game, full, action, values, cause):
    hero = sample(game, **full)
    if action not in hero.game.actions:
        cause = "no such action"
    values = {"stat": next(iter(hero.stats.stat)), **values}
    with pytest.raises(RuleError, match=cause):
        hero.game.perform(hero.begin(), action, values)
