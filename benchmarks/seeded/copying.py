"""Bulk data: rows that the real actions wrote, copied by the database."""

from django.db import connection
from django.db.models import Max, Model, QuerySet


def copy(originals: QuerySet, count: int, **columns: str) -> range:
    """Adds `count` rows, going round the originals, and returns their ids.

    `columns` gives SQL for whatever differs, in which `n` counts the copies from 0.
    """
    model, quote = originals.model, connection.ops.quote_name
    table, ids = model._meta.db_table, sorted(originals.values_list("pk", flat=True))
    names = [field.column for field in model._meta.concrete_fields if not field.primary_key]
    values = ", ".join(columns.get(name, f"original.{quote(name)}") for name in names)
    places = ", ".join(f"({place}, {pk})" for place, pk in enumerate(ids))
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            INSERT INTO {table} ({", ".join(map(quote, names))})
            WITH RECURSIVE
                laps (start) AS (SELECT 0 UNION ALL SELECT start + {len(ids)} FROM laps WHERE start < {count}),
                places (place, pk) AS (VALUES {places})
            SELECT {values}
            FROM (
                SELECT start + place AS n, pk FROM laps, places WHERE start + place < {count} ORDER BY 1 LIMIT {count}
            ) AS numbers CROSS JOIN {table} AS original
            WHERE original.id = numbers.pk ORDER BY n
            """
        )
    last = model._base_manager.aggregate(last=Max("pk"))["last"]
    return range(last - count + 1, last + 1)


def copy_one(original: Model, count: int, **columns: str) -> range:
    return copy(type(original)._base_manager.filter(pk=original.pk), count, **columns)


def going_round(ids: range) -> str:
    """SQL that gives each copy the next of these ids."""
    return f"{ids.start} + n % {len(ids)}"
