"""Every operation of the API, and its OpenAPI schema."""

import json
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import Resolver404, path, resolve
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.parser import Parser
from pydantic_core import from_json

from nightledger.api import errors
from nightledger.api.resources import (
    answers,
    attacks,
    campaigns,
    characters,
    compromises,
    deaths,
    defeats,
    fights,
    health,
    log,
    me,
    rolls,
    scenes,
    simulate,
)

ROOT = "api/v1/"
LARGEST_BODY = 512 * 1024  # twice the longest post, with every character escaped
RESOURCES = (
    *(me, campaigns, characters, health, scenes, log, rolls),
    *(fights, attacks, answers, defeats, compromises, deaths, simulate),
)
DESCRIPTION = """\
Play from a bot or an in-world tool, with the same rules and the same secrets as the pages.

Make a token under [API tokens](/account/tokens/) and send it as `Authorization: Bearer nl_...`, or press
**Authorize** to try calls here. They act on your real campaigns.

A field that you may not see is `null`, and a thing that you may not see is a 404. A refusal by the rules is a 409, and
changes nothing. Send an `Idempotency-Key` with each write, and you can safely send it again.
"""


class StrictJson(Parser):
    """Unlike the standard library's, this parser refuses lone surrogates, NaN and endless nesting."""

    def parse_body(self, request: HttpRequest) -> Any:
        return from_json(request.body, allow_inf_nan=False)


api = NinjaAPI(title="Nightledger API", version="1", description=DESCRIPTION, openapi_url=None, parser=StrictJson())
errors.handle(api)
for resource in RESOURCES:
    api.add_router("", resource.router)


@cache
def _schema() -> str:
    schema = api.get_openapi_schema(path_prefix=f"/{ROOT}")
    errors.describe(schema)
    return json.dumps(schema)


@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema(), content_type="application/json")


urlpatterns = [path(f"{ROOT}openapi.json", openapi), path(ROOT, api.urls)]


@never_cache
def serve(request: HttpRequest) -> HttpResponseBase:
    if int(request.META.get("CONTENT_LENGTH") or 0) > LARGEST_BODY:
        return errors.reply(413, f"A request holds up to {LARGEST_BODY // 1024} KB.")
    try:
        match = resolve(request.path_info, urlconf=__name__)
    except Resolver404:
        return errors.reply(404, f"There is no such address. They are listed at /{ROOT}docs.")
    response = match.func(request, **match.kwargs)
    if response.status_code == 405:
        return errors.reply(405, f"This address takes {response['Allow']}.", headers={"Allow": response["Allow"]})
    return response
