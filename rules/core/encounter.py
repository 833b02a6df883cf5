"""The order of a fight, for any mix of games."""

from collections.abc import Mapping

from rules.core.document import Document
from rules.core.errors import RuleError

# How many turns each combatant has left this round. None is one turn, on the first pass.
Turns = Mapping[str, int | None]


class Combatant(Document):
    id: str
    initiative: list[int] = []  # then its tie-breakers; empty until rolled or typed


class Encounter(Document):
    order: list[Combatant] = []
    round: int = 0  # 0 while it is being set up
    cycle: int = 1
    turn: str = ""
    over: bool = False  # kept once it has ended, so that the ending can be undone

    @property
    def ids(self) -> list[str]:
        return [each.id for each in self.order]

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

    def remove(self, who: str) -> None:
        """Take someone out. If it was their turn, it passes to the next in order."""
        position = self.position(who)
        del self.order[position]
        if self.turn == who:
            self.turn = self.order[position].id if position < len(self.order) else ""

    def advance(self, turns: Turns) -> bool:
        """Pass the turn on, going round again while anyone has turns left.

        Returns False when the round is over. With nobody's turn, the pass counts as finished.
        """
        later = self.ids[self.position(self.turn) + 1 :] if self.turn else []
        if self._first_able(later, turns):
            return True
        self.cycle += 1
        return self._first_able(self.ids, turns)

    def start_round(self, turns: Turns) -> None:
        self.round += 1
        self.cycle, self.turn = 1, ""
        self._first_able(self.ids, turns)

    def _first_able(self, candidates: list[str], turns: Turns) -> bool:
        for who in candidates:
            left = turns.get(who, 0)
            if self.cycle == 1 if left is None else left > 0:
                self.turn = who
                return True
        return False
