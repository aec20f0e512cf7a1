"""Querysets whose SQL is built once. The ORM takes several times longer to build a query than to run it.

Only SQL is kept, never rows: every call asks the database.
"""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from datetime import UTC, datetime, timedelta
from functools import lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Model, QuerySet
from django.http import Http404

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

MOST_SHAPES = 128  # kept for each query: its roles, keywords and lengths of list
MOST_VALUES = 100  # Past this, rows cost more than the query does.
# Values that no query holds by itself. Where one turns up in the SQL's parameters, the real one goes.
MARKERS: dict[type, Callable[[int], Any]] = {
    int: lambda number: 7_777_777_000_000 + number * 1000,
    str: lambda number: f"<argument {number}>",
    datetime: lambda number: datetime(7777, 1, 1, tzinfo=UTC) + timedelta(days=number),
}


class _Blank(NamedTuple):
    """An argument without its value."""

    kind: type
    number: int
    parts: tuple[tuple[str, Any], ...]


def prepared(build: Callable[Arguments, "QuerySet[Any, Row]"]) -> Callable[Arguments, list[Row]]:
    """Turns a function that returns a queryset into one that returns its rows.

    `build` is called with stand-ins, so it may only hand its positional arguments to the ORM: numbers, text, times,
    records, and lists of them. Of a record it can read the id and what the model names in `SHAPES_QUERIES`; anything
    else raises. Keyword arguments are passed as they are, with separate SQL for each value.
    """
    call: Callable[..., QuerySet[Any, Row]] = build

    @lru_cache(MOST_SHAPES)
    def compile_for(blanks: tuple[Any, ...], **keywords: Any) -> "_Compiled":
        first, again = (_Compiled(call(*map(_stand_in, blanks), **keywords)) for _ in range(2))
        if first.parameters != again.parameters:
            raise TypeError(f"{build.__name__} depends on more than its arguments, such as on the time.")
        return first

    @wraps(build)
    def fetch(*arguments: Any, **keywords: Any) -> list[Row]:
        values: list[Any] = []
        blanks = tuple(_blank(each, values) for each in arguments)
        # The ORM answers for itself where no row can match: an id too large for the database, or an empty list.
        fits = all(abs(each) <= BigIntegerField.MAX_BIGINT for each in values if isinstance(each, int))
        if fits and len(values) <= MOST_VALUES:
            with suppress(EmptyResultSet):
                return compile_for(blanks, **keywords).fetch(values)
        return list(call(*arguments, **keywords))

    return fetch


class _Compiled:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.queryset = queryset
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        columns = [column for column, _, _ in self.compiler.select[: self.compiler.col_count]]
        converters = self.compiler.get_converters(columns)
        self.compiler.get_converters = lambda _: converters

    def fetch(self, values: list[Any]) -> list[Any]:
        """Lets the queryset read its rows as usual, through copies that are this thread's own."""
        compiler = copy(self.compiler)
        compiler.connection = connection = connections[DEFAULT_DB_ALIAS]

        def adapted(value: Any) -> Any:
            return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value

        real = {adapted(_marker(type(value), number)): value for number, value in enumerate(values)}
        given = (real.get(each, each) for each in self.parameters)
        parameters = tuple(each.pk if isinstance(each, Model) else adapted(each) for each in given)
        compiler.as_sql = lambda: (self.sql, parameters)
        queryset: Any = object.__new__(type(self.queryset))  # `all()` would copy the whole query, and `copy` run it.
        vars(queryset).update(vars(self.queryset), _query=copy(self.queryset.query))
        queryset.query.get_compiler = lambda *_, **__: compiler
        # As `scene.seats` does, tell each row of the record that it was reached from.
        queryset._known_related_objects = {
            field: {real[marker].pk: real[marker] for marker in known}
            for field, known in queryset._known_related_objects.items()
        }
        return list(queryset)


def _blank(argument: Any, values: list[Any]) -> Any:
    if isinstance(argument, list):
        return tuple(_blank(each, values) for each in argument)
    values.append(argument)
    number, parts = (
        len(values) - 1,
        ((name, getattr(argument, name)) for name in getattr(argument, "SHAPES_QUERIES", ())),
    )
    shape = tuple((name, _blank(part, values) if isinstance(part, Model) else part) for name, part in parts)
    return _Blank(type(argument), number, shape)


def _stand_in(blank: Any) -> Any:
    if not isinstance(blank, _Blank):
        return [_stand_in(each) for each in blank]
    marker = _marker(blank.kind, blank.number)
    if not issubclass(blank.kind, Model):
        return marker
    record = blank.kind.from_db(DEFAULT_DB_ALIAS, ["id"], [marker])
    for name, part in blank.parts:
        setattr(record, name, _stand_in(part) if isinstance(part, _Blank) else part)
    return record


def _marker(kind: type, number: int) -> Any:
    return MARKERS[int if issubclass(kind, Model) else kind](number)


def found(rows: list[Row]) -> Row:
    """The one row that an address names."""
    if not rows:
        raise Http404
    return rows[0]
