"""Which topics hear of which change. A browser hears only of what its viewer may see."""

from collections import defaultdict
from collections.abc import Callable
from uuid import UUID

from sheets.live import publish, topics
from sheets.live.hub import Message
from sheets.models import Character

# What can change, besides one character, whose subject is its id.
BOARD = "board"
ENCOUNTER = "encounter"
LOG = "log"
PROMPTS = "prompts"
STASH = "stash"


def _party_topics(
    party_id: UUID | None, players_too: bool, topic: Callable[[UUID, str], str] = topics.party
) -> set[str]:
    audiences = (topics.GM, topics.PLAYERS) if players_too else (topics.GM,)
    return {topic(party_id, audience) for audience in audiences} if party_id else set()


class Announcements:
    """What one command has to tell, gathered so that each subject is published once."""

    def __init__(self) -> None:
        self.listeners: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
        self.ended: set[str] = set()

    def character(self, character: Character) -> None:
        heard = _party_topics(character.party_id, players_too=not character.hidden)
        heard.add(topics.character(character.pk))
        self.listeners[str(character.pk), character.revision] |= heard

    def beside_sheet(self, character_id: UUID, *audiences: str) -> None:
        """Something that no revision counts, such as a note or a secret roll."""
        heard = {topics.character(character_id, audience) for audience in audiences}
        self.listeners[str(character_id), 0] |= heard

    def party(self, party_id: UUID | None, subject: str, players_too: bool = True) -> None:
        heard = _party_topics(party_id, players_too)
        if subject in (BOARD, ENCOUNTER, STASH):  # which the party's sheets show too
            heard |= _party_topics(party_id, players_too, topics.encounter)
        self.listeners[subject, 0] |= heard

    def prompts_of(self, user_id: int) -> None:
        self.listeners[PROMPTS, 0].add(topics.user(user_id))

    def end_party_streams(self, party_id: UUID) -> None:
        """Browsers reconnect, and their access is checked afresh."""
        for topic in (topics.party, topics.encounter):
            self.ended |= _party_topics(party_id, players_too=True, topic=topic)

    def end_character_streams(self, character_id: UUID) -> None:
        self.ended.add(topics.character(character_id))

    def end_user_streams(self, user_id: int) -> None:
        self.ended.add(topics.user(user_id))

    def publish(self, actor_id: int | None) -> None:
        """Endings go first, so that nothing is drawn for a stream whose access has changed."""
        changed = [
            Message(topics=sorted(heard), subject=subject, revision=revision, actor=actor_id)
            for (subject, revision), heard in self.listeners.items()
            if heard
        ]
        publish.send([*map(publish.ending, sorted(self.ended)), *changed])
