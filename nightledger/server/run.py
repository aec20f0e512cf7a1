"""What `serve` and `demo` share: one process that is the web server and the background worker."""

import os
import signal
import socket
import sys

import click
import uvicorn

OPEN_FILES = 10_240

port_option = click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))


def address(host: str, port: int) -> str:
    """Where a browser on this machine finds a server that listens on `host`."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def check_port(host: str, port: int) -> None:
    """Fails now, rather than after setting up a site and printing its address."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port."
        ) from None


def _allow_many_sockets() -> None:
    """Each open page holds a file descriptor, and a shell often allows only 256 or 1,024 unless asked."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def run(host: str, port: int, workers: int = 1) -> None:
    # These need Django set up.
    from django.db import connection

    from live import worker

    _allow_many_sockets()
    worker.start()
    connection.close()
    # uvicorn raises the signal again once it has stopped; exiting normally lets temporary files be removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    uvicorn.run(
        "nightledger.asgi:application",
        host=host,
        port=port,
        workers=workers,
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1"),
        timeout_keep_alive=75,
        timeout_graceful_shutdown=10,
        timeout_worker_healthcheck=30,
        # A socket carries single words one way: compression would only cost memory for each.
        ws_per_message_deflate=False,
        ws_max_size=1024,
    )
