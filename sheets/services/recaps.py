"""What happened in a game session, drawn from the log. It holds only what players may know."""

import re
from collections.abc import Iterator

from django.db.models import Q, QuerySet

from rules.core.document import load
from rules.core.encounter import Encounter
from rules.core.words import counted, listed
from sheets.access import Seat
from sheets.models import Entry, Party

AWARDS = ("award_experience", "award_luck")
LINES = 40  # under each heading
MARKUP = re.compile(r"([\\`*_\[\]<>#|~&])")


def sessions(party: Party) -> QuerySet[Entry]:
    """The starts of its game sessions, latest first. Version 1 recorded only their text."""
    started = Q(data__action="new_session") | Q(text="Start new game session.")
    return party.entries.filter(started, kind=Entry.Kind.BATCH, undone=False)


def of_session(party: Party, start: Entry | None) -> str:
    """From `start` until the next session. With none, it is the latest session."""
    start = start or sessions(party).first()
    following = sessions(party).filter(pk__gt=start.pk).last() if start else None
    return _between(party, start, following)


def before_session(party: Party, start: Entry) -> str:
    return _between(party, sessions(party).filter(pk__lt=start.pk).first(), start)


def _between(party: Party, start: Entry | None, end: Entry | None) -> str:
    entries = party.entries.filter(undone=False).order_by("pk")
    if start:
        entries = entries.filter(pk__gt=start.pk)
    if end:
        entries = entries.filter(pk__lt=end.pk)
    actions = entries.filter(kind=Entry.Kind.ACTION).defer("patch", "rolls")
    public = Q(audience=Entry.Audience.TABLE)
    awards = actions.filter(public, data__action__in=AWARDS)
    loot = entries.filter(public, kind=Entry.Kind.TRANSFER, character=None)
    sections = {
        "Fights": list(_fights(party, entries)),
        "Grave wounds": _wounds(actions),
        "Awards": [f"{each.character_name}: {each.text}" for each in awards],
        "Loot": list(loot.values_list("text", flat=True)),
    }
    return "\n\n".join(_section(title, lines) for title, lines in sections.items() if lines)


def _wounds(actions: QuerySet[Entry]) -> list[str]:
    """Each as it stood once Luck and the GM had had their say."""
    wounds: list[Entry] = []
    for entry in actions.filter(data__has_any_keys=("worsened", "eased")):
        if "worsened" in entry.data:
            wounds.append(entry)
            continue
        own = (each for each in wounds if each.character_id == entry.character_id)
        if earlier := [each for each in own if entry.contest_id in (None, each.contest_id)]:
            earlier[-1].data["worsened"] = entry.data["eased"]
    told = (each for each in wounds if each.data["worsened"])
    return list(dict.fromkeys(f"{each.character_name}: {each.data['worsened']}." for each in told))


def _fights(party: Party, entries: QuerySet[Entry]) -> Iterator[str]:
    """An encounter's last step holds all who were in it at the end."""
    known = {str(each.pk): each for each in Seat(party).known_characters.only("name", "is_npc")}
    for ending in entries.filter(kind=Entry.Kind.TURN, data__step="end"):
        fight = load(Encounter, ending.patch[0]["before"])
        present = [known[who] for who in fight.ids if who in known]
        players = [each for each in present if not each.is_npc]
        npcs = [each for each in present if each.is_npc]
        if players and fight.round:
            others = f". NPCs: {listed(npcs)}" if npcs else ""
            yield f"{counted(fight.round, 'round')}: {listed(players)}{others}."


def _section(title: str, lines: list[str]) -> str:
    if more := lines[LINES:]:
        lines = [*lines[:LINES], f"And {len(more):,} more, in the log."]
    items = "\n".join("- " + MARKUP.sub(r"\\\1", line) for line in lines)
    return f"**{title}**\n\n{items}"
