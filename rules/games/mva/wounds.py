"""Marking and healing the health grid."""

from rules.core.actions import BLOW, action
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Choice, Flag, Number
from rules.core.time import SPAN, duration, minutes_in
from rules.core.words import counted, listed
from rules.games.mva.derive import Play, Stats, grid_of
from rules.games.mva.grid import Grid
from rules.games.mva.sheet import Damage, Interrupted

KIND = Choice(
    "harm", "Kind", default="lethal", choices={"lethal": "Lethal", "non_lethal": "Non-lethal"}
)
SOAK = Number("soak", "Soaked", blank=0, help="Non-lethal damage that an END check takes off.")


def _armour(stats: Stats) -> list[AnyField]:
    pieces = {each.key: f"{each.name}: {each.text}" for each in stats.armour}
    choices = pieces | ({"all": "All that is worn"} if len(pieces) > 1 else {}) | {"none": "None"}
    return [
        Choice(
            "armour", "Armour hit", default=next(iter(choices)), choices=choices, hidden=not pieces
        )
    ]


def through_armour(
    amount: int, lethal: bool, absorb: int, convert: int, soak: int
) -> tuple[int, int]:
    """The lethal and non-lethal damage left after Absorb, then Convert, then soak."""
    amount = max(0, amount - absorb)
    still_lethal = max(0, amount - convert) if lethal else 0
    return still_lethal, max(0, amount - still_lethal - soak)


def _grid(play: Play) -> Grid:
    return grid_of(play.sheet, play.stats.health.maximum)


def _record(play: Play, grid: Grid, cause: str = "") -> None:
    before = play.sheet.damage
    penalty = _grid(play).penalty
    play.sheet.damage = Damage(lethal=grid.lethal, non_lethal=grid.non_lethal)
    kinds = (
        ("lethal", before.lethal, grid.lethal),
        ("non-lethal", before.non_lethal, grid.non_lethal),
    )
    changes = ", ".join(f"{kind} {old} to {new}" for kind, old, new in kinds if old != new)
    if changes or cause:
        play.say(f"{changes.capitalize() or 'No slot is marked'}{cause}.")
    if grid.penalty != penalty:
        play.say(f"Now {grid.standing if grid.penalty else 'no penalty'}.")
    play.sheet.interrupted = None
    if not grid.marked:
        play.sheet.rested = 0


def _mark(play: Play, lethal: int, non_lethal: int, cause: str = "") -> None:
    before = _grid(play)
    after = before.struck(lethal, non_lethal)
    _record(play, after, cause)
    if lethal or non_lethal:
        play.sheet.rested = 0
    replaced = max(0, before.non_lethal - after.non_lethal)
    if lost := before.marked + lethal + non_lethal - after.marked - replaced:
        play.say(f"{counted(lost, 'point')} did not fit on the grid.")
    if after.marked >= after.slots:
        play.say("Down: the GM decides what follows.")


@action("Take a hit", BLOW, KIND, _armour, SOAK, key="hit")
def hit(play: Play, amount: int, harm: str, armour: str, soak: int) -> None:
    pieces = [each for each in play.sheet.armour if each.worn and armour in (each.id, "all")]
    absorb = sum(each.absorb for each in pieces)
    convert = sum(each.convert for each in pieces)
    terms = {"Absorb": absorb, "Convert": convert * (harm == "lethal"), "soak": soak}
    against = listed(f"{name} {points}" for name, points in terms.items() if points)
    cause = f", from {amount} {KIND.show(harm).lower()}{against and ' against ' + against}"
    _mark(play, *through_armour(amount, harm == "lethal", absorb, convert, soak), cause)


@action("Damage", BLOW, KIND, Flag("ignore_armour", "Ignore armour"), key="blast")
def blast(play: Play, amount: int, harm: str, ignore_armour: bool) -> None:
    hit.run(play, amount, harm, "none" if ignore_armour else "all", 0)


@action("Damage by 1", KIND, key="damage")
def damage(play: Play, harm: str) -> None:
    sheet = play.sheet
    healing = sheet.interrupted or Interrupted(damage=sheet.damage, rested=sheet.rested)
    _mark(play, *((1, 0) if harm == "lethal" else (0, 1)))
    sheet.interrupted = healing if healing.rested else None


@action("Heal by 1", KIND, key="heal")
def heal(play: Play, harm: str) -> None:
    if not getattr(play.sheet.damage, harm):
        raise RuleError(f"There is no {KIND.show(harm).lower()} damage to heal.")
    grid = _grid(play)
    lethal = harm == "lethal"
    healing = play.sheet.interrupted
    _record(play, Grid(grid.slots, grid.lethal - lethal, grid.non_lethal - (not lethal)))
    if healing and healing.damage == play.sheet.damage:
        play.sheet.rested = healing.rested
    else:
        play.sheet.interrupted = healing


@action("Rest", *SPAN, key="rest")
def rest(play: Play, length: int, unit: str) -> None:
    minutes = minutes_in(length, unit)
    grid = _grid(play)
    play.say(f"Rested for {duration(minutes)}.")
    grid, play.sheet.rested = grid.rested(minutes + grid.carry(play.sheet.rested))
    _record(play, grid)
