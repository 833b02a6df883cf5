from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, F, Q
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sheets.web.http import Request


@login_not_required
@require_safe
@never_cache
def page(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "home/welcome.html")
    user = request.user
    owned = list(
        user.characters.select_related("party")
        .defer("sheet", "stats")
        .annotate(condition=F("stats__vitals__condition"))
    )
    players = Count(
        "party__characters",
        filter=Q(party__characters__is_npc=False, party__characters__archived=False),
    )
    seats = list(
        user.memberships.select_related("party").annotate(size=players).order_by("party__created")
    )
    context = {
        "characters": [each for each in owned if not each.is_npc and not each.archived],
        "npcs": [each for each in owned if each.is_npc and not each.archived and not each.party_id],
        "archived": [each for each in owned if each.archived],
        "seats": [seat for seat in seats if not seat.party.archived],
        "archived_seats": [seat for seat in seats if seat.party.archived],
        "drafts": list(user.drafts.filter(discarded=False)),
    }
    return render(request, "home/page.html", context)
