"""What is timed, as plain data: a seeded site describes it, and the timing process sends it."""

import json
import secrets
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlencode

SIZE_TOLERANCE = 0.05
CSRF_SECRET = "b" * 32


class WrongResponse(Exception):
    """A figure for this response would not be a figure for the real page."""


@dataclass(frozen=True)
class Call:
    path: str
    headers: dict[str, str]
    method: str = "GET"
    body: bytes = b""
    status: int = 200
    marks: tuple[str, ...] = ()  # what the response must hold
    size: int | None = None  # how long it was when it was rehearsed
    proof: "Call | None" = None  # sent afterwards, untimed, to see that a write took effect

    def expecting(self, *marks: str, **changes: Any) -> "Call":
        return replace(self, marks=self.marks + marks, **changes)

    def check(self, status: int, body: bytes) -> None:
        text = body.decode(errors="replace")
        if status != self.status:
            fault = f"status {status}: {text[:300]}"
        elif missing := [mark for mark in self.marks if mark not in text]:
            fault = f"no {missing[0]!r}"
        elif self.size is not None and abs(len(body) - self.size) > self.size * SIZE_TOLERANCE + 100:
            fault = f"{len(body)} bytes, not {self.size}"
        else:
            return
        raise WrongResponse(f"{self.method} {self.path}: {fault}")


@dataclass(frozen=True)
class Person:
    """Someone signed in, who holds an API token too."""

    cookie: str
    token: str = ""

    def get(self, path: str, *, htmx: bool = False) -> Call:
        headers = {"Cookie": f"{self.cookie}; csrftoken={CSRF_SECRET}"}
        return Call(path, headers | ({"HX-Request": "true"} if htmx else {}))

    def post(self, path: str, **fields: Any) -> Call:
        """As a page's form sends it, with a request key."""
        headers = self.get(path, htmx=True).headers | {"Content-Type": "application/x-www-form-urlencoded"}
        fields |= {"request_key": secrets.token_hex(16), "csrfmiddlewaretoken": CSRF_SECRET}
        return Call(path, headers, "POST", urlencode(fields, doseq=True).encode(), status=204)

    def api(self, path: str, body: dict[str, Any] | None = None) -> Call:
        headers = {"Authorization": f"Bearer {self.token}"}
        if body is None:
            return Call(path, headers)
        headers |= {"Content-Type": "application/json", "Idempotency-Key": secrets.token_hex(16)}
        return Call(path, headers, "POST", json.dumps(body).encode())


@dataclass
class Probe:
    """A read has one call, which is repeated. A write has a call for each time that it is timed."""

    name: str
    calls: list[Call]
    target: float = 3
    row: str = ""  # the row of the table that it is summed up in, if it has none of its own
    queries: int = 0

    @property
    def is_read(self) -> bool:
        return len(self.calls) == 1


@dataclass(frozen=True)
class Room:
    """A scene and some who play in it, each with their character's id."""

    scene_id: int
    path: str
    players: list[tuple[Person, int]]


@dataclass
class Plan:
    probes: list[Probe]
    room: Room
    long_scene: Call
    untimed: dict[str, str] = field(default_factory=dict)  # routes, each with the reason
