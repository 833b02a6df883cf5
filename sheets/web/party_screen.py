"""What a dashboard shows to one viewer. A template is given nothing that its viewer may not see."""

from typing import TypedDict

from django.db.models import QuerySet
from django.template.loader import render_to_string

from rules.core.encounter import Combatant
from rules.core.game import AnyGame
from rules.core.patch import Json
from rules.registry import GAMES
from sheets.access import Seat
from sheets.models import Character
from sheets.models.characters import ROUGH_CONDITIONS
from sheets.models.stats import StatsJson
from sheets.services import clashes, encounters, notes
from sheets.web import contest_cards, prompt_screen
from sheets.web.forms.controls import control
from sheets.web.http import Context, Urls

CARD_FIELDS = (
    *("name", "game", "revision", "stats", "portrait", "party"),
    *("is_npc", "revealed", "archived", "owner__username"),
)


class Card(TypedDict, total=False):
    """A game's card.html reads this. Of an NPC, a player is given only the first five."""

    id: str
    name: str
    severity: int
    condition: str
    revision: int
    game: AnyGame
    template: str
    player: str
    is_npc: bool
    hidden: bool
    portrait: str
    conditions: list[Json]
    stats: StatsJson
    urls: Urls
    can_edit: bool
    can_read: bool


class Row(TypedDict, total=False):
    """One line of the order. Of an NPC, a player is given only how it looks."""

    id: str
    name: str
    current: bool
    own: bool
    severity: int
    condition: str
    is_npc: bool
    hidden: bool
    game: str
    templates: list[str]
    initiative: list[int]
    stats: Json
    do: str


class Order(TypedDict, total=False):
    """The last four are for the GM's dashboard alone."""

    round: int
    rows: list[Row]
    current: Row | None
    cycle: int
    unit: str
    turn_name: str
    hidden: list[str]  # the ids of the combatants whom the players do not see


def basics(seat: Seat) -> Context:
    party = seat.party
    urls = Urls("party", party.pk) if seat.user else Urls("display", party.display_token)
    everywhere = {"urls": urls, "can_edit": seat.is_gm}
    return {**everywhere, "everywhere": everywhere, "party": party, "seat": seat}


def gm_notes(seat: Seat) -> Context:
    if not seat.is_gm:
        return {}
    kept = seat.notes
    text = "".join(note.text for note in kept)
    return {"gm_notes": [control(notes.GM, text)], "clashes": clashes.waiting(seat, kept)}


def play(seat: Seat) -> Context:
    """All that is going on at the table: the encounter, contests, and who is waited for."""
    return {
        "fight": encounter(seat),
        "encounter_version": encounters.version_of(seat.party) if seat.is_gm else "",
        "contests": contest_cards.cards_for(seat),
        "waiting": prompt_screen.for_party(seat),
    }


def encounter(seat: Seat, viewed: Character | None = None) -> Order | None:
    """The order of turns. On the sheet of `viewed` it is names alone, which no tap changes."""
    fight = seat.party.current_encounter
    rows = []
    stats = "stats__vitals" if viewed else "stats"
    columns = ("pk", "name", "game", "is_npc", "revealed", stats)
    present = seat.characters.filter(pk__in=fight.ids).values(*columns) if fight.order else []
    by_id = {str(row["pk"]): row for row in present}
    turn = fight.turn if seat.is_gm else fight.turn_among(by_id)
    for combatant in (each for each in fight.order if each.id in by_id):
        row = by_id[combatant.id]
        shown: Row = {"id": combatant.id, "name": row["name"], "current": combatant.id == turn}
        if viewed:
            shown["own"] = viewed.pk == row["pk"]
        else:
            shown |= _row(seat, row, combatant)
        rows.append(shown)
    current = next((row for row in rows if row["current"]), None)
    unit = next(
        (GAMES[row["game"]].turn_unit for row in by_id.values() if GAMES[row["game"]].turn_unit), ""
    )
    order: Order = {"round": fight.round, "rows": rows, "current": current}
    if seat.is_gm and not viewed:
        order |= {"cycle": fight.cycle, "unit": unit, "turn_name": fight.turn_name}
        order["hidden"] = [row["id"] for row in rows if row["hidden"]]
    return order if rows else None


def _row(seat: Seat, character: Json, combatant: Combatant) -> Row:
    stats = character["stats"]
    severity = stats["vitals"]["severity"]
    rough: Row = {
        "severity": severity,
        "condition": ROUGH_CONDITIONS[severity],
        "is_npc": character["is_npc"],
        "hidden": character["is_npc"] and not character["revealed"],
    }
    if not seat.sees_numbers(character["is_npc"]):
        return rough
    return {
        **rough,
        "game": character["game"],
        "templates": [f"games/{character['game']}/row.html", "party/row.html"],
        "initiative": combatant.initiative[:1],
        "condition": stats["vitals"]["condition"],
        "stats": stats,
        "do": Urls("character", character["pk"])["do"] if seat.is_gm else "",
    }


def card(seat: Seat, character: Character) -> Card:
    stats = character.stats
    urls = Urls("character", character.pk)
    rough: Card = {
        "id": str(character.pk),
        "name": character.name,
        "severity": stats["vitals"]["severity"],
    }
    if not seat.sees_numbers(character.is_npc):
        return rough | {"condition": character.rough_condition, "revision": 0}
    portrait = urls if seat.user else Urls("display", seat.party.display_token, character.pk)
    return {
        **rough,
        "revision": character.revision,
        "game": character.rules,
        "template": f"games/{character.game}/card.html",
        "player": "" if character.is_npc else character.owner.username,
        "is_npc": character.is_npc,
        "hidden": character.hidden,
        "portrait": character.portrait and f"{portrait['portrait']}?v={character.portrait}",
        "condition": stats["vitals"]["condition"],
        "conditions": stats["conditions"],
        "stats": stats,
        "urls": urls,
        "can_edit": seat.grant(character).can_edit,
        "can_read": seat.can_read(character),
    }


def cards(seat: Seat, characters: QuerySet[Character]) -> list[Card]:
    return [card(seat, each) for each in characters.select_related("owner").only(*CARD_FIELDS)]


def board(seat: Seat) -> Context:
    return basics(seat) | {"cards": cards(seat, seat.characters)}


def draw(seat: Seat, shown: list[Card]) -> list[str]:
    context = basics(seat)
    return [render_to_string("party/card.html", context | {"card": each}) for each in shown]
