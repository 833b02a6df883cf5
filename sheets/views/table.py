"""The GM's actions for the whole table. GET gives a form, and POST is the intent."""

from collections.abc import Mapping
from dataclasses import replace
from uuid import UUID

from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.core.errors import RuleError
from rules.core.fields import AnyField, Choice, named
from sheets import access
from sheets.access import Seat
from sheets.forms import parties as party_forms
from sheets.forms.declared import DeclaredForm
from sheets.models import Character
from sheets.models.characters import CharacterQuerySet
from sheets.views import drawing, editing, replies
from sheets.views.dashboard import ids_in
from sheets.views.http import Request, values_of
from sheets.views.playing import real_dice
from sheets.writing import notes, table, undoing

SIDES = ("first", "second")


def chosen(seat: Seat, values: Mapping[str, str]) -> CharacterQuerySet:
    return seat.characters.filter(pk__in=ids_in(values.get("who", "")))


def everyone(seat: Seat) -> list[Character]:
    return list(seat.characters.order_by("is_npc", "created", "name"))


def dialog(
    request: Request, seat: Seat, template: str, fields: list[AnyField], **context: object
) -> HttpResponse:
    form = DeclaredForm(fields, typed=values_of(request))
    return render(request, template, drawing.party_basics(seat) | {"form": form} | context)


@require_http_methods(["GET", "POST"])
def act(request: Request, party_id: UUID) -> HttpResponse:
    values = values_of(request)
    action = values.get("action", "")
    if action not in table.ACTIONS:
        raise Http404
    if request.method == "GET":
        seat = access.as_gm(request.user, party_id)
        able = table.able(everyone(seat), action)
        ticked = [each for each in able if not each.is_npc and action != "blast"]
        fields = [*table.fields_for(able, action), party_forms.who(able, ticked)]
        return dialog(
            request,
            seat,
            "party/action.html",
            fields,
            action=action,
            title=table.ACTIONS[action],
            nobody=not able,
        )
    result = replies.on_party(
        request,
        party_id,
        lambda seat: table.act(seat, request.user, chosen(seat, values).locked(), action, values),
    )
    return replies.party_reply(request, result)


@require_safe
def foresee(request: Request, party_id: UUID) -> HttpResponse:
    seat, values = access.as_gm(request.user, party_id), values_of(request)
    try:
        lines = table.foresee(list(chosen(seat, values)), values.get("action", ""), values)
    except RuleError as error:
        lines = [("", error.message)]
    return render(request, "live/foreseen.html", {"lines": lines})


def _skill(characters: list[Character], key: str, group: str = "") -> Choice:
    names = sorted(
        {check["name"] for each in characters for check in each.stats["checks"]}, key=str.casefold
    )
    return Choice(
        key, "Skill", default=names[0] if names else "", choices=named(names), group=group
    )


@require_http_methods(["GET", "POST"])
def rolls(request: Request, party_id: UUID) -> HttpResponse:
    """Compare one skill across the party, then roll it in secret or ask for it."""
    values = {"skill": "", **values_of(request)}
    if request.method == "GET":
        seat = access.as_gm(request.user, party_id)
        able = table.able(everyone(seat), "roll")
        players = [each for each in able if not each.is_npc]
        grades = [
            replace(field, group="Difficulty", label=games)
            for field, games in table.difficulties_by_game(able)
        ]
        fields: list[AnyField] = [_skill(able, "skill"), party_forms.who(able, players), *grades]
        return dialog(
            request,
            seat,
            "party/rolls.html",
            fields,
            nobody=not able,
            opposable=any(each.rules.opposes for each in able),
        )

    def roll(seat: Seat) -> replies.Work:
        characters = chosen(seat, values).locked()
        if values.get("how") == "ask":
            return table.ask_for_roll(seat, characters, values)
        return table.roll_in_secret(seat, request.user, characters, values)

    return replies.party_reply(request, replies.on_party(request, party_id, roll))


@require_safe
def compare(request: Request, party_id: UUID) -> HttpResponse:
    seat, values = access.as_gm(request.user, party_id), values_of(request)
    checks = (
        (each, table.check_named(each, values.get("skill", ""))) for each in chosen(seat, values)
    )
    rated = [
        (each.name, each.stats["stat"][check["key"]] if check else None) for each, check in checks
    ]
    rated.sort(key=lambda pair: -pair[1]["value"] if pair[1] else 1)
    lines = [(name, stat["text"] if stat else "does not have it") for name, stat in rated]
    return render(request, "live/foreseen.html", {"lines": lines})


@require_http_methods(["GET", "POST"])
def oppose(request: Request, party_id: UUID) -> HttpResponse:
    values = values_of(request)
    if request.method == "GET":
        seat = access.as_gm(request.user, party_id)
        able = [each for each in everyone(seat) if each.rules.opposes]
        names = {str(each.pk): each.name for each in able}
        fields: list[AnyField] = []
        for side, default in zip(SIDES, names, strict=False):
            group, own = (
                f"{side.title()} side",
                [*table.difficulties(able), replace(real_dice(""), help="")],
            )
            fields += [
                Choice(side, "Who", default=default, choices=names, group=group),
                _skill(able, f"{side}_skill", group),
            ]
            fields += [replace(field, key=f"{side}_{field.key}", group=group) for field in own]
        return dialog(request, seat, "party/oppose.html", fields, nobody=len(able) < len(SIDES))

    def roll(seat: Seat) -> replies.Work:
        both = chosen(seat, {"who": ",".join(values.get(side, "") for side in SIDES)}).locked()
        by_id = {str(each.pk): each for each in both}
        if len(both) != len(SIDES):
            raise RuleError("Choose two different characters.", "second")
        own = (
            {k.removeprefix(f"{side}_"): v for k, v in values.items() if k.startswith(f"{side}_")}
            for side in SIDES
        )
        return table.oppose(
            seat,
            request.user,
            [(by_id[values[s]], {"skill": "", **v}) for s, v in zip(SIDES, own, strict=True)],
        )

    return replies.party_reply(request, replies.on_party(request, party_id, roll))


@require_POST
def undo(request: Request, party_id: UUID, entry_id: int) -> HttpResponse:
    def take_back(seat: Seat) -> replies.Work:
        entry = seat.entries.filter(pk=entry_id, character=None).first()
        if not entry:
            raise RuleError("That is no longer in the log.")
        if entry.note:
            return [undoing.undo_note(entry.note, request.user, entry)]
        return undoing.undo_batch(request.user, entry)

    return replies.party_reply(request, replies.on_party(request, party_id, take_back), notes=True)


@require_POST
def set_notes(request: Request, party_id: UUID) -> HttpResponse:
    def write(seat: Seat) -> replies.Work:
        return [
            notes.write_note(
                notes.note_on(None, seat.party), request.user, editing.edit_in(request)
            )
        ]

    return replies.party_reply(request, replies.on_party(request, party_id, write), notes=True)


@require_POST
def choose(request: Request, party_id: UUID, clash_id: int) -> HttpResponse:
    def settle(seat: Seat) -> replies.Work:
        clash = editing.clash_among(Q(note__party=seat.party, note__character=None), clash_id)
        return [notes.settle_clash(clash, None, request.user, request.GET.get("keep", ""))]

    return replies.party_reply(request, replies.on_party(request, party_id, settle), notes=True)
