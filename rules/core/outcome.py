"""What an action reports: sentences, rolls, and what may be done next."""

from dataclasses import dataclass, field
from enum import IntEnum

from rules.core.words import figure


class Success(IntEnum):
    FUMBLE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL = 3


@dataclass(slots=True)
class Roll:
    """Dice that were rolled. `success` is None where the game leaves the verdict to the GM."""

    label: str
    faces: list[int]
    total: int
    why: str = ""
    target: int | None = None
    verdict: str = ""
    success: Success | None = None
    typed: bool = False

    @property
    def succeeded(self) -> bool:
        return self.success is not None and self.success >= Success.SUCCESS

    def __str__(self) -> str:
        against = "" if self.target is None else f" against {self.target}"
        verdict = f", {self.verdict.lower()}" if self.verdict else ""
        return f"{self.label}: {figure(self.total)}{against}{verdict}."


@dataclass(slots=True)
class Offer:
    """An action that applies now, with its inputs filled in. It is stored as a prompt.

    Taking an offer withdraws it and any others of its `group`. It lapses with the character's next
    roll, or when time passes, unless it is `owed`: then it waits until a rest, or until its action
    would be refused. With `asks`, it opens its form first. A `folded` one is shown under "More".
    An `urgent` one comes from someone else, who waits for it, so it goes on top of the page.
    """

    label: str
    action: str
    values: dict[str, str] = field(default_factory=dict)
    group: str = ""
    asks: bool = False
    owed: bool = False
    folded: bool = False
    help: str = ""
    urgent: bool = False


@dataclass(slots=True)
class Outcome:
    sentences: list[str] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    initiative: tuple[int, ...] | None = None  # a new place in the order of the encounter

    @property
    def text(self) -> str:
        return " ".join(self.sentences)
