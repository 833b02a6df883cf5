"""Telling listeners, in every process, once the transaction has committed."""

import json
from functools import partial

from django.db import connection, transaction

from sheets.live.hub import ENDED, Message, hub

CHANNEL = "tableside"


def send(messages: list[Message]) -> None:
    """In one query, but as a notification each, since one holds at most 8,000 bytes."""
    if not messages:
        return
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_notify(%s, payload) FROM unnest(%s::text[]) AS payload",
                [CHANNEL, [json.dumps(message) for message in messages]],
            )
    else:
        transaction.on_commit(partial(hub.deliver_from_thread, *messages))


def ending(topic: str) -> Message:
    return Message(topics=[topic], subject=ENDED, revision=0)


def end(topic: str) -> None:
    """Close a topic's streams. Browsers reconnect, and their access is checked afresh."""
    send([ending(topic)])
