"""The form for one of a character's actions, or for a move of a contest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.core.actions import Action, AnyPlay, Kind
from rules.core.contests import MoveForm
from rules.core.document import Counter
from rules.core.fields import AnyField, Choice, Flag, Text
from rules.core.lists import PRICE, PURSE
from sheets.models import Character
from sheets.web.forms.declared import DeclaredForm

SECRET = Flag("secret", "Show it to the GM alone")


class Faces(Text):
    kind = "faces"


REAL_DICE = Faces("typed", "Rolled real dice?")


def _real_dice(hint: str) -> list[AnyField]:
    help_text = f"Type {hint}, with commas or spaces between. Leave it empty to roll here."
    return [replace(REAL_DICE, help=help_text)] if hint else []


def _payment(money: Sequence[Counter]) -> list[AnyField]:
    group = "Pay for it, if you like"
    purses = {row.id: f"{row.name} ({row.quantity:,})" for row in money}
    return [
        replace(PRICE, hidden=False, group=group),
        Choice(PURSE.key, "Paid in", default=money[0].id, choices=purses, group=group),
    ]


def action_form(
    character: Character,
    play: AnyPlay,
    action: Action,
    values: Mapping[str, str],
    targets: Mapping[str, str],
) -> DeclaredForm:
    """`values` are where the inputs start, and `targets` are names by id."""
    fields = action.fields(lambda: play.stats)
    for preset in action.presets:
        if preset.name == values.get("preset"):
            own = (field for field in fields if field not in (PRICE, PURSE))
            values = {
                field.key: field.write(getattr(preset, field.key, field.default)) for field in own
            }
    if PRICE in fields and play.sheet.money:
        fields = [each for each in fields if each not in (PRICE, PURSE)]
        fields += _payment(play.sheet.money)
    if targets:
        fields.insert(0, Choice("target", "Target", choices={"": "No target", **targets}))
    fields += _real_dice(action.dice_hint)
    if action.kind is Kind.ROLL and character.party_id:
        fields.append(SECRET)
    return DeclaredForm(fields, typed=values)


def offer_form(form: MoveForm, values: Mapping[str, str]) -> DeclaredForm:
    """An offer's own values cannot be changed, so they are left out."""
    fields = [each for each in form.fields if each.key not in values]
    return DeclaredForm([*fields, *_real_dice(form.dice_hint)])
