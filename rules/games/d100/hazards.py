"""Falling and fire."""

from math import ceil
from typing import NamedTuple

from rules.core import dice
from rules.core.actions import action
from rules.core.errors import RuleError
from rules.core.fields import Choice, Flag, Measure
from rules.core.numbers import divide_up
from rules.core.outcome import Roll
from rules.core.words import figure, with_minus
from rules.games.d100.injuries import GRAVE, roll_location, wound
from rules.games.d100.stats import Place, Play

METRES_A_DIE = 5
MAX_LOCATIONS = 4


class Fire(NamedTuple):
    like: str
    damage: str
    locations: str  # empty for all of them


FIRES = {
    "1": Fire("a candle", "1d2", "1"),
    "2": Fire("a torch", "1d4", "1"),
    "3": Fire("a campfire", "1d6", "1d4+1"),
    "4": Fire("a burning room", "2d6", "1d4+1"),
    "5": Fire("lava", "3d6", ""),
}


def _roll(play: Play, label: str, expression: str) -> int:
    faces, total = dice.parse(expression).roll(play.dice)
    if faces:
        play.show(Roll(label, faces, max(0, total), with_minus(expression)))
    return max(0, total)


def _struck(play: Play, count: int) -> list[Place]:
    """Different locations, at random. One that comes up again passes to its nearest neighbour."""
    left = list(play.sheet.locations)
    places = []
    for _ in range(min(count, max(1, len(left)))):
        places.append(roll_location(play, left))
        left = [each for each in left if each.id != places[-1].id]
    return places


@action(
    "Fall",
    Measure("height", "Height, m", high=400),
    Flag("acrobatics", "An Acrobatics roll succeeded: half damage"),
    key="fall",
    dice_hint="the d6s, the Damage Modifier, then a d20 for each location",
)
def fall(play: Play, height: float | None, acrobatics: bool) -> None:
    if height is None:
        raise RuleError("Height needs a number.", "height")
    if height <= 1:
        play.say(f"A fall of {figure(height)} m does no damage.")
        return
    count = ceil(height / METRES_A_DIE)
    modifier = str(play.stats.stat["damage_modifier"].value).removeprefix("+0")
    points = _roll(play, "Falling damage", f"{count}d6{modifier}")
    cause = f", from a fall of {figure(height)} m"
    if acrobatics:
        points = divide_up(points, 2)
        cause += " halved by Acrobatics"
    places = _struck(play, min(count, MAX_LOCATIONS)) if points else []
    wound(play, {place.id: (points, cause) for place in places})
    if not places:
        play.say(f"No damage{cause.removeprefix(',')}.")
    gravely = any(play.stats.place(place.id).wound in GRAVE for place in places)
    if (gravely or not acrobatics) and play.add_condition("prone"):
        play.say("Prone.")


@action(
    "Fire, for one round",
    Choice(
        "intensity",
        "Intensity",
        default="2",
        choices={key: f"{key}: {each.like}" for key, each in FIRES.items()},
    ),
    key="fire",
    dice_hint="the damage, a d4 at Intensity 3 or 4, then a d20 for each location",
)
def fire(play: Play, intensity: str) -> None:
    like, damage, spread = FIRES[intensity]
    points = _roll(play, "Fire damage", damage)
    places = _struck(play, _roll(play, "Locations", spread)) if spread else play.stats.places
    losses = {}
    for place in places:
        armour = place.natural_armour
        cause = f"fire like {like}" + (f" less {armour} natural armour" if armour else "")
        if points > armour:
            losses[place.id] = (points - armour, f", from {cause}")
        else:
            play.say(f"{place.name} takes no damage from {cause}.")
    wound(play, losses)
