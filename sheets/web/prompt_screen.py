"""The prompts that wait for one viewer, outside the cards of contests."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Prefetch, prefetch_related_objects
from django.urls import reverse

from sheets import access
from sheets.access import Grant, Seat
from sheets.models import Character, Contest, Entry, Prompt, User
from sheets.models.prompts import PromptQuerySet
from sheets.web import buttons
from sheets.web.buttons import Button
from sheets.web.contest_cards import report_of


@dataclass(frozen=True)
class Waiting:
    """`name` is empty on the character's own sheet. A contest's question cannot be turned down."""

    id: int
    kind: str
    name: str
    text: str
    buttons: list[Button]
    withdraw_url: str
    is_urgent: bool


SHOWN = ("kind", "character", "cause", "contest", "text", "offers", "owed")

# Prefetched, not joined: most pages have no prompt, and then pay for neither.
RELATED = (
    Prefetch("character", Character.objects.only("name", "game").order_by()),
    Prefetch("contest", Contest.objects.defer("state").order_by()),
)


def _light(prompts: PromptQuerySet) -> PromptQuerySet:
    return prompts.only(*SHOWN).prefetch_related(*RELATED)


def _is_urgent(prompt: Prompt) -> bool:
    """Someone else began it and waits: a roll that is asked for, or an offer that says so."""
    return prompt.kind != Prompt.Kind.OFFER or any(offer.urgent for offer in prompt.choices)


def _waiting(prompt: Prompt, named: bool) -> Waiting:
    text = "The GM asks:" if prompt.kind == Prompt.Kind.REQUEST else prompt.text
    withdraw = reverse("character:withdraw_prompt", args=[prompt.character_id, prompt.pk])
    if prompt.contest:
        text = f"{report_of(prompt.contest, in_full=False).recap} {text}"
        withdraw = ""
    name = prompt.character.name if named else ""
    choices = buttons.for_prompt(prompt)
    return Waiting(prompt.pk, prompt.kind, name, text, choices, withdraw, _is_urgent(prompt))


def for_player(user: User) -> list[Waiting]:
    return [_waiting(prompt, named=True) for prompt in _light(access.prompts_for(user))]


def for_sheet(grant: Grant) -> dict[str, list[Waiting]]:
    """What must be answered goes on top, for any of the viewer's characters. Offers go lower."""
    if not (grant.user and grant.can_edit):
        return {"asked": for_player(grant.user) if grant.user else [], "offers": []}
    character = grant.character
    own = list(grant.prompts.waiting().filter(contest=None).only(*SHOWN))
    for prompt in own:
        prompt.character = character
    elsewhere = _light(access.prompts_for(grant.user).exclude(character=character))
    # A wound's notice has its own buttons, which answer these same prompts.
    in_notices = [(offer.action, offer.values) for offer in character.notice_offers]
    return {
        "asked": [
            *(_waiting(each, named=False) for each in own if _is_urgent(each)),
            *(_waiting(each, named=True) for each in elsewhere),
        ],
        "offers": [
            _waiting(each, named=False)
            for each in own
            if not _is_urgent(each)
            if any((offer.action, offer.values) not in in_notices for offer in each.choices)
        ],
    }


def for_party(seat: Seat) -> list[Waiting]:
    """A GM sees who has yet to roll, and what the NPCs owe. Contests here have their own cards."""
    shown = _light(access.prompts_at(seat).exclude(contest__party=seat.party))
    return [_waiting(prompt, named=True) for prompt in shown]


def for_entry(grant: Grant, entry_id: int) -> list[Button]:
    waiting = _light(grant.prompts.waiting().filter(kind=Prompt.Kind.OFFER, cause=entry_id))
    return buttons.for_prompts(waiting)


def attach(entries: Sequence[Entry], is_gm: bool) -> None:
    """Give each entry its waiting offers, as `waiting`. The viewer may change their characters."""
    offers = Prompt.objects.waiting().filter(kind=Prompt.Kind.OFFER)
    answerable = _light(offers if is_gm else offers.filter(gm_only=False))
    prefetch_related_objects(entries, Prefetch("prompts", answerable, to_attr="waiting"))
