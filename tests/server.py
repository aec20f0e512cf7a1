"""Runs the real `nightledger serve` for tests that need sockets, a browser or a restart."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from django.conf import settings
from django.db import connection
from django.test import Client
from websockets.sync.client import connect

NIGHTLEDGER = str(Path(sys.executable).with_name("nightledger"))


def installed(*names):
    """The path of the first of these programs that is here. Without one the test is skipped, except in CI."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "Waited in vain"
        time.sleep(0.05)
    return result


def session_cookie(user):
    client = Client()
    client.force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def site_environment(**overrides):
    """What makes a command use the tests' own data directory and database."""
    environment = dict(os.environ)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Compiling Django afresh would double the time of each start.
    if connection.vendor == "postgresql":
        url = urlsplit(environment["DATABASE_URL"])
        environment["DATABASE_URL"] = url._replace(path=f"/{connection.settings_dict['NAME']}").geturl()
    return environment | {name: str(value) for name, value in overrides.items()}


class Server:
    """A server on the tests' database, unless `environment` says otherwise. Use it in a `with` block."""

    def __init__(self, *arguments, command="serve", **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [NIGHTLEDGER, command, "--port", str(self.port), *arguments]
        self.environment = environment
        self.process = None

    def __enter__(self):
        self._directory = tempfile.TemporaryDirectory()
        self._log = Path(self._directory.name) / "log"
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        self._directory.cleanup()

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        with self._log.open("a") as log:
            environment = site_environment(**self.environment)
            self.process = subprocess.Popen(self.command, env=environment, stdout=log, stderr=log)
        wait_until(self._is_up, seconds=120)

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        self.start()

    def listen(self, user, query="", origin=None):
        """Opens a socket as a signed-in browser would."""
        cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session_cookie(user)}"} if user else {}
        address = f"ws://127.0.0.1:{self.port}/ws/{query}"
        return connect(address, origin=origin or self.url, additional_headers=cookie, proxy=None)

    def client(self, user=None):
        """An HTTP client, which passes the check on forged requests as a page's own forms do."""
        cookies = {settings.SESSION_COOKIE_NAME: session_cookie(user)} if user else {}
        client = httpx.Client(base_url=self.url, cookies=cookies, trust_env=False, verify=False, timeout=30)
        client.event_hooks["request"] = [
            lambda request: request.headers.update({"X-CSRFToken": client.cookies.get("csrftoken", "")})
        ]
        client.get("/account/" if user else "/accounts/login/")
        return client

    def _is_up(self):
        assert self.process.poll() is None, f"The server stopped:\n{self.log}"
        try:
            return httpx.get(f"{self.url}/health", trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False
