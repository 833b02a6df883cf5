"""What an action reports: sentences, rolls, and what may be done next."""

from dataclasses import dataclass, field
from enum import IntEnum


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
        return f"{self.label}: {self.total}{against}{verdict}."


@dataclass(slots=True)
class Offer:
    """An action that applies now, with its inputs filled in.

    Taking an offer withdraws it and any others of its `group`.
    With `asks`, it opens its form first.
    """

    label: str
    action: str
    values: dict[str, str] = field(default_factory=dict)
    group: str = ""
    asks: bool = False


@dataclass(slots=True)
class Outcome:
    sentences: list[str] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(self.sentences)
