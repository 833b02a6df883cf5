"""Telling listeners, in every process, once the transaction has committed."""

import json
from functools import partial

from django.db import connection, transaction

from sheets.live.hub import ENDED, Message, hub

CHANNEL = "tableside"


def changed(topics: list[str], subject: object, revision: int = 0) -> None:
    message = Message(topics=topics, subject=str(subject), revision=revision)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(message)])
    else:
        transaction.on_commit(partial(hub.deliver_from_thread, message))


def end(*topics: str) -> None:
    """Close these topics' streams. Browsers reconnect, and their access is checked afresh."""
    changed(list(topics), ENDED)
