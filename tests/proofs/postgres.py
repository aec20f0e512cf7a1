"""A PostgreSQL of a test's own, which it may crash."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from django.db import connection

from tests.server import free_port, installed

ACCOUNT = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.


class Postgres:
    def __init__(self, directory):
        self.directory, self.port = directory, free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.program = installed("pg_ctl", *sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), reverse=True))
        self._control("initdb", "--options", "--username postgres --auth trust --encoding UTF8 --no-locale --no-sync")

    def start(self):
        options = f"-p {self.port} -k {self.directory} -c listen_addresses=127.0.0.1"
        self._control("start", "--timeout", "180", "--log", "log", "--options", options)

    def crash(self):
        """With no checkpoint and no goodbye, so that the next start has to recover."""
        self._control("stop", "--mode", "immediate")
        _hang_up()

    def _control(self, *arguments):
        command = [self.program, *arguments, "--pgdata", "data", "--silent"]
        subprocess.run(command, cwd=self.directory, user=ACCOUNT, check=True)


@contextmanager
def own_postgres():
    """Meanwhile the ORM uses it too. It is empty until a server has started on it."""
    usual = dict(connection.settings_dict)
    with tempfile.TemporaryDirectory() as directory:
        if ACCOUNT:
            shutil.chown(directory, ACCOUNT)
        postgres = Postgres(directory)
        postgres.start()
        try:
            _hang_up()
            connection.settings_dict.update(HOST="127.0.0.1", PORT=postgres.port, USER="postgres", NAME="postgres")
            yield postgres
        finally:
            connection.settings_dict.update(usual)
            _hang_up()
            if (Path(directory) / "data" / "postmaster.pid").exists():
                postgres.crash()


def _hang_up():
    connection.close()
    connection.close_pool()
