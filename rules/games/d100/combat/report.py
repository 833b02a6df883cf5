"""An exchange, told line by line."""

from itertools import groupby

from rules.core.contests import OPPONENT, Line, Report
from rules.core.reporting import REAL_DICE, about, attack_title, joined, plain
from rules.core.words import counted, listed
from rules.games.d100.combat import resisting
from rules.games.d100.combat.effects import EFFECTS
from rules.games.d100.combat.skill_rolls import Judged, line_of
from rules.games.d100.combat.state import ATTACKER, DEFENDER, Fight, Note


def _line(fight: Fight, role: str, notes: list[Note]) -> Line:
    side = fight.side(role)
    text = " ".join(note.text for note in notes)
    discreet = " ".join(note.text if note.discreet is None else note.discreet for note in notes)
    return about(side, f"{side.name}: {text}", f"{side.name}: {discreet}")


def _notes(fight: Fight, notes: list[Note]) -> list[Line]:
    return [_line(fight, role, list(run)) for role, run in groupby(notes, lambda note: note.role)]


def _roll(fight: Fight, role: str, judged: Judged | None) -> list[Line]:
    return [line_of(fight.side(role), judged, fight.side(OPPONENT[role]))] if judged else []


def _rolls(fight: Fight) -> list[Line]:
    state = fight.state
    notes = list(state.remarks)
    if state.defence == "none" and not state.other_game:
        notes.append(Note(role=DEFENDER, text="No defence."))
    if state.dived:
        notes.append(Note(role=DEFENDER, text="Dives, and is prone."))
    rolls = [line for role in OPPONENT for line in _roll(fight, role, state.judged(role))]
    return rolls + _notes(fight, notes)


def _effects(fight: Fight, role: str) -> list[Line]:
    state = fight.state
    side = fight.side(role)
    picks = state.picks_of(role)
    total = len(picks) + state.picks_left(role)
    names = [
        EFFECTS[pick.effect].name + (", which is countered" if pick.countered else "")
        for pick in picks
        if pick.effect
    ]
    text = f"{side.name} wins {counted(total, 'Special Effect')}"
    return [about(side, f"{text}: {listed(names)}" if names else text)] if total else []


def _blow(fight: Fight) -> list[Line]:
    blow = fight.state.blow
    if blow is None:
        return []
    side = fight.side(ATTACKER)
    location = f", location {blow.d20}" if blow.d20 else ""
    line = about(side, f"{side.name}: Damage {blow.total}{location}{REAL_DICE * blow.typed}")
    line.why = blow.why
    return [line]


def _aftermath(fight: Fight) -> list[Line]:
    aftermath = fight.state.aftermath
    lines: list[Line] = []
    told = 0
    for position, resistance in aftermath.resisted:
        lines += _notes(fight, aftermath.notes[told:position])
        lines += _roll(fight, resistance.role, resisting.judged(resistance))
        told = position
    return lines + _notes(fight, aftermath.notes[told:])


def _result(fight: Fight) -> Line:
    state = fight.state
    if not state.defence or state.must_reroll:
        return plain("Not settled.")
    if state.evaded:
        return plain("Evaded.")
    if not state.hits:
        return plain("A miss.")
    if state.other_game and state.blow:
        return joined(plain("A hit."), about(fight.side(ATTACKER), f"{state.blow.total} damage."))
    if state.parried and state.blow and state.past_parry(state.blow.total):
        return plain("Parried, but not stopped.")
    return plain("Parried." if state.parried else "A hit.")


def report(fight: Fight) -> Report:
    title = attack_title(fight.sides, fight.state.weapon.name)
    effects = [line for role in OPPONENT for line in _effects(fight, role)]
    lines = [*_rolls(fight), *effects, *_blow(fight), *_aftermath(fight)]
    notes = {(note.role, note.text): note for note in fight.state.aftermath.notes if note.headline}
    headlines = _notes(fight, list(notes.values()))
    result = _result(fight)
    if fight.state.defence and not fight.state.needs_damage:
        lines.insert(len(lines) - len(_aftermath(fight)), result)
    return Report(title, lines, joined(joined(title, result, between=": "), *headlines))
