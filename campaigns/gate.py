"""The way into every page under /c/<campaign_id>/: membership, the lock, and one effect per request."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_POST

from accounts.models import RequestKey
from campaigns.access import membership
from campaigns.locking import locked
from campaigns.models import Member
from pages.prepared import prepared
from pages.responses import done, refuse, signed_in
from rules.explanation import Refused

View = Callable[..., HttpResponseBase]


def member_view(view: View, *, locks: bool = True) -> View:
    """Call `view(request, member, **route)`. A POST runs under the campaign's lock, and is undone if it fails.

    A view with slow work to do first, such as reading an upload, passes `locks=False`; its action then locks.
    """

    def enter(request: HttpRequest, campaign_id: int, route: dict[str, Any]) -> HttpResponseBase:
        member = membership(signed_in(request).pk, campaign_id)
        request.member = member  # type: ignore[attr-defined]
        try:
            return view(request, member, **route)
        except Refused as refusal:
            return refuse(request, refusal)

    @login_required
    @wraps(view)
    def gate(request: HttpRequest, campaign_id: int, **route: Any) -> HttpResponseBase:
        if request.method != "POST" or not locks:
            return enter(request, campaign_id, route)
        key = _request_key(request)
        with locked(campaign_id):
            return _once(request, key, lambda: enter(request, campaign_id, route))

    return gate


def button_view(view: View) -> View:
    return require_POST(member_view(view))


def storyteller_view(view: View) -> View:
    @wraps(view)
    def only_storytellers(request: HttpRequest, member: Member, **route: Any) -> HttpResponseBase:
        if not member.is_storyteller:
            raise PermissionDenied("This page is for the campaign's storytellers.")
        return view(request, member, **route)

    return member_view(only_storytellers)


def _request_key(request: HttpRequest) -> str:
    if not request.POST.get("request_key"):
        return ""
    # The fields count too: a form that was gone back to and changed is a new request.
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(ascii((request.path, fields)).encode()).hexdigest()


def _once(request: HttpRequest, key: str, respond: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    user_id = signed_in(request).pk
    if key:
        for reply in _replies(user_id, key):
            return done(request, to=reply["to"] if reply else "")
    response = respond()
    if response.status_code >= 400:
        transaction.set_rollback(True)
    elif key and response.status_code != 200:  # a 200 is a page to look at, such as a preview: it did nothing
        to = response.get("HX-Redirect") or response.get("Location") or ""
        RequestKey.objects.create(user_id=user_id, key=key, reply={"to": to})
    return response


@prepared
def _replies(user_id: int, key: str) -> QuerySet[RequestKey, Any]:
    return RequestKey.objects.filter(user=user_id, key=key).values_list("reply", flat=True)
