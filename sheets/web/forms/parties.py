from typing import Any

from rules.core.fields import AnyField, Flag, Text
from rules.core.game import AnyGame
from rules.registry import GAMES
from sheets.models import Party
from sheets.web.forms.declared import DeclaredForm

PARTY_NAME = Text("name", "Party name", required=True)
SHEETS_OPEN = Flag("sheets_open", "Players can read each other's sheets, without notes")


def _showing(
    fields: list[AnyField], values: dict[str, Any], data: Any, prefix: str | None = None
) -> DeclaredForm:
    typed = {field.key: field.write(values[field.key]) for field in fields}
    return DeclaredForm(fields, data, typed, prefix)


def party_form(party: Party, data: Any) -> DeclaredForm:
    return _showing([PARTY_NAME, SHEETS_OPEN], vars(party), data)


def option_forms(party: Party, data: Any) -> dict[AnyGame, DeclaredForm]:
    games = (game for game in GAMES.values() if game.option_fields)
    return {g: _showing(list(g.option_fields), party.options_for(g), data, g.key) for g in games}
