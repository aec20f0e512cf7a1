"""Keyset paging: a late page costs what the first does."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core import signing
from django.db.models import Q, QuerySet
from django.http import HttpRequest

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
    # Signed, so that no value reaches the query but one that came from these same columns.
    signer = signing.Signer(salt=f"paging {rows.model._meta.label} {' '.join(order)}")
    with suppress(KeyError, signing.BadSignature):  # no cursor, or a mangled one: the first page
        rows = rows.filter(_past(order, signer.unsign_object(request.GET[parameter])))
    found = list(rows.order_by(*order)[: size + 1])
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
