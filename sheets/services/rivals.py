"""Actions that do on a sheet what a contest does too, such as the roll against a wound."""

from rules.core.contests import Inputs
from rules.core.errors import RuleError
from sheets.live import announce
from sheets.models import Character, Contest, Entry, Prompt
from sheets.services import prompts
from sheets.services.commands import Changes


def _contests(character: Character, action: str, status: str) -> list[Contest]:
    kinds = character.rules.contests.values()
    keys = [rules.key for rules in kinds if action in rules.rival_actions]
    if not keys:
        return []
    contests = Contest.objects.involving(character).filter(key__in=keys, status=status)
    return list(contests if status == Contest.Status.OPEN else contests.recent())


def refuse_if_unsettled(character: Character, action: str, inputs: Inputs) -> None:
    """Done on the sheet as well as in an exchange, one roll could both hold and fail."""
    unfinished = _contests(character, action, Contest.Status.OPEN)
    if any(each.will_settle(character, inputs) for each in unfinished):
        raise RuleError("An exchange has yet to settle this. Answer on its card first.")


def overtake_settled(
    changes: Changes, character: Character, action: str, inputs: Inputs, by: Entry | None
) -> None:
    """A contest's result that the sheet has changed can no longer be rerolled or overruled.

    Its card would tell of a wound that is not there any more, so that goes too.
    """
    for contest in _contests(character, action, Contest.Status.FINISHED):
        if contest.has_settled(character, inputs):
            prompts.end(changes, contest.prompts.waiting(), Prompt.Status.OVERTAKEN, by)
            Contest.objects.filter(pk=contest.pk).put_away()
            changes.beyond_sheet = True
            changes.announce.party(contest.party_id, announce.ENCOUNTER, not contest.secret)
