"""What a GM does to several characters in one step."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict

from rules.core.errors import RuleError
from rules.core.fields import AnyField, Choice
from rules.core.game import TABLE_ACTIONS
from rules.core.outcome import Offer, Roll, Success
from rules.core.patch import Change, Json
from rules.registry import GAMES
from sheets.access import Seat
from sheets.live import announce
from sheets.models import Character, Entry, User
from sheets.services import changes

Audience = Entry.Audience


def able(characters: Iterable[Character], action: str) -> list[Character]:
    return [character for character in characters if action in character.rules.actions]


def fields_for(characters: Iterable[Character], action: str) -> list[AnyField]:
    """The inputs of an action in all of these characters' games, each once."""
    games = {character.game for character in able(characters, action)}
    inputs = (i for key, game in GAMES.items() if key in games for i in game.action(action).inputs)
    return list(
        {each.key: each for each in inputs if not callable(each) and not each.hidden}.values()
    )


def difficulties(characters: Iterable[Character]) -> list[AnyField]:
    return [field for field in fields_for(characters, "roll") if isinstance(field, Choice)]


def log_line(seat: Seat, text: str, public: bool, undoable: bool = False) -> Entry:
    """A line about the table as a whole. If `undoable`, entries that point to it are its parts."""
    announce.party(seat.party.pk, announce.LOG, public)
    audience = Audience.TABLE if public else Audience.GM
    return Entry.objects.create(
        party=seat.party, actor=seat.user, audience=audience, text=text, is_batch=undoable
    )


def any_visible(characters: Iterable[Character]) -> bool:
    return any(not character.hidden for character in characters)


def set_encounter(seat: Seat, after: Json, concerned: Iterable[Character]) -> list[Change]:
    """Store the party's encounter, and return the change, for an entry to hold."""
    party, before = seat.party, seat.party.encounter
    party.encounter = after
    party.save(update_fields=["encounter"])
    announce.party(party.pk, announce.ENCOUNTER, any_visible(concerned))
    return [Change(path=["encounter"], before=before, after=after)]


def for_each(
    characters: Iterable[Character],
    actor: User,
    action: str,
    values: Mapping[str, str],
    batch: Entry,
) -> list[Entry]:
    entries = []
    for character in able(characters, action):
        try:
            entries.append(changes.perform(character, actor, action, values, batch=batch))
        except RuleError as error:
            who = "" if error.field else f"{character}: "
            raise RuleError(who + error.message, error.field) from None
    return [batch, *filter(None, entries)]


def act(
    seat: Seat, actor: User, characters: list[Character], action: str, values: Mapping[str, str]
) -> list[Entry]:
    if not characters:
        raise RuleError("Choose at least one character.", "who")
    public = any(not character.is_npc for character in characters)
    return for_each(
        characters,
        actor,
        action,
        values,
        log_line(seat, f"{TABLE_ACTIONS[action]}.", public, undoable=True),
    )


def name_of(check: Json) -> str:
    """Without its abbreviation, so that one game's "PER Perception" is another's Perception."""
    return str(check["name"].removeprefix(f"{check['key']} "))


def check_named(character: Character, name: str) -> Json | None:
    checks: list[Json] = character.stats["checks"]
    return next((check for check in checks if name_of(check).casefold() == name.casefold()), None)


def _holders(characters: list[Character], name: str) -> list[tuple[Character, str]]:
    checks = ((character, check_named(character, name)) for character in able(characters, "roll"))
    holders = [(character, check["key"]) for character, check in checks if check]
    if not holders:
        raise RuleError("None of the chosen characters has that.", "skill")
    return holders


def roll_in_secret(
    seat: Seat, actor: User, characters: list[Character], values: Mapping[str, str]
) -> list[Entry]:
    """Someone who cannot roll, such as the comatose, is reported and stops nobody else."""
    holders, entries = _holders(characters, values["skill"]), []
    batch = log_line(seat, f"Secret roll: {values['skill']}.", public=False)
    for character, stat in holders:
        try:
            entry = changes.perform(
                character, actor, "roll", {**values, "stat": stat, "secret": "on"}, batch=batch
            )
        except RuleError as error:
            entry = log_line(seat, f"{character}: {error.message}", public=False)
        entries.append(entry)
    return [batch, *filter(None, entries)]


def ask_for_roll(
    seat: Seat, actor: User, characters: list[Character], values: Mapping[str, str]
) -> list[Entry]:
    holders = _holders(characters, values["skill"])
    for character, stat in holders:
        grades = [(field, field.read(values.get(field.key))) for field in difficulties([character])]
        label = " · ".join([values["skill"], *(field.show(grade) for field, grade in grades)])
        given = {"stat": stat} | {field.key: grade for field, grade in grades}
        character.asked = asdict(Offer(f"Roll {label}", "roll", given))
        changes.store(character)
    public = any(not character.is_npc for character, _ in holders)
    return [log_line(seat, f"Asked for a roll: {values['skill']}.", public)]


def compare(characters: Iterable[Character], name: str) -> list[tuple[str, str]]:
    """Each character's name and value, best first."""
    rated, without = [], []
    for character in characters:
        if check := check_named(character, name):
            rated.append(
                (-character.stats["stat"][check["key"]]["value"], character.name, check["text"])
            )
        else:
            without.append((character.name, "does not have it"))
    return [(who, text) for _, who, text in sorted(rated)] + without


def oppose(
    seat: Seat, actor: User, sides: Mapping[Character, Mapping[str, str]], secret: bool
) -> list[Entry]:
    """Roll for two characters, each with its own "skill" and dice, and name the winner.

    Against a hidden NPC it is always secret, since the other's roll would give it away.
    """
    if len(sides) != 2 or len({each.game for each in sides if each.rules.opposes}) != 1:
        raise RuleError("Choose two different characters of one game that has opposed rolls.")
    entries, rolls, (first, second) = [], [], sides
    secret = secret or first.hidden or second.hidden
    for character, values in sides.items():
        if character.game != first.game or not (
            check := check_named(character, values.get("skill", ""))
        ):
            raise RuleError(f"{character} does not have {values.get('skill')}.")
        given = {"stat": check["key"], "secret": "on" if secret else ""}
        entry = changes.perform(character, actor, "roll", {**values, **given})
        assert entry
        entries.append(entry)
        rolls.append(
            Roll(**entry.rolls[-1] | {"success": Success(entry.rolls[-1]["success"] or 0)})
        )
    better = first.rules.winner(*rolls)
    winner = "Neither" if better is None else (first if better is rolls[0] else second).name
    return [log_line(seat, f"{first} against {second}: {winner} wins.", not secret), *entries]
