"""Taking damage, and mending it by hand."""

from rules.core.actions import BLOW, Kind, action, given
from rules.core.document import find
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Choice, Flag
from rules.core.numbers import divide_up
from rules.core.outcome import Roll
from rules.core.words import counted, figure
from rules.games.d100.body import Wound
from rules.games.d100.derive_body import meaning_of
from rules.games.d100.pools import LUCK, pay
from rules.games.d100.stats import Place, Play, Stats

LOCATION = given("location")
PARRY = Choice(
    "parry",
    "Parry",
    default="none",
    choices={"none": "None", "half": "Stops half", "all": "Stops all"},
    help="A weapon as large stops all; one a size smaller stops half.",
)
IGNORE_ARMOUR = Flag("ignore_armour", "Ignore armour")


def _locations(stats: Stats) -> list[AnyField]:
    choices = {"rolled": "Roll d20", **{place.id: place.name for place in stats.places[::-1]}}
    return [Choice("location", "Location", default="rolled", choices=choices)]


def set_damage(play: Play, place: Place, damage: int, cause: str = "") -> Place:
    """Record a location's damage, say so, and return the location as it then stands."""
    sheet, damage = play.sheet, max(0, damage)
    if damage > sheet.damage.get(place.id, 0) or not damage:
        for marks in (sheet.mending, sheet.treated, sheet.aided):
            marks.pop(place.id, None)
    sheet.damage = {key: n for key, n in (sheet.damage | {place.id: damage}).items() if n}
    after = play.recompute().place(place.id)
    play.say(f"{place.name} {figure(place.current)} to {figure(after.current)}{cause}.")
    return after


def _wound(play: Play, place: Place, points: int, cause: str = "") -> None:
    after = set_damage(play, place, play.sheet.damage.get(place.id, 0) + points, cause)
    if after.wound in (Wound.SERIOUS, Wound.MAJOR):
        limb = find(play.sheet.locations, place.id).limb
        notice = meaning_of(after, limb, play.stats.number("healing_rate"), treated=False)
        play.say(notice.text.removeprefix(f"{place.name}: "))
        lucky = play.stats.pool(LUCK).current
        play.outcome.offers += [o for o in notice.offers if lucky or o.group != "luck"]


def _struck(play: Play, location: str) -> Place:
    if location != "rolled":
        return play.stats.place(location)
    if not play.sheet.locations:
        raise RuleError("This creature has no hit locations.", "location")
    face = play.dice.die(20)
    # In a gap between ranges, the nearest location is hit.
    struck = min(play.sheet.locations, key=lambda at: max(at.low - face, face - at.high, 0))
    play.show(Roll("Hit location", [face], face, "1d20", verdict=struck.name))
    return play.stats.place(struck.id)


@action(
    "Take a hit",
    BLOW,
    _locations,
    PARRY,
    IGNORE_ARMOUR,
    key="hit",
    dice_hint="the d20 for the location",
)
def hit(play: Play, amount: int, location: str, parry: str, ignore_armour: bool) -> None:
    place = _struck(play, location)
    passed = {"none": amount, "half": divide_up(amount, 2), "all": 0}[parry]
    armour = 0 if ignore_armour or not passed else place.armour
    cause = (
        f"{'an' if str(amount).startswith('8') or amount in (11, 18) else 'a'} {amount}-point hit"
    )
    cause += {"none": "", "half": " halved by a parry", "all": " stopped by a parry"}[parry]
    cause += f" less {armour} armour" if armour else ""
    if passed > armour:
        _wound(play, place, passed - armour, f", from {cause}")
    else:
        play.say(f"{place.name} takes no damage from {cause}.")


@action("Damage", BLOW, IGNORE_ARMOUR, key="blast")
def blast(play: Play, amount: int, ignore_armour: bool) -> None:
    hit.run(play, amount, "rolled", "none", ignore_armour)


@action("Damage by 1", LOCATION, key="damage")
def damage(play: Play, location: str) -> None:
    _wound(play, play.stats.place(location), 1)
    play.outcome.offers.clear()  # nothing pops up under a tapping finger; the sheet lists them


def _wounded(play: Play, location: str) -> Place:
    place = play.stats.place(location)
    if place.wound is Wound.NONE:
        raise RuleError(f"{place.name} is unhurt.")
    return place


@action("Heal by 1", LOCATION, key="heal")
def heal(play: Play, location: str) -> None:
    set_damage(play, _wounded(play, location), play.sheet.damage[location] - 1)


@action("First Aid", LOCATION, key="first_aid", dice_hint="the d3")
def first_aid(play: Play, location: str) -> None:
    place = _wounded(play, location)
    if location in play.sheet.aided:
        raise RuleError(f"{place.name} has had First Aid for this injury already.")
    if place.wound is Wound.MAJOR:
        raise RuleError("First Aid does not heal a Major Wound. It has to be treated.")
    face = play.dice.die(3)
    play.show(Roll("First Aid", [face], face, "1d3"))
    play.sheet.aided[location] = True
    set_damage(play, place, play.sheet.damage[location] - face, ", from First Aid")


def _major(play: Play, location: str) -> Place:
    place = play.stats.place(location)
    if place.wound is not Wound.MAJOR:
        raise RuleError(f"{place.name} has no Major Wound.")
    return place


@action("Treat the wound", LOCATION, key="treat")
def treat(play: Play, location: str) -> None:
    place = _major(play, location)
    if location in play.sheet.treated:
        raise RuleError(f"{place.name} has been treated already.")
    play.sheet.treated[location] = True
    play.say(f"{place.name}: the Major Wound is treated, and can start to heal.")


@action("Luck: make it Serious", LOCATION, key="cheat_fate")
def cheat_fate(play: Play, location: str) -> None:
    place = _major(play, location)
    pay(play, LUCK)
    set_damage(
        play, place, 2 * place.maximum - 1, ": Luck turns the Major Wound into a Serious one"
    )


@action("Luck: one last heroic action", key="last_action")
def last_action(play: Play) -> None:
    if all(place.wound is not Wound.MAJOR for place in play.stats.places):
        raise RuleError("A last heroic action follows a Major Wound.")
    pay(play, LUCK, reason="for one last heroic action")


@action("Roll the stun", LOCATION, key="stun", kind=Kind.ROLL, dice_hint="the d3")
def stun(play: Play, location: str) -> None:
    place, turns = _wounded(play, location), play.dice.die(3)
    play.show(Roll(f"Stun from {place.name}", [turns], turns, "1d3"))
    play.say(f"No attacking or casting for {counted(turns, 'turn')}.")
