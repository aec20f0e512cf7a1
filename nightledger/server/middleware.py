import logging
import time
from collections.abc import Callable
from typing import TypeVar

from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.urls import resolve
from django.utils.encoding import escape_uri_path

logger = logging.getLogger("nightledger.requests")

MEGABYTE = 1024 * 1024
MAX_BODY_BYTES = 20 * MEGABYTE

Handler = Callable[[HttpRequest], HttpResponse]
View = TypeVar("View", bound=Callable)


def body_limit(size: int) -> Callable[[View], View]:
    """Lets signed-in people send this view up to `size` bytes. Django streams a large upload to disk."""

    def mark(view: View) -> View:
        view.max_body_bytes = size  # type: ignore[attr-defined]
        return view

    return mark


def refuse_unreadable(get_response: Handler) -> Handler:
    """Refuses, before any view reads it, a request that is too large or whose address no database could look up."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # Django would decode by any codec that the sender names, and some can spell a NUL or half a character.
        request.encoding = "utf-8"
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return _refusal(400, "That address holds a character that the site cannot read.")
        length = request.META.get("CONTENT_LENGTH")
        if not length and "HTTP_TRANSFER_ENCODING" in request.META:  # Django would take the body to be empty.
            return _refusal(411, "Send the request with a Content-Length header.")
        if length and int(length) > MAX_BODY_BYTES and int(length) > (limit := _largest_body(request)):
            return _refusal(413, f"That is too large. The most that you can send here is {limit // MEGABYTE} MB.")
        return get_response(request)

    middleware.process_view = _refuse_endless_ids  # type: ignore[attr-defined]
    return middleware


def _refuse_endless_ids(request: HttpRequest, view: object, args: object, route: dict[str, object]) -> None:
    """Django finds no row for an oversized primary key, but hands an oversized foreign key to SQLite, which fails."""
    if any(isinstance(value, int) and value > BigIntegerField.MAX_BIGINT for value in route.values()):
        raise Http404


def _largest_body(request: HttpRequest) -> int:
    if not request.user.is_authenticated:
        return MAX_BODY_BYTES
    return getattr(resolve(request.path_info).func, "max_body_bytes", MAX_BODY_BYTES)


def _refusal(status: int, reason: str) -> HttpResponse:
    return HttpResponse(reason, status=status, content_type="text/plain; charset=utf-8")


def log_request(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        if getattr(request, "unlogged", False):  # The view has promised not to record who asked.
            return response
        logger.info(
            "%s %s %d %.0fms user=%s from=%s",
            request.method,
            _path_without_secrets(request),
            response.status_code,
            (time.perf_counter() - started) * 1000,
            # Not request.user, which would ask the database again if that is what has just failed.
            getattr(vars(request).get("_cached_user"), "pk", None) or "-",
            request.META.get("REMOTE_ADDR", "-"),
        )
        return response

    return middleware


def _path_without_secrets(request: HttpRequest) -> str:
    """Invitations and password resets carry their secret in the path, and no id or name of a rule is that long."""
    path = request.path
    for value in request.resolver_match.kwargs.values() if request.resolver_match else ():
        if len(str(value)) >= 16:
            path = path.replace(str(value), "*")
    return escape_uri_path(path)


class GZipText(GZipMiddleware):
    """Leaves portraits and archives, which are compressed already, as they are."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(("text/", "application/json")):
            return super().process_response(request, response)
        return response
