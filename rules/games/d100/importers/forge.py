"""character-forge's JSON. It stores choices and no totals, so they are worked out as it does."""

from collections import Counter
from string import capwords

from rules.core import limits
from rules.core.errors import FileError
from rules.core.loose import each_character, fold
from rules.core.numbers import divide_up
from rules.core.words import key_of, listed
from rules.games.d100 import arms, attributes, skills
from rules.games.d100.importers import values
from rules.games.d100.importers.convert_skills import BASES, UNKNOWN_BASE
from rules.games.d100.importers.convert_weapons import preset_for
from rules.games.d100.importers.node import Node, in_words
from rules.games.d100.importers.totals import Arm, Entry, Rating, Totals, is_blank
from rules.games.d100.sheet import ADVANTAGES

OUR_ADVANTAGES = {"ap": "action_point", "hp": "hit_points"} | {key: key for key in ADVANTAGES}
# A passion is 30, plus two scores. Those that start with "subj" belong to its subject.
PASSIONS = {
    **dict.fromkeys(("org", "place"), ("POW", "INT")),
    **dict.fromkeys(("species", "object"), ("POW", "POW")),
    **dict.fromkeys(("platonic", "averse"), ("POW", "subjCHA")),
    "romantic": ("subjPOW", "subjCHA"),
}
COVERS = {"eacharm": ("rightarm", "leftarm"), "eachleg": ("rightleg", "leftleg")}
# The state of the app's own pages, and choices whose results are elsewhere in the file.
WORKINGS = (
    "step overrides campaignId _libId _libLastSaved _pendingClaim charMode poolA poolB assignA "
    "assignB cultChoice rollLog cultProf cultProfSpec carProf carProfSpec hobby hobbySpec qProf "
    "qProfSpec cultStyleOn cultStyleName carStyles qStyleOn qStyleName styleDefs"
)


def read(file: Node) -> list[Totals] | None:
    states = file.rows
    if not (states and all(states[0][key] for key in ("concept", "chars", "alloc"))):
        return None
    return each_character(states, lambda state: _character(Node(state.value)))


def _character(state: Node) -> Totals:
    concept = state["concept"]
    totals = Totals(concept["name"].text, notes=[concept["notes"].prose])
    for name, score in state["chars"].pairs:
        totals.set_score(name, score.text, score.place)
    if missing := [key for key in attributes.CHARACTERISTICS if not totals.score(key)]:
        raise FileError(
            f"This character is unfinished, with no {listed(missing, 'or')}. "
            "Finish it in character-forge first.",
            "chars",
        )
    custom = state["customCareer"]
    totals.details = {
        "culture": state["culture"].text,
        "career": (custom["name"] if custom["isCustom"].flag(False) else state["career"]).text,
        "age": concept["age"].text,
        "height": concept["heightM"].text,
        "tier": state["archetype"].text,
    }
    _attributes(totals, state)
    _armour(totals, state["armor"])
    _play(totals, state["play"])
    _ratings(totals, state)
    for passion in state["passions"].rows:
        _passion(totals, passion)
    _belongings(totals, state)
    totals.leftovers += concept.unread("player") + state.unread(WORKINGS)
    return totals


def _attributes(totals: Totals, state: Node) -> None:
    for advantage in state["archAdvantages"].rows:
        if key := OUR_ADVANTAGES.get(key_of(advantage.text)):
            totals.advantages.append(key)
        else:
            totals.puzzle("Advantage", advantage.text)
    usual = divide_up(totals.score("INT") + totals.score("DEX"), 12)
    points = totals.count("Action Points", state["fixedAP"].text) or usual
    totals.attributes["action_points"] = points + ("action_point" in totals.advantages)
    totals.attributes["movement"] = attributes.MOVEMENT
    totals.experience_rolls = totals.count("Experience Rolls", state["xp"]["pool"].text)
    if species := state["species"].text:
        totals.warn(f"The species, {species[:40]}, is in the notes. Its Movement is a human's.")
        totals.leftovers.append(f"Species: {species}")


def _suit_for(name: str) -> str | None:
    """Our suit that a name such as "Laminated (linothorax, bezainted)" mentions."""
    found = (suit for suit in arms.ARMOUR if f"_{key_of(suit)}_" in f"_{key_of(name)}_")
    return max(found, key=len, default=None)


def _armour(totals: Totals, pieces: Node) -> None:
    totals.places = values.humanoid()
    by_name = {fold(place.name): place for place in totals.places}
    burden = 0
    for where, piece in pieces.pairs:
        if is_blank(piece.text):
            continue
        suit = _suit_for(piece.text)
        covered = [by_name[key] for key in COVERS.get(fold(where), [fold(where)]) if key in by_name]
        totals.gear.append(Entry(piece.text, capwords(where)))
        if suit is None or not covered:
            totals.warn(
                f"{capwords(where[:40])}: no armour of ours matches “{piece.text[:60]}”. "
                "It is among the gear, and protects nothing until you set its Armour Points."
            )
            continue
        for place in covered:
            place.worn = arms.ARMOUR[suit]
            # There, a piece's ENC is one less than its Armour Points, except for furs.
            burden += 2 if suit == "Furs" else place.worn - 1
    initiative = attributes.initiative(totals.score("DEX"), totals.score("INT"))
    totals.attributes["initiative_net"] = initiative - divide_up(burden, 5)


def _play(totals: Totals, play: Node) -> None:
    by_name = {fold(place.name): place for place in totals.places}
    for where, left in play["hp"].pairs:
        if fold(where) in by_name:
            by_name[fold(where)].current = totals.number(f"{where}, Hit Points left", left.text)
        else:
            totals.puzzle(f"{where}, Hit Points left", left.text)
    for pool in ("luck", "magic"):
        if (points := totals.number(f"{pool.title()} Points left", play[pool].text)) is not None:
            totals.points_left[f"{pool}_points"] = points
    if used := totals.count("Action Points used", play["apUsed"].text):
        totals.points_left["action_points"] = totals.attributes["action_points"] - used
    totals.fatigue = play["fatigue"].text
    totals.leftovers += play.unread("tab selectedLoc")


def _ratings(totals: Totals, state: Node) -> None:
    """Each skill is its base, plus the points under its key at every stage."""
    points: Counter[str] = Counter()
    spellings = {}
    for stage in (*(stage for _, stage in state["alloc"].pairs), state["xp"]["bonus"]):
        for key, amount in stage.pairs:
            points[fold(key)] += totals.number(key, amount.text) or 0
            spellings[fold(key)] = key
    held = {f"std:{name}": Rating("skill", name, 0, base) for name, base in skills.STANDARD.items()}
    held |= _professional(totals, state) | _styles(state)
    fumbled = {fold(row.text) for row in state["xp"]["fumbled"].rows}
    for key, rating in held.items():
        rating.value = values.base_value(totals, rating.base) + points.pop(fold(key), 0)
        rating.value += skills.HEAD_START.get(rating.name, 0)
        rating.fumbled = fold(key) in fumbled
        totals.ratings.append(rating)
    for key, stray in (+points).items():
        totals.puzzle("Points in a skill that is not held", f"{spellings[key]} {stray}")


def _by_position(node: Node) -> list[Node]:
    """A list's entries with the empty ones, where it is lined up with another list."""
    entries = node.value if isinstance(node.value, list) else [node.value]
    return [Node(entry) for entry in entries[: limits.ROWS]]


def _is_quick(state: Node) -> bool:
    return fold(state["creationMode"].text) == "quick"


def _professional(totals: Totals, state: Node) -> dict[str, Rating]:
    held: dict[str, Rating] = {}
    for source in ("qProf",) if _is_quick(state) else ("cultProf", "carProf", "hobby"):
        specialities = dict(enumerate(each.text for each in _by_position(state[f"{source}Spec"])))
        for number, name in enumerate(each.text for each in _by_position(state[source])):
            speciality = specialities.get(number, "")
            title = f"{name} ({speciality})" if speciality else name
            key = fold(f"prof:{name}|{speciality}")
            if name and key not in held:
                held[key] = Rating("skill", title, 0, BASES.get(fold(name), UNKNOWN_BASE))
                if fold(name) not in BASES:
                    totals.warn(
                        f"No base is known for {title[:40]}, so check its total: "
                        "INT × 2 was used. The Markdown export has the totals."
                    )
    if cult := "; ".join(state["cultMembership"].unread()):
        totals.warn("The cult is in the notes, and the skill that it teaches is left out.")
        totals.leftovers.append(f"Cult. {cult}")
    return held


def _styles(state: Node) -> dict[str, Rating]:
    names = {}
    if _is_quick(state):
        if state["qStyleOn"].flag(False):
            names["style:quick"] = state["qStyleName"].text
    else:
        if state["cultStyleOn"].flag(False):
            names["style:cult"] = state["cultStyleName"].text
        for number, slot in enumerate(_by_position(state["carStyles"])):
            if slot and fold(slot["mode"].text) not in ("link", "off"):
                names[f"style:k{number}"] = slot["name"].text
    styles = {key: Rating("style", name, 0, skills.STYLE_BASE) for key, name in names.items()}
    for key, style in styles.items():
        style.weapons = [row.text for row in state["styleDefs"][key]["weapons"].rows]
        style.detail = state["styleDefs"][key]["traits"].text
    return styles


def _passion(totals: Totals, data: Node) -> None:
    name = data["name"].text
    terms = PASSIONS.get(fold(data["type"].text))
    if terms is None:
        totals.puzzle(f"Passion {name}", data["type"].text)
        return
    value = 30
    for term in terms:
        if term.startswith("subj") and is_blank(data[term].text):
            totals.warn(f"{name[:40]}: its subject's {term[4:]} is not given, and counts as 0.")
        value += totals.score(term) or totals.count(f"{name}, its subject", data[term].text)
    totals.ratings.append(Rating("passion", name, value, values.base_from(*terms)))


def _belongings(totals: Totals, state: Node) -> None:
    for row in state["gearWeapons"].rows:
        _weapon(totals, row.text)
    for row in state["inventory"].rows:
        name = row["name"].text
        quantity = totals.count(f"{name}, quantity", row["qty"].text or "1", limits.TALLY)
        totals.gear.append(Entry(name, row["enc"].text and f"ENC {row['enc'].text}", quantity))
    magic = state["magic"]
    for row in (*magic["folk"].rows, *magic["known"].rows):
        name = row["name"].text
        totals.spells.append(Entry(name, "; ".join(row.unread())) if name else Entry(row.text))
    totals.leftovers += magic.unread()
    if state["money"]["dice"].rows:
        totals.warn(
            "Money is stored as the dice that fell, and is left out. They are in the notes."
        )
        totals.leftovers.append(f"Money: {in_words(state['money'])}")
    if events := state["age"]["events"].text:
        totals.leftovers.append(f"Life events: {events}")


def _weapon(totals: Totals, name: str) -> None:
    preset = preset_for(name)
    if preset is None:
        totals.warn(f"No weapon of ours matches “{name[:60]}”. It is among the gear.")
        totals.gear.append(Entry(name))
        return
    totals.warn(f"{name[:60]} has the numbers of our {preset.name.lower()}.")
    totals.arms.append(
        Arm(
            name=name,
            damage=preset.damage,
            adds_modifier=preset.adds_modifier,
            size=preset.size,
            range=preset.range,
            armour_points=str(preset.armour_points),
            hit_points=str(preset.hit_points),
            load=str(preset.load),
        )
    )
