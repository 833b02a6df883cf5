"""What a sheet and its dialogs show to one viewer."""

from dataclasses import replace

from rules.core.condition_actions import ending_fields
from rules.core.dice import NoDice
from rules.core.fields import AnyField
from rules.core.game import NOTES, STORY
from rules.core.paths import value_at
from sheets.access import Grant
from sheets.services import clashes, notes
from sheets.web import contest_cards, party_screen, prompt_screen
from sheets.web.forms.controls import Control, control
from sheets.web.http import Context, Urls
from sheets.web.kit import kit_of


def basics(grant: Grant) -> Context:
    character = grant.character
    urls = Urls("character", character.pk) if grant.user else Urls("shared", character.share_token)
    everywhere = {"urls": urls, "can_edit": grant.can_edit, "game": character.rules}
    return {**everywhere, "everywhere": everywhere, "character": character, "grant": grant}


def context(grant: Grant) -> Context:
    """All that comes from the character's own row, and so needs no query."""
    character = grant.character
    sheet = grant.sheet
    rules = grant.character.rules
    details = [control(f, value_at(sheet, f.key)) for f in rules.own_fields if f.group == "details"]
    if grant.can_edit and not character.party_id:
        for field in rules.option_fields:
            value = character.options.get(field.key, field.default)
            details.append(control(replace(field, key=f"options.{field.key}"), value))
    fighting = character.party and str(character.pk) in character.party.current_encounter.ids
    story = (*STORY, NOTES) if grant.can_edit else STORY
    return basics(grant) | {
        "sheet": sheet,
        "stats": character.stats,
        "options": character.options,
        "details": details,
        "story": [control(field, sheet[field.key]) for field in story],
        "kit": kit_of(character) if fighting and grant.can_edit else None,
        "sheet_template": f"games/{rules.key}/sheet.html",
    }


def beyond_sheet(grant: Grant) -> Context:
    """All that needs more queries, and that most taps leave as it is."""
    character = grant.character
    seat = grant.seat
    kept = grant.notes
    texts = {notes.field_of(note): note.text for note in kept}
    beyond = {
        "notes": [control(field, texts.get(field, "")) for field in notes.kept_by(grant)],
        "clashes": clashes.waiting(grant, kept),
        "fight": party_screen.encounter(seat, character) if seat else None,
        "contests": contest_cards.cards_for(seat, character) if seat else [],
        **prompt_screen.for_sheet(grant),
    }
    return {"beyond": beyond}


def detail(grant: Grant, key: str) -> Context:
    """A stat's explanation, a list row's fields, or both."""
    character = grant.character
    sheet = grant.sheet
    rules = grant.character.rules
    play = character.begin_play(NoDice())
    stat = character.stats["stat"].get(key)
    among, _, row_id = key.partition(":")
    rows = sheet[among] if among in rules.lists else []
    row = next((each for each in rows if each["id"] == row_id), None)
    paths, offers = rules.stat_controls(play.sheet, key) if stat else ([], [])
    if row and not stat:  # what a fight did to a weapon can be put right after the fight, too
        manoeuvres = rules.manoeuvres(character.stats.derived)
        offers = [each for each in manoeuvres if each.values.get("row") == row_id]
    fields = [rules.field(play, path) for path in paths]
    own = rules.row_fields(play, among, row_id) if row else []

    def controls(fields: list[AnyField]) -> list[Control]:
        return [control(each, value_at(play.sheet, each.key), "detail") for each in fields]

    return basics(grant) | {
        "key": key,
        "stat": stat,
        "row": row,
        "among": among,
        "condition": next((c for c in character.stats["conditions"] if c["id"] == row_id), None),
        "endings": {each.key: each for each in ending_fields(play.stats)},
        "offers": offers,
        "controls": controls(fields if stat else own),
        "folded": controls(own) if stat else [],
        "notices": [each for each in character.stats["notices"] if each["about"] == key],
        "modifiers": [each for each in sheet["modifiers"] if each["stat"] == key],
        "override": sheet["overrides"].get(key),
    }
