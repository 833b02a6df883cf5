"""A skill roll that is kept in a contest, so that it can be judged afresh."""

from typing import NamedTuple

from rules.core.contests import Line, Side
from rules.core.document import Document
from rules.core.outcome import Offer, Success
from rules.core.reporting import REAL_DICE, about
from rules.games.d100 import skills
from rules.games.d100.grading import Rating
from rules.games.d100.luck import swap_offer
from rules.games.d100.pools import LUCK, pay
from rules.games.d100.stats import Play

REROLL = "reroll"
D100 = "the d100"


class SkillRoll(Document):
    stat: str
    label: str
    target: int
    why: str
    rolled: int  # 0 where the grade was Hopeless, which fails with no roll
    typed: bool = False
    before_luck: int = 0
    automatic: bool = False  # it succeeds whatever is rolled
    overruled: Success | None = None
    marked: bool = False  # it is what marked the skill as fumbled

    def success_against(self, target: int) -> Success:
        if self.overruled is not None:
            return self.overruled
        success = skills.success_of(self.rolled, target) if self.rolled else Success.FAILURE
        return max(success, Success.SUCCESS) if self.automatic else success


class Judged(NamedTuple):
    """A roll beside its opponent's. `target` is what is left after any skill above 100%."""

    roll: SkillRoll
    target: int
    success: Success

    @property
    def succeeded(self) -> bool:
        return self.success >= Success.SUCCESS

    @property
    def rank(self) -> tuple[Success, int]:
        return self.success, self.roll.rolled

    def holds_against(self, other: "Judged | None") -> bool:
        """Whether this roll keeps off another. A tie goes to whoever is resisting."""
        return self.succeeded and (other is None or self.rank >= other.rank)


def roll_skill(play: Play, stat: str, rating: Rating, label: str = "") -> SkillRoll:
    return SkillRoll(
        stat=stat,
        label=label or rating.name,
        target=rating.target,
        why=rating.why,
        rolled=0 if rating.hopeless else play.dice.die(100),
        typed=play.dice.typed,
    )


def judge(roll: SkillRoll, opponent: SkillRoll | None) -> Judged:
    excess = max(0, roll.target - 100, opponent.target - 100) if opponent else 0
    target = max(0, roll.target - excess)
    return Judged(roll, target, roll.success_against(target))


def mark_fumble(play: Play, judged: Judged) -> None:
    """Mark a fumbled skill for experience, or unmark it if the roll is a fumble no longer."""
    roll = judged.roll
    if judged.success is not Success.FUMBLE:
        if roll.marked:
            play.sheet.fumbled.pop(roll.stat, None)
        roll.marked = False
    elif roll.stat not in play.sheet.fumbled and not play.unseen:
        play.sheet.fumbled[roll.stat] = True
        roll.marked = True


def has_luck(play: Play) -> bool:
    return not play.unseen and play.stats.pool(LUCK).current > 0


def seen_roll(side: Side, roll: SkillRoll | None, opponent: SkillRoll | None) -> Judged | None:
    """A side's roll, unless what is offered against it would give away a hidden character's."""
    return judge(roll, opponent) if roll and not side.hidden else None


def luck_offers(judged: Judged, against: Judged | None = None) -> list[Offer]:
    """The ways in which Luck can change one's own roll, which may have another to beat."""
    roll = judged.roll
    if not roll.rolled or roll.overruled is not None or judged.success is Success.CRITICAL:
        return []
    offers = [Offer("Luck: reroll", REROLL)]
    if (swapped := skills.swap_digits(roll.rolled)) != roll.rolled:
        # Its own target, since the judged one could give away a hidden opponent's skill.
        result = roll.model_copy(update={"rolled": swapped}).success_against(roll.target)
        offers.append(swap_offer(swapped, result, against.rank if against else None))
    return offers


def reroll(play: Play, roll: SkillRoll) -> None:
    roll.before_luck = roll.rolled
    roll.rolled = play.dice.die(100)
    roll.typed = play.dice.typed


def use_luck(play: Play, roll: SkillRoll, move: str) -> None:
    if move == REROLL:
        pay(play, LUCK, reason="for a reroll")
        reroll(play, roll)
    else:
        pay(play, LUCK, reason="to swap the digits")
        roll.before_luck = roll.rolled
        roll.rolled = skills.swap_digits(roll.rolled)


def line_of(side: Side, judged: Judged, opponent: Side) -> Line:
    roll = judged.roll
    start = f"{side.name}: {roll.label} " + (f"{roll.rolled:02}" if roll.rolled else "is Hopeless")
    end = REAL_DICE if roll.typed else ""
    end += f", after Luck on {roll.before_luck:02}" if roll.before_luck else ""
    end += ", as the GM rules" if roll.overruled is not None else ""
    target = f" against {judged.target}" if roll.rolled else ""
    line = about(side, start + target + end, start + end)
    line.why = roll.why
    if judged.target != roll.target:
        line.why += f", − {roll.target - judged.target} for a skill above 100%"
        if line.public and not side.is_npc and (opponent.is_npc or opponent.hidden):
            # The reduced target would give away the NPC's skill by subtraction.
            line.public = f"{start} against {roll.target}, less any skill's excess over 100{end}"
    line.verdict = skills.VERDICTS[judged.success]
    line.success = judged.success
    return line
