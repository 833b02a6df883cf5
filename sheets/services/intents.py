"""Applying an intent exactly once, however often the browser sends it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from django.db import IntegrityError, transaction

from rules.core.errors import RuleError
from sheets.access import Grant, Seat
from sheets.models import Entry, Receipt, User

A = TypeVar("A", Grant, Seat)
Work = Iterable[Entry | None]


@dataclass
class Result(Generic[A]):
    """The state after an intent, with the entries that it made or the reason that it made none."""

    access: A
    entries: list[Entry] = field(default_factory=list)
    refusal: RuleError | None = None


def submit(
    user: User,
    key: str,
    look_up: Callable[[bool], A],
    work: Callable[[A], Work],
    if_refused: Callable[[A], None] | None = None,
) -> Result[A]:
    """`look_up` checks access, and locks the row if it is passed True.

    The receipt goes in last, in the same transaction. For a repeat it cannot, and that rolls
    the repeat back; so the usual case pays for no look-up. A refusal gets a receipt too, or its
    repeat might succeed later, out of order.
    """
    try:
        with transaction.atomic():
            access = look_up(True)
            entries = [entry for entry in work(access) if entry]
            Receipt.objects.create(user=user, key=key, entries=[entry.pk for entry in entries])
            return Result(access, entries)
    except RuleError as error:
        with transaction.atomic():
            access, refused = look_up(True), {"refusal": [error.message, error.field]}
            receipt, first = Receipt.objects.get_or_create(user=user, key=key, defaults=refused)
            if first and if_refused:
                if_refused(access)
    except IntegrityError:
        if not (repeated := Receipt.objects.filter(user=user, key=key).first()):
            raise
        access, receipt = look_up(False), repeated
    entries = list(access.entries.filter(pk__in=receipt.entries).reverse())
    return Result(access, entries, RuleError(*receipt.refusal) if receipt.refusal else None)
