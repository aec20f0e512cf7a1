"""Brings the database and the static files up to date, doing nothing when they already are."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

UNUSED = ("redoc*",)  # Megabytes of an API viewer that the site does not show.
ADVISORY_LOCK = 0x4E4C4447  # Any number, so long as every server uses the same.


def prepare() -> None:
    from nightledger.search import index  # It needs Django set up.

    with _one_server_at_a_time():
        _migrate()
        index.install()  # Migrating does this last, so a crash may have left it undone.
        _collect_static()


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        click.echo("Bringing the database up to date…")
        call_command("migrate", interactive=False, verbosity=0)


def _collect_static() -> None:
    sources = sorted(Path(storage.path(name)) for finder in get_finders() for name, storage in finder.list(UNUSED))
    digest = hashlib.sha256()
    for source in sources:
        digest.update(bytes(source) + source.read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".sources"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        # Cleared, because Django would otherwise keep a newer copy of a file that a downgrade has replaced.
        call_command("collectstatic", interactive=False, clear=True, ignore_patterns=list(UNUSED), verbosity=0)
        stamp.write_text(digest.hexdigest())
