"""What can be done with one row of a sheet's list, besides editing it."""

from django import template

from rules.core import loot
from rules.core.patch import Json
from sheets.access import Grant
from sheets.web.http import Context, Urls

register = template.Library()


@register.inclusion_tag("sheet/row_tools.html")
def row_tools(grant: Grant, among: str, row: Json) -> Context:
    character = grant.character
    ids = [each["id"] for each in character.sheet[among]]
    at_table = character.party_id and not character.archived
    return {
        "urls": Urls("character", character.pk),
        "among": among,
        "row": row,
        "place": ids.index(row["id"]) + 1,
        "count": len(ids),
        "can_give": at_table and loot.can_give(character.rules, among, row),
    }
