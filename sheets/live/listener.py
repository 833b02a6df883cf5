"""This process's one listening connection to Postgres."""

import asyncio
import json
import logging
from typing import Any

import psycopg
from django.db import connection

from sheets.live.hub import hub
from sheets.live.publish import CHANNEL

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
# So that a connection whose server has vanished is noticed within a minute.
KEEPALIVES = {"keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}


async def listen() -> None:
    parameters: dict[str, Any] = KEEPALIVES | connection.get_connection_params()
    del parameters["cursor_factory"], parameters["context"]
    lost = False
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(autocommit=True, **parameters) as link:
                await link.execute(f"LISTEN {CHANNEL}")
                hub.end_all()  # they may have missed something, and catch up as they reconnect
                if lost:
                    logger.info("Live updates have resumed.")
                lost = False
                async for notification in link.notifies():
                    hub.deliver(json.loads(notification.payload))
        except psycopg.Error as error:
            if not lost:
                logger.warning("Live updates have lost the database: %s", error)
            lost = True
            await asyncio.sleep(RETRY_SECONDS)
