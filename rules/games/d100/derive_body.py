"""The state of a d100 body: each location, the worst of it, and what its wounds mean."""

from rules.core.lists import stat_key
from rules.core.outcome import Offer
from rules.core.stats import Ledger, Notice, Pool, Severity, Vitals
from rules.core.time import duration
from rules.core.words import counted, signed
from rules.games.d100 import attributes
from rules.games.d100.attributes import CHARACTERISTICS
from rules.games.d100.body import Healing, Location, Wound, range_faults, wound_of
from rules.games.d100.circumstances import KEEPABLE
from rules.games.d100.derive_traits import is_destroyed, undead_wound
from rules.games.d100.sheet import Sheet
from rules.games.d100.stats import Place

SEVERITIES = {
    Wound.NONE: Severity.UNHURT,
    Wound.MINOR: Severity.HURT,
    Wound.SERIOUS: Severity.BADLY_HURT,
    Wound.MAJOR: Severity.DOWN,
}
# What a lost Endurance roll brings, by the wound and whether it is to a limb.
LOSSES = {
    (Wound.SERIOUS, True): "the limb is useless until above 0",
    (Wound.SERIOUS, False): "fall unconscious",
    (Wound.MAJOR, True): "pass out",
    (Wound.MAJOR, False): "die",
}


def healing_of(sheet: Sheet, location: str, maximum: int, rate: int, regenerates: bool) -> Healing:
    return Healing(maximum, rate, sheet.tier != "ordinary", location in sheet.treated, regenerates)


def places_of(ledger: Ledger, sheet: Sheet, scores: dict[str, int]) -> list[Place]:
    constitution = scores["CON"]
    size = scores["SIZ"]
    held = sheet.power_keys
    terms = f"CON {constitution} + SIZ {size}"
    if "durability" in held:
        terms += f" + POW {scores['POW']} for Durability"
        size += scores["POW"]
    band = attributes.hit_point_band(constitution, size)
    inherent = int(ledger.stat["inherent_armour"].value) if "inherent_armour" in ledger.stat else 0
    rate = int(ledger.stat["healing_rate"].value)
    bonus = sheet.advantage("hit_points")
    places = []
    for location in sheet.locations:
        key = stat_key("locations", location.id)
        value = max(1, band + location.offset) + bonus
        why = f"{terms} = {constitution + size}: {value}. "
        why += f"A fifth of {constitution + size}, rounded up, is {band}"
        why += f"; this location has {signed(location.offset)}" if location.offset else ""
        why += f"; an advantage gives +{bonus}" if bonus else ""
        maximum = ledger.number(key, f"{location.name} Hit Points", value, why, minimum=1)
        damage = sheet.damage.get(location.id, 0)
        healing = healing_of(sheet, location.id, maximum, rate, "regeneration" in held)
        natural = sheet.natural_armour.get(location.id, 0) + inherent
        wait = healing.minutes_left(damage, sheet.mending.get(location.id, 0))
        places.append(
            Place(
                id=location.id,
                name=location.name,
                span=location.span,
                maximum=maximum,
                current=maximum - damage,
                wound=wound_of(maximum, damage),
                armour=sheet.armour.get(location.id, 0) + natural,
                natural_armour=natural,
                adjusted=ledger.adjusted(key),
                heals=duration(wait) if wait else "",
            )
        )
    return places


def at_zero(sheet: Sheet, scores: dict[str, int]) -> list[str]:
    return [
        key
        for key, characteristic in CHARACTERISTICS.items()
        if characteristic.at_zero and not scores[key]
        if getattr(sheet.characteristics, key) is not None
    ]


def vitals_of(sheet: Sheet, scores: dict[str, int], places: list[Place], actions: Pool) -> Vitals:
    zeros = at_zero(sheet, scores)
    level = sheet.felt_fatigue
    if "CON" in zeros or sheet.fatigue == "dead":
        return Vitals(Severity.DEAD, "Dead", 0)
    undead = sheet.has_trait("undead")
    if undead and is_destroyed(sheet, places):
        return Vitals(Severity.DEAD, "Destroyed", 0)
    severity = Severity.UNHURT
    parts = []
    worst = max(places, key=lambda p: (SEVERITIES[p.wound], p.maximum - p.current), default=None)
    if worst and worst.wound is not Wound.NONE:
        severity = min(SEVERITIES[worst.wound], Severity.BADLY_HURT if undead else Severity.DOWN)
        parts.append(f"{worst.wound.title()} Wound: {worst.name}")
    parts += [level.name] if level.grade else []
    parts += [CHARACTERISTICS[key].at_zero.capitalize() for key in zeros]
    if not level.active or {"STR", "DEX", "INT"} & set(zeros):
        severity = Severity.DOWN
    turns = 0 if severity is Severity.DOWN else actions.current
    return Vitals(severity, " · ".join(parts) or "Unhurt", turns)


def _rolls_due(sheet: Sheet, location: Location, wound: Wound) -> tuple[str, list[Offer]]:
    """The rolls that a grave wound calls for and that have not been made, and what they decide."""
    here = {"location": location.id}
    text = ""
    offers = []
    if location.id not in sheet.endurance_rolled:
        text = f" Lose an opposed Endurance roll and {LOSSES[wound, location.limb]}."
        offers.append(Offer("Roll Endurance", "endure", here, asks=True))
    if wound is Wound.SERIOUS and location.id not in sheet.stun_rolled:
        text = f" No attacking or casting for 1d3 turns.{text}"
        offers.append(Offer("Roll the stun", "stun", here))
    return text, offers


def _cheat_fate(place: Place) -> Offer:
    return Offer("Luck: make it Serious", "cheat_fate", {"location": place.id}, group="luck")


def _last_action() -> Offer:
    return Offer("Luck: one last heroic action", "last_action", group="luck")


def meaning_of(sheet: Sheet, location: Location, place: Place, rate: int, treated: bool) -> Notice:
    """What a wound means, and what can be done about it."""
    here = {"location": place.id}
    title = f"{place.name}: {place.wound.title()} Wound."
    heals = f" Healed after {place.heals} of rest." if place.heals else ""
    if place.wound is Wound.MINOR:
        return Notice(title + heals)
    if sheet.has_trait("undead"):
        meaning = undead_wound(location, place.wound)
        return Notice(f"{title} {meaning}", grave=place.wound is Wound.MAJOR)
    at_stake, rolls = _rolls_due(sheet, location, place.wound)
    if place.wound is Wound.SERIOUS:
        return Notice(title + at_stake + heals, rolls, grave=True)
    if treated:
        down = "Out of action until it has healed to a Serious Wound."
        return Notice(f"{title} Treated. {down}{heals}", grave=True)
    if location.limb:
        state = "Incapacitated and prone"
        time = counted(5 * rate, "minute")
    else:
        state = "Unconscious"
        time = counted(2 * rate, "round")
    return Notice(
        f"{title} {state}.{at_stake} Dies unless treated within {time} of the blow.",
        [
            _cheat_fate(place),
            *rolls,
            Offer("Treat the wound", "treat", here),
            _last_action(),
        ],
        grave=True,
    )


def _wound_of_the_dead(sheet: Sheet, place: Place) -> Notice:
    """Nothing heals, and nothing is left to resist. Luck can still undo the wound that killed."""
    title = f"{place.name}: {place.wound.title()} Wound."
    is_fatal = any(row.key == "dead" and row.location == place.id for row in sheet.conditions)
    if is_fatal and place.wound is Wound.MAJOR:
        return Notice(f"{title} It was fatal.", [_cheat_fate(place), _last_action()], grave=True)
    return Notice(title)


def notices_of(
    ledger: Ledger, sheet: Sheet, scores: dict[str, int], places: list[Place], vitals: Vitals
) -> list[Notice]:
    rate = int(ledger.stat["healing_rate"].value)
    is_dead = vitals.severity is Severity.DEAD or sheet.has_condition("dead")
    notices = [
        Notice(f"{key} is 0: {CHARACTERISTICS[key].at_zero}.", grave=True)
        for key in at_zero(sheet, scores)
    ]
    for location, place in zip(sheet.locations, places, strict=True):
        if place.wound is Wound.NONE:
            continue
        if is_dead and not (place.wound is Wound.MAJOR and sheet.has_trait("undead")):
            notice = _wound_of_the_dead(sheet, place)
        else:
            notice = meaning_of(sheet, location, place, rate, place.id in sheet.treated)
        if not (is_dead or place.id in sheet.aided or place.wound is Wound.MAJOR):
            when = "Once a First Aid roll has succeeded."
            notice.offers.append(Offer("First Aid", "first_aid", {"location": place.id}, help=when))
        if place.id in sheet.beyond_luck:
            notice.offers = [offer for offer in notice.offers if offer.group != "luck"]
        notice.about = stat_key("locations", place.id)
        notices.append(notice)
    if sheet.kept_difficulty:
        kept = f"Rolls start at {KEEPABLE[sheet.kept_difficulty]}."
        notices.append(Notice(kept, [Offer("Back to Standard", "clear_difficulty")]))
    return notices + [Notice(fault) for fault in range_faults(sheet.locations)]
