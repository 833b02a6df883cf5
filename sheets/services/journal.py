"""Writing in a party's journal. The party's row is locked."""

from rules.core import limits
from rules.core.errors import RuleError
from sheets.access import Seat
from sheets.models import Entry, JournalEntry
from sheets.services import recaps


def save(page: JournalEntry) -> None:
    maximum = JournalEntry.MAX_PER_PARTY
    if not page.revision and page.party.journal.exclude(pk=page.pk).count() >= maximum:
        raise RuleError(f"A journal can have at most {maximum:,} entries.")
    page.revision += 1
    page.save()


def open_session(seat: Seat, start: Entry, with_recap: bool) -> None:
    """Until someone saves it, the entry comes and goes with the undoing of its session."""
    party = seat.party
    if party.journal.count() >= JournalEntry.MAX_PER_PARTY:
        raise RuleError("The journal is full. Delete one of its entries, to start a session.")
    recap = recaps.before_session(party, start) if with_recap else ""
    party.journal.create(
        author=seat.user,
        title=f"Session {recaps.sessions(party).count()}",
        text=recap and f"# Last time\n\n{recap}"[: limits.NOTES],
        session=start,
        gm_only=start.audience != Entry.Audience.TABLE,
    )
