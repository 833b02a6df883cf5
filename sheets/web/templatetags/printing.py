"""What only the browser's Print shows."""

from django import template

from rules.core.patch import Json

register = template.Library()


@register.filter
def adjusted(stats: dict[str, Json]) -> list[Json]:
    """The stats that have a modifier or an override. Sorted, since Postgres reorders JSON keys."""
    return sorted((each for each in stats.values() if each["adjusted"]), key=lambda s: s["label"])
