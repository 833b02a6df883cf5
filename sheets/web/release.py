"""Which release is running, so that a page left open across an upgrade can tell."""

from functools import cache
from hashlib import blake2b

from django.conf import settings


@cache
def digest() -> str:
    """Of all that a browser is sent. A version number would miss a host who runs from git."""
    found = blake2b(digest_size=4)
    for folder in ("templates", "static"):
        for path in sorted((settings.ASSETS_DIR / folder).rglob("*.*")):
            found.update(path.read_bytes())
    return found.hexdigest()
