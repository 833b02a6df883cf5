"""The form for one of a character's actions."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core.actions import Action, Kind
from rules.core.fields import Flag, Text
from sheets.models import Character
from sheets.services import changes
from sheets.web.forms.declared import DeclaredForm

SECRET = Flag("secret", "Show it to the GM alone")


class Faces(Text):
    kind = "faces"


REAL_DICE = Faces("typed", "Rolled real dice?")


def action_form(
    character: Character, action: Action, values: Mapping[str, str], offered: bool
) -> DeclaredForm:
    """`values` are where the inputs start. Those of an offer cannot be changed, so are left out."""
    play = changes.begin(character)
    fields = [
        each for each in action.fields(lambda: play.stats) if not (offered and each.key in values)
    ]
    for preset in action.presets:
        if preset.name == values.get("preset"):
            values = {field.key: field.write(getattr(preset, field.key)) for field in fields}
    if action.dice_hint:
        fields.append(
            replace(
                REAL_DICE,
                help=f"Type {action.dice_hint}, with commas or spaces between. "
                "Leave it empty to roll here.",
            )
        )
    if action.kind is Kind.ROLL and character.party_id and not offered:
        fields.append(SECRET)
    return DeclaredForm(fields, typed=values)
