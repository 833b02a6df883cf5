"""What a sheet, a card and an encounter show to one viewer."""

from dataclasses import replace
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from rules.core.game import NOTES, STORY
from rules.core.patch import Json
from rules.core.paths import value_at
from sheets.access import Grant, Seat
from sheets.forms.controls import control
from sheets.models import Character, Clash, Note
from sheets.models.characters import ROUGH_CONDITIONS
from sheets.templatetags.panels import Redraw
from sheets.views.http import Urls
from sheets.writing import notes


def redraw(request: HttpRequest, template: str, context: Json) -> list[str]:
    """The panels of a template that differ from those that the browser says it holds."""
    stale = Redraw(frozenset(request.headers.get("Tableside-Panels", "").split()))
    render_to_string(template, context | {"redraw": stale})
    return stale.panels


def sheet_urls(grant: Grant) -> Urls:
    character = grant.character
    return Urls("character", character.pk) if grant.user else Urls("shared", character.share_token)


def sheet_basics(grant: Grant) -> Json:
    everywhere = {
        "urls": sheet_urls(grant),
        "can_edit": grant.can_edit,
        "game": grant.character.rules,
    }
    return {**everywhere, "everywhere": everywhere, "character": grant.character, "grant": grant}


def sheet_context(grant: Grant) -> Json:
    """All that comes from the character's own row, and so needs no query."""
    character, sheet, rules = grant.character, grant.sheet, grant.character.rules
    details = [control(f, value_at(sheet, f.key)) for f in rules.own_fields if f.group == "details"]
    if grant.can_edit and not character.party_id:
        details += [
            control(replace(f, key=f"options.{f.key}"), character.options.get(f.key, f.default))
            for f in rules.option_fields
        ]
    return sheet_basics(grant) | {
        "sheet": sheet,
        "stats": character.stats,
        "options": character.options,
        "details": details,
        "story": [control(f, sheet[f.key]) for f in ((*STORY, NOTES) if grant.can_edit else STORY)],
        "asked": character.asked if grant.can_edit else {},
        "sheet_template": f"games/{rules.key}/sheet.html",
    }


def sheet_surroundings(grant: Grant) -> Json:
    """The notes kept apart, the clashes and the encounter. A tap changes none of them."""
    character, kept, clashes = grant.character, [], []
    if grant.can_edit:
        found = {bool(note.party_id): note for note in grant.notes}
        for of_gm, field, allowed in (
            (False, notes.PRIVATE, grant.is_owner),
            (True, notes.GM, grant.is_gm),
        ):
            kept += [control(field, found[of_gm].text if of_gm in found else "")] if allowed else []
        clashes = clashes_of(Q(character=character) | Q(note__in=found.values()), character)
    party = character.party if grant.is_member else None
    fight = encounter_of(Seat(party, grant.user, grant.is_gm), character) if party else None
    return {"around": {"notes": kept, "clashes": clashes, "fight": fight}}


def clashes_of(where: Q, character: Character | None) -> list[Json]:
    shown = []
    for clash in Clash.objects.filter(where).select_related("author", "note"):
        field, stored = notes.stored_version(clash, character)
        both = field.kind == "prose"
        shown.append(
            {
                "id": clash.pk,
                "label": field.label,
                "stored": stored,
                "waiting": clash.text,
                "author": clash.author.username,
                "both": both,
            }
        )
    return shown


def encounter_of(seat: Seat, viewed: Character | None = None) -> Json | None:
    """The order as this seat may see it. Players get no NPC's numbers, and no hidden NPC at all."""
    fight = seat.party.fight
    columns = ("pk", "name", "is_npc", "revealed", "stats__vitals")
    present = {
        str(row["pk"]): row for row in seat.characters.filter(pk__in=fight.ids).values(*columns)
    }
    rows = []
    for combatant in fight.order:
        if row := present.get(combatant.id):
            vitals, numbers = row["stats__vitals"], seat.is_gm or not row["is_npc"]
            rows.append(
                {
                    "id": combatant.id,
                    "name": row["name"],
                    "current": combatant.id == fight.turn,
                    "own": viewed is not None and viewed.pk == row["pk"],
                    "hidden": row["is_npc"] and not row["revealed"],
                    "initiative": combatant.initiative[:1] if numbers else [],
                    "turns": vitals["turns"] if numbers and not viewed else None,
                    "condition": "" if viewed else ROUGH_CONDITIONS[vitals["severity"]],
                }
            )
    current = next((row for row in rows if row["current"]), None)
    return {"round": fight.round, "rows": rows, "current": current} if rows else None


def party_urls(seat: Seat) -> Urls:
    party = seat.party
    return Urls("party", party.pk) if seat.user else Urls("display", party.display_token)


def party_basics(seat: Seat) -> Json:
    everywhere = {"urls": party_urls(seat), "can_edit": seat.is_gm}
    return {**everywhere, "everywhere": everywhere, "party": seat.party, "seat": seat}


def party_notes(seat: Seat) -> Json:
    if not seat.is_gm:
        return {}
    found = list(Note.objects.filter(party=seat.party, character=None))
    text = found[0].text if found else ""
    return {"gm_notes": [control(notes.GM, text)], "clashes": clashes_of(Q(note__in=found), None)}


def card_of(seat: Seat, character: Character) -> Json:
    """A card is given only what its viewer may see, so that no template can show more."""
    grant, stats = seat.grant(character), character.stats
    card = {"id": character.pk, "name": character.name, "severity": stats["vitals"]["severity"]}
    if not grant.sees_card:
        return card | {"condition": character.rough_condition, "revision": 0}
    urls = Urls("character", character.pk)
    portrait = urls if seat.user else Urls("display", seat.party.display_token, character.pk)
    return card | {
        "revision": character.revision,
        "game": character.rules,
        "template": f"games/{character.game}/card.html",
        "player": "" if character.is_npc else character.owner.username,
        "is_npc": character.is_npc,
        "hidden": character.hidden,
        "portrait": character.portrait and f"{portrait['portrait']}?v={character.portrait}",
        "condition": stats["vitals"]["condition"],
        "conditions": character.sheet["conditions"],
        "stats": stats,
        "urls": urls,
        "can_edit": grant.can_edit,
        "can_read": seat.can_read(character),
    }


def cards_of(seat: Seat, characters: QuerySet[Character]) -> list[Json]:
    ordered = characters.select_related("owner").order_by("is_npc", "created", "name")
    return [card_of(seat, character) for character in ordered]


def draw_cards(seat: Seat, cards: list[Json]) -> list[str]:
    context: dict[str, Any] = {"party_urls": party_urls(seat), "is_gm": seat.is_gm}
    return [render_to_string("party/card.html", context | {"card": card}) for card in cards]
