"""The Mythras Encounter Generator's JSON."""

import re

from rules.core import limits
from rules.core.errors import FileError
from rules.core.loose import each_character
from rules.games.d100 import creature_traits
from rules.games.d100.importers import values
from rules.games.d100.importers.node import Node, in_words, label_of
from rules.games.d100.importers.totals import Arm, Entry, Place, Totals, is_blank

SCHOOLS = ("folk", "theism", "sorcery", "mysticism")


def read(file: Node) -> list[Totals] | None:
    enemies = file["enemies"]
    creatures = (enemies or file).rows
    if enemies and not creatures:
        raise FileError("The file holds no characters.", "enemies")
    if not any(map(_is_creature, creatures[: limits.IMPORT_CHARACTERS])):
        if creatures and creatures[0]["race"] and creatures[0]["rank"]:
            raise FileError(
                "This is the encounter generator's catalogue, which holds no characters. "
                "Generate an enemy from it, and save that as JSON."
            )
        return None
    of_party = file.unread() if enemies else []
    return each_character(creatures, lambda row: _creature(Node(row.value), of_party))


def _is_creature(data: Node) -> bool:
    """Many tools write a name and "stats", so it takes one of the generator's own keys too."""
    own = (data["hit_locations"], data["combat_styles"], data["attributes"]["strike_rank"])
    return bool(data["stats"]) and any(own)


def _creature(data: Node, of_party: list[str]) -> Totals:
    if not data["stats"]:
        raise FileError("It is missing.", "stats")
    totals = Totals(data["name"].text, notes=[data["notes"].prose], leftovers=list(of_party))
    for name, value in _one_key_objects(totals, data["stats"]):
        totals.set_score(name, value.text, value.place)
    _attributes(totals, data["attributes"])
    totals.places = [_place(totals, row) for row in data["hit_locations"].rows]
    if not data["natural_armor"]:
        values.assign_armour(totals)
    elif data["natural_armor"].flag(False):
        for place in totals.places:
            place.natural = place.worn
            place.worn = 0
    for style in data["combat_styles"].rows:
        _style(totals, style)
    for name, value in _one_key_objects(totals, data["skills"]):
        totals.rate("skill", name, value.text)
    for school in SCHOOLS:
        totals.spells += [Entry(row.text, school.title()) for row in data[f"{school}_spells"].rows]
    for feature in data["features"].rows:
        _feature(totals, feature.text)
    totals.leftovers += [f"Spirit: {_spirit(row)}" for row in data["spirits"].rows]
    totals.leftovers += data.unread()
    totals.name = values.without_markdown(totals.name)
    totals.notes = list(map(values.without_markdown, totals.notes))
    totals.leftovers = list(map(values.without_markdown, totals.leftovers))
    return totals


def _one_key_objects(totals: Totals, among: Node) -> list[tuple[str, Node]]:
    rows = among.rows
    for row in rows:
        if not isinstance(row.value, dict):
            totals.puzzle(label_of(among.place), row.text)
    return [pair for row in rows for pair in row.pairs]


def _attributes(totals: Totals, data: Node) -> None:
    for key in ("action_points", "magic_points"):
        totals.set_attribute(key, label_of(key), data[key].text)
    totals.damage_modifier = data["damage_modifier"].text
    values.read_initiative(totals, data["strike_rank"].text)
    values.read_movement(totals, data["movement"].text)
    totals.leftovers += data.unread()


def _place(totals: Totals, data: Node) -> Place:
    name = data["name"].text
    place = Place(name, *values.read_span(data["range"].text, data["range"].place))
    place.maximum = totals.number(f"{name}, Hit Points", data["hp"].text)
    if is_blank(data["hp"].text):
        totals.warn(f"{name[:40]} has no Hit Points given. They follow from CON and SIZ.")
    place.worn = totals.number(f"{name}, armour", data["ap"].text) or 0
    totals.leftovers += [f"{name}, {line}" for line in data.unread()]
    return place


def _style(totals: Totals, data: Node) -> None:
    style = totals.rate("style", data["name"].text, data["value"].text)
    for row in data["weapons"].rows:
        arm = Arm(
            name=row["name"].text,
            damage=row["damage"].text,
            adds_modifier=row["add_damage_modifier"].flag(True),
            size=row["size"].text,
            reach=row["reach"].text,
            range=row["range"].text,
            armour_points=row["ap"].text,
            hit_points=row["hp"].text,
            effects=values.without_markdown(row["effects"].text),
            tags={"two_handed"} if row["type"].text.lower().startswith("2h") else set(),
            style=style,
        )
        totals.arms.append(arm)
        totals.leftovers += [f"{arm.name}, {line}" for line in row.unread()]
    totals.leftovers += [f"{data['name'].text}, {line}" for line in data.unread()]


def _feature(totals: Totals, text: str) -> None:
    """A feature is written "Ability: ***Name*** what it does", or just as a trait's name."""
    marked = re.fullmatch(r"Abilit(?:y|ies) ?: ?\*++([^*]++)\*++(.*)", text, re.IGNORECASE)
    bare = values.without_markdown(re.sub("(?i)^Abilit(?:y|ies) ?: ?", "", text))
    if marked:
        totals.traits.append(Entry(marked[1], values.without_markdown(marked[2]).strip(" :-")))
    elif creature_traits.key_for(bare):
        totals.traits.append(Entry(bare))
    else:
        totals.leftovers.append(text)


def _spirit(data: Node) -> str:
    """A bound spirit, as a line of the notes."""

    def listing(key: str, unit: str) -> str:
        pairs = (pair for row in data[key].rows for pair in row.pairs)
        return ", ".join(f"{name} {value.text}{unit}" for name, value in pairs)

    if not isinstance(data.value, dict):
        return in_words(data)
    parts = [data["name"].text, listing("stats", ""), listing("skills", "%")]
    return ". ".join(filter(None, [*parts, *data["attributes"].unread(), *data.unread()]))
