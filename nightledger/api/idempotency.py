"""One effect for each Idempotency-Key. The key is stored in the write's own transaction, so both last or neither."""

import hashlib
from collections.abc import Callable

from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse

from accounts.models import RequestKey, User
from rules.explanation import Refused

HEADER = "Idempotency-Key"
LONGEST_KEY = 255


def once(request: HttpRequest, user: User, key: str | None, respond: Callable[[], str]) -> HttpResponse:
    """`respond` does the work and returns its JSON."""
    if key is None:
        return _json(respond())
    stored_as = f"api:{_digest(key.encode())}"
    asked = _digest(f"{request.method} {request.path} ".encode() + request.body)
    if first := RequestKey.objects.filter(user=user, key=stored_as).values_list("reply", flat=True).first():
        if first["request"] != asked:
            raise _reused()
        return _json(first["body"], {"Idempotent-Replayed": "true"})
    body = respond()
    try:
        RequestKey.objects.create(user=user, key=stored_as, reply={"request": asked, "body": body})
    except IntegrityError:  # It was sent at the same moment to another campaign, whose lock is another.
        raise _reused() from None
    return _json(body)


def _reused() -> Refused:
    return Refused("That key was used for a different request. Make a new one for each write.", field=HEADER)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _json(body: str, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(body, content_type="application/json", headers=headers)
