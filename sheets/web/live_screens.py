"""What a stream sends to a sheet or a dashboard, in place of the page's asking for it.

It is drawn through the same look-ups and templates as the page's own requests.
"""

import time
from dataclasses import asdict, dataclass, field, replace
from uuid import UUID

from sheets import access
from sheets.access import Seat
from sheets.live import announce
from sheets.live.drawing import Drawing, Subjects
from sheets.models import User
from sheets.web import party_log, party_screen, release, replies
from sheets.web.params import ids_in
from sheets.web.templatetags.panels import Redraw

MAX_CARDS = 40  # for more, the page fetches the whole board


@dataclass
class Push:
    """A `drawn` event, which static/js/pushed.js reads."""

    subjects: Subjects  # for a page that cannot use the rest
    html: str = ""
    digests: list[str] = field(default_factory=list)  # of the panels that it should then hold
    revision: int = 0  # a sheet's
    news: str = ""  # a sheet's latest line, for a page that has not seen this revision
    log: str = ""  # empty if the page must fetch it
    release: str = field(default_factory=release.digest)
    # From before anything was read, so that a page can tell that a reply of its own is newer.
    time: float = field(default_factory=time.time)


@dataclass(frozen=True)
class SheetScreen:
    user: User
    character_id: UUID
    revision: int
    panels: frozenset[str]

    @property
    def viewer_id(self) -> int:
        return self.user.pk

    def wants(self, subjects: Subjects) -> bool:
        """A prompt, a turn or a step of a contest. A page may well have a mere revision already."""
        return 0 in subjects.values()

    def told(self, subjects: Subjects) -> "SheetScreen":
        return replace(self, revision=max(self.revision, *subjects.values()))

    def draw(self, subjects: Subjects) -> Drawing:
        push = Push(subjects)
        grant = access.get_readable(self.user, self.character_id)
        redraw = Redraw(self.panels)
        push.html = "".join(replies.sheet_parts(redraw, grant, beyond_sheet=True))
        push.news = "".join(replies.news(grant, self.revision))
        push.digests = redraw.digests
        push.revision = grant.character.revision
        after = replace(self, revision=push.revision, panels=frozenset(redraw.digests))
        return Drawing(asdict(push), after)


@dataclass(frozen=True)
class PartyScreen:
    user: User | None
    party_id: UUID
    token: str  # the table display's, which has no user
    panels: frozenset[str]
    lines: frozenset[party_log.Version]

    @classmethod
    def of(cls, seat: Seat, panels: frozenset[str]) -> "PartyScreen":
        token = "" if seat.user else seat.party.display_token or ""
        return cls(seat.user, seat.party.pk, token, panels, frozenset(party_log.versions(seat)))

    @property
    def viewer_id(self) -> int | None:
        return self.user.pk if self.user else None

    def wants(self, subjects: Subjects) -> bool:
        return announce.BOARD not in subjects and len(subjects) <= MAX_CARDS

    def told(self, subjects: Subjects) -> "PartyScreen":
        return self

    def draw(self, subjects: Subjects) -> Drawing:
        push = Push(subjects)
        if self.user:
            seat = access.as_member(self.user, self.party_id)
        else:
            seat = access.by_display_link(self.token)
        ids = ids_in(",".join(subjects))
        parts = party_screen.draw(
            seat, party_screen.cards(seat, seat.characters.filter(pk__in=ids))
        )
        redraw = Redraw(self.panels)
        fighting = not subjects.keys().isdisjoint(seat.party.current_encounter.ids)
        if fighting or len(ids) < len(subjects):  # otherwise only cards have changed
            parts += replies.party_parts(redraw, seat, notes=announce.LOG in subjects)
        lines = party_log.versions(seat)
        push.html = "".join(parts)
        push.log = party_log.draw_newest(seat, lines, self.lines)
        push.digests = redraw.digests
        panels = frozenset(redraw.digests) or self.panels
        return Drawing(asdict(push), replace(self, panels=panels, lines=frozenset(lines)))
