"""Answering a prompt, or turning it down. The party's row is locked, if there is a party."""

from dataclasses import replace

from rules.core.errors import RuleError
from rules.core.outcome import Offer
from sheets.access import Grant
from sheets.models import Entry, Prompt
from sheets.services import actions, contests, encounters, prompts
from sheets.services.actions import ActionCall
from sheets.services.commands import Changes


def find(grant: Grant, label: str, **where: int) -> tuple[Prompt, Offer]:
    """A waiting prompt and its offer of that label, or else a refusal that says what became of it.

    `where` names the prompt itself, or the entry that caused it.
    """
    candidates = grant.prompts.filter(**where)
    for prompt in candidates.waiting():
        for offer in prompt.choices:
            if offer.label == label:
                return prompt, offer
    ended = candidates.exclude(status=Prompt.Status.WAITING).last()
    raise RuleError(ended.get_status_display() if ended else Prompt.Status.OVERTAKEN.label)


def answer(changes: Changes, grant: Grant, prompt: Prompt, offer: Offer, sent: ActionCall) -> None:
    """`sent` is what was typed into the offer's form. The offer's own values cannot be changed."""
    secret = prompt.gm_only or prompt.cause.audience == Entry.Audience.SECRET
    rolling = replace(sent.rolling, secret=secret)
    call = ActionCall(offer.action, {**sent.inputs, **offer.values}, rolling)
    if prompt.contest:
        contests.answer(changes, prompt.contest, prompt, call)
        return
    play = actions.perform(changes, grant.character, call, answering=prompt)
    if prompt.cause.contest_id:
        _join_contest(changes, prompt.cause)
    if play.outcome.initiative:
        encounters.change_initiative(changes, grant, play.outcome.initiative, changes.reported[-1])


def _join_contest(changes: Changes, part: Entry) -> None:
    """What a contest left to be done, such as a hit from another game, is undone along with it."""
    for entry in changes.reported:
        if entry.patch:
            entry.batch_id = part.batch_id
            changes.record(entry, report=False)


def withdraw(changes: Changes, grant: Grant, prompt_id: int | None) -> None:
    """Turn down one prompt, or with no id every roll that the GM has asked for."""
    waiting = grant.prompts.waiting().exclude(kind=Prompt.Kind.QUESTION)
    if prompt_id is None:
        withdrawn = list(waiting.filter(kind=Prompt.Kind.REQUEST))
    elif not (withdrawn := list(waiting.filter(pk=prompt_id))):
        raise RuleError("That is no longer waiting.")
    for prompt in withdrawn:
        verb = "Withdrawn" if grant.is_gm else "Turned down"
        entry = Entry(character=grant.character, text=f"{verb}: {prompt}.")
        entry.audience = Entry.Audience.SECRET if prompt.gm_only else Entry.Audience.SHEET
        entry.in_log = prompt.kind == Prompt.Kind.REQUEST  # the GM is waiting for it
        prompts.end(changes, [prompt], Prompt.Status.WITHDRAWN, changes.record(entry))
