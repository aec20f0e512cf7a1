"""Carries wakes to the switchboard: from this process's threads, and through PostgreSQL from other processes."""

import asyncio
import json
import logging
from collections.abc import Collection
from typing import Any

import psycopg
from django.db import connection

from live import hub
from live.switchboard import Switchboard

logger = logging.getLogger(__name__)

POLL_SECONDS = 1  # On SQLite the poll is the only news of another process, such as a management command.
POSTGRESQL_POLL_SECONDS = 5
RECONNECT_SECONDS = 1


async def run(switchboard: Switchboard) -> None:
    loop = asyncio.get_running_loop()

    def receiver(topic: str, ids: Collection[int]) -> None:
        loop.call_soon_threadsafe(switchboard.wake, topic, ids)

    hub.receivers.append(receiver)
    try:
        if connection.vendor == "postgresql":
            await asyncio.gather(switchboard.run(POSTGRESQL_POLL_SECONDS), _listen(switchboard))
        else:
            await switchboard.run(POLL_SECONDS)
    finally:
        hub.receivers.remove(receiver)


async def _listen(switchboard: Switchboard) -> None:
    parameters: dict[str, Any] = connection.get_connection_params() | {"cursor_factory": None, "autocommit": True}
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(**parameters) as listening:
                await listening.execute(f"LISTEN {hub.CHANNEL}")
                async for notification in listening.notifies():
                    sender, topic, ids = json.loads(notification.payload)
                    if sender != hub.THIS_PROCESS:
                        switchboard.wake(topic, ids)
        except psycopg.OperationalError as error:
            logger.warning("Not hearing other servers; trying again: %s", error)
            await asyncio.sleep(RECONNECT_SECONDS)
