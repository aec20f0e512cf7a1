"""The way into every operation: the token, membership, the lock, and one effect per key.

A view's first argument is `user`, or `member` for one under /campaigns/{campaign_id}. It may ask for `request` too.
The first line of its docstring is its summary, and its return annotation is its response schema.
"""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from ninja import Header, Query, Router
from ninja.errors import HttpError
from ninja.security import HttpBearer
from pydantic import BaseModel

from accounts import tokens
from accounts.models import Token
from campaigns.access import membership
from campaigns.locking import locked
from nightledger.api import idempotency
from nightledger.api.shapes import Id, Listing
from rules.explanation import Refused

View = TypeVar("View", bound=Callable[..., BaseModel])

LONGEST_CURSOR = 2000
KEY = Header(
    None,
    alias=idempotency.HEADER,
    min_length=1,
    max_length=idempotency.LONGEST_KEY,
    description="Any text that is new for each write, such as a UUID.",
)
AFTER = Query(None, alias="after", max_length=LONGEST_CURSOR, description="Comes with the previous page's `next`.")


class PersonalToken(HttpBearer):
    def __init__(self, *, writes: bool) -> None:
        super().__init__()
        self.writes = writes

    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        found = tokens.authenticate(token)
        if found and self.writes and not found.can_write:
            raise HttpError(403, "This token is read-only.")
        return found


class Resource(Router):
    def __init__(self, name: str) -> None:
        super().__init__(tags=[name])

    def reads(self, path: str, method: str = "GET") -> Callable[[View], View]:
        return lambda view: self._add(view, path, method, writes=False)

    def writes(self, path: str, method: str = "POST") -> Callable[[View], View]:
        return lambda view: self._add(view, path, method, writes=True)

    def _add(self, view: View, path: str, method: str, *, writes: bool) -> View:
        signature = inspect.signature(view)
        summary, _, description = inspect.cleandoc(view.__doc__ or "").partition("\n\n")
        self.add_api_operation(
            f"/campaigns/{{campaign_id}}{path}" if "member" in signature.parameters else path,
            [method],
            _guarded(view, signature, writes=writes),
            auth=PersonalToken(writes=writes),
            response=signature.return_annotation,
            operation_id=view.__name__,
            url_name=view.__name__,
            summary=summary,
            description=description,
        )
        return view


def _guarded(view: Callable[..., BaseModel], signature: inspect.Signature, *, writes: bool) -> Callable[..., Any]:
    def enter(request: Any, campaign_id: int | None, key: str | None, arguments: dict[str, Any]) -> HttpResponse:
        user = request._cached_user = request.auth.user  # where the request log looks for whom to name
        caller = user if campaign_id is None else membership(user.pk, campaign_id)
        if "request" in signature.parameters:
            arguments["request"] = request
        try:
            return idempotency.once(request, user, key, lambda: view(caller, **arguments).model_dump_json())
        except Refused as refusal:
            refusal.field = _as_sent(refusal.field, arguments.get("body"))
            raise

    def gate(request: HttpRequest, **arguments: Any) -> HttpResponse:
        campaign_id, key = arguments.pop("campaign_id", None), arguments.pop("idempotency_key", None)
        arguments.pop("page", None)  # `paged` reads it from the request
        if not writes:
            return enter(request, campaign_id, None, arguments)
        with locked(campaign_id):  # A refusal leaves through it, which undoes whatever came before.
            return enter(request, campaign_id, key, arguments)

    gate.__signature__ = inspect.Signature(_parameters(signature, writes=writes))  # type: ignore[attr-defined]
    return gate


def _as_sent(field: str, body: BaseModel | None) -> str:
    """An action's `target` was sent as `target_id`, and its `characters` as `character_ids`."""
    return next((name for name in (f"{field}_id", f"{field.removesuffix('s')}_ids") if hasattr(body, name)), field)


def _parameters(signature: inspect.Signature, *, writes: bool) -> list[inspect.Parameter]:
    """What the caller sends, for django-ninja to check and describe."""
    caller, *own = signature.parameters.values()
    found = [_parameter("request", HttpRequest)]
    if caller.name == "member":
        found.append(_parameter("campaign_id", Id))
    for each in own:
        if each.name == "body" and not any(field.is_required() for field in each.annotation.model_fields.values()):
            found.append(_parameter("body", each.annotation, each.annotation()))
        elif each.name != "request":
            found.append(_parameter(each.name, each.annotation, each.default))
    if writes:
        found.append(_parameter("idempotency_key", str, KEY))
    if issubclass(signature.return_annotation, Listing):
        found.append(_parameter("page", str, AFTER))
    return found


def _parameter(name: str, annotation: Any, default: Any = inspect.Parameter.empty) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)
