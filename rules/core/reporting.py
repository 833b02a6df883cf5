"""The lines of a contest's report, each worded once for the GM and once for the players."""

from rules.core.contests import FIRST, SECOND, Line, Side, Sides
from rules.core.outcome import Roll
from rules.core.words import figure

REAL_DICE = " (real dice)"


def plain(text: str) -> Line:
    return Line(text, text)


def about(side: Side, text: str, discreet: str | None = None) -> Line:
    """A line about one character. Of an NPC, players are told `discreet` if there is one."""
    if side.hidden:
        return Line(text, "")
    return Line(text, discreet if side.is_npc and discreet is not None else text)


def naming(sides: Sides, template: str) -> Line:
    """A line whose template names the characters as {first} and {second}."""
    return Line(
        template.format(first=sides[FIRST].name, second=sides[SECOND].name),
        template.format(first=sides[FIRST].public_name, second=sides[SECOND].public_name),
    )


def joined(*lines: Line, between: str = " ") -> Line:
    return Line(
        between.join(line.text for line in lines if line.text),
        between.join(line.public for line in lines if line.public),
    )


def roll_line(side: Side, roll: Roll) -> Line:
    """An NPC's total is kept back with its target, since in some games it includes the skill."""
    start = f"{side.name}: {roll.label}"
    end = REAL_DICE if roll.typed else ""
    against = "" if roll.target is None else f" against {roll.target}"
    faces = ("dice " if len(roll.faces) > 1 else "") + ", ".join(map(str, roll.faces))
    line = about(side, f"{start} {figure(roll.total)}{against}{end}", f"{start} {faces}{end}")
    line.verdict = roll.verdict
    line.success = roll.success
    line.why = roll.why
    return line


def attack_title(sides: Sides, weapon: str) -> Line:
    return joined(naming(sides, "{first} ▸ {second}"), about(sides[FIRST], weapon), between=" · ")
