"""Finding facts in a piece of a stat block, by their labels and by the shapes of their values."""

import re
from dataclasses import dataclass, field

from rules.core.loose import fold
from rules.core.words import key_of
from rules.games.d100 import skills
from rules.games.d100.importers import labels
from rules.games.d100.importers.convert_skills import BASES, split_title
from rules.games.d100.weapon_tags import TAGS

RATINGS = ("skill", "style", "passion")

PLACE = (
    r"(?<![\w/+.-])(?P<span>\d{1,2}(?: ?- ?\d{1,2})?):? (?P<location>[^\W\d][^/;,:]{0,60}?):? "
    r"(?P<pair>(?:-?\d{1,9}|-) ?/ ?-?\d{1,4})(?:,? AP (?P<ap>\d{1,4}))?(?![\d/])"
)
FIGURE = rf"\b(?P<label>{labels.FIGURE_PATTERN})\b ?[:=]? ?(?P<start>[+-]? ?\d+|-|none\b|n/a\b)"
ANCHOR = re.compile(f"{FIGURE}|{PLACE}", re.IGNORECASE)
BARE_PLACE = re.compile(r"(\d{1,2}(?: ?- ?\d{1,2})?) ([^\W\d].{0,60}?) (-?\d+|-) (-?\d+|-)")

PERCENT = re.compile(r"(?<![\w.])(-?\d{1,9}) ?%")
KNOWN_SKILL = "|".join(skills.STANDARD | skills.PROFESSIONAL)
NO_PERCENT = re.compile(rf"\b(?:{KNOWN_SKILL})(?: \([^()]*+\))?:? \d{{1,3}}(?=[,;.]|$)", re.I)
TRAILER = re.compile(r"\)? ?(?:- ([^;,]*+)|\(([^()]*+)\))?[ ,;.]*+")

WEAPON = re.compile(
    r"(?P<weapon>[^:;]{1,120}?):?(?: (?P<value>\d{1,3})%,?)?(?: \(?(?P<size>[TSMLHEC])\)?)?"
    r"(?: (?P<reach>VL|[TSML-]|\d+/\d+/\d+m?))? "
    r"(?P<damage>\d*+[dD]\d++(?: ?[+-] ?\d*+[dD]?\d*+(?<=\d))*+(?:[+/x][^\s(]++)?)"
    r"(?:,? (?P<ap_hp>\d+/\d+(?!/)|[Aa]s (?:for )?\w+|-(?= |$)))?(?P<effects>[ ,].*)?"
)
# Ours has its particulars in brackets, after its state if it has one: "(Arrows 18 · Force L)".
OWN_WEAPON = re.compile(r"(.{1,120}?) (\d+)%, (\S+) \((?:(.{1,300}?) · )??((?:Size|Force) .*)\)")
OWN_WEAPONS_PART = re.compile(r"(?<=\)); (?=.{1,120}? \d+%, \S+ \()")
OWN_PARTICULARS = {
    "Size": "size",
    "Force": "size",
    "AP/HP": "ap_hp",
    "Range": "range",
    "Load": "load",
    "Uses": "ammunition",
}


@dataclass
class Fact:
    """`key` says what it is: "STR", "movement", "skill", "weapon". Rows have `cells` by column."""

    key: str
    label: str = ""
    value: str = ""
    cells: dict[str, str] = field(default_factory=dict)


def split_outside_brackets(text: str, marks: str) -> list[str]:
    pieces = []
    depth = start = 0
    for found in re.finditer(rf"[()\[\]{marks}]", text):
        if found[0] in "([":
            depth += 1
        elif found[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def figures(text: str) -> list[Fact]:
    """Scores, attributes and locations. Each value runs on to the next label or location."""
    anchors = list(ANCHOR.finditer(text))
    if not anchors:
        return []
    facts = []
    if before := text[: anchors[0].start()].strip(" ,;:-"):
        if sum(fold(each["label"] or "") in labels.SCORES for each in anchors) < 3:
            return []  # a sentence that mentions a number
        facts.append(Fact("caption", "Before the characteristics", before))
    ends = [*(each.start() for each in anchors[1:]), len(text)]
    for anchor, end in zip(anchors, ends, strict=True):
        if anchor["label"]:
            value = text[anchor.start("start") : end].strip(" ,;.|·/")
            facts.append(
                Fact(labels.FIGURES.get(fold(anchor["label"]), ""), anchor["label"], value)
            )
            continue
        cells = {key: anchor[key] or "" for key in ("span", "location", "pair", "ap")}
        facts.append(Fact("location", anchor["location"], cells=cells))
        if rest := text[anchor.end() : end].strip(" ,;.|·"):
            facts.append(Fact("", anchor["location"], rest))
    return facts


def ratings(text: str, kind: str, labelled: bool) -> list[Fact]:
    """A list such as "Evade 62%, Lore (Eels, Pike) 52%". Names can hold commas.

    Without a label to say that it is one, it must be nothing but such a list.
    """
    if labelled and "%" not in text:
        text = re.sub(r"(?<=\d)(?=[,;]|\.?$)", "%", text)
    pieces = PERCENT.split(NO_PERCENT.sub(r"\g<0>%", text))
    facts: list[Fact] = []
    name = pieces[0]
    for value, after in zip(pieces[1::2], pieces[2::2], strict=True):
        trailer = TRAILER.match(after)
        assert trailer  # it matches the empty string
        cells = {"detail": trailer[1] or trailer[2] or ""}
        facts.append(Fact(kind, name.strip(" ,;:(-"), value, cells))
        name = after[trailer.end() :]
    if name:
        return [*facts, Fact("", "Among the skills", name)] if labelled and facts else []
    return facts


def is_skill_list(facts: list[Fact]) -> bool:
    return any(fold(split_title(fact.label)[0]) in BASES for fact in facts)


def weapons(text: str, labelled: bool) -> list[Fact]:
    """A list such as "Bite M 1d6+1d2; Spear M 1d8+1 4/5 (Impale)", or our own stat block's."""
    own = [OWN_WEAPON.fullmatch(piece) for piece in OWN_WEAPONS_PART.split(text)]
    if all(own):
        return [_own_weapon(each) for each in own if each]
    facts = []
    for piece in split_outside_brackets(text, ";"):
        for part in _parted_by_commas(piece):
            given = WEAPON.fullmatch(part.rstrip("."))
            if given and (labelled or given["size"] or given["value"]):
                cells = {key: value.strip(" ,") for key, value in given.groupdict("").items()}
                cells["effects"] = re.sub(r"^\((.*)\)$", r"\1", cells["effects"])
                if size := re.search(r"\b(?:Size|Force):? ([TSMLHEC])\b", cells["effects"]):
                    cells |= {"size": size[1], "effects": cells["effects"].replace(size[0], "")}
                facts.append(Fact("weapon", given["weapon"], cells=cells))
            else:
                facts.append(Fact("", "Weapon", part))
    return facts if any(fact.key for fact in facts) else []


def _parted_by_commas(text: str) -> list[str]:
    """Commas part weapons only where each part has dice. Otherwise they part a weapon's effects."""
    parts = split_outside_brackets(text, ",")
    return parts if all(WEAPON.fullmatch(part.rstrip(".")) for part in parts) else [text]


def _own_weapon(given: re.Match[str]) -> Fact:
    cells = {"weapon": given[1], "value": given[2], "damage": given[3], "state": given[4] or ""}
    effects: list[str] = []
    for particular in given[5].split(" · "):
        label, _, value = particular.partition(" ")
        tags = list(map(key_of, particular.split(",")))
        if set(tags) <= TAGS.keys() and "tags" not in cells:
            cells["tags"] = " ".join(tags)
        elif label in OWN_PARTICULARS and OWN_PARTICULARS[label] not in cells and not effects:
            cells[OWN_PARTICULARS[label]] = value
        else:
            effects.append(particular)
    return Fact("weapon", given[1], cells=cells | {"effects": " · ".join(effects)})


def names(text: str, key: str, label: str) -> list[Fact]:
    """A list of traits, spells, gear or the like."""
    magic = re.fullmatch(r"(\d{1,3}) ?%[ :,-]*+\(?+(.*?)\)?", text) if key == "spells" else None
    facts = [Fact("skill", label, magic[1])] if magic else []
    pieces = split_outside_brackets(magic[2] if magic else text, ",;")
    return facts + [Fact(key, label, piece) for piece in pieces if fold(piece) not in ("", "none")]
