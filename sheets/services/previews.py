"""What an action would do, as far as can be told without rolling. Nothing is stored."""

from collections.abc import Iterable, Mapping

from rules.core.dice import DiceNeededError, NoDice, TypedDice
from rules.core.errors import RuleError
from sheets.models import Character
from sheets.services import changes, table

UNANSWERED = "The outcome shows here as you fill this in."


def for_one(character: Character, action: str, values: Mapping[str, str]) -> str:
    typed = values.get("typed", "")
    try:
        play = changes.begin(character, TypedDice(typed) if typed.strip() else NoDice())
        outcome = character.rules.perform(play, action, values)
    except DiceNeededError as error:
        return f"{play.outcome.text} {error.message}".strip()
    except RuleError as error:
        unanswered = error.field and not values.get(error.field, "").strip()
        return UNANSWERED if unanswered else error.message
    return " ".join([*map(str, outcome.rolls), outcome.text]).strip()


def for_several(
    characters: Iterable[Character], action: str, values: Mapping[str, str]
) -> list[tuple[str, str]]:
    """Each character's name, and what would happen to them."""
    lines = [
        (character.name, for_one(character, action, values) or "Nothing changes.")
        for character in table.able(characters, action)
    ]
    return [("", UNANSWERED)] if any(text == UNANSWERED for _, text in lines) else lines
