"""Keeps slow senders from tying up the few threads that serve pages."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

Application = Callable[[Any, Any, Any], Awaitable[None]]

READ_AHEAD_BYTES = 512 * 1024  # Every form fits. Only an upload goes on arriving once it has a thread.
SILENCE_SECONDS = 30


def receive_first(application: Application) -> Application:
    """Waits for a request's body before passing it on, and gives up on a sender who falls silent."""

    async def wrapped(scope: Any, receive: Any, send: Any) -> None:
        async def receive_in_time() -> dict[str, Any]:
            try:
                async with asyncio.timeout(SILENCE_SECONDS):
                    return await receive()
            except TimeoutError:
                return {"type": "http.disconnect"}

        async def replay() -> dict[str, Any]:
            return arrived.popleft() if arrived else await receive_in_time()

        arrived: deque[dict[str, Any]] = deque()
        size = 0
        while size < READ_AHEAD_BYTES:
            message = await receive_in_time()
            if message["type"] == "http.disconnect":  # Half a form must not be acted on.
                await send({"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]})
                await send({"type": "http.response.body"})
                return
            arrived.append(message)
            size += len(message.get("body", b""))
            if not message.get("more_body"):
                break
        await application(scope, replay, send)

    return wrapped
