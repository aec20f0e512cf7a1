"""The one shape in which every call fails."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from pydantic import Field

from nightledger.api.shapes import Out
from pages.rates import TooQuick
from rules.explanation import Refused

LONGEST_FIELD = 200  # an unknown field is named as it was sent
PLAINER = {"string_pattern_mismatch": "Text cannot hold NUL"}


class Error(Out):
    message: str = Field(description="A sentence that can be shown to a player.")
    rule: str = Field(description="The anchor in the rulebook of the rule that refused, or empty.")
    field: str = Field(description="The input at fault, or empty.")
    offers: str = Field(description="What may be done instead, such as `coup_de_grace`, or empty.")


def reply(
    status: int,
    message: str,
    *,
    rule: str = "",
    field: str = "",
    offers: str = "",
    headers: Mapping[str, str] | None = None,
) -> HttpResponse:
    error = Error(message=message, rule=rule, field=field[:LONGEST_FIELD], offers=offers)
    return HttpResponse(error.model_dump_json(), status=status, content_type="application/json", headers=headers)


def handle(api: NinjaAPI) -> None:
    handlers: dict[type[Exception], Any] = {
        Refused: _refused,
        TooQuick: _too_quick,
        ValidationError: _invalid,
        AuthenticationError: _unknown_caller,
        HttpError: lambda request, error: reply(error.status_code, error.message),
        Http404: lambda request, error: reply(404, "That does not exist, or you cannot see it."),
    }
    for kind, handler in handlers.items():
        api.add_exception_handler(kind, handler)


def describe(schema: dict[str, Any]) -> None:
    schema["components"]["schemas"]["Error"] = Error.model_json_schema()
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in schema["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = {"description": "Nothing was changed.", "content": content}


def _refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    return reply(409, refusal.message, rule=refusal.rule, field=refusal.field, offers=refusal.offers)


def _too_quick(request: HttpRequest, refusal: TooQuick) -> HttpResponse:
    return reply(429, refusal.message, headers={"Retry-After": str(refusal.seconds_to_wait)})


def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    fault = error.errors[0]
    source, *place = fault["loc"]
    if source == "body":
        del place[:1]  # the name of the view's argument
    field = ".".join(map(str, place))
    return reply(422, f"{PLAINER.get(fault['type'], fault['msg'])}.", field=field)


def _unknown_caller(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    message = "Send a valid token in the header “Authorization: Bearer nl_...”."
    return reply(401, message, headers={"WWW-Authenticate": "Bearer"})
