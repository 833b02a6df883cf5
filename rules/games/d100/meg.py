"""Reading the Mythras Encounter Generator's JSON, keeping the file's own numbers."""

import re
from string import capwords
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field

from rules.core import dice, limits
from rules.core.document import Modifier, Score, Shift, load
from rules.core.errors import FileError, RuleError
from rules.core.game import Foreign
from rules.core.lists import stat_key
from rules.core.loose import conform, describe, each_character, member
from rules.core.numbers import plain
from rules.core.words import key_of
from rules.games.d100 import attributes, body, skills
from rules.games.d100.arms import SIZES
from rules.games.d100.derive import derive
from rules.games.d100.sheet import Options, Passion, Sheet, Skill, Spell, Style, Weapon

Title = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
T = TypeVar("T")
Some = Annotated[list[T], Field(max_length=limits.ROWS)]
OFFSETS = {at.id: at.offset for name in body.BODIES for at in body.locations_of(name)}
KNOWN = {key_of(name): name for name in skills.PROFESSIONAL} | {"lang": "Language"}


class MegWeapon(BaseModel):
    name: Title
    damage: str = "0"
    ap: Score = 0
    hp: Score = 0
    size: str = ""
    reach: str = ""
    range: str = ""
    effects: str = ""
    type: str = ""
    add_damage_modifier: bool = True


class MegStyle(BaseModel):
    name: Title
    value: Score = 0
    weapons: Some[MegWeapon] = []


class MegLocation(BaseModel):
    name: Title
    range: str
    hp: Score
    ap: Score = 0


class MegAttributes(BaseModel):
    action_points: Score | None = None
    damage_modifier: str = ""
    magic_points: Shift | None = None
    strike_rank: str = ""
    movement: str = ""


class Creature(BaseModel):
    name: Title
    notes: str = ""
    stats: Some[dict[str, Score]] = []
    skills: Some[dict[str, Score]] = []
    hit_locations: Some[MegLocation] = []
    combat_styles: Some[MegStyle] = []
    attributes: MegAttributes = MegAttributes()
    folk_spells: Some[Title] = []
    theism_spells: Some[Title] = []
    sorcery_spells: Some[Title] = []
    mysticism_spells: Some[Title] = []
    natural_armor: bool = False


class Party(BaseModel):
    enemies: Any


def read(data: object) -> list[Foreign] | None:
    enemies = member(data, "enemies")
    creatures = data if enemies is None else enemies
    creatures = creatures if isinstance(creatures, list) else [creatures]
    if not creatures:
        raise FileError("The file holds no characters.", "enemies")
    if not any(map(_is_creature, creatures[: limits.IMPORT_CHARACTERS])):
        if all(member(creatures[0], key) is not None for key in ("race", "rank")):
            raise FileError(
                "This is the encounter generator's catalogue, which holds no characters. "
                "Generate an enemy from it, and save that as JSON."
            )
        return None
    of_party: list[str] = []
    if enemies is not None:
        conform(Party, data, of_party)
    return each_character(creatures, lambda creature: Reader(creature, of_party).character())


def _is_creature(data: object) -> bool:
    """Many tools write a name and "stats", so it takes one of the generator's own keys too."""
    own = (
        member(data, "hit_locations"),
        member(data, "combat_styles"),
        member(member(data, "attributes"), "strike_rank"),
    )
    return member(data, "stats") is not None and any(each is not None for each in own)


class Reader:
    def __init__(self, data: object, of_party: list[str]) -> None:
        self.leftovers = list(of_party)
        self.creature = load(Creature, conform(Creature, data, self.leftovers))
        self.leftovers = [line for line in self.leftovers if not line.endswith(": None")]
        given = {key.strip().upper(): n for stat in self.creature.stats for key, n in stat.items()}
        known = {key: given.pop(key) for key in attributes.CHARACTERISTICS if key in given}
        self.leftovers += [f"{key}: {value}" for key, value in given.items()]
        self.scores = dict.fromkeys(attributes.CHARACTERISTICS, 0) | known
        self.sheet = load(Sheet, {"characteristics": known, "locations": []})

    def character(self) -> Foreign:
        for number, location in enumerate(self.creature.hit_locations):
            self.location(location, f"hit_locations[{number}].range")
        for style in self.creature.combat_styles:
            self.style(style)
        for name, value in (pair for skill in self.creature.skills for pair in skill.items()):
            self.skill(" ".join(name.split()), value)
        for school in ("folk", "theism", "sorcery", "mysticism"):
            spells = getattr(self.creature, f"{school}_spells")
            self.sheet.spells += [Spell(name=name, detail=school.title()) for name in spells]
        self.attributes(self.creature.attributes)
        notes = (self.creature.notes.replace("\r\n", "\n").strip(), "\n".join(self.leftovers))
        self.sheet.notes = "\n\n".join(filter(None, notes))
        return Foreign(self.creature.name, self.sheet.model_dump(), self.leftovers)

    def keep(self, stat: str, wanted: int, ours: int | None = None) -> None:
        """Store the difference between the file's number and ours."""
        ours = derive(self.sheet, Options()).number(stat) if ours is None else ours
        if wanted != ours:
            modifier = {"name": "imported", "stat": stat, "amount": wanted - ours}
            self.sheet.modifiers.append(load(Modifier, modifier))

    def location(self, given: MegLocation, place: str) -> None:
        rolls = [int(roll) for roll in re.findall("[0-9]{1,3}", plain(given.range))]
        if not 1 <= len(rolls) <= 2 or not all(1 <= roll <= 20 for roll in rolls):
            raise FileError("It must be a d20 range, such as 01-03 or 17.", place)
        key, name = key_of(given.name), capwords(given.name)
        if not re.fullmatch("[a-z0-9_]{1,50}", key) or key in (
            at.id for at in self.sheet.locations
        ):
            key = f"location_{len(self.sheet.locations) + 1}_"
        offset = OFFSETS.get(key, 0)
        self.sheet.locations.append(
            body.Location(
                id=key,
                name=name[: limits.NAME].strip(),
                low=min(rolls),
                high=max(rolls),
                offset=offset,
                limb=body.is_limb(name),
            )
        )
        (self.sheet.natural_armour if self.creature.natural_armor else self.sheet.armour)[key] = (
            given.ap
        )
        band = attributes.hit_point_band(self.scores["CON"], self.scores["SIZ"])
        self.keep(stat_key("locations", key), given.hp, max(1, band + offset))

    def points(self, base: str, value: int) -> int:
        return value - skills.base_of(base, self.scores)[0]

    def style(self, given: MegStyle) -> None:
        key, points = f"s{len(self.sheet.styles) + 1}", self.points(skills.STYLE_BASE, given.value)
        self.sheet.styles.append(Style(id=key, name=given.name, points=points))
        self.sheet.weapons += [self.weapon(weapon, key) for weapon in given.weapons]

    def weapon(self, given: MegWeapon, style: str) -> Weapon:
        details = {"Reach": given.reach, "Effects": given.effects, "Type": given.type}
        row: dict[str, Any] = {"name": given.name, "style": style, "damage": "0"}
        try:
            row["damage"] = str(dice.parse(given.damage or "0"))
        except RuleError:
            details["Damage"] = given.damage
        if given.size.upper() in SIZES:
            row["size"] = given.size.upper()
        else:
            details["Size as imported"] = given.size
        row["detail"] = ", ".join(
            f"{key} {text}" for key, text in details.items() if text.strip("-")
        )
        row |= {"armour_points": given.ap, "hit_points": given.hp, "range": given.range.strip("-")}
        # A weapon with no dice entangles or grips: it does no harm, however strong its wielder.
        return load(
            Weapon, row | {"adds_modifier": given.add_damage_modifier and row["damage"] != "0"}
        )

    def skill(self, title: str, value: int) -> None:
        parts = re.fullmatch(r"([^:(]*?) ?(?:: ?(.*)|\((.*)\))", title)
        name, rest = (parts[1], (parts[2] or parts[3] or "").strip()) if parts else (title, "")
        key, sheet = key_of(name), self.sheet
        if not title or len(title) > limits.NAME or (not rest and key in sheet.standard):
            self.leftovers.append(f"Skill {title}: {value}")
        elif key in skills.STANDARD_KEYS and not rest:
            name = skills.STANDARD_KEYS[key]
            start = skills.HEAD_START.get(name, 0)
            sheet.standard[key] = self.points(skills.STANDARD[name], value) - start
        elif key == "passion" and rest:
            sheet.passions.append(Passion(name=rest, points=self.points("CHA+POW", value)))
        elif key == "combat_style" and rest:
            self.style_again(rest, value)
        else:
            name, rest = (KNOWN[key], rest) if key in KNOWN else (title, "")
            base = skills.PROFESSIONAL.get(name, "INT+INT")
            sheet.skills.append(
                Skill(name=name, speciality=rest, base=base, points=self.points(base, value))
            )

    def style_again(self, name: str, value: int) -> None:
        held = {style.name.casefold(): style.value for style in self.creature.combat_styles}
        if name.casefold() not in held:
            self.style(MegStyle(name=name, value=value))
        elif held[name.casefold()] != value:
            self.leftovers.append(f"Combat Style {name}, among the skills: {value}")

    def attributes(self, given: MegAttributes) -> None:
        for stat, wanted in (
            ("action_points", given.action_points),
            ("magic_points", given.magic_points),
        ):
            if wanted is not None:
                self.keep(stat, wanted)
        self.damage_modifier(given.damage_modifier)
        rank = re.fullmatch(
            r"(-?[0-9]{1,3})(?:\((-?[0-9]{1,3})-[0-9]{1,3}\))?",
            plain(given.strike_rank).replace(" ", ""),
        )
        if rank:
            self.keep("initiative", int(rank[2] or rank[1]))
            self.keep("initiative_net", int(rank[1]))
        elif given.strike_rank:
            self.leftovers.append(f"Strike rank: {given.strike_rank}")
        if metres := re.search("[0-9]{1,3}", given.movement):
            self.keep("movement", int(metres[0]))
        if not re.fullmatch("([0-9]{1,3} ?m?)?", given.movement):
            self.leftovers.append(f"Movement: {given.movement}")

    def damage_modifier(self, given: str) -> None:
        try:
            wanted = dice.parse(given).signed
        except RuleError:
            self.leftovers += [f"Damage modifier: {describe(given)}"] if given else []
            return
        ours = attributes.damage_step(self.scores["STR"] + self.scores["SIZ"])
        steps = {attributes.damage_modifier(step): step for step in range(ours + 50)}
        if wanted in steps:
            self.keep("damage_modifier", steps[wanted], ours)
        else:
            self.sheet.overrides["damage_modifier"] = wanted
