"""Storing and finding characters' portraits. `images` prepares them."""

from hashlib import sha256

from sheets.models import Character, Portrait
from sheets.services import characters
from sheets.services.commands import Changes


def digest_of(jpeg: bytes) -> str:
    return sha256(jpeg).hexdigest()[:32] if jpeg else ""


def change(changes: Changes, character: Character, jpeg: bytes) -> None:
    """Set a prepared portrait, or with no bytes remove it."""
    digest = digest_of(jpeg)
    if jpeg:
        Portrait.objects.get_or_create(character=character, digest=digest, defaults={"jpeg": jpeg})
    text = "Changed the portrait." if jpeg else "Removed the portrait."
    characters.set_status(changes, character, text, portrait=digest)


def current(shown: list[Character]) -> dict[object, bytes]:
    """The JPEG of each of these characters that has one, by its id."""
    wanted = {each.pk: each.portrait for each in shown if each.portrait}
    found = Portrait.objects.filter(character__in=wanted, digest__in=wanted.values())
    return {p.character_id: bytes(p.jpeg) for p in found if wanted[p.character_id] == p.digest}
