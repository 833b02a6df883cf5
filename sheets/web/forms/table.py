"""The fields of the GM's dialogs. Each list is empty when there is nobody to ask about."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from rules.core import limits
from rules.core.fields import AnyField, Choice, Choices, Flag, Number, named, read_all
from rules.core.stats import Severity
from rules.core.words import listed
from sheets.models import Character
from sheets.services import rolls as table_rolls
from sheets.services import table
from sheets.web.forms.actions import REAL_DICE

REVEAL = Flag("reveal", "Reveal these NPCs to the players")
RECAP = Flag("recap", "Begin its journal entry with a recap of the last session", default=True)
SIDES = ("first", "second")
UNTYPED = -limits.SCORE - 1


def _shortened(name: str) -> str:
    """The end is kept, since that is where an NPC's number is."""
    return name if len(name) <= 36 else f"{name[:24]}…{name[-8:]}"


def _names(characters: list[Character]) -> dict[str, str]:
    return {str(character.pk): _shortened(character.name) for character in characters}


def _who(characters: list[Character], ticked: list[Character]) -> AnyField:
    return Choices("who", "Who", choices=_names(characters), default=tuple(_names(ticked)))


def _players(characters: list[Character]) -> list[Character]:
    return [character for character in characters if not character.is_npc]


def _one_of_each_game(characters: list[Character]) -> list[Character]:
    return list({character.game: character for character in characters}.values())


def _skill(characters: list[Character]) -> AnyField:
    """It starts on one that the most characters have."""
    held = [name for each in characters for name in table_rolls.checks_of(each)]
    holders = Counter(map(str.casefold, held))
    names = sorted({name.casefold(): name for name in held}.values(), key=str.casefold)
    default = max(names, key=lambda name: holders[name.casefold()], default="")
    return Choice("skill", "Skill", default=default, choices=named(names))


def action(characters: list[Character], key: str) -> list[AnyField]:
    """Damage starts with nobody ticked, and anything kinder with all of the players.

    What only some of the party's games ask comes last, under their names.
    """
    able = table.able(characters, key)
    games = {each.rules.name: table.fields_for([each], key) for each in _one_of_each_game(able)}
    common = []
    own = []
    for field in table.fields_for(able, key):
        asking = [name for name, inputs in games.items() if field.key in (f.key for f in inputs)]
        if len(asking) == len(games):
            common.append(field)
        else:
            own.append(replace(field, label=f"{field.label} ({listed(asking)})"))
    if key == "new_session":
        own.append(RECAP)
    return [*common, _who(able, [] if key == "blast" else _players(able)), *own] if able else []


def rolls(characters: list[Character]) -> list[AnyField]:
    able = table.able(characters, "roll")
    difficulties = [
        replace(field, group="Difficulty", label=each.rules.name)
        for each in _one_of_each_game(able)
        for field in table_rolls.difficulties([each])
    ]
    return [_skill(able), _who(able, _players(able)), *difficulties] if able else []


def opposed(characters: list[Character]) -> list[AnyField]:
    able = [character for character in characters if character.rules.opposes]
    names = _names(able)
    fields = []
    for side, default in zip(SIDES, names, strict=False):
        own: list[AnyField] = [
            Choice("who", "Who", default=default, choices=names),
            _skill(able),
        ]
        for field in (*own, *table_rolls.difficulties(able), REAL_DICE):
            fields.append(replace(field, key=f"{side}_{field.key}", group=f"{side.title()} side"))
    return fields if len(able) >= len(SIDES) else []


def sides_in(values: Mapping[str, str]) -> list[dict[str, str]]:
    """Each side's answers to `opposed`, without its prefix."""
    pairs = [(key.partition("_"), value) for key, value in values.items()]
    return [{key: value for (of, _, key), value in pairs if of == side} for side in SIDES]


def entering(able: list[Character]) -> list[AnyField]:
    reveal = [REVEAL] if any(character.hidden for character in able) else []
    standing = [each for each in able if each.stats["vitals"]["severity"] < Severity.DOWN]
    return [_who(able, standing), *reveal] if able else []


def initiative(combatants: list[Character]) -> list[AnyField]:
    return [
        Number(key, name, default=UNTYPED, blank=UNTYPED, low=-limits.SCORE, group="Totals")
        for key, name in _names(combatants).items()
    ]


def initiative_in(combatants: list[Character], values: Mapping[str, str]) -> dict[str, int]:
    totals = read_all(initiative(combatants), values)
    return {who: total for who, total in totals.items() if total != UNTYPED}
