"""What apps know of live updates: register a topic, and wake whoever listens to it.

A socket only ever hears the name of a topic. The page then asks an ordinary view what changed.
"""

import json
import secrets
from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.db import connection, transaction

CHANNEL = "nightledger_live"
IDS_PER_NOTIFY = 300  # PostgreSQL refuses a payload of 8,000 bytes.
RECHECK = "recheck"
THIS_PROCESS = secrets.token_hex(8)


@dataclass(frozen=True)
class Topic:
    may_listen: Callable[[int, int], bool]
    versions: Callable[[Collection[int]], dict[int, int]]


topics: dict[str, Topic] = {}
# Called from any thread with a topic and ids. Empty in a process that serves no sockets.
receivers: list[Callable[[str, Collection[int]], None]] = []


def register(
    topic: str, may_listen: Callable[[int, int], bool], versions: Callable[[Collection[int]], dict[int, int]]
) -> None:
    """`may_listen(user_id, id)` guards the topic; `versions(ids)` gives numbers that change whenever it does."""
    topics[topic] = Topic(may_listen, versions)


def wake(topic: str, *ids: int) -> None:
    """Once the current transaction commits, wakes the listeners in this process and every other."""

    def wake_here() -> None:
        for receiver in receivers:
            receiver(topic, ids)

    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for start in range(0, len(ids), IDS_PER_NOTIFY):
                payload = json.dumps([THIS_PROCESS, topic, ids[start : start + IDS_PER_NOTIFY]])
                cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])
    transaction.on_commit(wake_here, robust=True)


def recheck(user_id: int) -> None:
    """Closes at once, instead of within minutes, any socket that this person has lost the right to."""
    wake(RECHECK, user_id)
