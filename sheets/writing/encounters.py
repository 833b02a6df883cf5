"""Running a party's encounter. The party's row is locked, and so are the characters passed in.

Someone who leaves the party, or is archived, stays in the stored order and is passed over. So
leaving needs no lock on the party, and undoing it gives them their place back.
"""

from collections.abc import Iterable, Mapping

from rules.core.encounter import Encounter, Turns
from rules.core.errors import RuleError
from sheets.access import Seat
from sheets.live import announce
from sheets.models import Character, Entry, User
from sheets.writing import changes, table


def _store(seat: Seat, encounter: Encounter, concerned: Iterable[Character]) -> None:
    seat.party.encounter = encounter.model_dump()
    seat.party.save(update_fields=["encounter"])
    announce.party(seat.party.pk, announce.ENCOUNTER, _visible(concerned))


def _visible(characters: Iterable[Character]) -> bool:
    return any(not character.hidden for character in characters)


def _turns(characters: Iterable[Character]) -> Turns:
    return {str(character.pk): character.stats["vitals"]["turns"] for character in characters}


def enter(seat: Seat, actor: User, joining: list[Character], typed: Mapping[str, int]) -> None:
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
    _store(seat, encounter, joining)


def step(seat: Seat, actor: User, name: str, who: list[Character]) -> list[Entry]:
    encounter = seat.party.current_encounter
    match name:
        case "next" | "act":
            return _next_turn(seat, actor, encounter, spend=name == "act")
        case "round":
            return _new_round(seat, actor, encounter, seat.combatants.locked())
        case "earlier" | "later":
            present = {str(pk) for pk in seat.combatants.values_list("pk", flat=True)}
            for absent in set(encounter.ids) - present:
                encounter.remove(absent)
            for character in who:
                encounter.move(str(character.pk), -1 if name == "earlier" else 1)
        case "leave":
            for character in who:
                encounter.remove(str(character.pk))
        case "end" | "resume":
            encounter = Encounter.model_validate(seat.party.encounter | {"over": name == "end"})
            who = list(seat.characters.filter(pk__in=encounter.ids))
        case _:
            raise RuleError("An encounter has no such step.")
    _store(seat, encounter, who)
    return []


def _new_round(
    seat: Seat, actor: User, encounter: Encounter, combatants: list[Character]
) -> list[Entry]:
    if not combatants:
        raise RuleError("Add someone to the encounter first.")
    line = table.log_line(seat, f"Round {encounter.round + 1}.", _visible(combatants))
    table.for_each(combatants, actor, "new_round", {}, line)
    encounter.start_round(_turns(combatants))
    _store(seat, encounter, combatants)
    return [line]


def _next_turn(seat: Seat, actor: User, encounter: Encounter, spend: bool) -> list[Entry]:
    """With `spend`, whoever's turn it is first pays for having acted."""
    combatants, entries = seat.combatants.locked(), []
    for character in table.able(combatants, "spend_action"):
        if spend and str(character.pk) == encounter.turn and character.stats["vitals"]["turns"]:
            entries.append(changes.perform(character, actor, "spend_action", {}))
    if not encounter.round or not encounter.advance(_turns(combatants)):
        return _new_round(seat, actor, encounter, combatants)
    _store(seat, encounter, combatants)
    return list(filter(None, entries))
