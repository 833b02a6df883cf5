"""What else can be done in a fight with one tap: charge, aim, get up, reload, ward."""

from rules.core.actions import Kind, action, given
from rules.core.document import Modifier, find
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Choices, Flag
from rules.core.lists import stat_key
from rules.core.outcome import Offer, Roll, Success
from rules.core.time import Moment
from rules.core.words import counted, listed
from rules.games.d100 import skills
from rules.games.d100.combat.pulling import tear
from rules.games.d100.combat.readiness import (
    lose_hold,
    spend_actions,
    spend_or_warn,
    stop_warding,
)
from rules.games.d100.combat.resisting import free_wound
from rules.games.d100.grading import rate
from rules.games.d100.injuries import wound
from rules.games.d100.pools import ACTIONS
from rules.games.d100.skills import BRAWN
from rules.games.d100.stats import Arm, Play, Stats
from rules.games.d100.weapon_state import is_in_hand

ROW = given("row")
SURPRISE = 10
# What a shield on the left arm covers, the nearest first.
USUALLY_WARDED = ("left_arm", "chest", "abdomen", "head", "left_leg", "right_leg", "right_arm")


def _begin(play: Play, condition: str, sentence: str) -> None:
    if not play.add_condition(condition):
        raise RuleError(f"Already marked: {play.catalogue.types[condition].name}.")
    play.say(sentence)


@action("Charge", key="charge")
def charge(play: Play) -> None:
    _begin(play, "charging", "Charges: the next attack is Hard, and hits harder.")


@action("Aim", key="aim")
def aim(play: Play) -> None:
    _begin(play, "aiming", "Aims for the whole round: the next shot has a grade less of penalty.")
    spend_or_warn(play, max(1, play.stats.pool(ACTIONS).current))


@action("Delay", key="delay")
def delay(play: Play) -> None:
    _begin(play, "delaying", "Delays, ready to interrupt.")


@action("Surprised", key="surprise")
def surprise(play: Play) -> None:
    _begin(play, "surprised", f"Surprised: Initiative rolled this round is {SURPRISE} lower.")
    play.add_condition("off_guard")
    slowed = Modifier(
        id=play.new_id(), name="Surprise", stat="initiative_net", amount=-SURPRISE, ends="rounds"
    )
    play.sheet.modifiers.append(slowed)


@action("Get up", key="get_up")
def get_up(play: Play) -> None:
    if not play.sheet.has_condition("prone"):
        raise RuleError("Only someone who is prone can get up.")
    play.end_condition("prone")
    spend_or_warn(play)


@action("Reload", ROW, key="reload")
def reload(play: Play, row: str) -> None:
    weapon = find(play.sheet.weapons, row)
    if row not in play.sheet.loading:
        raise RuleError(f"{weapon.name} is loaded already.")
    left = play.sheet.loading[row] = play.sheet.loading[row] - 1
    state = f"needs {counted(left, 'more action')} to load" if left else "is loaded"
    play.say(f"{weapon.name} {state}.")
    spend_or_warn(play)


@action("Ready a weapon", ROW, key="ready_weapon")
def ready_weapon(play: Play, row: str) -> None:
    weapon = find(play.sheet.weapons, row)
    was = play.sheet.out_of_hand.pop(row, None)
    if was is None:
        raise RuleError(f"{weapon.name} is in hand already.")
    if was == "jammed":
        play.say(f"{weapon.name} is stripped and cleaned.")
    else:
        play.say(f"{weapon.name} is in hand.")
        spend_or_warn(play, 2 if was == "dropped" else 1)


@action("Drop a weapon", ROW, key="drop_weapon")
def drop_weapon(play: Play, row: str) -> None:
    weapon = find(play.sheet.weapons, row)
    if row in play.sheet.out_of_hand:
        raise RuleError(f"{weapon.name} is not in hand.")
    lose_hold(play.sheet, row, "dropped")
    play.say(f"Drops {weapon.name}.")


@action("Repair a weapon", ROW, key="repair_weapon")
def repair_weapon(play: Play, row: str) -> None:
    weapon = find(play.sheet.weapons, row)
    if not play.sheet.weapon_damage.pop(row, 0):
        raise RuleError(f"{weapon.name} is not damaged.")
    play.say(f"{weapon.name} is repaired.")


@action("Pull out a weapon", ROW, key="pull_weapon", kind=Kind.ROLL, dice_hint="the d100")
def pull_weapon(play: Play, row: str) -> None:
    weapon = find(play.sheet.weapons, row)
    if play.sheet.out_of_hand.get(row) != "impaled":
        raise RuleError(f"{weapon.name} is not stuck in anyone.")
    rating = rate(play, BRAWN)
    face = play.dice.die(100)
    success = rating.success(face)
    roll = Roll("Brawn", [face], face, rating.why, rating.target, skills.VERDICTS[success], success)
    if success is Success.FUMBLE:
        play.sheet.fumbled[BRAWN] = True
    if play.show(roll).succeeded:
        del play.sheet.out_of_hand[row]
        play.say(f"{weapon.name} comes free. Its victim marks “Weapon pulled out”, and is hurt.")
    else:
        play.say(f"{weapon.name} stays in.")
    spend_or_warn(play)


@action("Weapon pulled out", ROW, key="free_wound", dice_hint="each of the weapon's dice")
def weapon_pulled_out(play: Play, row: str) -> None:
    condition = find(play.sheet.conditions, row)
    if condition.key != "impaled":
        raise RuleError(f"{condition.name} is not a weapon in a wound.")
    lodged = play.sheet.lodged.get(condition.location)
    free_wound(play, condition.location)
    if lodged and (points := tear(lodged, play.dice)):
        wound(play, {condition.location: (points, ", as the weapon is pulled out")})


def _places(stats: Stats) -> list[AnyField]:
    usual = "With none ticked, the shield arm and what is nearest to it."
    return [Choices("places", "Locations", choices=stats.locations, help=usual)]


@action("Ward", ROW, _places, Flag("crouching", "Crouching behind a shield"), key="ward")
def ward(play: Play, row: str, places: tuple[str, ...], crouching: bool) -> None:
    sheet = play.sheet
    weapon = find(sheet.weapons, row)
    names = play.stats.locations
    maximum = weapon.wards * (2 if crouching and weapon.shield else 1)
    if len(places) > maximum:
        raise RuleError(f"{weapon.name} wards at most {counted(maximum, 'location')}.", "places")
    usual = dict.fromkeys(place for place in (*USUALLY_WARDED, *names) if place in names)
    places = places or tuple(usual)[:maximum]
    if not places or not is_in_hand(sheet, weapon):
        raise RuleError(f"{weapon.name} cannot ward anything now.")
    stop_warding(sheet, row)
    sheet.warded |= dict.fromkeys(places, row)
    play.say(f"{weapon.name} wards {listed(names[place] for place in places)}.")


def _gather_weapons(play: Play) -> None:
    """After a fight there is time for what took only Action Points."""
    sheet = play.sheet
    for weapon in sheet.weapons:
        if sheet.out_of_hand.get(weapon.id) == "dropped":
            del sheet.out_of_hand[weapon.id]
            play.say(f"{weapon.name} is picked up.")
        elif sheet.out_of_hand.get(weapon.id) == "impaled":
            del sheet.out_of_hand[weapon.id]
            play.say(f"{weapon.name} is back in hand. Its wound is for its victim to settle.")
        if sheet.loading.pop(weapon.id, 0):
            play.say(f"{weapon.name} is loaded.")


def reach(play: Play, moment: Moment) -> None:
    if moment is Moment.LEFT and not play.stats.vitals.is_down:
        _gather_weapons(play)
    if moment is Moment.TURN_STARTED and play.sheet.has_condition("delaying"):
        play.end_condition("delaying")
        spend_actions(play)  # the point that was held back has gone unused
    elif moment in (Moment.JOINED, Moment.ROUND_STARTED, Moment.LEFT):
        play.sheet.attacked = False


def _with_weapon(arm: Arm) -> list[Offer]:
    def offer(label: str, key: str, hint: str = "", folded: bool = False) -> Offer:
        return Offer(label.format(arm.name), key, {"row": arm.id}, folded=folded, help=hint)

    offers = []
    if arm.out_of_hand == "dropped":
        offers.append(offer("Pick up {}", "ready_weapon", "2 Action Points."))
    elif arm.out_of_hand == "jammed":
        offers.append(offer("Clean {}", "ready_weapon", "Once there is time to strip it.", True))
    elif arm.out_of_hand == "impaled":
        offers.append(offer("Pull out {}", "pull_weapon", "An Action Point and a Brawn roll."))
        offers.append(offer("Ready {}", "ready_weapon", "If it has come free another way.", True))
    elif not arm.natural and not arm.broken:
        if arm.loading:
            offers.append(offer("Reload {}", "reload", "An Action Point."))
        if arm.shield and not arm.warding:
            offers.append(offer("Ward with {}", "ward", "Free. It lasts until the shield is used."))
        if not arm.ranged:
            offers.append(offer("Choose what {} wards", "ward", folded=True))
            offers[-1].asks = True
        offers.append(offer("Drop {}", "drop_weapon", folded=True))
    if arm.damaged:
        offers.append(offer("Repair {}", "repair_weapon", folded=True))
    return offers


def offers(stats: Stats) -> list[Offer]:
    has = {condition.key for condition in stats.conditions}
    found = [
        Offer(name, "roll", {"stat": stat_key("standard", name.lower())}, folded=name != "Evade")
        for name in ("Evade", "Endurance", "Willpower")
    ]
    if "prone" in has:
        found.append(Offer("Get up", "get_up", help="An Action Point."))
    found += [offer for arm in stats.arms for offer in _with_weapon(arm)]
    found += [
        Offer(f"Weapon pulled out ({each.name})", "free_wound", {"row": each.id}, folded=True)
        for each in stats.conditions
        if each.key == "impaled"
    ]
    shoots = any(arm.ranged for arm in stats.arms)
    for condition, begin, hint in (
        ("charging", charge, "The next attack is Hard, a Size larger, and does more damage."),
        ("aiming", aim, "Takes the round. The next shot has a grade less of penalty."),
        ("delaying", delay, "Hold this turn's Action Point, to act later."),
        ("surprised", surprise, f"Initiative −{SURPRISE}, and no attack this round."),
    ):
        if condition not in has and (shoots or begin is not aim):
            found.append(Offer(begin.label, begin.key, folded=True, help=hint))
    return found
