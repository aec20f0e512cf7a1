"""The whole site as one ASGI application: static files, pages and sockets."""

import asyncio
import gc
import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from servestatic import ServeStaticASGI

from live import relay
from live.sockets import Socket
from live.switchboard import Switchboard
from nightledger.server.bodies import receive_first

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nightledger.settings")

# Django's ASGI handler changes thread for each middleware, and opens a connection to the database for each request.
# Its WSGI handler in a small pool of threads does neither.
pages = receive_first(WSGIMiddleware(get_wsgi_application(), workers=settings.REQUEST_THREADS))  # type: ignore[arg-type]
http = ServeStaticASGI(pages, root=settings.STATIC_ROOT, prefix=settings.STATIC_URL)
switchboard = Switchboard()


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "http":
        await http(scope, receive, send)
    elif scope["type"] == "websocket":
        await Socket(switchboard)(scope, receive, send)
    else:
        await lifespan(receive, send)


async def lifespan(receive: Any, send: Any) -> None:
    await receive()
    await asyncio.to_thread(get_resolver().check)  # Imports every view now, so that a broken one stops the start.
    gc.freeze()  # What is loaded by now lives for good; the collector need not walk it during requests.
    gc.set_threshold(10_000)  # Most requests then end before it looks, and so never age into a full collection.
    relaying = asyncio.create_task(relay.run(switchboard))
    await send({"type": "lifespan.startup.complete"})
    await receive()
    relaying.cancel()
    await send({"type": "lifespan.shutdown.complete"})
