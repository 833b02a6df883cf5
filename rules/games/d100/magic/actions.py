"""Using powers and Boosts, and giving stored spells and powers their listed rules."""

from collections.abc import Callable

from rules.core.actions import Kind, action, given
from rules.core.document import find
from rules.core.errors import RuleError
from rules.core.fields import Choice, named
from rules.core.words import listed
from rules.games.d100 import resting
from rules.games.d100.body import Wound
from rules.games.d100.injuries import set_damage
from rules.games.d100.magic import effects
from rules.games.d100.magic.describing import unaccepted
from rules.games.d100.magic.lists import arm
from rules.games.d100.magic.powers import POWERS
from rules.games.d100.pools import ACTIONS, LUCK, MAGIC, grant, pay
from rules.games.d100.sheet import OWN, Power
from rules.games.d100.stats import Play

FATIGUE = ":fatigue"  # no location's id has a colon


def _ways(play: Play, key: str) -> dict[str, str] | None:
    """The names, by key, of the ways in which a Boost can be used now. None if it has only one."""
    places = play.stats.places[::-1]
    if key == "durability_boost":
        wounds = {each.id: f"Heal {each.name}" for each in places if each.wound is not Wound.NONE}
        tired = play.sheet.fatigue not in ("fresh", "dead")
        return wounds | ({FATIGUE: "Less fatigue"} if tired else {})
    if key == "regeneration_boost":
        return {each.id: f"Heal {each.name}" for each in places if each.wound is Wound.MAJOR}
    if key == "elemental_control_boost":
        return {
            key: play.catalogue.types[key].name for key in ("elemental_armour", "elemental_fists")
        }
    return None


def _heal(play: Play, location: str, points: int, cause: str) -> None:
    damage = play.sheet.damage[location] - points
    set_damage(play, play.stats.place(location), damage, f", from {cause}")


def _endure(play: Play, way: str) -> None:
    if way == FATIGUE:
        resting.refresh.run(play)
    else:
        _heal(play, way, play.stats.number("healing_rate"), "Durability")


def _mark(play: Play, key: str) -> None:
    name = play.catalogue.types[key].name
    if not play.add_condition(key):
        raise RuleError(f"Already marked: {name}.")
    play.say(f"{name}.")


# What each Boost does to the sheet, given the way that was chosen. The table applies the others.
BOOSTS: dict[str, Callable[[Play, str], None]] = {
    "combat_expert_boost": lambda play, way: grant(play, ACTIONS, 1, "to attack or ready a weapon"),
    "durability_boost": _endure,
    "elemental_control_boost": _mark,
    "energy_blast_boost": lambda play, way: _mark(play, "blast_charged"),
    "enhanced_reactions_boost": lambda play, way: _mark(play, "poised"),
    "enhanced_speed_boost": lambda play, way: grant(play, ACTIONS, 1, "to move"),
    "lucky_boost": lambda play, way: grant(play, LUCK, 1, "for this scene"),
    "regeneration_boost": lambda play, way: _heal(play, way, 1, "Regeneration"),
}


@action("Use power", given("row"), given("way"), key="use_power", among="powers")
def use_power(play: Play, row: str, way: str) -> None:
    power = find(play.sheet.powers, row)
    pool = play.stats.pool(MAGIC)
    if power.cost and not pool.current:
        raise RuleError(f"No {pool.name}s are left, so no Boosts.")
    ways = _ways(play, power.key)
    if ways is not None and (not ways or (way and way not in ways)):
        raise RuleError(f"{power.name} has nothing to heal.")
    if ways and not way and len(ways) > 1:
        play.say(f"{power.name}: choose how to use it.")
        for key, label in ways.items():
            play.offer(label, "use_power", {"row": row, "way": key}, group="boost")
        return
    play.say(f"Used {power.name}.")
    pay(play, MAGIC, power.cost)
    if power.key in BOOSTS:
        BOOSTS[power.key](play, way or next(iter(ways or ()), ""))


@action(
    "Choose what the spell is cast on",
    Choice("spell", "spell", hidden=True, choices=named(effects.NOTHING_FOR)),
    given("subject"),
    key="land_spell",
    offered=True,
)
def land_spell(play: Play, spell: str, subject: str) -> None:
    effects.land(play, effects.work(play, spell), subject)


@action("Use the listed rules", key="accept_listed", kind=Kind.EDIT)
def accept_listed(play: Play) -> None:
    rows = unaccepted(play.sheet)
    for row, key in rows:
        row.key = key
        if isinstance(row, Power):
            if row.cost != POWERS[key].cost:
                play.say(f"{row.name}, cost {row.cost} to {POWERS[key].cost}.")
            row.cost = POWERS[key].cost
    arm(play.sheet, play.new_id)
    if rows:
        play.say(f"The listed rules now apply to {listed(row.name for row, _ in rows)}.")


@action("Keep as entered", key="decline_listed", kind=Kind.EDIT)
def decline_listed(play: Play) -> None:
    rows = [row for row, _ in unaccepted(play.sheet)]
    for row in rows:
        row.key = OWN
    if rows:
        play.say(f"Kept as entered: {listed(row.name for row in rows)}.")
