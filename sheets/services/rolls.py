"""The GM's rolls for the table: comparing a skill, asking for it, or rolling it for them."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass

from rules.core.contests import FIRST, SECOND
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Choice
from rules.core.outcome import Offer
from rules.core.stats import Check
from sheets.access import Seat
from sheets.models import Character, Entry, Prompt
from sheets.services import actions, contests, prompts, table
from sheets.services.actions import ActionCall, Rolling
from sheets.services.commands import Changes

Inputs = Mapping[str, str]


def checks_of(character: Character) -> dict[str, Check]:
    """By name without an abbreviation, so that one game's "PER Perception" is another's."""
    checks = (Check(**check) for check in character.stats["checks"])
    return {check.name.removeprefix(f"{check.key} "): check for check in checks}


def check_named(character: Character, name: str) -> Check | None:
    named = (c for title, c in checks_of(character).items() if title.casefold() == name.casefold())
    return next(named, None)


def difficulties(characters: Iterable[Character]) -> list[AnyField]:
    return [field for field in table.fields_for(characters, "roll") if isinstance(field, Choice)]


def _holders(characters: list[Character], skill: str) -> dict[Character, Check]:
    checks = {each: check_named(each, skill) for each in table.able(characters, "roll")}
    if not (holders := {character: check for character, check in checks.items() if check}):
        raise RuleError("None of the chosen characters has that.", "skill")
    return holders


def _say_who_lacks(
    changes: Changes, seat: Seat, characters: list[Character], holders: Mapping[Character, Check]
) -> None:
    for character in (each for each in characters if each not in holders):
        text = f"{character} does not have that skill, and is left out."
        table.log(changes, seat, Entry.Kind.MESSAGE, text, public=False)


def compare(characters: Iterable[Character], skill: str) -> list[tuple[str, str]]:
    """Each character's name and value, best first."""
    rated = []
    without = []
    for character in characters:
        if check := check_named(character, skill):
            rated.append((-character.stats["stat"][check.key]["value"], character.name, check.text))
        else:
            without.append((character.name, "does not have it"))
    return [(who, text) for _, who, text in sorted(rated)] + without


def roll_in_secret(
    changes: Changes, seat: Seat, characters: list[Character], skill: str, inputs: Inputs
) -> None:
    """Someone who cannot roll, such as the comatose, is reported and stops nobody else."""
    holders = _holders(characters, skill)
    batch = table.log(changes, seat, Entry.Kind.MESSAGE, f"Secret roll: {skill}.", public=False)
    for character, check in holders.items():
        call = ActionCall("roll", {**inputs, "stat": check.key}, Rolling(secret=True))
        try:
            actions.perform(changes, character, call, batch=batch)
        except RuleError as error:
            text = f"{character}: {error.message}"
            table.log(changes, seat, Entry.Kind.MESSAGE, text, public=False)
    _say_who_lacks(changes, seat, characters, holders)


def ask(
    changes: Changes, seat: Seat, characters: list[Character], skill: str, inputs: Inputs
) -> None:
    """Asking again for a skill replaces the earlier request. Requests for others go on waiting."""
    holders = _holders(characters, skill)
    public = any(not character.is_npc for character in holders)
    line = table.log(changes, seat, Entry.Kind.REQUEST, f"Asked for a roll: {skill}.", public)
    for character, check in holders.items():
        grades = [(field, field.read(inputs.get(field.key))) for field in difficulties([character])]
        label = " · ".join([skill, *(field.show(grade) for field, grade in grades)])
        values = {"stat": check.key} | {field.key: grade for field, grade in grades}
        if earlier := prompts.matching(prompts.waiting_for(character), "roll", values):
            prompts.end(changes, earlier[:1], Prompt.Status.OVERTAKEN, line)
        request = Prompt(kind=Prompt.Kind.REQUEST, character=character, cause=line, owed=True)
        request.offers = [asdict(Offer(f"Roll {label}", "roll", values))]
        prompts.open_all(changes, [request])
    _say_who_lacks(changes, seat, characters, holders)


@dataclass(frozen=True)
class Opponent:
    character: Character
    skill: str
    inputs: Inputs
    rolling: Rolling


def oppose(changes: Changes, seat: Seat, opponents: list[Opponent], secret: bool) -> None:
    """Against a hidden NPC it is always secret, since the other's roll would give it away."""
    characters = [opponent.character for opponent in opponents]
    games = {character.rules for character in characters}
    if len(set(characters)) != 2 or len(games) != 1 or not characters[0].rules.opposes:
        raise RuleError("Choose two different characters of one game that has opposed rolls.")
    sides = dict(zip((FIRST, SECOND), opponents, strict=True))
    inputs = {}
    for role, side in sides.items():
        if not (check := check_named(side.character, side.skill)):
            raise RuleError(f"{side.character} does not have {side.skill}.")
        inputs[role] = {**side.inputs, "stat": check.key}
    contests.start(
        changes,
        seat.party,
        characters[0].rules.contests["opposed"],
        {role: side.character for role, side in sides.items()},
        inputs,
        {role: side.rolling.dice() for role, side in sides.items()},
        secret or any(character.hidden for character in characters),
    )
