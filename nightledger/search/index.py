"""The full-text index, which the database keeps in step by triggers.

It is made after migrations, and not by one. Django alters an SQLite table by making it anew, which loses the table's
own triggers and fails on any other that names it.
"""

from collections.abc import Sequence
from types import ModuleType
from typing import Any

from django.db import connection, transaction

from nightledger.search import postgresql, sqlite
from nightledger.search.sources import SOURCES, Source

INDEXED_APPS = {"scenes", "characters"}


def install(**signal: Any) -> None:
    """Build whatever part of the index is missing."""
    tables = set(connection.introspection.table_names())
    if all(source.table in tables for source in SOURCES):
        for source in SOURCES:
            if source.index not in tables:
                _run(_dialect().drop(source) + _dialect().create(source))


def stand_aside(plan: Sequence[tuple[Any, bool]], **signal: Any) -> None:
    if any(migration.app_label in INDEXED_APPS for migration, _ in plan):
        drop()


def drop() -> None:
    _run([statement for source in SOURCES for statement in _dialect().drop(source)])


def matching(source: Source, campaign_id: int, words: Sequence[str], *, before: int, limit: int) -> list[int]:
    """The ids of the campaign's rows that hold every word, newest first, whoever may see them."""
    with connection.cursor() as cursor:
        cursor.execute(*_dialect().select(source, campaign_id, words, before, limit))
        return [row[0] for row in cursor.fetchall()]


def _dialect() -> ModuleType:
    return postgresql if connection.vendor == "postgresql" else sqlite


def _run(statements: list[str]) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
