"""The servers that are timed: the floor, and `nightledger serve` on a throw-away site."""

import multiprocessing
import os
import pkgutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import django

from benchmarks.client import HOST, Client
from benchmarks.probes import Call
from nightledger.environment import SITE_VARIABLES

NIGHTLEDGER = str(Path(sys.executable).with_name("nightledger"))
LONGEST_START = 120


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    started_at: float


@dataclass(frozen=True)
class Floor:
    port: int
    page: Call


@dataclass(frozen=True)
class Site:
    directory: Path
    database_url: str = ""

    @property
    def environment(self) -> dict[str, str]:
        """Default settings, whatever site this machine is configured for."""
        kept = {
            name: value
            for name, value in os.environ.items()
            if name not in (*SITE_VARIABLES, "PYTHONDONTWRITEBYTECODE") and not name.startswith("NIGHTLEDGER_")
        }
        return kept | {
            "DJANGO_SETTINGS_MODULE": "nightledger.settings",
            "NIGHTLEDGER_DATA_DIR": str(self.directory),
            "NIGHTLEDGER_ENV_FILE": os.devnull,
            "DATABASE_URL": self.database_url,
        }

    def run(self, function: str, *arguments: Any) -> Any:
        """Calls "module:function" of `benchmarks.seeded` in a new process, since Django knows one site for life."""
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            return pool.submit(_run_inside, self.environment, function, arguments).result()

    @contextmanager
    def serving(self) -> Iterator[Server]:
        with _serving([NIGHTLEDGER, "serve", "--port"], self.directory / "server.log", self.environment) as server:
            yield server


@contextmanager
def serving_floor(directory: Path) -> Iterator[Floor]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("floor.py"))]
    with _serving(command, directory / "floor.log", Site(directory).environment) as server:
        with closing(Client(server.port)) as client:
            cookies = client.send(Call("/login", {})).headers.get_all("Set-Cookie", [])
        headers = {"Cookie": "; ".join(cookie.partition(";")[0] for cookie in cookies)}
        yield Floor(server.port, Call("/", headers, marks=("player49",)))


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def _run_inside(environment: dict[str, str], function: str, arguments: tuple[Any, ...]) -> Any:
    os.environ.clear()
    os.environ.update(environment, NIGHTLEDGER_LOG_LEVEL="WARNING")
    sys.stdout = sys.stderr  # Standard output is for the figures.
    django.setup()
    return pkgutil.resolve_name(f"benchmarks.seeded.{function}")(*arguments)


@contextmanager
def _serving(command: list[str], log: Path, environment: dict[str, str]) -> Iterator[Server]:
    port, started_at = free_port(), time.perf_counter()
    with (
        log.open("w") as output,
        subprocess.Popen([*command, str(port)], env=environment, stdout=output, stderr=output) as process,
    ):
        try:
            while not _listens(port):
                if process.poll() is not None or time.perf_counter() > started_at + LONGEST_START:
                    raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()}")
                time.sleep(0.01)
            yield Server(port, process.pid, started_at)
        finally:
            process.terminate()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
