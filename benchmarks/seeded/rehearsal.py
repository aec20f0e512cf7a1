"""Tries a call inside this process and takes it back, to learn its status, size and query count."""

from dataclasses import dataclass

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.client import HOST
from benchmarks.probes import Call, Probe
from pages import rates

_client = Client(enforce_csrf_checks=True, headers={"Host": HOST})


@dataclass(frozen=True)
class Rehearsal:
    status: int
    body: bytes
    queries: list[str]


def rehearse(*calls: Call) -> Rehearsal:
    """What the last call does, after any that must come before it."""
    with transaction.atomic():
        for call in calls:
            result = perform(call)
        transaction.set_rollback(True)
    rates.counts.reset()
    return result


def perform(call: Call) -> Rehearsal:
    _client.cookies.clear()
    with CaptureQueriesContext(connection) as captured:
        response = _client.generic(
            call.method, call.path, call.body, call.headers.get("Content-Type", ""), headers=call.headers
        )
        body = response.getvalue()
    return Rehearsal(response.status_code, body, [each["sql"] for each in captured if "SAVEPOINT" not in each["sql"]])


def read(name: str, call: Call, target: float = 3, row: str = "", result: Rehearsal | None = None) -> Probe:
    result = result or rehearse(call)
    call.check(result.status, result.body)
    ending = ["</html>"] if b"</html>" in result.body else []
    return Probe(name, [call.expecting(*ending, size=len(result.body))], target, row, len(result.queries))


def write(name: str, calls: list[Call], target: float = 3, row: str = "", after: tuple[Probe, ...] = ()) -> Probe:
    result = rehearse(*(each.calls[0] for each in after), calls[0])
    calls[0].check(result.status, result.body)
    return Probe(name, calls, target, row, len(result.queries))
