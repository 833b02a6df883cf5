"""The health grid. Lethal marks come first, row by row, and non-lethal ones follow them."""

from dataclasses import dataclass

from rules.core.time import DAY, HOUR
from rules.core.words import figure

ROWS = ("Bruised", "Hurt", "Injured", "Mauled", "Crippled")  # each row's penalty is minus its index


def row_sizes(slots: int) -> list[int]:
    """Slots unlock down a whole column before the next."""
    columns, rest = divmod(slots, len(ROWS))
    return [columns + (row < rest) for row in range(len(ROWS))]


def healing_time(row: int, lethal: bool) -> int:
    if row == 0:
        return 8 * HOUR if lethal else 20
    return row * (DAY if lethal else HOUR)


@dataclass(frozen=True)
class Grid:
    slots: int
    lethal: int = 0
    non_lethal: int = 0

    @property
    def marked(self) -> int:
        return self.lethal + self.non_lethal

    def row_of(self, mark: int) -> int:
        """The row of the nth mark. Marks left over from a larger grid count as the last row."""
        for row, size in enumerate(row_sizes(self.slots)):
            if (mark := mark - size) <= 0:
                return row
        return len(ROWS) - 1

    @property
    def penalty(self) -> int:
        return -self.row_of(self.marked) if self.marked else 0

    @property
    def standing(self) -> str:
        """The worst marked row, with its penalty if it has one."""
        return ROWS[-self.penalty] + (f" ({figure(self.penalty)})" if self.penalty else "")

    def time_for(self, mark: int) -> int:
        return healing_time(self.row_of(mark), mark <= self.lethal)

    @property
    def minutes_to_heal(self) -> int:
        return sum(map(self.time_for, range(1, self.marked + 1)))

    def struck(self, lethal: int, non_lethal: int) -> "Grid":
        """On a full grid, lethal marks replace non-lethal ones, and the rest does not fit."""
        room = max(self.slots, self.marked)
        lethal = min(room, self.lethal + lethal)
        return Grid(self.slots, lethal, min(room - lethal, self.non_lethal + non_lethal))

    def carry(self, minutes: int) -> int:
        """Time already rested counts towards the next slot only."""
        return min(minutes, self.time_for(self.marked) - 1) if self.marked else 0

    def rested(self, minutes: int) -> tuple["Grid", int]:
        """The grid after healing from the last mark back, and the minutes left over."""
        marked = self.marked
        while marked and minutes >= self.time_for(marked):
            minutes -= self.time_for(marked)
            marked -= 1
        lethal = min(self.lethal, marked)
        return Grid(self.slots, lethal, marked - lethal), minutes if marked else 0
