"""The socket at /ws/. It hears "user" for its own person, and "scene" too if it was opened with ?scene=ID."""

import random
import time
from contextlib import suppress
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie

from live import hub
from live.switchboard import Key, Switchboard, read_versions

PATH = "/ws/"
MAX_SOCKETS_PER_PERSON = 100
MAX_ID_DIGITS = 18
RECHECK_SECONDS = (120, 300)  # Spread out, so that a crowd that arrived together is not checked together.


class Socket(AsyncWebsocketConsumer):
    def __init__(self, switchboard: Switchboard) -> None:
        super().__init__()
        self.switchboard = switchboard
        self.session_key: str | None = None
        self.user_id = 0
        self.keys: list[Key] = []
        self.trusted_until = 0.0

    async def connect(self) -> None:
        versions = await database_sync_to_async(self._admit)()
        if versions is None or len(self.switchboard.listeners.get(self.keys[0], ())) >= MAX_SOCKETS_PER_PERSON:
            await self.close()
        else:
            await self.accept()
            self.switchboard.add(self, versions)

    async def __call__(self, *connection: Any) -> None:
        try:
            await super().__call__(*connection)
        finally:
            self.switchboard.remove(self)

    async def tell(self, topic: str) -> None:
        with suppress(OSError, RuntimeError):  # The other end has just gone.
            await self.send(topic)

    async def hang_up(self) -> None:
        with suppress(OSError, RuntimeError):
            await self.close()

    def is_allowed(self) -> bool:
        return self._signed_in_as() == self.user_id and self._may_listen()

    def _admit(self) -> dict[Key, int] | None:
        headers = {name.decode("latin1"): value.decode("latin1") for name, value in self.scope["headers"]}
        asked = dict(parse_qsl(self.scope["query_string"].decode("latin1")))
        if self.scope["path"] != PATH or not _is_own_origin(headers):
            return None
        if not all(name in hub.topics and pk.isdecimal() and len(pk) <= MAX_ID_DIGITS for name, pk in asked.items()):
            return None
        self.session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
        if (user_id := self._signed_in_as()) is None:
            return None
        self.user_id = user_id
        self.keys = [("user", user_id), *((topic, int(pk)) for topic, pk in asked.items())]
        return read_versions(self.keys) if self._may_listen() else None

    def _signed_in_as(self) -> int | None:
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        return auth.get_user(request).pk

    def _may_listen(self) -> bool:
        self.trusted_until = time.monotonic() + random.uniform(*RECHECK_SECONDS)
        return all(hub.topics[topic].may_listen(self.user_id, pk) for topic, pk in self.keys)


def _is_own_origin(headers: dict[str, str]) -> bool:
    """Browsers send cookies with a socket that another site opens, so its origin is the only proof that it is ours."""
    host = headers.get("host")
    return headers.get("origin") in (settings.SITE_URL, f"http://{host}", f"https://{host}")
