"""Random creatures fight, and every choice is made at random."""

import re
from collections import Counter
from random import Random

import pytest

from rules.core.contests import FIRST, SECOND
from rules.core.dice import Dice
from rules.core.fields import Choice, Number
from rules.core.time import Moment
from rules.games.d100.arms import WEAPONS
from rules.games.d100.body import BODIES, locations_of
from rules.games.d100.combat.effects import EFFECTS
from rules.games.d100.traits import TRAITS
from tests.rules.contesting import attack
from tests.rules.playing import d100

FIGHTS = 24
LONGEST = 40
SKILLS = ("styles:r1", "standard:evade", "standard:endurance", "standard:brawn")


class Dramatic(Dice):
    """Criticals and fumbles come often, so that the rare effects are reached."""

    def die(self, sides):
        if sides == 100 and self.source.random() < 0.4:
            return self.source.choice((1, 2, 100))
        return super().die(sides)


def creature(random, **more):
    body = locations_of(random.choice([*BODIES, "Humanoid", "Humanoid"]))
    names = random.sample(sorted(WEAPONS), 2) + random.sample(["Pistol", "Heater shield"], 1)
    return d100(
        **{key: random.randint(4, 24) for key in ("STR", "CON", "SIZ", "POW")},
        locations=[each.model_dump() for each in body],
        armour={each.id: random.randint(0, 3) for each in body},
        weapons=[WEAPONS[name].model_dump() for name in names],
        styles=[{"name": "Style", **dict.fromkeys(random.sample(sorted(TRAITS), 2), True)}],
        counters=[{"name": "Arrows", "quantity": random.randint(0, 2)}],
        overrides={skill: str(random.randint(30, 140)) for skill in SKILLS},
        **more,
    )


def filled_in(random, fields, given):
    """A value for each input that has none by default."""
    return {
        each.key: random.choice(list(each.choices)) if isinstance(each, Choice) else "7"
        for each in fields
        if isinstance(each, Choice | Number) and each.key not in given
    }


def play_out(random, fight, dice, moves, watch):
    """Answer at random, optional questions too, until nothing has to be answered."""
    for _ in range(LONGEST):
        questions = fight.questions
        watch(fight)
        assert all(each.offers for each in questions)
        assert len({each.key for each in questions}) == len(questions)
        needed = [each for each in questions if not each.optional]
        if not questions or (not needed and random.random() < 0.6):
            return
        question = needed[0] if needed and random.random() < 0.85 else random.choice(questions)
        # The moves that have been made least are preferred, so that all are reached.
        offer = min(question.offers, key=lambda each: moves[each.action] * random.random())
        form = fight.rules.form(fight.state, fight.sides(), question.role, offer.action)
        inputs = filled_in(random, form.fields, offer.values) if offer.asks else {}
        fight.tap(offer.label, dice, by=question.role, **inputs)
        moves[offer.action] += 1
    raise AssertionError(f"The exchange does not end:\n{fight.text}")


def no_secret_is_told(fight):
    """Nothing that players read of the NPC is a target, Hit Points, armour or a duration."""
    [npc] = fight.npcs
    name = fight.names[npc]
    if fight.hidden:
        assert name not in fight.public
    report = fight.report
    for line in (*report.lines, report.summary):
        for told in re.findall(rf"{name}: (.*?)(?=Asha: |Goblin: |$)", line.public):
            assert not re.search(r"against \d|\d to [\d−]|\d armour|\d (turn|minute)|%", told)
        assert not (line.public == line.text and "above 100%" in line.why)


def between_exchanges(random, character, dice):
    offer = random.choice(character.game.manoeuvres(character.stats))
    play = character.begin(dice)
    character.game.perform(play, offer.action, offer.values)
    character.game.reach(
        play, random.choice(list(Moment)[1:]) if random.random() < 0.3 else Moment.JOINED
    )
    character.game.check(play)
    character.keep(play)


@pytest.mark.slow
def test_random_fights_end_keep_their_secrets_and_can_be_undone():
    moves = Counter()
    for seed in range(FIGHTS):
        random = Random(seed)
        dice = Dramatic(random)
        pair = [creature(random), creature(random)]
        for _ in range(4):
            random.shuffle(pair)
            npc = random.choice((FIRST, SECOND))
            before = [each.sheet for each in pair]
            fight = attack(
                *pair,
                dice,
                npcs=(npc,),
                hidden=(npc,) * (random.random() < 0.2),
                row=random.choice(("r1", "r2", "r3")),
                band=random.choice(("close", "effective", "long")),
            )
            play_out(random, fight, dice, moves, no_secret_is_told)
            after = [each.sheet for each in pair]
            fight.undo()
            assert [each.sheet for each in pair] == before, f"Seed {seed}:\n{fight.text}"
            for character, sheet in zip(pair, after, strict=True):
                character.sheet = sheet
            between_exchanges(random, random.choice(pair), dice)
    assert EFFECTS.keys() - moves.keys() <= {"slip_free"}
    assert {"reroll", "force_reroll", "force_damage", "overrule_damage", "resist"} <= moves.keys()
