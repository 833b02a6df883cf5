"""What damage does to a body: the wound, the stun, and a lost Endurance roll."""

from collections.abc import Mapping, Sequence

from rules.core import limits
from rules.core.document import find
from rules.core.errors import RuleError
from rules.core.outcome import Roll
from rules.core.stats import Severity
from rules.core.words import counted, figure
from rules.games.d100.body import Location, Wound, location_at
from rules.games.d100.derive_body import meaning_of
from rules.games.d100.magic.spells import ENDED_BY_A_WOUND
from rules.games.d100.pools import LUCK
from rules.games.d100.stats import Place, Play
from rules.games.d100.weapon_state import is_in_hand

GRAVE = (Wound.SERIOUS, Wound.MAJOR)


def roll_location(play: Play, among: Sequence[Location] | None = None) -> Place:
    among = play.sheet.locations if among is None else among
    if not among:
        raise RuleError("This creature has no hit locations.", "location")
    face = play.dice.die(20)
    struck = location_at(among, face)
    play.show(Roll("Hit location", [face], face, "1d20", verdict=struck.name))
    return play.stats.place(struck.id)


def record_damage(play: Play, place: Place, damage: int, cause: str = "") -> None:
    """Store a location's damage and say so. The stats are left as they were."""
    sheet = play.sheet
    damage = min(max(0, damage), limits.TALLY)
    if damage > sheet.damage.get(place.id, 0) or not damage:
        rolled = (sheet.endurance_rolled, sheet.stun_rolled)
        for marks in (sheet.mending, sheet.treated, sheet.aided, sheet.beyond_luck, *rolled):
            marks.pop(place.id, None)
    wounded = damage > sheet.damage.get(place.id, 0)
    sheet.interrupted.pop(place.id, None)
    if damage:
        sheet.damage[place.id] = damage
    else:
        sheet.damage.pop(place.id, None)
    play.say(f"{place.name} {figure(place.current)} to {figure(place.maximum - damage)}{cause}.")
    if wounded:
        play.end([row for row in sheet.conditions if row.key in ENDED_BY_A_WOUND])


def set_damage(play: Play, place: Place, damage: int, cause: str = "") -> Place:
    """Store a location's damage, say so, and return the location as it then stands."""
    record_damage(play, place, damage, cause)
    return play.recompute().place(place.id)


def suffer(play: Play, place: Place, points: int, cause: str = "") -> Place:
    """Lose Hit Points. What a grave wound calls for is left to the caller."""
    return set_damage(play, place, play.sheet.damage.get(place.id, 0) + points, cause)


def wound(play: Play, losses: Mapping[str, tuple[int, str]]) -> None:
    """Lose Hit Points, each with its cause, by location, and offer what the wounds call for."""
    was_dead = play.stats.vitals.severity is Severity.DEAD
    for location, (points, cause) in losses.items():
        damage = play.sheet.damage.get(location, 0) + points
        record_damage(play, play.stats.place(location), damage, cause)
    stats = play.recompute()
    rate = stats.number("healing_rate")
    for location, (points, _) in losses.items():
        place = stats.place(location)
        if place.wound not in GRAVE or was_dead:
            continue
        part = find(play.sheet.locations, location)
        notice = meaning_of(play.sheet, part, place, rate, treated=False)
        play.say(notice.text if len(losses) > 1 else notice.text.removeprefix(f"{place.name}: "))
        for offer in notice.offers:
            if offer.action == "endure":
                offer.values = {**offer.values, "points": str(points)}
            if len(losses) > 1:
                offer.label += f" ({place.name})"
            offer.owed = True
            if offer.group != "luck" or stats.pool(LUCK).current:
                play.outcome.offers.append(offer)


def grave_wound(play: Play, location: str) -> Place:
    place = play.stats.place(location)
    if place.wound not in GRAVE:
        raise RuleError("Only a Serious or Major Wound calls for this roll.")
    return place


def _offer_to_drop(play: Play) -> None:
    """The sheet does not say which hand holds what, so its owner does. A shield is strapped on."""
    for weapon in play.sheet.weapons:
        if is_in_hand(play.sheet, weapon) and not (weapon.shield or weapon.natural):
            label = f"That arm drops {weapon.name}"
            play.offer(label, "drop_weapon", {"row": weapon.id}, group="drop")


def lose_endurance(play: Play, location: str, points: int = 0) -> None:
    """Lose the opposed Endurance roll for a wound that took `points`, or else all of its damage."""
    place = grave_wound(play, location)
    part = find(play.sheet.locations, location)
    limb = part.limb
    if place.wound is Wound.MAJOR and limb:
        play.add_condition("unconscious", ends="encounter", location=location)
        result = "unconscious"
    elif place.wound is Wound.MAJOR:
        play.add_condition("dead", location=location)
        result = "dead"
    elif limb:
        play.add_condition("useless", location=location)
        result = f"{place.name} is useless until above 0"
        if part.is_a("leg") and play.add_condition("prone"):
            result += ", and they fall prone"
        if part.is_a("arm"):
            _offer_to_drop(play)
    else:
        minutes = points or play.sheet.damage[location]
        play.add_condition("unconscious", ends="minutes", length=minutes, location=location)
        result = f"unconscious for {counted(minutes, 'minute')}"
    play.say(f"The opposed roll is lost: {result}.")
    play.recompute()


def roll_stun(play: Play, location: str) -> int:
    """Roll how many turns a grave wound stuns for, and apply that."""
    place = grave_wound(play, location)
    turns = play.dice.die(3)
    play.show(Roll(f"Stun from {place.name}", [turns], turns, "1d3"))
    play.sheet.stun_rolled[location] = True
    play.add_condition("stunned", ends="turns", length=turns)
    play.say(f"No attacking or casting for {counted(turns, 'turn')}.")
    play.recompute()
    return turns
