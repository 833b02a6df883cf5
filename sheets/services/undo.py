"""Taking back one entry, and leaving later ones alone. The party's row is locked, if there is one.

The entry stays in the log, with its rolls. Its undo is an entry too, which can be undone in turn.
"""

from typing import Any

from rules.core import patch
from rules.core.errors import RuleError
from rules.core.loot import as_amounts
from rules.core.undo import undo as undo_on_sheet
from sheets.access import Grant, Seat
from sheets.models import Character, Contest, Entry, Note, Party, Prompt
from sheets.models.characters import new_row_id
from sheets.services import characters, contests, encounters, loot, notes, prompts
from sheets.services.commands import Changes

GONE = "That cannot be undone: someone who had a part in it is no longer in the party."


def for_character(changes: Changes, grant: Grant, entry: Entry) -> None:
    if entry.contest:
        for_contest(changes, entry.contest, redo=entry.is_undo)
    elif entry.note:
        _undo_note(changes, entry.note, entry)
    elif entry.original_kind == Entry.Kind.TRANSFER:
        _check_undoable(entry)
        line = entry.batch
        if not (line and grant.seat and line.party_id == grant.seat.party.pk):
            raise RuleError(GONE)
        parts = _undo_transfer(changes, grant.seat.party, line)
        changes.reported[:] = [part for part in parts if part.character == grant.character]
    else:
        undo = _undo_character(changes, grant.character, entry)
        _end_needless_prompts(changes, grant.character, undo)
        if "initiative" in entry.data and _is_fighting(grant):
            encounters.change_initiative(changes, grant, tuple(entry.data["initiative"]), undo)


def _is_fighting(grant: Grant) -> bool:
    return bool(grant.seat and str(grant.character.pk) in grant.seat.party.current_encounter.ids)


def _end_needless_prompts(changes: Changes, character: Character, undo: Entry) -> None:
    """Without an earlier hit, a later one may no longer call for the roll that it asked for."""
    lapsed = prompts.overtaken(character, prompts.waiting_for(character), False, False)
    prompts.end(changes, lapsed, Prompt.Status.OVERTAKEN, undo)


def for_party(changes: Changes, seat: Seat, entry: Entry) -> None:
    if entry.contest:
        for_contest(changes, entry.contest, redo=entry.is_undo)
    elif entry.note:
        _undo_note(changes, entry.note, entry)
    elif entry.original_kind == Entry.Kind.TRANSFER:
        _undo_transfer(changes, seat.party, entry)
    else:
        _undo_with_parts(changes, seat.party, entry)


def latest_step(changes: Changes, seat: Seat, meant_for: str) -> None:
    """`meant_for` names the encounter as the GM saw it."""
    if meant_for and meant_for != encounters.version_of(seat.party):
        raise RuleError("The encounter had already changed, so nothing was taken back.")
    if not (latest := seat.party.entries.filter(kind=Entry.Kind.TURN, undone=False).first()):
        raise RuleError("There is no step to go back on.")
    _undo_with_parts(changes, seat.party, latest)


def for_contest(changes: Changes, contest: Contest, redo: bool) -> None:
    """All that a contest has done to both sheets, or with `redo` the undoing of that."""
    # A redo may ask its questions again, which a removed NPC could not answer.
    contests.lock_sides(changes, contest, removed_npcs=not redo)
    if redo != (contest.status == Contest.Status.UNDONE):
        raise RuleError(f"That has been {'redone' if redo else 'undone'} already.")
    lines = contest.entries.filter(character=None, undone=False)
    entry = lines.get(kind=Entry.Kind.UNDO if redo else Entry.Kind.CONTEST)
    # First, or its lines in the two histories would count as later rolls that overtake offers.
    contest.entries.filter(kind=Entry.Kind.CONTEST).update(undone=not redo)
    _undo_with_parts(changes, contest.party, entry, status=contest.status)
    contests.set_status(changes, contest, entry.data["status"] if redo else Contest.Status.UNDONE)


def _check_undoable(entry: Entry) -> None:
    if not entry.undoable:
        cause = "That has been undone already." if entry.undone else "That changed nothing."
        raise RuleError(cause)


def _strike_out(entry: Entry) -> Entry:
    """Mark an entry as undone, and begin the entry that says so."""
    _check_undoable(entry)
    Entry.objects.filter(pk=entry.pk).update(undone=True)
    undo = Entry(
        character=entry.character,
        party_id=entry.party_id,
        note_id=entry.note_id,
        contest_id=entry.contest_id,
        audience=entry.audience,
        in_log=entry.in_log,
    )
    if entry.is_undo and (original := entry.undoes):
        # The original stands again, and is the one to undo next time.
        Entry.objects.filter(pk=original.pk).update(undone=False)
        undo.kind = Entry.Kind.REDO
        undo.text = f"Redid: {_described(original)}"
    else:
        undo.kind = Entry.Kind.UNDO
        undo.text = f"Undid: {_described(entry)}"
        undo.data = {"original": entry.kind}
        undo.undoes = entry
    return undo


def _described(entry: Entry) -> str:
    if entry.kind == Entry.Kind.CONTEST and entry.contest:
        title = entry.contest.report["title"]
        return f"{title['text' if entry.contest.secret else 'public']}."
    return entry.text or "what followed from a roll."


def _record(changes: Changes, entry: Entry, undo: Entry, report: bool = True) -> Entry:
    if undo.kind == Entry.Kind.REDO:
        undo.patch = []
    changes.record(undo, report)
    _take_back_prompts(changes, entry, undo)
    return undo


def _take_back_prompts(changes: Changes, entry: Entry, undo: Entry) -> None:
    # After a redo the original stands again, so it is what has ended its prompts.
    ended_by = entry.undoes if entry.is_undo and entry.undoes else undo
    if reopened := prompts.take_back(changes, entry, ended_by):
        undo.data["reopened"] = [*undo.data.get("reopened", ()), *reopened]
        changes.record(undo, report=False)


def _values_before(character: Character, entry: Entry, forgiving: bool) -> dict[str, Any]:
    """The character's fields that an entry changed, as they would be without it."""
    on_sheet = [each for each in entry.patch if each["path"][0] == "sheet"]
    others = [each for each in entry.patch if each["path"][0] != "sheet"]
    state, _ = patch.revert(character.state | {"sheet": {}}, others, (), ())
    values = {each["path"][0]: state[each["path"][0]] for each in others}
    if character.party_id and state["options"] != character.options:
        raise RuleError("The party sets these options now.")
    if on_sheet:
        relative = [each | {"path": each["path"][1:]} for each in on_sheet]
        values["sheet"] = undo_on_sheet(
            character.rules, character.sheet, state["options"], relative, new_row_id, forgiving
        )
    return values


def _undo_character(
    changes: Changes,
    character: Character,
    entry: Entry,
    batch: Entry | None = None,
    in_fight: bool = False,
) -> Entry:
    """Points come back with each round, so `in_fight` forgives there being none to give back."""
    _check_undoable(entry)
    try:
        values = _values_before(character, entry, forgiving=in_fight)
    except RuleError as error:
        # A player may undo an exchange or a gift, and must not learn from that who it was with.
        shared = entry.contest_id or entry.original_kind == Entry.Kind.TRANSFER
        who = "a hidden character" if character.hidden and shared else character
        raise RuleError(f"That cannot be undone for {who}. {error.message}") from None
    entry.character = character
    undo = _strike_out(entry)
    undo.batch = batch
    if values.get("archived") is False and (renamed := characters.values_on_return(character)):
        values |= renamed
        undo.text += f" It is now {renamed['name']}, since another has its name."
    if values.get("archived"):
        characters.leave_table(changes, character)
    undo.patch = changes.update(character, **values)
    return _record(changes, entry, undo, report=not in_fight)


def _undo_note(changes: Changes, note: Note, entry: Entry) -> None:
    undo = _strike_out(entry)
    before, _ = patch.revert({"text": note.text}, entry.patch, (), ())
    undo.patch = notes.store(changes, note, before["text"])
    _record(changes, entry, undo)


def _follow_with_contests(changes: Changes, party: Party, entry: Entry) -> None:
    """The contests that the end of an encounter dropped go on once that is undone."""
    step = entry.undoes or entry
    for contest in party.contests.filter(pk__in=step.data.get("dropped", ())):
        if entry.is_undo:
            contests.drop(changes, contest, step)
        elif contest.status == Contest.Status.DROPPED:
            contests.resume(changes, contest)


def _undo_with_parts(changes: Changes, party: Party, entry: Entry, **data: str) -> None:
    """It is undone for everyone who is still in the party, or for no one.

    But a step of the encounter always goes back, and names any sheet that could not follow it.
    """
    # Before any prompt is written, which is the order in which a player's own tap takes its locks.
    affected = party.characters.filter(pk__in=entry.parts.values("character"))
    present = {each.pk: each for each in changes.lock(affected) if not each.archived_by_owner}
    is_step = entry.original_kind == Entry.Kind.TURN
    undo = _strike_out(entry)
    # A new session counts even if it changed no sheet, since it opens an entry in the journal.
    is_session = (entry.undoes or entry).data.get("action") == "new_session"
    if entry.original_kind == Entry.Kind.BATCH and not (is_session or entry.parts.exists()):
        raise RuleError("There is nothing to undo: it changed nobody, or they have been deleted.")
    undo.data |= data
    if is_step:
        [step] = entry.patch
        if party.encounter != step["after"]:
            raise RuleError("The encounter has moved on. Go back through its later steps first.")
        undo.patch = encounters.store(changes, party, step["before"])
    in_fight = entry.original_kind in (Entry.Kind.TURN, Entry.Kind.CONTEST)
    _record(changes, entry, undo)
    if is_step:
        _follow_with_contests(changes, party, entry)
    for part in entry.parts.filter(character__in=present, undone=False):
        assert part.character_id
        if not part.patch:
            _take_back_prompts(changes, part, undo)
            continue
        try:
            _undo_character(changes, present[part.character_id], part, undo, in_fight)
        except RuleError:
            if not is_step:
                raise
            note = f"{part.character_name}’s sheet has changed since, and stays as it is."
            changes.record(Entry(party=party, audience=Entry.Audience.GM, text=note))
    if not is_step:
        for character in present.values():
            _end_needless_prompts(changes, character, undo)


def _undo_transfer(changes: Changes, party: Party, line: Entry) -> list[Entry]:
    """For the stash and every sheet, or for none, since goods would otherwise be made or lost."""
    undo = _strike_out(line)
    parts = list(line.parts.all())
    sides = changes.lock(party.characters.filter(pk__in=line.parts.values("character")))
    present = {each.pk: each for each in sides if not each.archived_by_owner}
    if len(present) < line.data["sheets"]:
        raise RuleError(GONE)
    undo.data["sheets"] = len(parts)
    undo.patch = loot.reverse_stash(changes, party, line.patch)
    _record(changes, line, undo)
    undone = []
    for part in parts:
        assert part.character_id
        character = present[part.character_id]
        part.patch = as_amounts(part.patch, character.state)
        undone.append(_undo_character(changes, character, part, undo))
    changes.reported[:] = [undo]
    return undone
