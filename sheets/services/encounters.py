"""Running a party's encounter. The party's row is locked, and so are the characters passed in.

Someone who leaves the party, or is archived, stays in the stored order and is passed over. So
leaving needs no lock on the party, and undoing it gives them their place back.

Each step is an entry that holds the whole encounter before and after. So steps are taken back
latest first, each with the changes to characters that were part of it.
"""

from collections.abc import Iterable, Mapping

from rules.core.encounter import Encounter, Turns
from rules.core.errors import RuleError
from rules.core.words import listed
from sheets.access import Seat
from sheets.models import Character, Entry, User
from sheets.services import changes, table, undoing


def _store(
    seat: Seat, encounter: Encounter, concerned: Iterable[Character], line: Entry
) -> list[Entry]:
    if (after := encounter.model_dump()) == seat.party.encounter:
        return []
    line.patch = table.set_encounter(seat, after, concerned)
    line.save()
    return [line]


def _aside(seat: Seat, text: str) -> Entry:
    return Entry(party=seat.party, actor=seat.user, audience=Entry.Audience.TURNS, text=text)


def _turns(characters: Iterable[Character]) -> Turns:
    return {str(character.pk): character.stats["vitals"]["turns"] for character in characters}


def enter(
    seat: Seat, actor: User, joining: list[Character], typed: Mapping[str, int]
) -> list[Entry]:
    """Put characters in the order. Initiative that is not typed in is found by the game's rule."""
    if not joining:
        raise RuleError("Choose at least one character.", "who")
    encounter = seat.party.current_encounter if seat.combatants.exists() else Encounter()
    for character in joining:
        play, who = changes.begin(character, changes.server_dice()), str(character.pk)
        initiative = character.rules.initiative(play)
        if who in typed:
            initiative = (typed[who], *(initiative or ())[1:])  # the tie-breakers still apply
            play.outcome.rolls.clear()
            play.say(f"Initiative {typed[who]}, typed in.")
        if initiative or who not in encounter.ids:  # a typed total outlasts a new roll
            encounter.place(who, initiative)
        changes.conclude(character, actor, play, Entry.Audience.TABLE)
    return _store(seat, encounter, joining, _aside(seat, f"Initiative for {listed(joining)}."))


def step(seat: Seat, actor: User, name: str, who: list[Character]) -> list[Entry]:
    encounter = seat.party.current_encounter
    match name:
        case "next" | "act":
            return _next_turn(seat, actor, encounter, spend=name == "act")
        case "round":
            return _new_round(seat, actor, encounter, seat.combatants.locked())
        case "back":
            return _back(seat, actor)
        case "earlier" | "later":
            present = {str(pk) for pk in seat.combatants.values_list("pk", flat=True)}
            for absent in set(encounter.ids) - present:
                encounter.remove(absent)
            for character in who:
                encounter.move(str(character.pk), -1 if name == "earlier" else 1)
            text = f"Moved {listed(who)} {name}."
        case "leave":
            for character in who:
                encounter.remove(str(character.pk))
            text = f"{listed(who)} left the encounter."
        case "end":
            encounter, who = seat.party.last_encounter, list(seat.combatants)
            encounter.over, text = True, "Ended the encounter."
        case _:
            raise RuleError("An encounter has no such step.")
    return _store(seat, encounter, who, _aside(seat, text))


def _back(seat: Seat, actor: User) -> list[Entry]:
    steps = seat.entries.filter(character=None, note=None).exclude(patch=[])
    if not (latest := steps.filter(undone=False, undoes=None).first()):
        raise RuleError("There is no step to go back on.")
    return undoing.undo_for_party(seat, actor, latest)[:1]


def _new_round(
    seat: Seat, actor: User, encounter: Encounter, combatants: list[Character]
) -> list[Entry]:
    if not combatants:
        raise RuleError("Add someone to the encounter first.")
    line = table.log_line(seat, f"Round {encounter.round + 1}.", table.any_visible(combatants))
    table.for_each(combatants, actor, "new_round", {}, line)
    encounter.start_round(_turns(combatants))
    return _store(seat, encounter, combatants, line)


def _next_turn(seat: Seat, actor: User, encounter: Encounter, spend: bool) -> list[Entry]:
    """With `spend`, whoever's turn it is first pays for having acted."""
    combatants, paid = seat.combatants.locked(), None
    for character in table.able(combatants, "spend_action"):
        if spend and str(character.pk) == encounter.turn and character.stats["vitals"]["turns"]:
            paid = changes.perform(character, actor, "spend_action", {})
    if encounter.round and encounter.advance(_turns(combatants)):
        [current] = (each for each in combatants if str(each.pk) == encounter.turn)
        lines = _store(seat, encounter, combatants, _aside(seat, f"{current}’s turn."))
    else:
        lines = _new_round(seat, actor, encounter, combatants)
    if paid:
        Entry.objects.filter(pk=paid.pk).update(batch=lines[0])
    return lines
