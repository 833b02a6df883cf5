"""Telling a full disk from other faults."""

import errno
import os
import sqlite3
import tempfile
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import OperationalError, connection

PROBE_BYTES = 256 * 1024  # more than one change writes
REMEMBERED_SECONDS = 60
FULL = (errno.ENOSPC, errno.EDQUOT)
POSTGRES_DISK_FULL = "53100"


def probe() -> OSError | None:
    """Why the data folder cannot be written to. Unlike its free space, a write shows quotas too."""
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
            file.write(os.urandom(PROBE_BYTES))
    except OSError as error:
        return error
    return None


def is_cause_of(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in FULL
    if not isinstance(error, OperationalError):
        return False
    cause: Any = error.__cause__
    if isinstance(cause, sqlite3.Error):
        # When SQLite cannot grow its index file it reports only an I/O error.
        return cause.sqlite_errorcode == sqlite3.SQLITE_FULL or is_cause_of(probe())
    return getattr(cause, "sqlstate", None) == POSTGRES_DISK_FULL


def remember_full() -> None:
    cache.set("disk-full", True, REMEMBERED_SECONDS)


def is_full() -> bool:
    """Postgres's disk is out of our sight, so it is judged by the writes that have just failed."""
    if connection.vendor == "sqlite":
        return is_cause_of(probe())
    return bool(cache.get("disk-full"))
