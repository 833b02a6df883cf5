"""Running an encounter, and the party's NPCs."""

from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from rules.core import limits
from rules.core.errors import RuleError
from rules.core.fields import AnyField, Flag, Number, read_all
from rules.core.words import listed
from sheets import access, characters
from sheets.access import Seat
from sheets.forms import parties as party_forms
from sheets.models import Character, Party
from sheets.views import replies
from sheets.views.http import Request, values_of
from sheets.views.table import chosen, dialog, everyone
from sheets.writing import encounters, table

REVEAL = Flag("reveal", "Reveal these NPCs to the players")
UNTYPED = -limits.SCORE - 1


@require_http_methods(["GET", "POST"])
def enter(request: Request, party_id: UUID) -> HttpResponse:
    values = values_of(request)
    if request.method == "GET":
        seat = access.as_gm(request.user, party_id)
        fighting = seat.party.fight.ids
        able = [each for each in everyone(seat) if str(each.pk) not in fighting]
        fields: list[AnyField] = [
            party_forms.who(able, able),
            *([REVEAL] if any(e.hidden for e in able) else []),
        ]
        return dialog(request, seat, "party/enter.html", fields, nobody=not able)

    def add(seat: Seat) -> replies.Work:
        joining = chosen(seat, values).locked()
        if REVEAL.read(values.get("reveal")):
            encounters.reveal(seat, [each for each in joining if each.hidden], True)
        encounters.enter(seat, request.user, joining, {})
        return []

    return replies.party_reply(request, replies.on_party(request, party_id, add))


def _typed_initiative(fighting: list[Character]) -> list[AnyField]:
    return [
        Number(
            str(each.pk),
            each.name,
            default=UNTYPED,
            blank=UNTYPED,
            low=-limits.SCORE,
            group="Initiative totals",
        )
        for each in fighting
    ]


@require_http_methods(["GET", "POST"])
def initiative(request: Request, party_id: UUID) -> HttpResponse:
    """Type Initiative in, or with `roll` find it afresh for everyone whose game has a rule."""
    values = values_of(request)
    if request.method == "GET":
        seat = access.as_gm(request.user, party_id)
        fighting = list(seat.characters.filter(pk__in=seat.party.fight.ids))
        return dialog(
            request, seat, "party/initiative.html", _typed_initiative(fighting), nobody=not fighting
        )

    def place(seat: Seat) -> replies.Work:
        fighting = seat.characters.filter(pk__in=seat.party.fight.ids).locked()
        typed = {
            who: n
            for who, n in read_all(_typed_initiative(fighting), values).items()
            if n != UNTYPED
        }
        if not typed and "roll" not in values:
            raise RuleError("Type at least one total.")
        encounters.enter(
            seat,
            request.user,
            [e for e in fighting if "roll" in values or str(e.pk) in typed],
            typed,
        )
        return []

    return replies.party_reply(request, replies.on_party(request, party_id, place))


@require_POST
def step(request: Request, party_id: UUID) -> HttpResponse:
    values, user = values_of(request), request.user

    def take(seat: Seat) -> replies.Work:
        who = chosen(seat, values)
        match values.get("step"):
            case "next" | "act":
                return encounters.next_turn(seat, user, spend=values["step"] == "act")
            case "round":
                return encounters.new_round(seat, user, seat.party.fight)
            case "earlier" | "later":
                for character in who:
                    encounters.move(seat, character, -1 if values["step"] == "earlier" else 1)
            case "leave":
                encounters.withdraw(seat.party, who)
            case "reveal" | "hide":
                encounters.reveal(
                    seat, who.filter(is_npc=True).locked(), values["step"] == "reveal"
                )
            case "dismiss":
                return [
                    encounters.dismiss(seat, user, npc) for npc in who.filter(is_npc=True).locked()
                ]
            case "end" | "resume":
                encounters.set_over(seat, values["step"] == "end")
            case _:
                raise RuleError("An encounter has no such step.")
        return []

    return replies.party_reply(request, replies.on_party(request, party_id, take))


def _counts(library: list[Character]) -> list[AnyField]:
    most = Party.MOST_CHARACTERS
    return [
        Number(str(each.pk), each.name, blank=0, high=most, group="How many of each")
        for each in library
    ]


@require_http_methods(["GET", "POST"])
def npcs(request: Request, party_id: UUID) -> HttpResponse:
    """Add numbered copies of NPCs from the GM's library."""
    library = request.user.characters.filter(is_npc=True, archived=False, party=None).order_by(
        "name"
    )
    if request.method == "GET":
        seat = access.as_gm(request.user, party_id)
        counts = _counts(list(library.only("name", "owner")))
        return dialog(request, seat, "party/npcs.html", counts, nobody=not counts)

    def add(seat: Seat) -> replies.Work:
        counts = read_all(_counts(list(library.only("name", "owner"))), values_of(request))
        wanted = library.filter(pk__in=[who for who, count in counts.items() if count])
        added = [
            npc
            for each in wanted
            for npc in characters.place_npcs(each, request.user, seat.party, counts[str(each.pk)])
        ]
        if not added:
            raise RuleError("Say how many of at least one NPC.")
        return [
            table.announce_batch(
                seat, f"Added, hidden: {listed(added)}.", public=False, undoable=False
            )
        ]

    return replies.party_reply(request, replies.on_party(request, party_id, add))
