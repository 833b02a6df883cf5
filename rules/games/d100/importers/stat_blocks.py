"""Stat blocks as text: the generator's page, rules tables, character-forge's Markdown, our own."""

import re
from itertools import islice, takewhile

from rules.core import limits
from rules.core.errors import FileError, UnreadableError
from rules.core.loose import each_character, fold
from rules.core.words import listed, quoted
from rules.games.d100 import attributes
from rules.games.d100.importers import blocks, labels, lines, phrases, values
from rules.games.d100.importers.blocks import SCORES
from rules.games.d100.importers.convert_weapons import preset_for
from rules.games.d100.importers.lines import Line
from rules.games.d100.importers.phrases import Fact
from rules.games.d100.importers.totals import Arm, Entry, Place, RatingKind, Totals, is_blank

OWN_TITLE = " (d100)"
KINDS: dict[str, RatingKind] = {"skill": "skill", "style": "style", "passion": "passion"}
WHOLE_NUMBERS = ("initiative_net", "healing_rate", "experience_modifier")
POOLS = ("action_points", "luck_points", "magic_points", "power_points")
TELLING = frozenset((*labels.FIGURES.values(), "skill", "style", "location", "weapon"))


def read(text: str) -> list[Totals] | None:
    """None for text that is no stat block at all."""
    found = lines.read(text)
    if sum(fact.key in TELLING for line in found for fact in line.facts) < 2:
        return None
    creatures = list(islice(blocks.split(found), limits.IMPORT_CHARACTERS + 1))
    if len(creatures) > limits.IMPORT_CHARACTERS:
        raise FileError(f"A file can hold at most {limits.IMPORT_CHARACTERS} characters.")
    return each_character(creatures, lambda block: StatBlock(block).totals)


class StatBlock:
    """One creature's lines, made into `totals`."""

    def __init__(self, block: list[Line]) -> None:
        self.totals = Totals()
        facts = [fact for line in block for fact in line.facts]
        self.single = self._stated_once(facts)
        # Only our own text has a Net Initiative. Its locations are current/maximum, not AP/HP.
        self.is_own = "initiative_net" in self.single
        self.totals.after_fatigue = self.is_own
        self._name_and_prose(block)
        self._scores()
        self._attributes()
        for fact in facts:
            self._add(fact)
        self._initiative()
        if not self.is_own:
            values.assume_humanoid(self.totals)

    def _stated_once(self, facts: list[Fact]) -> dict[str, Fact]:
        single: dict[str, Fact] = {}
        for fact in facts:
            if fact.key in labels.FIGURES.values() or fact.key in labels.DETAILS.values():
                first = single.setdefault(fact.key, fact)
                if first.value != fact.value:
                    self.totals.warn(f"{fact.label} is given twice. The first is used.")
                    self.totals.leftovers.append(f"{fact.label}: {fact.value}")
        return single

    def _value(self, key: str) -> str:
        return self.single[key].value if key in self.single else ""

    def _name_and_prose(self, block: list[Line]) -> None:
        totals = self.totals
        above = list(takewhile(lambda line: not line.facts, block))
        number = blocks.name_line(above)
        title = "" if number is None else above[number].text
        totals.name = self._value("name") or self._value("creature") or title
        for fact in (fact for line in block for fact in line.facts if fact.key == "caption"):
            if totals.name:
                totals.leftovers.append(f"{fact.label}: {fact.value}")
            totals.name = totals.name or fact.value
        said = {fold(totals.name)}
        totals.name = totals.name.removesuffix(OWN_TITLE)
        notes = []
        for line in block:
            if line.in_notes and line.text != title:
                notes.append(line.text)
            elif fold(line.text) not in said and not re.search("(?i): ?none$| none$", line.text):
                totals.leftovers += [line.text] if line.text else []
        totals.notes.append("\n".join(notes).strip())

    def _scores(self) -> None:
        totals = self.totals
        given = [fact for key, fact in self.single.items() if key in SCORES]
        if others := [key for key in labels.OTHER_GAMES_SCORES if key in self.single]:
            raise UnreadableError(f"This looks like another game's stat block: it has {others[0]}.")
        if len(given) < 2 or not self.single.keys() & {"POW", "SIZ"}:
            name = f" of {quoted(totals.name)}" if totals.name else ""
            raise UnreadableError(
                f"This looks like a stat block{name}, but it has no characteristics, "
                f"such as “STR 11”. It needs {listed(attributes.CHARACTERISTICS)}."
            )
        for fact in given:
            average = re.fullmatch(r"\d*d\d+(?: ?[+-] ?\d+)? ?\((\d+)\)", fact.value, re.IGNORECASE)
            score = re.fullmatch(r"(-?\d+|-)(?:[,;.]? (\D.*))?", fact.value)
            if average:
                totals.warn(f"{fact.key} {fact.value[:40]} is read as {average[1][:9]}.")
            elif score and score[2]:
                totals.puzzle(f"After {fact.key}", score[2])
            chosen = average or score
            totals.set_score(fact.key, chosen[1] if chosen else fact.value, fact.key)

    def _attributes(self) -> None:
        totals = self.totals
        for key in WHOLE_NUMBERS:
            if key in self.single:
                totals.set_attribute(key, self.single[key].label, self._value(key))
        for fact in (self.single[key] for key in POOLS if key in self.single):
            self._pool(fact)
        for fact in phrases.figures(self._value("points_left")):
            if fact.key in POOLS and (left := totals.number(fact.label, fact.value)) is not None:
                totals.points_left[fact.key.replace("power", "magic")] = left
        if "creature" in self.single and "luck_points" not in self.single:
            totals.attributes["luck_points"] = 0
            totals.warn("It is a creature with no Luck listed, so it has none.")
        totals.superhero = "power_points" in self.single
        totals.damage_modifier = self._value("damage_modifier")
        totals.fatigue = self._value("fatigue")
        totals.experience_rolls = totals.count("Experience Rolls", self._value("experience_rolls"))
        values.read_movement(totals, self._value("movement"))
        for key in ("culture", "career", "age", "tier", "height"):
            totals.details[key] = self._value(key)
        if self._value("type").lower() not in ("", "character"):
            totals.leftovers.append(f"Type: {self._value('type')}")

    def _pool(self, fact: Fact) -> None:
        """Points are written "3", or "1/3" when some are spent."""
        key = fact.key.replace("power", "magic")
        left, _, maximum = fact.value.rpartition("/")
        self.totals.set_attribute(key, fact.label, "0" if is_blank(maximum) else maximum)
        if (points := self.totals.number(f"{fact.label} left", left)) is not None:
            self.totals.points_left[key] = points

    def _initiative(self) -> None:
        totals = self.totals
        if self.is_own:
            totals.set_attribute("initiative", "Initiative", self._value("initiative"))
        else:
            values.read_initiative(totals, self._value("initiative"))
        penalty = abs(totals.number("Armour penalty", self._value("armour_penalty")) or 0)
        given = totals.attributes.get("initiative")
        usual = attributes.initiative(totals.score("DEX"), totals.score("INT"))
        if penalty and given == totals.attributes.get("initiative_net"):
            # One number beside a penalty is after it, unless it is just what DEX and INT give.
            base = usual if given in (None, usual) else totals.attributes["initiative"] + penalty
            totals.attributes |= {"initiative": base, "initiative_net": base - penalty}
        values.assign_armour(totals)

    def _add(self, fact: Fact) -> None:
        totals = self.totals
        if fact.key in KINDS:
            self._rating(fact)
        elif fact.key == "location":
            self._location(fact)
        elif fact.key == "weapon":
            self._weapon(fact)
        elif fact.key in lines.LISTS:
            getattr(totals, fact.key).append(self._entry(fact))
        elif fact.key == "notes":
            totals.notes.append(fact.value)
        elif fact.key == "aside":
            totals.leftovers.append(f"{fact.label}: {fact.value}")
        elif not fact.key:
            totals.puzzle(fact.label or "A line", fact.value)

    def _rating(self, fact: Fact) -> None:
        rating = self.totals.rate(KINDS[fact.key], fact.label, fact.value)
        if rating is None:
            return
        rating.detail = fact.cells.get("detail", "")
        armed = re.fullmatch(r"([^(]++)\((.*)\)", rating.name)
        if rating.kind == "style" and armed and not self.is_own:
            rating.name = armed[1].strip()
            rating.weapons = [each.strip() for each in re.split(r",|\band\b|&", armed[2])]
            rating.weapons = [each for each in rating.weapons if each]

    def _location(self, fact: Fact) -> None:
        cells = fact.cells
        name = fact.label
        pair = cells.get("pair") or cells.get("ap_hp") or cells.get("hp_ap", "")
        first, slash, second = (part.strip() for part in pair.partition("/"))
        armour = cells.get("ap", "")
        current, _, maximum = cells.get("hp", "").rpartition("/")
        if pair and not slash:
            self.totals.puzzle(f"{name}, AP/HP", pair)
        elif "pair" in cells and (self.is_own or armour):
            current = first
            maximum = second
        elif pair:
            armour = second if "hp_ap" in cells else first
            maximum = first if "hp_ap" in cells else second
        place = Place(name, *values.read_span(cells["span"], f"location {quoted(name)}"))
        place.maximum = self.totals.number(f"{name}, Hit Points", maximum)
        place.current = self.totals.number(f"{name}, Hit Points left", current, limits.TALLY)
        place.worn = self.totals.number(f"{name}, armour", armour) or 0
        if place.maximum is None:
            self.totals.warn(f"{name[:40]} has no Hit Points given. They follow from CON and SIZ.")
        self.totals.places.append(place)

    def _weapon(self, fact: Fact) -> None:
        cells = {key: cell for key, cell in fact.cells.items() if not is_blank(cell)}
        arm = Arm(
            name=fact.label,
            damage=cells.get("damage", ""),
            size=cells.get("size", ""),
            reach=cells.get("reach", ""),
            range=cells.get("range", ""),
            armour_points=cells.get("ap", ""),
            hit_points=cells.get("hp", ""),
            load=cells.get("load", ""),
            effects=cells.get("effects", ""),
            ammunition=cells.get("ammunition", ""),
            tags=set(cells.get("tags", "").split()),
            skill=self.totals.number(f"{fact.label}, chance", cells.get("value", "")),
        )
        toughness = cells.get("ap_hp", "")
        if "/" in toughness:
            arm.armour_points, _, arm.hit_points = toughness.partition("/")
        elif toughness.lower().startswith("as "):
            arm.tags.add("natural")
        elif toughness:
            self.totals.puzzle(f"{fact.label}, AP/HP", toughness)
        if "enc" in fact.cells and "size" not in fact.cells:
            arm.adds_modifier = True  # character-forge's table, which leaves the modifier out
            preset = preset_for(arm.name)
            if preset and not preset.adds_modifier:
                arm.adds_modifier = False
        if "state" in cells:
            self.totals.leftovers.append(f"{arm.name}: {cells['state']}")
        if "enc" in cells:
            arm.effects = f"{arm.effects}, ENC {cells['enc']}".strip(", ")
        self.totals.arms.append(arm)

    def _entry(self, fact: Fact) -> Entry:
        """Such as "Rope ×2 (ENC 1)", a power's "Flight (2)", or "Venomous [Potency 60]"."""
        entry = Entry(fact.value, fact.cells.get("detail", ""), int(fact.key != "powers"))
        if explained := re.fullmatch(r"([^\[]++)\[(.*)\]", entry.name):
            entry = Entry(explained[1].strip(), explained[2], entry.number)
        if fact.key == "spells" and fact.label.lower().endswith(" spells"):
            entry.detail = entry.detail or fact.label.split()[0].title()  # its kind of magic
        if fact.key == "gear" and (many := re.search(r" ×(\d{1,9})(?: \((.*)\))?$", entry.name)):
            return Entry(entry.name[: many.start()], many[2] or entry.detail, int(many[1]))
        if fact.key == "powers" and (cost := re.search(r" \((\d{1,3})\)$", entry.name)):
            return Entry(entry.name[: cost.start()], entry.detail, int(cost[1]))
        return entry
