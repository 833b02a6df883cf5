"""What an action would do, as far as can be told without rolling. Nothing is stored."""

from collections.abc import Iterable

from rules.core.dice import DiceNeededError, NoDice, TypedDice
from rules.core.errors import RuleError
from rules.core.fields import read_all
from sheets.models import Character
from sheets.services import contests, prompts, table
from sheets.services.actions import PASSING_TIME, ActionCall

UNANSWERED = "The outcome shows here as you fill this in."


def for_one(character: Character, call: ActionCall) -> str:
    typed = call.rolling.typed
    try:
        play = character.begin_play(TypedDice(typed) if typed.strip() else NoDice())
        outcome = character.rules.perform(play, call.action, call.inputs)
    except DiceNeededError as error:
        return f"{play.outcome.text} {error.message}".strip()
    except RuleError as error:
        unanswered = error.field and not call.inputs.get(error.field, typed).strip()
        return UNANSWERED if unanswered else error.message
    if call.action in PASSING_TIME:
        prompts.say_unanswered(play, prompts.waiting_for(character))
    return " ".join([*map(str, outcome.rolls), outcome.text]).strip()


def outlook(character: Character, call: ActionCall) -> str:
    """What to know before choosing a target: a roll that is harder than it looks, or a refusal."""
    if not (rules := contests.rules_for(character, call.action, call.inputs)):
        return ""
    play = character.begin_play(NoDice())
    try:
        fields = character.rules.action(call.action).fields(lambda: play.stats)
        return rules.outlook(play, read_all(fields, call.inputs))
    except RuleError as error:
        return error.message


def for_several(characters: Iterable[Character], call: ActionCall) -> list[tuple[str, str]]:
    """Each character's name, and what would happen to them."""
    lines = [
        (character.name, for_one(character, call) or "Nothing changes.")
        for character in table.able(characters, call.action)
    ]
    return [("", UNANSWERED)] if any(text == UNANSWERED for _, text in lines) else lines
