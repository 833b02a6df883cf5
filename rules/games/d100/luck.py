"""Rerolling with Luck, which first takes back whatever followed from the roll."""

import json
from collections.abc import Mapping
from typing import Self

from rules.core import endings, patch
from rules.core.document import load
from rules.core.fields import Prose
from rules.core.outcome import Offer, Success
from rules.core.words import listed
from rules.games.d100.pools import LUCK, pay
from rules.games.d100.sheet import WOUND_CLOCKS, Sheet
from rules.games.d100.stats import Play

SWAP = "swap_digits"
# An offer's record of what its roll changed on the sheet.
CHANGES = Prose("changes", "changes", hidden=True)
TALLIES = (*endings.TALLIES, "damage.*", "spent.*")
CLOCKS = (*endings.CLOCKS, *WOUND_CLOCKS)


class Recording:
    """What follows from a roll within its `with` block, as `spend` needs it to take that back."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.before = play.sheet.model_dump(mode="json")
        self.changes = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        changes = patch.diff(self.before, self.play.sheet.model_dump(mode="json"))
        # Nothing that follows from an unseen roll is kept, so there is nothing to take back.
        if changes and not self.play.unseen:
            self.changes = json.dumps(changes, ensure_ascii=False)


def offer_reroll(play: Play, action: str, values: Mapping[str, object] | None = None) -> None:
    if play.stats.pool(LUCK).current:
        play.offer("Luck: reroll", action, values, group="luck")


def swap_offer(swapped: int, result: Success, to_beat: tuple[Success, int] | None) -> Offer:
    """A swap that would fail or lose is allowed, but is kept out of the way of a hurried tap."""
    futile = ""
    if result < Success.SUCCESS:
        futile = "It would be a failure."
    elif to_beat and (result, swapped) < to_beat:
        futile = "It would lose to the opposing roll."
    return Offer(f"Luck: swap to {swapped:02}", SWAP, folded=bool(futile), help=futile)


def spend(play: Play, changes: str = "") -> None:
    pay(play, LUCK)
    take_back(play, changes)


def take_back(play: Play, changes: str) -> None:
    if not changes:
        return
    before = play.sheet.conditions
    sheet = play.sheet.model_dump(mode="json")
    play.sheet = load(Sheet, patch.revert(sheet, json.loads(changes), TALLIES, CLOCKS)[0])
    kept = {row.id for row in play.sheet.conditions}
    if gone := [row.name for row in before if row.id not in kept]:
        play.say(f"Luck takes back: {listed(gone)}.")
    play.recompute()
