"""The order of a fight, for any mix of games."""

from collections.abc import Collection, Mapping
from typing import Self

from pydantic import model_validator

from rules.core.document import Document
from rules.core.errors import RuleError

# How many turns each combatant has left this round. None is one turn a round.
Turns = Mapping[str, int | None]


class Combatant(Document):
    id: str
    initiative: list[int] = []  # then its tie-breakers; empty until rolled or typed


class Encounter(Document):
    """A round is one or more passes through the order.

    The next turn goes to the first in order who has not had one in this pass, rather than to
    whoever stands after the last. So no change to the order can lose a turn, or double one.
    """

    order: list[Combatant] = []
    round: int = 0  # 0 while it is being set up
    cycle: int = 1  # the pass
    turn: str = ""
    last_pass: dict[str, int] = {}  # in which each combatant last had the turn, in this round
    over: bool = False  # kept once it has ended, so that the ending can be undone

    @model_validator(mode="after")
    def _passes_from_position(self) -> Self:
        """Version 1 stored only whose turn it was. All who stand before them have had theirs."""
        if self.round and "last_pass" not in self.model_fields_set:
            reached = self.ids.index(self.turn) if self.turn in self.ids else len(self.ids)
            self.last_pass = {who: self.cycle - (n > reached) for n, who in enumerate(self.ids)}
        return self

    @property
    def ids(self) -> list[str]:
        return [each.id for each in self.order]

    @property
    def turn_name(self) -> str:
        """Names this turn, so that a step can say which one it was meant for."""
        return f"{self.round}.{self.cycle}.{self.turn}"

    def position(self, who: str) -> int:
        if who not in self.ids:
            raise RuleError("They are no longer in the encounter.")
        return self.ids.index(who)

    def place(self, who: str, initiative: tuple[int, ...] | None) -> None:
        """Put someone ahead of the first slower combatant, and leave the others' order alone."""
        placed = Combatant(id=who, initiative=list(initiative or ()))
        self.order = [each for each in self.order if each.id != who]
        slower = (n for n, each in enumerate(self.order) if each.initiative < placed.initiative)
        self.order.insert(next(slower, len(self.order)), placed)

    def move(self, who: str, by: int) -> None:
        position = self.position(who)
        self.order.insert(max(0, position + by), self.order.pop(position))

    def remove(self, who: str, turns: Turns) -> None:
        """Take someone out. If it was their turn, it passes to the next who can act."""
        del self.order[self.position(who)]
        if self.turn == who:
            self.advance(turns)

    def advance(self, turns: Turns) -> bool:
        """Pass the turn on, going round again while anyone has turns left.

        Returns False, and leaves it nobody's turn, when the round is over.
        """
        for cycle in (self.cycle, self.cycle + 1):
            for who in self.ids:
                left = turns.get(who, 0)
                last = self.last_pass.get(who, 0)
                if not last if left is None else left > 0 and last < cycle:
                    self.turn = who
                    self.cycle = self.last_pass[who] = cycle
                    return True
        self.turn = ""
        return False

    def start_round(self, turns: Turns) -> None:
        self.round += 1
        self.cycle = 1
        self.last_pass = {}
        self.advance(turns)

    def turn_among(self, seen: Collection[str]) -> str:
        """Whose turn it seems to be, to someone who knows only of those `seen`.

        While a hidden combatant acts, the turn seems to stay where it was. A gap would give away
        that they are there, and their place in the order.
        """
        known = [who for who in self.ids if who in seen]
        if self.turn in known or not (self.turn and known):
            return self.turn if self.turn in known else ""
        acted = [who for who in reversed(known) if self.last_pass.get(who)]
        return max(acted, key=self.last_pass.__getitem__, default=known[0])
