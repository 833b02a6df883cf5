"""A Roll20 character, as the VTT Enhancement Suite saves it.

It stores totals. An attribute that was left at its default can be absent.
"""

import re
from collections import defaultdict
from urllib.parse import unquote

from rules.core import limits
from rules.core.errors import UnreadableError
from rules.core.loose import each_character, fold
from rules.games.d100 import fatigue, skills
from rules.games.d100.attributes import CHARACTERISTICS
from rules.games.d100.importers import values
from rules.games.d100.importers.node import Node, label_of
from rules.games.d100.importers.totals import Arm, Entry, Place, RatingKind, Totals

RATINGS: dict[str, RatingKind] = {
    "combatstyle": "style",
    "passion": "passion",
    "professionalskill": "skill",
    "magicskill": "skill",
    "language": "skill",
}
LOCATIONS = range(1, 13)
REPEATING = re.compile(r"repeating_([^_]+)_(-[^_]+|[^_]+)_(.+)", re.IGNORECASE)
# The parts that totals were added up from, the state of the page, and a real player's name.
WORKINGS = re.compile(
    r"(?:.*_)?(?:base|other|temp|mod|calc|display|details|id|enc|penalty|learned|trained|favored"
    r"|toggle|tab|enabled|version|type|location)|player.*|location\d+_.*|hit_locations"
)


def read(file: Node) -> list[Totals] | None:
    characters = [row["character"] or row for row in file.rows]  # version 3 wraps it
    if not characters or not characters[0]["attribs"]:
        return None
    names = {row["name"].text.lower() for row in characters[0]["attribs"].rows}
    if not ({"siz", "pow"} <= names and any(name.startswith("location1_") for name in names)):
        return None
    return each_character(characters, lambda character: _character(Node(character.value)))


def _attribs(character: Node) -> tuple[Node, list[tuple[str, Node]]]:
    """The single attributes as one object, and each repeating row with its section."""
    single: dict[str, object] = {}
    rows: defaultdict[tuple[str, str], dict[str, object]] = defaultdict(dict)
    for attrib in character["attribs"].rows:
        name = attrib["name"].text.lower()
        holder = single
        if repeating := REPEATING.fullmatch(name):
            holder = rows[repeating[1], repeating[2]]
            name = repeating[3]
        if not name.startswith("_reporder"):
            holder[name] = attrib["current"].value
        if attrib["max"].text:
            holder[f"{name}_max"] = attrib["max"].value
    return Node(single, "attribs"), [(key[0], Node(row)) for key, row in rows.items()]


def _character(character: Node) -> Totals:
    data, rows = _attribs(character)
    totals = Totals(character["name"].text)
    for key in CHARACTERISTICS:
        _score(totals, key, data)
    if not any(totals.scores.values()):
        raise UnreadableError("This Roll20 character has no characteristics.")
    _attributes(totals, data)
    totals.places = [place for number in LOCATIONS if (place := _place(totals, data, number))]
    values.assume_humanoid(totals)
    for key, name in skills.STANDARD_KEYS.items():
        if data[key].text and (rating := totals.rate("skill", name, data[key].text)):
            rating.fumbled = data[f"{key}_fumbled"].flag(False)
    for section, row in rows:
        _row(totals, section, row)
    totals.details = {key: data[key].text for key in ("culture", "career", "age")}
    totals.notes = [data["sheet_notes"].prose]
    totals.background = _rich_text(character["bio"])
    totals.private_notes = _rich_text(character["gmnotes"])
    totals.leftovers += _unread(data)
    totals.leftovers += [f"Macro: {each['name'].text}" for each in character["abilities"].rows]
    return totals


def _unread(data: Node) -> list[str]:
    return data.unread(" ".join(key for key, _ in data.pairs if WORKINGS.fullmatch(key)))


def _rich_text(node: Node) -> str:
    """Roll20 keeps HTML, which it may have passed through JavaScript's `escape`."""
    text = node.prose
    if text.upper().startswith("%3C"):
        text = re.sub("%u([0-9A-Fa-f]{4})", lambda code: chr(int(code[1], 16)), text)
        text = (
            unquote(text, "latin-1").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        )
    return values.without_html(text.replace("\0", ""))


def _score(totals: Totals, key: str, data: Node) -> None:
    temporary = totals.number(f"{key}, temporary", data[f"{key}_temp"].text) or 0
    given = data[key] if data[key].text else data[f"{key}_base"]
    totals.set_score(key, given.text, given.place)
    if given is not data[key] and key in totals.scores:
        totals.scores[key] += temporary + (totals.number(key, data[f"{key}_other"].text) or 0)
    totals.boosts[key] = temporary


def _attributes(totals: Totals, data: Node) -> None:
    level = totals.number("Fatigue", data["fatigue"].text)
    if level is not None:  # it counts down from 9, which is Fresh
        totals.fatigue = fatigue.ORDER[9 - level] if 0 <= level <= 9 else str(level)
    penalties = fatigue.LEVELS.get(totals.fatigue, fatigue.LEVELS["fresh"])

    for key in ("action_points", "luck_points", "magic_points"):
        label = key.replace("_", " ").title()
        totals.set_attribute(key, label, data[f"{key}_max"].text)
        if (left := totals.number(f"{label} left", data[key].text)) is not None:
            totals.points_left[key] = left
    totals.set_attribute("healing_rate", "Healing Rate", data["healing_rate"].text)
    totals.set_attribute("experience_modifier", "Experience Modifier", data["experience_mod"].text)
    totals.experience_rolls = totals.count("Experience Rolls", data["experience_rolls"].text)
    totals.damage_modifier = data["damage_mod"].text
    rate = data["movement_rate_species"].text
    values.read_movement(totals, rate or ("" if penalties.movement else data["movement_rate"].text))

    # Roll20's Action Points and Initiative are after fatigue, which our rules take off again.
    net = totals.number("Initiative", data["initiative_bonus"].text)
    armour = abs(totals.number("Armour penalty", data["armor_penalty"].text) or 0)
    if not penalties.active:
        totals.attributes.pop("action_points", None)
        totals.warn(f"{penalties.name}: Action Points and Initiative follow our own rules.")
        return
    if "action_points" in totals.attributes:
        totals.attributes["action_points"] += penalties.action_points
    if net is not None:
        totals.attributes["initiative_net"] = net + penalties.initiative
        totals.attributes["initiative"] = net + penalties.initiative + armour


def _place(totals: Totals, data: Node, number: int) -> Place | None:
    def field(key: str) -> Node:
        return data[f"location{number}_{key}"]

    usual = dict(enumerate(values.humanoid(), 1)).get(number)
    ends = [field("table_start").text, field("table_end").text]
    if ends[0] == "0" or not (ends[0] or (usual and field("hp"))):
        return None
    if usual and not ends[0]:
        ends = [str(usual.low), str(usual.high)]
        totals.warn(f"Location {number} has no d20 range, and is given a humanoid's.")
    name = field("name").text or (usual.name if usual else "")
    armour = totals.count(f"{name}, armour", field("ap").text)
    natural = min(armour, totals.count(f"{name}, natural armour", field("other_ap").text))
    return Place(
        name,
        *values.read_span("-".join(filter(None, ends)), field("table_start").place),
        maximum=totals.number(f"{name}, Hit Points", field("hp_max").text),
        current=totals.number(f"{name}, Hit Points left", field("hp").text),
        worn=armour - natural,
        natural=natural,
    )


def _row(totals: Totals, section: str, row: Node) -> None:
    name = row["name"].text
    if section in RATINGS:
        _rating(totals, section, name, row)
    elif section in ("meleeweapon", "rangedweapon"):
        totals.arms.append(_weapon(totals, section, name, row))
    elif section in ("equipment", "currency"):
        given = (row["quantity"] or row["qty"]).text or "1"
        entry = Entry(name, number=totals.count(f"{name}, quantity", given, limits.TALLY))
        (totals.money if section == "currency" else totals.gear).append(entry)
    elif section.endswith(("spell", "miracle")):
        totals.spells.append(Entry(name, row["notes"].text))
    else:
        totals.leftovers.append(f"{label_of(section)}: {'. '.join([name, *_unread(row)])}")
        return
    if rest := _unread(row):
        totals.leftovers.append(f"{name}. {'; '.join(rest)}")


def _rating(totals: Totals, section: str, name: str, row: Node) -> None:
    if section == "language" and not fold(name).startswith("language"):
        name = f"Language ({name})"
    base = values.base_from(row["char1"].text, row["char2"].text)
    if rating := totals.rate(RATINGS[section], name, row["total"].text, base):
        rating.fumbled = row["fumbled"].flag(False)
        rating.detail = row["notes"].text
        rating.weapons = [each.strip() for each in row["weapons"].text.split(",") if each.strip()]


def _weapon(totals: Totals, section: str, name: str, row: Node) -> Arm:
    toggle = row["damage_mod_toggle"].text
    adds = toggle != "0" if toggle else section == "meleeweapon"
    if not toggle:
        outcome = "added" if adds else "not added"
        totals.warn(f"{name[:40]} does not say if it adds the Damage Modifier. It is {outcome}.")
    left = row["hp"].text
    maximum = row["hp_max"].text or left
    if left and left != maximum:
        totals.leftovers.append(f"{name}: {left} of {maximum} Hit Points")
    return Arm(
        name=name,
        damage=row["damage"].text,
        adds_modifier=adds,
        size=row["size"].text or row["force"].text,
        reach=row["reach"].text,
        range=row["range"].text,
        armour_points=row["ap"].text or row["ap_max"].text,
        hit_points=maximum,
        load=row["load"].text,
        effects=row["notes"].text,
    )
