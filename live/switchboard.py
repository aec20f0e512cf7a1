"""Keeps this process's sockets by what they listen to, and tells each when that has changed."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol

from channels.db import DatabaseSyncToAsync

from live import hub

logger = logging.getLogger(__name__)

Key = tuple[str, int]  # A topic and an id.


class Listener(Protocol):
    user_id: int
    keys: list[Key]
    trusted_until: float

    def is_allowed(self) -> bool: ...
    async def tell(self, topic: str) -> None: ...
    async def hang_up(self) -> None: ...


def read_versions(keys: Iterable[Key]) -> dict[Key, int]:
    ids = defaultdict(list)
    for topic, pk in keys:
        ids[topic].append(pk)
    return {(topic, pk): version for topic in ids for pk, version in hub.topics[topic].versions(ids[topic]).items()}


def _inspect(keys: set[Key], doubted: set[Listener]) -> tuple[dict[Key, int], set[Listener]]:
    return read_versions(keys), {listener for listener in doubted if not listener.is_allowed()}


class Switchboard:
    def __init__(self) -> None:
        self.listeners: dict[Key, set[Listener]] = {}
        self._versions: dict[Key, int | None] = {}
        self._woken: set[Key] = set()
        self._doubted: set[Listener] = set()
        self._work = asyncio.Event()
        # A thread of its own, so that a crowd reconnecting does not hold up those already here.
        self._inspect = DatabaseSyncToAsync(_inspect, thread_sensitive=False, executor=ThreadPoolExecutor(1))

    def add(self, listener: Listener, versions: dict[Key, int]) -> None:
        for key in listener.keys:
            self.listeners.setdefault(key, set()).add(listener)
            self._versions.setdefault(key, versions.get(key))

    def remove(self, listener: Listener) -> None:
        for key in listener.keys:
            self.listeners.get(key, set()).discard(listener)
            if not self.listeners.get(key):
                self.listeners.pop(key, None)
                self._versions.pop(key, None)

    def wake(self, topic: str, ids: Collection[int]) -> None:
        if topic == hub.RECHECK:
            self._doubted.update(*(self.listeners.get(("user", pk), ()) for pk in ids))
        else:
            self._woken.update((topic, pk) for pk in ids if (topic, pk) in self.listeners)
        if self._woken or self._doubted:
            self._work.set()

    async def run(self, poll_seconds: float) -> None:
        """Passes wakes on as they come, and compares every version now and then in case one was lost."""
        next_poll = time.monotonic() + poll_seconds
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(next_poll - time.monotonic()):
                    await self._work.wait()
            self._work.clear()
            if polling := time.monotonic() >= next_poll:
                next_poll = time.monotonic() + poll_seconds
            try:
                await self._deliver(polling=polling)
            except Exception as error:  # The next poll finds whatever this round missed.
                logger.warning("Live updates are waiting for the database: %r", error)

    async def _deliver(self, *, polling: bool) -> None:
        woken, self._woken = self._woken, set()
        doubted, self._doubted = self._doubted, set()
        keys = set(self.listeners) if polling else woken
        if polling:
            now = time.monotonic()
            doubted |= {each for group in self.listeners.values() for each in group if each.trusted_until < now}
        if not keys and not doubted:
            return
        # Versions are read before anyone is told, so the poll neither repeats a wake nor hides a later change.
        versions, refused = await self._inspect(keys, doubted)
        for listener in refused:
            self.remove(listener)
            await listener.hang_up()
        for key in keys:
            if key in self.listeners and (key in woken or versions.get(key) != self._versions[key]):
                self._versions[key] = versions.get(key)
                for listener in list(self.listeners[key]):
                    await listener.tell(key[0])
