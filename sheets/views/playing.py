"""A character's actions. GET gives an action's form, and POST is the intent."""

from collections.abc import Mapping
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.core.actions import Kind
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Flag, Text
from sheets import access
from sheets.access import Grant
from sheets.forms.declared import DeclaredForm
from sheets.models import Entry
from sheets.views import drawing, replies
from sheets.views.http import Request, values_of
from sheets.writing import changes, undoing

SECRET = Flag("secret", "Show it to the GM alone")


def real_dice(which: str) -> Text:
    return Text("typed", "Rolled real dice?", help=f"Type {which}. Leave it empty to roll here.")


def _form(
    request: Request, grant: Grant, key: str, values: Mapping[str, str], fixed: bool
) -> HttpResponse:
    """With `fixed`, the values come from an offer and cannot be changed."""
    character, rules = grant.character, grant.character.rules
    if key not in rules.actions:
        raise Http404
    action, play = rules.action(key), changes.begin(character)
    fields: list[AnyField] = [
        f for f in action.fields(lambda: play.stats) if not (fixed and f.key in values)
    ]
    presets = rules.lists[key[4:]].presets if key.removeprefix("add_") in rules.lists else ()
    for preset in (each for each in presets if each.name == values.get("preset")):
        values = {field.key: field.write(getattr(preset, field.key)) for field in fields}
    fields += [real_dice(action.dice)] if action.dice else []
    fields += [SECRET] if action.kind is Kind.ROLL and character.party_id and not fixed else []
    subject = character.stats["stat"].get(values.get("stat"), {}).get("label", "")
    if "/parties/" in (request.htmx.current_url or ""):  # on the dashboard, say whose it is
        subject = character.name
    context = {
        "action": action,
        "subject": subject,
        "form": DeclaredForm(fields, typed=values),
        "presets": [each.name for each in presets],
        "preset": request.GET.get("preset"),
        "send": request.get_full_path() if fixed else f"{request.path}?action={key}",
        "foresees": action.kind is Kind.PLAY and not fixed and not key.startswith("add_"),
    }
    return render(request, "sheet/action.html", drawing.sheet_basics(grant) | context)


@require_http_methods(["GET", "POST"])
def do(request: Request, character_id: UUID) -> HttpResponse:
    values = values_of(request)
    action = values.get("action", "")
    if request.method == "GET":
        return _form(request, access.to_edit(request.user, character_id), action, values, False)
    result = replies.on_character(
        request,
        character_id,
        lambda grant: [changes.perform(grant.character, request.user, action, values)],
    )
    return replies.character_reply(request, result)


@require_safe
def foresee(request: Request, character_id: UUID) -> HttpResponse:
    character, values = access.to_edit(request.user, character_id).character, values_of(request)
    try:
        text = changes.foresee(character, values.get("action", ""), values)
    except RuleError as error:
        text = error.message
    return render(request, "live/foreseen.html", {"lines": [("", text)]})


def _entry(grant: Grant, entry_id: int) -> Entry:
    entry = grant.entries.filter(pk=entry_id).first()
    if not entry:
        raise RuleError("That is no longer in the history.")
    return entry


@require_http_methods(["GET", "POST"])
def offer(request: Request, character_id: UUID, entry_id: int) -> HttpResponse:
    values = values_of(request)
    label = values.pop("label", "")
    if request.method == "GET":
        grant = access.to_edit(request.user, character_id)
        try:
            offered = changes.offer_of(_entry(grant, entry_id), label)
        except RuleError as error:
            return render(
                request, "components/dialog.html", {"title": label, "text": error.message}
            )
        return _form(request, grant, offered["action"], offered["values"], True)

    def take(grant: Grant) -> replies.Work:
        return [
            changes.take_offer(
                grant.character, request.user, _entry(grant, entry_id), label, values
            )
        ]

    return replies.character_reply(request, replies.on_character(request, character_id, take))


@require_POST
def undo(request: Request, character_id: UUID, entry_id: int) -> HttpResponse:
    def take_back(grant: Grant) -> replies.Work:
        return [undoing.undo(grant.character, request.user, _entry(grant, entry_id))]

    result = replies.on_character(request, character_id, take_back)
    return replies.character_reply(request, result, surroundings=True)


@require_POST
def dismiss(request: Request, character_id: UUID) -> HttpResponse:
    """Turn down the roll that the GM asked for."""

    def clear(grant: Grant) -> replies.Work:
        grant.character.asked = {}
        changes.store(grant.character)
        return []

    return replies.character_reply(request, replies.on_character(request, character_id, clear))
