"""Storing and finding characters' portraits. `images` prepares them."""

from hashlib import sha256

from sheets.models import Character, Entry, Portrait, User
from sheets.services import changes


def digest_of(jpeg: bytes) -> str:
    return sha256(jpeg).hexdigest()[:32] if jpeg else ""


def change(character: Character, actor: User, jpeg: bytes) -> Entry:
    """Set a prepared portrait, or with no bytes remove it."""
    before = character.state
    character.portrait = digest_of(jpeg)
    if jpeg:
        Portrait.objects.get_or_create(
            character=character, digest=character.portrait, defaults={"jpeg": jpeg}
        )
    text = "Changed the portrait." if jpeg else "Removed the portrait."
    return changes.record(character, actor, before, Entry.Audience.SHEET, text=text)


def current(characters: list[Character]) -> dict[object, bytes]:
    """The JPEG of each of these characters that has one, by its id."""
    wanted = {each.pk: each.portrait for each in characters if each.portrait}
    found = Portrait.objects.filter(character__in=wanted, digest__in=wanted.values())
    return {p.character_id: bytes(p.jpeg) for p in found if wanted[p.character_id] == p.digest}
