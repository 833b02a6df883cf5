"""Running a party's encounter. The party's row is locked, and so are the characters passed in."""

from collections.abc import Iterable, Mapping

from rules.core.encounter import Encounter, Turns
from rules.core.errors import RuleError
from sheets.access import Seat
from sheets.live import announce
from sheets.models import Character, Entry, Party, User
from sheets.writing import changes, table


def store(party: Party, encounter: Encounter, players_too: bool = True) -> None:
    party.encounter = encounter.model_dump()
    party.save(update_fields=["encounter"])
    announce.party(party.pk, announce.ENCOUNTER, players_too)


def withdraw(party: Party, leaving: Iterable[Character]) -> None:
    encounter = party.fight
    gone = [character for character in leaving if str(character.pk) in encounter.ids]
    for character in gone:
        encounter.remove(str(character.pk))
    if gone:
        store(party, encounter, any(not character.hidden for character in gone))


def _turns(characters: Iterable[Character]) -> Turns:
    return {str(character.pk): character.stats["vitals"]["turns"] for character in characters}


def _combatants(seat: Seat) -> list[Character]:
    return seat.characters.filter(pk__in=seat.party.fight.ids).locked()


def enter(seat: Seat, actor: User, joining: list[Character], typed: Mapping[str, int]) -> None:
    """Put characters in the order. Initiative that is not typed in is found by the game's rule."""
    if not joining:
        raise RuleError("Choose at least one character.", "who")
    encounter = seat.party.fight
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
    store(seat.party, encounter, any(not character.hidden for character in joining))


def new_round(seat: Seat, actor: User, encounter: Encounter) -> list[Entry]:
    if not encounter.order:
        raise RuleError("Add someone to the encounter first.")
    combatants = _combatants(seat)
    header = table.announce_batch(
        seat, f"Round {encounter.round + 1}.", public=True, undoable=False
    )
    table.for_each(combatants, actor, "new_round", {}, header)
    encounter.start_round(_turns(combatants))
    store(seat.party, encounter)
    return [header]


def next_turn(seat: Seat, actor: User, spend: bool) -> list[Entry]:
    """With `spend`, whoever's turn it is first pays for having acted."""
    encounter, combatants, entries = seat.party.fight, _combatants(seat), []
    for character in table.able(combatants, "spend_action"):
        if spend and str(character.pk) == encounter.turn and character.stats["vitals"]["turns"]:
            entries.append(changes.perform(character, actor, "spend_action", {}))
    if not encounter.round or not encounter.advance(_turns(combatants)):
        return new_round(seat, actor, encounter)
    store(seat.party, encounter)
    return list(filter(None, entries))


def move(seat: Seat, character: Character, by: int) -> None:
    encounter = seat.party.fight
    encounter.move(str(character.pk), by)
    store(seat.party, encounter, not character.hidden)


def set_over(seat: Seat, over: bool) -> None:
    """End the encounter, or take the ending back."""
    encounter = Encounter.model_validate(seat.party.encounter)
    present = {str(pk) for pk in seat.characters.values_list("pk", flat=True)}
    for who in set(encounter.ids) - present:
        encounter.remove(who)
    encounter.over = over
    store(seat.party, encounter)


def dismiss(seat: Seat, actor: User, npc: Character) -> Entry:
    """Take an NPC off the table. It is archived, as a line of the log that can be undone."""
    withdraw(seat.party, [npc])
    before, npc.archived = npc.state, True
    announce.party(seat.party.pk, announce.BOARD, not npc.hidden)
    return changes.record(npc, actor, before, Entry.Audience.SHEET, text="Removed from the table.")


def reveal(seat: Seat, npcs: Iterable[Character], revealed: bool) -> None:
    for npc in npcs:
        npc.revealed = revealed
        npc.revision += 1
        npc.save(update_fields=["revealed", "revision"])
    announce.party(seat.party.pk, announce.BOARD)
