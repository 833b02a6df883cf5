"""Applying an intent exactly once, however often the browser sends it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from django.db import IntegrityError, transaction

from rules.core.errors import RuleError
from sheets.access import Grant, Seat
from sheets.models import Entry, Receipt, User

A = TypeVar("A", Grant, Seat)


@dataclass
class Result(Generic[A]):
    """The state after an intent, with the entries that it made or the reason that it made none."""

    access: A
    entries: list[Entry] = field(default_factory=list)
    refusal: RuleError | None = None


def submit(
    user: User, key: str, look_up: Callable[[bool], A], work: Callable[[A], Iterable[Entry | None]]
) -> Result[A]:
    """`look_up` checks access, and locks the row if it is passed True.

    The receipt goes in last, in the same transaction. For a repeat it cannot, and that rolls
    the repeat back; so the usual case pays for no look-up.
    """
    try:
        with transaction.atomic():
            access = look_up(True)
            entries = [entry for entry in work(access) if entry]
            Receipt.objects.create(user=user, key=key, entries=[entry.pk for entry in entries])
    except (RuleError, IntegrityError) as error:
        access = look_up(False)
        if receipt := Receipt.objects.filter(user=user, key=key).first():
            return Result(access, list(access.entries.filter(pk__in=receipt.entries).reverse()))
        if isinstance(error, IntegrityError):
            raise
        return Result(access, refusal=error)
    return Result(access, entries)
