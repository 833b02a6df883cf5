"""Deleting what has outlived its use: when the server starts, and every hour after that."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from sheets.models import Draft, Receipt, Upload

logger = logging.getLogger(__name__)

INTERVAL = timedelta(hours=1)
ROWS_AT_A_TIME = 500  # on SQLite, every tap waits while a deletion runs


class Housekeeper:
    def __init__(self) -> None:
        self.discarded_drafts: set[UUID] = set()

    def tidy(self) -> None:
        now = timezone.now()
        _delete(Session.objects.filter(expire_date__lt=now))
        _delete(Receipt.objects.filter(created__lt=now - Receipt.KEPT))
        _delete(Upload.objects.filter(created__lt=now - Upload.KEPT))
        # A draft goes in the second round that finds it discarded, which leaves time for Undo.
        discarded = Draft.objects.filter(discarded=True)
        found = set(discarded.values_list("pk", flat=True))
        _delete(discarded, list(found & self.discarded_drafts))
        self.discarded_drafts = found


def _delete(rows: QuerySet[Any], keys: list[Any] | None = None) -> None:
    if keys is None:
        keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), ROWS_AT_A_TIME):
        rows.filter(pk__in=keys[start : start + ROWS_AT_A_TIME]).delete()


def start(disconnect: Callable[[], None]) -> None:
    """Keep house in a thread of its own, which calls `disconnect` after each round."""

    def keep_house() -> None:
        housekeeper = Housekeeper()
        while True:
            try:
                housekeeper.tidy()
            except Exception:  # such as a database that is down: the next round must still run
                logger.exception("Housekeeping failed, and will be tried again.")
            disconnect()
            time.sleep(INTERVAL.total_seconds())

    threading.Thread(target=keep_house, name="housekeeping", daemon=True).start()
