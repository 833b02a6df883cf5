"""The names that streams listen to."""

from hashlib import sha256
from uuid import UUID

OWNER = "owner"
GM = "gm"
PLAYERS = "players"
READERS = "readers"


def character(character_id: UUID, audience: str = READERS) -> str:
    return f"character:{character_id}:{audience}"


def party(party_id: UUID, audience: str) -> str:
    return f"party:{party_id}:{audience}"


def encounter(party_id: UUID, audience: str) -> str:
    return f"encounter:{party_id}:{audience}"


def user(user_id: int) -> str:
    return f"user:{user_id}"


def is_user(topic: str) -> bool:
    return topic.startswith("user:")


def session(session_key: str) -> str:
    return f"session:{sha256(session_key.encode()).hexdigest()[:24]}"
