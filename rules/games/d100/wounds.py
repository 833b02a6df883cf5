"""Taking damage, and mending it by hand."""

from rules.core.actions import BLOW, Kind, action, given
from rules.core.endings import end_healed
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Choice, Flag
from rules.core.numbers import divide_up
from rules.core.outcome import Roll
from rules.games.d100 import luck
from rules.games.d100.body import Wound
from rules.games.d100.injuries import lose_endurance, roll_location, roll_stun, set_damage, wound
from rules.games.d100.pools import LUCK, pay
from rules.games.d100.sheet import Interrupted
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
    place = roll_location(play) if location == "rolled" else play.stats.place(location)
    passed = {"none": amount, "half": divide_up(amount, 2), "all": 0}[parry]
    armour = 0 if ignore_armour or not passed else place.armour
    cause = (
        f"{'an' if str(amount).startswith('8') or amount in (11, 18) else 'a'} {amount}-point hit"
    )
    cause += {"none": "", "half": " halved by a parry", "all": " stopped by a parry"}[parry]
    cause += f" less {armour} armour" if armour else ""
    if passed > armour:
        wound(play, {place.id: (passed - armour, f", from {cause}")})
    else:
        play.say(f"{place.name} takes no damage from {cause}.")


@action("Damage", BLOW, IGNORE_ARMOUR, key="blast")
def blast(play: Play, amount: int, ignore_armour: bool) -> None:
    hit.run(play, amount, "rolled", "none", ignore_armour)


@action("Damage by 1", LOCATION, key="damage", among="locations")
def damage(play: Play, location: str) -> None:
    sheet = play.sheet
    healing = sheet.interrupted.get(location) or Interrupted(
        damage=sheet.damage.get(location, 0),
        mending=sheet.mending.get(location, 0),
        treated=location in sheet.treated,
        aided=location in sheet.aided,
        beyond_luck=location in sheet.beyond_luck,
    )
    wound(play, {location: (1, "")})
    if healing.mending or healing.treated or healing.aided or healing.beyond_luck:
        sheet.interrupted[location] = healing
    play.outcome.offers.clear()  # nothing pops up under a tapping finger; the sheet lists them


def _wounded(play: Play, location: str) -> Place:
    place = play.stats.place(location)
    if place.wound is Wound.NONE:
        raise RuleError(f"{place.name} is unhurt.")
    return place


@action("Heal by 1", LOCATION, key="heal", among="locations")
def heal(play: Play, location: str) -> None:
    sheet = play.sheet
    healing = sheet.interrupted.get(location)
    set_damage(play, _wounded(play, location), sheet.damage[location] - 1)
    if healing and sheet.damage.get(location, 0) > healing.damage:
        sheet.interrupted[location] = healing
    elif healing and location in sheet.damage:
        sheet.mending[location] = healing.mending
        sheet.treated[location] = healing.treated
        sheet.aided[location] = healing.aided
        sheet.beyond_luck[location] = healing.beyond_luck


def _roll_first_aid(play: Play, location: str) -> int:
    face = play.dice.die(3)
    play.show(Roll("First Aid", [face], face, "1d3"))
    play.sheet.aided[location] = True
    place = _wounded(play, location)
    set_damage(play, place, play.sheet.damage[location] - face, ", from First Aid")
    return face


@action("First Aid", LOCATION, key="first_aid", among="locations", dice_hint="the d3")
def first_aid(play: Play, location: str) -> None:
    place = _wounded(play, location)
    refusal = ""
    if location in play.sheet.aided:
        refusal = f"{place.name} has had First Aid for this injury already."
    elif place.wound is Wound.MAJOR:
        refusal = "First Aid does not heal a Major Wound. It has to be treated."
    if refusal and not any(map(play.sheet.has_condition, ("bleeding", "in_shock"))):
        raise RuleError(refusal)
    play.end_condition("bleeding")
    play.end_condition("in_shock")
    if refusal:
        play.say(refusal)
        return
    with luck.Recording(play) as recording:
        face = _roll_first_aid(play, location)
        end_healed(play)
    if face < 3 and location in play.sheet.damage:
        luck.offer_reroll(
            play, "reroll_first_aid", {"location": location, "changes": recording.changes}
        )


@action(
    "Luck: reroll",
    LOCATION,
    luck.CHANGES,
    key="reroll_first_aid",
    among="locations",
    dice_hint="the d3",
    offered=True,
)
def reroll_first_aid(play: Play, location: str, changes: str) -> None:
    luck.spend(play, changes)
    _roll_first_aid(play, location)


def _major(play: Play, location: str) -> Place:
    place = play.stats.place(location)
    if place.wound is not Wound.MAJOR:
        raise RuleError(f"{place.name} has no Major Wound.")
    return place


@action("Treat the wound", LOCATION, key="treat", among="locations")
def treat(play: Play, location: str) -> None:
    place = _major(play, location)
    if location in play.sheet.treated:
        raise RuleError(f"{place.name} has been treated already.")
    play.sheet.treated[location] = True
    play.say(f"{place.name}: the Major Wound is treated, and can start to heal.")
    play.end_condition("bleeding")


@action("Luck: make it Serious", LOCATION, key="cheat_fate", among="locations")
def cheat_fate(play: Play, location: str) -> None:
    place = _major(play, location)
    pay(play, LUCK)
    set_damage(
        play, place, 2 * place.maximum - 1, ": Luck turns the Major Wound into a Serious one"
    )
    from_wound = [row for row in play.sheet.conditions if row.location == location]
    play.end([row for row in from_wound if row.key == "prone" and row.causes == 1])
    if lost := [row for row in from_wound if row.key in ("dead", "unconscious")]:
        play.end(lost)
        lose_endurance(play, location)


@action("Luck: one last heroic action", key="last_action")
def last_action(play: Play) -> None:
    if all(place.wound is not Wound.MAJOR for place in play.stats.places):
        raise RuleError("A last heroic action follows a Major Wound.")
    pay(play, LUCK, reason="for one last heroic action")


@action(
    "Roll the stun", LOCATION, key="stun", among="locations", kind=Kind.ROLL, dice_hint="the d3"
)
def stun(play: Play, location: str) -> None:
    with luck.Recording(play) as recording:
        turns = roll_stun(play, location)
    if turns > 1:
        luck.offer_reroll(play, "reroll_stun", {"location": location, "changes": recording.changes})


@action(
    "Luck: reroll",
    LOCATION,
    luck.CHANGES,
    key="reroll_stun",
    among="locations",
    kind=Kind.ROLL,
    dice_hint="the d3",
    offered=True,
)
def reroll_stun(play: Play, location: str, changes: str) -> None:
    luck.spend(play, changes)
    roll_stun(play, location)
