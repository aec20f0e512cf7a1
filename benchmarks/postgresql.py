"""PostgreSQL databases for throw-away sites."""

import os
import secrets
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import click
import psycopg

from benchmarks.client import HOST
from benchmarks.servers import free_port

DEBIAN_VERSIONS = Path("/usr/lib/postgresql")


@contextmanager
def own_cluster() -> Iterator[str]:
    """The address of a new server on loopback, with PostgreSQL's default settings: fsync is on."""
    initdb = shutil.which("initdb") or max(map(str, DEBIAN_VERSIONS.glob("*/bin/initdb")), default=None)
    if initdb is None:
        raise click.ClickException("PostgreSQL is not installed. Pass --postgresql-url, or --database sqlite.")
    owner = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="nightledger-bench-") as directory:

        def run(program: str, *arguments: str) -> None:
            command = [str(Path(initdb).with_name(program)), "-D", "data", *arguments]
            subprocess.run(command, cwd=directory, user=owner, check=True, stdout=subprocess.DEVNULL)

        if owner:
            shutil.chown(directory, owner)
        port = free_port()
        run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync")
        run("pg_ctl", "start", "--wait", "--log=log", f"--options=-h {HOST} -p {port} -k {directory}")
        try:
            yield f"postgres://postgres@{HOST}:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@contextmanager
def new_database(server_url: str) -> Iterator[str]:
    name = f"nightledger_bench_{secrets.token_hex(4)}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
