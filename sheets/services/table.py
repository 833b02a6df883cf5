"""What a GM does to several characters in one step. The party's row is locked."""

from collections.abc import Iterable

from rules.core.errors import RuleError
from rules.core.fields import AnyField
from rules.core.game import TABLE_ACTIONS
from rules.registry import GAMES
from sheets.access import Seat
from sheets.models import Character, Entry
from sheets.services import actions
from sheets.services.actions import ActionCall
from sheets.services.commands import Changes


def able(characters: Iterable[Character], action: str) -> list[Character]:
    return [character for character in characters if action in character.rules.actions]


def fields_for(characters: Iterable[Character], action: str) -> list[AnyField]:
    """The inputs of an action in all of these characters' games, each once."""
    games = {character.game for character in able(characters, action)}
    inputs = (i for key, game in GAMES.items() if key in games for i in game.action(action).inputs)
    shown = {each.key: each for each in inputs if not callable(each) and not each.hidden}
    return list(shown.values())


def log(changes: Changes, seat: Seat, kind: str, text: str, public: bool, **data: str) -> Entry:
    """A line about the table as a whole."""
    audience = Entry.Audience.TABLE if public else Entry.Audience.GM
    entry = Entry(kind=kind, party=seat.party, audience=audience, text=text, data=data)
    return changes.record(entry)


def act(changes: Changes, seat: Seat, characters: list[Character], call: ActionCall) -> Entry:
    """One of the TABLE_ACTIONS, for all of these characters or for none."""
    if not characters:
        raise RuleError("Choose at least one character.", "who")
    public = any(not character.is_npc for character in characters)
    text = f"{TABLE_ACTIONS[call.action]}."
    batch = log(changes, seat, Entry.Kind.BATCH, text, public, action=call.action)
    for character in able(characters, call.action):
        try:
            actions.perform(changes, character, call, batch=batch)
        except RuleError as error:
            who = "" if error.field else f"{character}: "
            raise RuleError(who + error.message, error.field) from None
    return batch
