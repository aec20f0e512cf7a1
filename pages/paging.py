"""Keyset paging: a late page costs what the first does."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core import signing
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest

from pages.prepared import prepared

PAGE_SIZE = 50

Row = TypeVar("Row")


@dataclass(frozen=True)
class Page(Generic[Row]):
    items: list[Row]
    next_url: str  # empty on the last page

    def __iter__(self) -> Iterator[Row]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)


def paged(
    request: HttpRequest,
    rows: "QuerySet[Any, Row]",
    order: Sequence[str] = ("-id",),
    *,
    size: int = PAGE_SIZE,
    parameter: str = "after",
) -> Page[Row]:
    """The page that the address asks for. `order` names the rows' own fields, none null and the last unique."""
    signer = _signer(rows.model, order)
    with suppress(KeyError, signing.BadSignature):  # no cursor, or a mangled one: the first page
        rows = rows.filter(_past(order, signer.unsign_object(request.GET[parameter])))
    return _page(request, list(rows.order_by(*order)[: size + 1]), signer, order, size, parameter)


def pager(
    rows_of: "Callable[..., QuerySet[Any]]", order: Sequence[str], *, size: int, parameter: str
) -> Callable[..., Page[Any]]:
    """`paged` for a busy list of records, called as `(request, *arguments)`. Its first page's query is `prepared`."""
    first_page = prepared(lambda *arguments: rows_of(*arguments).order_by(*order)[: size + 1])

    def page(request: HttpRequest, *arguments: Any) -> Page[Any]:
        if parameter in request.GET:
            return paged(request, rows_of(*arguments), order, size=size, parameter=parameter)
        found = first_page(*arguments)
        return _page(request, found, _signer(type(found[0]), order), order, size, parameter) if found else Page([], "")

    return page


def _signer(model: type[Model], order: Sequence[str]) -> signing.Signer:
    """Cursors are signed, so that no value reaches the query but one that came from these same columns."""
    return signing.Signer(salt=f"paging {model._meta.label} {' '.join(order)}")


def _page(
    request: HttpRequest, found: list[Row], signer: signing.Signer, order: Sequence[str], size: int, parameter: str
) -> Page[Row]:
    if len(found) <= size:
        return Page(found, "")
    last = found[size - 1]
    values = last if isinstance(last, dict) else vars(last)
    query = request.GET.copy()
    query[parameter] = signer.sign_object([str(values[key.lstrip("-")]) for key in order])
    return Page(found[:size], f"{request.path}?{query.urlencode()}")


def _past(order: Sequence[str], values: Sequence[str]) -> Q:
    name, beyond = order[0].lstrip("-"), "lt" if order[0].startswith("-") else "gt"
    past = Q(**{f"{name}__{beyond}": values[0]})
    if len(order) == 1:
        return past
    # The outer bound is what lets an index start at the cursor.
    return Q(**{f"{name}__{beyond}e": values[0]}) & (past | _past(order[1:], values[1:]))
