"""An actor exported from Foundry's `mythras` system.

It stores inputs, and its stored totals are stale, so they are worked out as that system does.
"""

from collections.abc import Callable

from rules.core import limits
from rules.core.errors import UnreadableError
from rules.core.loose import each_character, fold
from rules.core.numbers import divide_up
from rules.games.d100 import attributes
from rules.games.d100.importers import values
from rules.games.d100.importers.convert_skills import BASES, split_title
from rules.games.d100.importers.node import Node, label_of
from rules.games.d100.importers.totals import Arm, Entry, Place, RatingKind, Totals

RATINGS: dict[str, RatingKind] = {
    "standardskill": "skill",
    "professionalskill": "skill",
    "magicskill": "skill",
    "combatstyle": "style",
    "passion": "passion",
}
POOLS = ("luck_points", "magic_points", "action_points")
# What the system works out again whenever it draws the sheet, and a real player's name.
STALE = "baseVal totalVal trained skillType maxHp attributes player playerName"


def read(file: Node) -> list[Totals] | None:
    actors = file.rows
    if not actors:
        return None
    kinds = {item["type"].text.lower() for item in actors[0]["items"].rows}
    system = actors[0]["_stats"]["systemId"].text.lower()
    if system == "mythras-imperative" or kinds & {"hit-location", "combat-style"}:
        raise UnreadableError(
            "This is from Foundry's “mythras-imperative” system. Only “mythras” can be read."
        )
    ours = system == "mythras" or (not system and kinds & {"hitlocation", "standardskill"})
    if not (ours and _system(actors[0])["characteristics"]):
        return None
    return each_character(actors, lambda actor: _actor(Node(actor.value)))


def _system(document: Node) -> Node:
    return document["system"] or document["data"]


def _actor(actor: Node) -> Totals:
    system = _system(actor)
    if not system["characteristics"]:
        raise UnreadableError("This Foundry document has no characteristics.")
    totals = Totals(actor["name"].text)
    for name, score in system["characteristics"].pairs:
        totals.set_score(name, score["value"].text, score["value"].place)
        if name.upper() in totals.scores and (boost := _whole(totals, name, score["mod"])):
            totals.scores[name.upper()] += boost
            totals.boosts[name.upper()] = boost
    items = actor["items"].rows
    _attributes(totals, system["attributes"])
    _points_left(totals, system)
    _body(totals, system["attributes"], items)
    for item in items:
        _item(totals, item)
    totals.details = {
        "culture": system["raceCulture"].text,
        "career": system["career"].text,
        "age": system["age"].text,
    }
    totals.notes = [values.without_html(system["journal"].prose)]
    totals.leftovers += map(values.without_html, system.unread(STALE))
    for effect in actor["effects"].rows:
        totals.puzzle("An active effect", (effect["name"] or effect["label"]).text)
    return totals


def _whole(totals: Totals, label: str, node: Node) -> int:
    return totals.number(label, node.text) or 0


def _attributes(totals: Totals, data: Node) -> None:
    def mod(key: str) -> int:
        return _whole(totals, label_of(key), data[key]["mod"])

    score = totals.score
    walk = totals.number("Movement", data["movement"]["walk"].text) or attributes.MOVEMENT
    totals.attributes = {
        "action_points": divide_up(score("INT") + score("DEX"), 12) + mod("actionPoints"),
        "initiative": attributes.initiative(score("DEX"), score("INT")) + mod("initiativeBonus"),
        "luck_points": attributes.sixes(score("POW")) + mod("luckPoints"),
        "magic_points": score("POW") + mod("magicPoints"),
        "healing_rate": attributes.sixes(score("CON")) + mod("healingRate"),
        "experience_modifier": attributes.experience_modifier(score("CHA")) + mod("experienceMod"),
        "movement": walk + mod("movement"),
    }
    step = attributes.damage_step(score("STR") + score("SIZ")) + mod("damageMod")
    totals.damage_modifier = attributes.damage_modifier(step)
    totals.fatigue = data["fatigue"]["value"].text
    totals.leftovers += data.unread("hitPointMod")


def _points_left(totals: Totals, system: Node) -> None:
    tracked = system["trackedStats"]
    for key in POOLS:
        label = key.replace("_", " ").title()
        left = totals.number(f"{label} left", tracked[key]["value"].text)
        other = totals.number(f"{label} left", system[f"current_{key}"].text)
        if left and other not in (None, left):
            totals.warn(f"{label} left are given as {left} and as {other}. It has {left}.")
        if left is None:
            left = other
        if left:
            totals.points_left[key] = left
        elif left == 0:
            totals.warn(f"{label} left are 0, as they are until first set. They are taken as full.")
    rolls = tracked["experienceRolls"]["value"] or system["experienceRolls"]
    totals.experience_rolls = totals.count("Experience Rolls", rolls.text)
    totals.leftovers += tracked.unread()


def _of_kind(items: list[Node], kind: str) -> list[Node]:
    return [item for item in items if fold(item["type"].text) == kind]


def _body(totals: Totals, modifiers: Node, items: list[Node]) -> None:
    band = divide_up(totals.score("CON") + totals.score("SIZ"), 5)
    band += _whole(totals, "Hit Point modifier", modifiers["hitPointMod"]["mod"])
    by_id = {}
    for item in _of_kind(items, "hitlocation"):
        totals.places.append(_place(totals, item, band))
        by_id[item["_id"].text] = totals.places[-1]
    totals.places.sort(key=lambda place: place.low)
    if totals.places and all(place.current == 0 for place in totals.places):
        totals.warn("Every location is at 0, as it is until first set. They are taken as whole.")
        for place in totals.places:
            place.current = None
    values.assume_humanoid(totals)
    by_name = {fold(place.name): place for place in totals.places}
    burden = sum(_wear(totals, item, by_id, by_name) for item in _of_kind(items, "armor"))
    totals.attributes["initiative_net"] = totals.attributes["initiative"] - divide_up(burden, 5)


def _place(totals: Totals, item: Node, band: int) -> Place:
    name = item["name"].text
    data = _system(item)
    ends = (data["rollRangeStart"].text, data["rollRangeEnd"].text)
    span = values.read_span("-".join(end for end in ends if end not in ("", "0")), data.place)
    extra = sum(_whole(totals, f"{name}, Hit Points", data[key]) for key in ("baseHp", "maxHpMod"))
    return Place(
        name,
        *span,
        maximum=max(1, band + extra),
        current=totals.number(f"{name}, Hit Points left", data["currentHp"].text),
        natural=_whole(totals, f"{name}, armour", data["naturalArmor"]),
    )


def _wear(totals: Totals, item: Node, by_id: dict[str, Place], by_name: dict[str, Place]) -> int:
    """Put a piece among the gear, and on the body if it is worn. Returns its burden."""
    name = item["name"].text
    data = _system(item)
    points = totals.count(f"{name}, Armour Points", data["ap"].text)
    burden = totals.count(f"{name}, ENC", data["encumbrance"].text)
    ids = [row.text for row in data["location"].rows]
    names = [fold(row.text) for row in data["locationName"].rows]
    covered = [by_id[each] for each in ids if each in by_id]
    if not covered and "unequipped" not in map(fold, ids):
        covered = [by_name[each] for each in names if each in by_name]
    worn = data["equipped"].flag(False)
    if worn and not covered:
        totals.warn(f"{name[:40]} is equipped, but on no location. It protects nothing.")
    for place in covered if worn else ():
        place.worn = max(place.worn, points)
    where = ", ".join(place.name for place in covered) if worn else "not worn"
    detail = ". ".join(filter(None, (f"{points} Armour Points, {where}".strip(" ,"), _about(data))))
    totals.gear.append(Entry(name, detail, _quantity(totals, name, data)))
    return burden if worn else 0


def _about(data: Node) -> str:
    return " ".join(values.without_html(data["description"].prose).split())


def _quantity(totals: Totals, name: str, data: Node) -> int:
    given = data["quantity"].text
    return totals.count(f"{name}, quantity", given, limits.TALLY) if given else 1


def _item(totals: Totals, item: Node) -> None:
    name = item["name"].text
    kind = fold(item["type"].text)
    data = _system(item)
    if kind in RATINGS:
        _rating(totals, RATINGS[kind], name, data)
    elif kind in READERS:
        READERS[kind](totals, name, data)
    elif kind not in ("hitlocation", "armor"):
        about = ". ".join(filter(None, (name, _about(data))))
        totals.leftovers.append(f"{label_of(item['type'].text)}: {about}")
    # A skill's description is the rulebook's own text, which every character has a copy of.
    ignoring = f"{STALE} description" if kind in RATINGS else STALE
    if rest := values.without_html("; ".join(data.unread(ignoring))):
        totals.leftovers.append(f"{name}. {rest}")


def _rating(totals: Totals, kind: RatingKind, name: str, data: Node) -> None:
    base = values.base_from(data["primaryChar"].text, data["secondaryChar"].text)
    if not base:
        base = BASES.get(fold(split_title(name)[0]), "INT+INT")
        totals.warn(f"{name[:40]} has no base in the file, and is given {base}.")
    points = _whole(totals, name, data["trainingVal"]) + _whole(totals, name, data["miscBonus"])
    rating = totals.rate(kind, name, str(values.base_value(totals, base) + points), base)
    if rating:
        rating.fumbled = data["fumbled"].flag(False)
    if rating and kind == "style":
        rating.weapons = [each.strip() for each in data["weapons"].text.split(",") if each.strip()]
        rating.detail = data["traits"].text


def _weapon(totals: Totals, name: str, data: Node) -> None:
    bands = [data["range"][band].text for band in ("close", "effective", "long")]
    effects = (data["combat-effects"].text, data["traits"].text, _about(data))
    totals.arms.append(
        Arm(
            name=name,
            damage=data["damage"].text,
            adds_modifier=data["damageModifier"].flag(True),
            size=data["size"].text or data["force"].text,
            reach=data["reach"].text,
            range="/".join(band or "-" for band in bands) if any(bands) else "",
            armour_points=data["ap"].text,
            hit_points=data["hp"].text,
            load=data["load"].text,
            effects=", ".join(filter(None, effects)),
        )
    )
    if (quantity := _quantity(totals, name, data)) > 1:
        totals.gear.append(Entry(name, number=quantity))


def _equipment(totals: Totals, name: str, data: Node) -> None:
    totals.gear.append(Entry(name, _about(data), _quantity(totals, name, data)))


def _currency(totals: Totals, name: str, data: Node) -> None:
    totals.money.append(Entry(name, number=_quantity(totals, name, data)))


def _spell(totals: Totals, name: str, data: Node) -> None:
    totals.spells.append(Entry(name, ". ".join(filter(None, (data["source"].text, _about(data))))))


def _ability(totals: Totals, name: str, data: Node) -> None:
    totals.traits.append(Entry(name, _about(data)))


READERS: dict[str, Callable[[Totals, str, Node], None]] = {
    "meleeweapon": _weapon,
    "rangedweapon": _weapon,
    "equipment": _equipment,
    "storage": _equipment,
    "currency": _currency,
    "spell": _spell,
    "ability": _ability,
}
