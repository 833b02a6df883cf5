"""What is stored of an exchange, and what follows from its two rolls."""

from dataclasses import dataclass
from typing import Any, Literal

from rules.core.contests import FIRST, OPPONENT, SECOND, Inputs, Side, Sides
from rules.core.document import Document
from rules.core.outcome import Success
from rules.games.d100.combat.skill_rolls import Judged, SkillRoll, judge
from rules.games.d100.combat.tables import effects_won, past_guard
from rules.games.d100.sheet import Weapon
from rules.games.d100.stats import Play

ATTACKER = FIRST
DEFENDER = SECOND


class Note(Document):
    """Something that befell one side. Of an NPC, players are told `discreet` if there is one."""

    role: str
    text: str
    discreet: str | None = None
    headline: bool = False  # it belongs in the exchange's one-line summary


class Pick(Document):
    """A Special Effect that was won. One that was forgone has no `effect`."""

    role: str
    effect: str = ""
    amount: int = 0  # what its own dice gave: turns, metres, damage or a d20
    named: str = ""  # the effect that Prepare Counter waits for
    countered: bool = False
    certain: bool = False  # it replaces a countered effect, and cannot be resisted
    applied: bool = False


class Blow(Document):
    """The attacker's damage roll."""

    total: int
    why: str
    location: str = ""
    d20: int = 0
    typed: bool = False
    waits_for: Literal["", "marksman", "reroll"] = ""
    softened: bool = False  # Luck has turned its Major Wound into a Serious one
    overruled: bool = False


class Resistance(Document):
    """A roll that one side must make, or suffer `threat`: a wound's or an effect's worst."""

    role: str
    threat: str
    against: SkillRoll | None = None
    subject: str = ""  # the location or weapon that is at stake
    amount: int = 0
    steps: int = 0  # grades harder
    doomed: bool = False  # it is lost with no roll
    severe: bool = False  # the GM has picked the worse of its two results
    roll: SkillRoll | None = None
    stun: int = 0
    lucky: bool = False
    overruled: bool | None = None  # whether it holds, if the GM has said

    def is_for_wound(self, role: str, inputs: Inputs) -> bool:
        return (self.role, self.threat, self.subject) == (role, "wound", inputs.get("location"))


class Aftermath(Document):
    notes: list[Note] = []
    waiting: list[Resistance] = []
    resisted: list[tuple[int, Resistance]] = []  # each with the number of notes before it
    major_wound: str = ""  # whose, if the blow left one
    lodged_in: str = ""  # the location that the attacker's weapon is stuck in


class LastStep(Document):
    """What the latest blow or resistance did, so that Luck or the GM can have it done again."""

    changes: dict[str, list[dict[str, Any]]]  # to each side's sheet
    aftermath: Aftermath  # as it stood before
    resistance: Resistance | None = None  # None for the blow


class Exchange(Document):
    weapon: Weapon  # with the Size that it has for this attack
    modifier: str  # the Damage Modifier that it adds
    attack: SkillRoll
    traits: list[str] = []
    ranged: bool = False
    sitting_target: bool = False  # at Close range, and still or unaware
    halved: bool = False
    off_guard: bool = False
    in_encounter: bool = False
    other_game: bool = False
    remarks: list[Note] = []  # on how the rolls were made, and any rule that they broke

    defence: Literal["", "none", "parry", "evade"] = ""
    guard: Weapon | None = None  # what parried, with the Size that it has for this parry
    reaction: SkillRoll | None = None
    dives_on_failure: bool = False
    dived: bool = False

    lucky: list[str] = []  # who has spent their one Luck Point on this exchange
    must_reroll: bool = False
    picks: list[Pick] = []
    blow: Blow | None = None
    aftermath: Aftermath = Aftermath()
    last_step: LastStep | None = None

    def roll_of(self, role: str) -> SkillRoll | None:
        return self.attack if role == ATTACKER else self.reaction

    def weapon_of(self, role: str) -> Weapon | None:
        return self.weapon if role == ATTACKER else self.guard

    def judged(self, role: str) -> Judged | None:
        roll = self.roll_of(role)
        return judge(roll, self.roll_of(OPPONENT[role])) if roll else None

    def success(self, role: str) -> Success:
        """No reaction counts as a Failure."""
        judged = self.judged(role)
        return judged.success if judged else Success.FAILURE

    @property
    def parried(self) -> bool:
        return self.defence == "parry" and self.success(DEFENDER) >= Success.SUCCESS

    @property
    def evaded(self) -> bool:
        evasion = self.judged(DEFENDER) if self.defence == "evade" else None
        return evasion is not None and evasion.holds_against(self.judged(ATTACKER))

    @property
    def hits(self) -> bool:
        return self.success(ATTACKER) >= Success.SUCCESS and not self.evaded

    def earned(self, role: str) -> int:
        """The Special Effects that the two levels of success give."""
        return effects_won(self.success(role), self.success(OPPONENT[role]))

    def won(self, role: str) -> int:
        if self.other_game or not self.defence:
            return 0
        if role == ATTACKER:
            return self.earned(role) + (self.off_guard and self.hits)
        misfired = self.weapon.firearm and self.success(ATTACKER) is Success.FUMBLE
        return max(self.earned(role), int(misfired))

    def picks_of(self, role: str) -> list[Pick]:
        return [pick for pick in self.picks if pick.role == role]

    def picks_left(self, role: str) -> int:
        counters = sum(pick.countered for pick in self.picks_of(OPPONENT[role]))
        return self.won(role) + counters - len(self.picks_of(role))

    def times(self, effect: str, role: str = ATTACKER) -> int:
        return sum(pick.effect == effect and not pick.countered for pick in self.picks_of(role))

    def past_parry(self, damage: int) -> int:
        if not self.parried or self.guard is None or self.times("circumvent_parry"):
            return damage
        if self.times("enhance_parry", DEFENDER):
            return 0
        return past_guard(damage, self.weapon.size, self.guard.size)

    @property
    def goes_astray(self) -> bool:
        return any(self.times(key, DEFENDER) for key in ("accidental_injury", "select_target"))

    @property
    def needs_damage(self) -> bool:
        """A parry that stops everything leaves nothing to roll, unless an effect uses the dice."""
        uses_dice = any(self.times(key) for key in ("bash", "damage_weapon", "entangle"))
        return self.goes_astray or (self.hits and (uses_dice or self.past_parry(2) > 0))

    @property
    def rolls_stand(self) -> bool:
        """Whether it is too late to change the attack or the defence."""
        return self.blow is not None or any(pick.applied for pick in self.picks)


@dataclass
class Fight:
    """An exchange, with the two characters as they stand now."""

    state: Exchange
    sides: Sides

    def side(self, role: str) -> Side:
        return self.sides[role]

    def play(self, role: str) -> Play:
        return self.sides[role].play

    def note(
        self, role: str, text: str, discreet: str | None = None, headline: bool = False
    ) -> None:
        note = Note(role=role, text=text, discreet=discreet, headline=headline)
        self.state.aftermath.notes.append(note)
