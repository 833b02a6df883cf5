"""Contests: whatever spans several rolls or characters, such as an opposed roll or an attack.

A contest is one record. Its rules keep the rolls and choices so far in a state document, and work
everything else out from that: who must decide what, and what there is to tell.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from rules.core.actions import AnyPlay
from rules.core.document import Document
from rules.core.fields import AnyField
from rules.core.outcome import Offer, Success

if TYPE_CHECKING:
    from rules.core.game import AnyGame

State = TypeVar("State", bound=Document)
Inputs = Mapping[str, str]

# The roles: whoever starts a contest, the other character, and the GM.
FIRST = "first"
SECOND = "second"
GM = "gm"
OPPONENT = {FIRST: SECOND, SECOND: FIRST}


@dataclass
class Side:
    """One character in a contest.

    What the rules do to `play.sheet` is stored, and is taken back with the contest. What they say
    through `play` goes to that character's own history, and what they offer through it becomes an
    ordinary prompt. The two sides may be of different games.
    """

    name: str
    game: "AnyGame"
    play: AnyPlay
    is_npc: bool = False
    hidden: bool = False

    @property
    def public_name(self) -> str:
        return "Someone" if self.hidden else self.name


Sides = Mapping[str, Side]


@dataclass(slots=True)
class Line:
    """Something to tell, in full for the GM, and in `public` for the players.

    Of an NPC, players learn the dice and the level of success, and never a skill, armour or Hit
    Points. Of a hidden one they learn nothing. A line with no `public` text is left out for them.
    """

    text: str
    public: str
    verdict: str = ""  # shown beside either text, as in "Success"
    success: Success | None = None
    why: str = ""  # how the number was reached, which players see only if the two texts are alike


@dataclass(slots=True)
class Report:
    """A contest so far. `summary` stands for it in the log, and in both characters' histories."""

    title: Line
    lines: list[Line]
    summary: Line


@dataclass(slots=True)
class Question:
    """A decision that a contest waits for. Each offer's `action` is a move of the contest.

    A contest is finished when only `optional` questions, such as offers of Luck, are left.
    """

    key: str
    role: str
    text: str
    offers: list[Offer]
    optional: bool = False


@dataclass(frozen=True)
class MoveForm:
    """What a move can be told beyond its offer's values, and the dice that it may roll."""

    fields: Sequence[AnyField] = field(default_factory=tuple)
    dice_hint: str = ""


class ContestRules(ABC, Generic[State]):
    """One kind of contest. A step rolls only the dice of the side that takes it, from its `play`.

    So whoever rolls real dice is never asked for an opponent's. Only `start` may roll for both.
    """

    key: ClassVar[str]
    # The game's action that starts this contest when it is given a target, if there is one.
    action: ClassVar[str] = ""
    # The game's actions that would do on a sheet what this contest may be about to ask for.
    rival_actions: ClassVar[tuple[str, ...]] = ()
    state_type: type[State]

    def takes_target(self, play: AnyPlay, inputs: Inputs) -> bool:
        """Whether `action`, with these inputs, can be aimed at a character."""
        return True

    def is_friendly(self, play: AnyPlay, inputs: Inputs) -> bool:
        """Whether it is meant for an ally, so that allies are offered first."""
        return False

    def outlook(self, play: AnyPlay, values: Mapping[str, Any]) -> str:
        """What to know before aiming `action` with these values. `play` is then thrown away."""
        return ""

    def will_settle(self, state: State, role: str, inputs: Inputs) -> bool:
        """Whether it has yet to settle what one of `rival_actions`, with these inputs, is about."""
        return False

    def has_settled(self, state: State, role: str, inputs: Inputs) -> bool:
        """Whether it has settled that already, so that the action changes its result."""
        return False

    @abstractmethod
    def start(self, sides: Sides, inputs: Mapping[str, Inputs]) -> State:
        """Make the first rolls. `inputs` are by role."""

    @abstractmethod
    def questions(self, state: State, sides: Sides) -> list[Question]:
        """What can be decided now. A question that is still asked keeps its key."""

    @abstractmethod
    def answer(self, state: State, sides: Sides, role: str, move: str, inputs: Inputs) -> None:
        """Make a move that is on offer to `role`, by changing `state` and the sides' sheets."""

    @abstractmethod
    def report(self, state: State, sides: Sides) -> Report:
        """Everything that has happened so far."""

    def form(self, state: State, sides: Sides, role: str, move: str) -> MoveForm:
        return MoveForm()


AnyContestRules = ContestRules[Any]
