"""The latest drawing of each panel, card and row, so that only changed ones are drawn again.

A fragment is found by a digest of all that it shows. So nothing ever needs to be invalidated, and
a viewer is never given more than they would have been drawn.
"""

import json
from collections.abc import Callable
from hashlib import blake2b

from django.core.cache import caches

from sheets.web import release

LONGEST = 40_000  # characters. With the cache's number of entries, this bounds its memory.

# Sorted, since Postgres hands JSON back with its keys in another order.
ENCODER = json.JSONEncoder(sort_keys=True, default=str, check_circular=False)


def digest_of(*shown: object) -> str:
    return blake2b(ENCODER.encode([release.digest(), *shown]).encode(), digest_size=6).hexdigest()


def get_or_draw(place: str, digest: str, draw: Callable[[], str]) -> str:
    cache = caches["fragments"]
    kept: tuple[str, str] | None = cache.get(place)
    if kept and kept[0] == digest:
        return kept[1]
    html = draw()
    if len(html) <= LONGEST:
        cache.set(place, (digest, html))
    return html
