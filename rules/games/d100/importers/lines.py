"""Turning the lines of a stat block into facts, whether they are tables, lists or sentences."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from rules.core import limits
from rules.core.errors import FileError
from rules.core.loose import cleaned, fold
from rules.core.numbers import plain
from rules.games.d100.importers import labels, phrases
from rules.games.d100.importers.phrases import RATINGS, Fact
from rules.games.d100.importers.values import without_markdown

LISTS = ("traits", "spells", "powers", "conditions", "gear")
INVISIBLE = re.compile("[\u200b-\u200d\u2060\ufeff\xad]")
MARKUP = re.compile(r"(?:(?P<heading>#{1,6}) |(?P<bullet>[-*+•] ))?")
BOLD = re.compile(r"(\*\*++|__)([^*_]++)\1(.*)")
RULE = re.compile(r"[-=_*:|+~`\s]*")
NEXT_LABEL = re.compile(rf"[;.] (?=(?:{labels.ANY_PATTERN}) ?:)", re.IGNORECASE)
SECTION = re.compile(rf"({labels.SECTION_PATTERN}) (.*)", re.IGNORECASE)
# A list of skills that a narrow column broke, and a value on the line under its label.
WRAPPED = re.compile(r"(%[,;][^%\n|\t]{0,60})\n(?=[^\n:|\t]{0,60}\d ?%)")
STACKED = re.compile(
    rf"^[ \t]*+((?:{labels.FIGURE_PATTERN}):?)[ \t]*+\n\s*+(?=[+−-]?\d\S*+ ?\S{{0,8}}[ \t]*+$)",
    re.IGNORECASE | re.MULTILINE,
)
FRONT_MATTER = re.compile(r"\w+:(?: .*)?|- character", re.IGNORECASE)


@dataclass
class Line:
    """A line that has no facts and no `text` is layout: a rule, a table's header, or blank."""

    text: str = ""
    facts: list[Fact] = field(default_factory=list)
    heading: bool = False
    in_notes: bool = False
    in_front_matter: bool = False

    @property
    def could_be_a_name(self) -> bool:
        short = 0 < len(self.text) <= limits.NAME and not self.text.endswith(":")
        if not short or "|" in self.text or fold(self.text) in labels.SUBHEADINGS:
            return False
        return self.heading or not self.text.endswith(".")


def read(text: str) -> list[Line]:
    text = INVISIBLE.sub("", cleaned("\n".join(text.splitlines()))).replace("\xa0", " ")
    text = re.sub(r"(?m)^(?:> ?)++", "", text)  # a Markdown quotation
    rows = STACKED.sub(r"\1 ", WRAPPED.sub(r"\1 ", text)).split("\n")
    if max(map(len, rows)) > limits.NOTES:
        raise FileError(f"A line of text can have at most {limits.NOTES:,} characters.")
    front = _front_matter(rows)
    reader = Reader()
    return [
        _front_line(row) if number in front else reader.read(row) for number, row in enumerate(rows)
    ]


def _front_matter(rows: list[str]) -> set[int]:
    """The numbers of the lines in each run of "key: value" lines that has a name among them.

    A copy from a rendered page has lost the rules that fence it.
    """
    found: set[int] = set()
    filled = [(number, row.strip()) for number, row in enumerate(rows) if row.strip()]
    for keyed, group in groupby(filled, lambda each: _is_front_matter(each[1])):
        run = dict(group)
        if keyed and {"name", "title"} & {fold(row.partition(":")[0]) for row in run.values()}:
            found.update(run)
    return found


def _is_front_matter(row: str) -> bool:
    opens_section = fold(row) in labels.SECTIONS
    return FRONT_MATTER.fullmatch(row) is not None and not opens_section


def _front_line(row: str) -> Line:
    label, _, value = plain(without_markdown(row)).partition(":")
    value = value.strip(" \"'")
    if not value:
        return Line(in_front_matter=True)
    label = "Name" if fold(label) == "title" else label.replace("_", " ").capitalize()
    return Line(facts=Reader().labelled(label, value), in_front_matter=True)


def _cells(text: str) -> list[str]:
    if text.startswith("|"):
        text = text[1:].removesuffix("|")
    between = r"[|\t]" if re.search(r"[|\t]", text) else " {2,}"
    return [plain(cell) for cell in re.split(between, text)]


class Reader:
    """Reads lines in order, remembering the section and the table that they are in."""

    def __init__(self) -> None:
        self.section = ""
        self.label = ""
        self.header: list[str] = []

    def read(self, row: str) -> Line:
        row = re.sub(r"</?(?:br|b|i|em|strong|p) ?/?>|&nbsp;", " ", row).strip()
        if RULE.fullmatch(row):
            return Line(in_notes=self.section == "notes" and not row)
        markup = MARKUP.match(row)
        assert markup  # it matches the empty string
        row = row[markup.end() :]
        bold = BOLD.fullmatch(row)
        if bold and labels.is_label(bold[2]) and "|" not in row:
            row = f"{bold[2].rstrip(': ')}: {bold[3].lstrip(': ')}"
        text = without_markdown(row).strip()
        heading = bool(markup["heading"] or (bold and not bold[3]))
        cells = _cells(text)

        if self.section == "notes" and not heading and not self._starts_a_creature(cells):
            return Line(text, in_notes=True)
        if self._opens_section(cells) or self._opens_table(cells):
            return Line()
        if heading:
            self._open("")
        facts = self._table_row(cells)
        if facts is None:
            self.header = []
            facts = self._sentence(cells, bool(markup["bullet"]))
        if facts is None:
            self._open("")
            return Line(" ".join(text.strip("|").split()), heading=heading)
        return Line(facts=facts)

    def _open(self, section: str, label: str = "") -> None:
        self.section = section
        self.label = label
        self.header = []

    def _starts_a_creature(self, cells: list[str]) -> bool:
        """Notes run on until something that only a stat block would have."""
        text = " ".join(cells)
        scores = [fact for fact in phrases.figures(text) if fold(fact.label) in labels.SCORES]
        whole_line = len(scores) == 1 and fold(text) == fold(scores[0].label + scores[0].value[:3])
        opens = labels.SECTIONS.get(fold(cells[0].partition(":")[0])) == "figures"
        if opens or whole_line or len(scores) > 2 or fold(text).startswith(("strcon", "strdex")):
            self._open("")
        return not self.section

    def _opens_section(self, cells: list[str]) -> bool:
        filled = [cell for cell in cells if cell]
        if len(filled) != 1 or fold(filled[0]) not in labels.SECTIONS:
            return False
        self._open(labels.SECTIONS[fold(filled[0])], filled[0].rstrip(": "))
        return True

    def _opens_table(self, cells: list[str]) -> bool:
        spaced = len(cells) == 1
        headings = cells[0].split() if spaced else cells
        filled = [heading for heading in headings if heading]
        columns = [labels.column_of(heading) for heading in filled]
        if len(filled) < 2 or any(re.search(r"\d", re.sub("(?i)1?d20", "", h)) for h in filled):
            return False
        if any(labels.SECTIONS.get(fold(heading)) == "figures" for heading in filled):
            self._open("")  # tables side by side, whose rows are read by their shapes
            return all(labels.is_label(h) or labels.column_of(h) for h in filled)
        if all(fold(heading) in labels.FIGURES for heading in filled):
            self.header = headings
            return True
        if not all(columns) and (spaced or sum(map(bool, columns)) < 2):
            return False
        if kind := next((each for each in RATINGS if each == columns[0]), ""):
            self.section = self.section if self.section in RATINGS and kind == "skill" else kind
        elif "damage" in columns:
            self.section = "weapons"
        self.header = headings
        return True

    def _table_row(self, cells: list[str]) -> list[Fact] | None:
        if not self.header:
            return None
        if all(fold(heading) in labels.FIGURES for heading in self.header if heading):
            return self._row_of_figures(cells)
        columns = [labels.column_of(heading) for heading in self.header]
        if len(cells) == 1 and (place := phrases.BARE_PLACE.fullmatch(cells[0])):
            cells = list(place.groups())
        if len(cells) < 2 or (labels.is_label(cells[0].rstrip(":")) and len(cells) == 2):
            return None
        row: dict[str, str] = {}
        others = cells[len(columns) :]
        for heading, column, cell in zip(self.header, columns, cells, strict=False):
            if column and column not in row:
                row[column] = cell
            elif cell:
                others.append(f"{heading} {cell}")
        if columns.count("value") > 1:
            return None
        return self._row(row, ", ".join(filter(None, others)))

    def _row_of_figures(self, cells: list[str]) -> list[Fact] | None:
        headings = [heading for heading in self.header if heading]
        values = cells[0].split() if len(cells) == 1 else cells
        if len(values) > len(headings):
            values = [value for value in values if value]
        if len(values) != len(headings):
            return None
        self.header = []
        pairs = zip(headings, values, strict=True)
        return [Fact(labels.FIGURES[fold(label)], label, value) for label, value in pairs]

    def _row(self, row: dict[str, str], others: str) -> list[Fact] | None:
        name = row.get("name", "")
        if "construction" in row:
            piece = row["construction"]
            cells = {"detail": row.get("location", "")}
            return [] if fold(piece) in ("", "none") else [Fact("gear", "", piece, cells)]
        if "span" in row and re.match(r"\d", row["span"]):
            name = row.get("location", name)
            rest = ", ".join(filter(None, (row.get("effects"), others)))
            return [Fact("location", name, cells=row), *([Fact("", name, rest)] if rest else [])]
        if "damage" in row:
            row["effects"] = ", ".join(filter(None, (row.get("effects"), others)))
            row.setdefault("value", row.get("skill", ""))
            return [Fact("weapon", row.get("weapon", name), cells=row)]
        if "spell" in row:
            return [Fact("spells", "", row["spell"], {"detail": others})]
        name = next((row[kind] for kind in RATINGS if kind in row), name)
        if "value" in row and name:
            kind = self.section if self.section in RATINGS else "skill"
            return [Fact(kind, name, row["value"], {"detail": others})]
        return None

    def _sentence(self, cells: list[str], bullet: bool) -> list[Fact] | None:
        filled = [cell for cell in cells if cell]
        if len(filled) == 2 and labels.is_label(filled[0]):
            filled[0] = filled[0].rstrip(":") + ":"
        first, *others = NEXT_LABEL.split(" ".join(filled))
        facts = self._phrase(first, bullet)
        if facts is None and not others:
            return None
        facts = [Fact("", "", first)] if facts is None else facts
        return facts + [fact for each in others for fact in self._phrase(each, False) or ()]

    def _phrase(self, text: str, bullet: bool) -> list[Fact] | None:
        label, colon, value = text.partition(":")
        if colon and labels.is_label(label):
            is_skill = self.section in RATINGS and fold(label) in ("culture", "magic", "passion")
            if is_skill and (facts := phrases.ratings(text, self.section, labelled=False)):
                return facts
            self._open("")
            return self.labelled(label.strip(), value.strip())
        if facts := phrases.figures(text):
            return facts
        if (opening := SECTION.fullmatch(text)) and text[0].isupper() and not self.section:
            section = labels.SECTIONS.get(fold(opening[1]), "")
            listed = section == "traits" and not opening[2][0].islower()
            shaped = section not in LISTS or opening[2][0].isdigit()
            if (listed or shaped) and (facts := self._in_section(section, opening[1], opening[2])):
                return facts
        if self.section in LISTS and (bullet or "," in text or not text.endswith(".")):
            return self._list_entry(text, bullet)
        if facts := phrases.weapons(text, labelled=self.section == "weapons"):
            return facts
        kind = self.section if self.section in RATINGS else "skill"
        facts = phrases.ratings(text, kind, labelled=False)
        return facts if facts and (self.section == kind or phrases.is_skill_list(facts)) else None

    def _list_entry(self, text: str, bullet: bool) -> list[Fact] | None:
        """Under a heading, each bullet is an entry. Without bullets, only the first line is."""
        name, _, detail = text.partition(": ")
        section = self.section
        label = self.label
        if not bullet:
            self._open("")
        if bullet and (detail or section == "gear"):
            return [Fact(section, label, name, {"detail": detail})]
        return phrases.names(text, section, label)

    def labelled(self, label: str, value: str) -> list[Fact]:
        """The facts in what follows a label."""
        key = fold(label)
        if key in labels.FIGURES:
            found = phrases.figures(f"{label}: {value}")
            return found or [Fact(labels.FIGURES[key], label, value)]
        if key in labels.DETAILS:
            return [Fact(labels.DETAILS[key], label, value)]
        section = labels.SECTIONS.get(key, "")
        if section == "notes":
            return [Fact("notes", label, value)]
        if fold(value) in ("", "none"):
            return []
        if section in ("", "armour"):
            return [Fact("aside", label, value)]
        return self._in_section(section, label, value) or [Fact("", label, value)]

    @staticmethod
    def _in_section(section: str, label: str, value: str) -> list[Fact]:
        if section in RATINGS:
            return phrases.ratings(value, section, labelled=True)
        if section == "weapons":
            return phrases.weapons(value, labelled=True)
        if section in LISTS:
            return phrases.names(value, section, label)
        return phrases.figures(value) if section in ("figures", "locations") else []
