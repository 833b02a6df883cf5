"""Which topics hear of which change. A browser hears only of what its viewer may see."""

from uuid import UUID

from sheets.live import publish, topics
from sheets.models import Character, Note

BOARD, ENCOUNTER, LOG = "board", "encounter", "log"


def _party_topics(party_id: UUID | None, players_too: bool) -> list[str]:
    audiences = (topics.GM, topics.PLAYERS) if players_too else (topics.GM,)
    return [topics.party(party_id, audience) for audience in audiences] if party_id else []


def character(changed: Character) -> None:
    heard = _party_topics(changed.party_id, players_too=not changed.hidden)
    publish.changed([topics.character(changed.pk), *heard], changed.pk, changed.revision)


def aside(about: Character, *audiences: str) -> None:
    """Something beside the sheet has changed, such as a note or a secret roll."""
    publish.changed([topics.character(about.pk, audience) for audience in audiences], about.pk)


def party(party_id: UUID | None, subject: str, players_too: bool = True) -> None:
    heard = _party_topics(party_id, players_too)
    if party_id and players_too and subject != LOG:
        heard.append(topics.encounter(party_id))
    if heard:
        publish.changed(heard, subject)


def note(changed: Note) -> None:
    if changed.character:
        aside(changed.character, topics.GM if changed.party_id else topics.OWNER)
    party(changed.party_id, LOG, players_too=False)


def recheck_party(party_id: UUID) -> None:
    publish.end(*_party_topics(party_id, players_too=True), topics.encounter(party_id))


def recheck_character(moved: Character) -> None:
    publish.end(topics.character(moved.pk))
