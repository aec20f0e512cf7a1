"""What a view answers once an action has been taken or refused."""

import json
from typing import TYPE_CHECKING

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from pages.links import rule_url
from rules.explanation import Refused

if TYPE_CHECKING:
    from accounts.models import User


class Detour(Refused):
    """A refusal that links to what may be done instead, in place of its rule."""

    def __init__(self, refusal: Refused, url: str, label: str) -> None:
        super().__init__(refusal.message, rule=refusal.rule, field=refusal.field, offers=refusal.offers)
        self.url, self.label = url, label


def signed_in(request: HttpRequest) -> "User":
    if not request.user.is_authenticated:
        raise PermissionDenied
    return request.user


def from_htmx(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def done(request: HttpRequest, message: str = "", *, to: str = "") -> HttpResponse:
    """After a successful POST: go to `to`, or stay and let the page refresh itself."""
    if from_htmx(request) and not to:
        return _stay(204, message)
    if message:
        messages.success(request, message)
    if from_htmx(request):
        return HttpResponse(status=204, headers={"HX-Redirect": to})
    return HttpResponseRedirect(to or way_back(request))


def refuse(request: HttpRequest, refusal: Refused) -> HttpResponse:
    link = link_for(request, refusal)
    if from_htmx(request):
        # A refusal usually means that the page was out of date, so it refreshes too.
        return _stay(409, refusal.message, link)
    context = {"refusal": refusal, "link": link, "back": way_back(request)}
    return render(request, "pages/refused.html", context, status=409)


def link_for(request: HttpRequest, refusal: Refused) -> dict[str, str] | None:
    """A rule opens in a new tab, to keep what was typed. It needs a campaign to say which rulebook."""
    if isinstance(refusal, Detour):
        return {"href": refusal.url, "text": refusal.label, "target": "_self"}
    if refusal.rule and (member := getattr(request, "member", None)):
        return {"href": rule_url(member.campaign.ruleset, refusal.rule), "text": "Read the rule", "target": "_blank"}
    return None


def way_back(request: HttpRequest) -> str:
    """Where the reader came from, if that is another page of this site."""
    for address in (request.POST.get("back", ""), request.headers.get("Referer", "")):
        is_ours = url_has_allowed_host_and_scheme(address, {request.get_host()})
        if is_ours and address.isprintable() and address != request.build_absolute_uri():
            return address
    return "/"


def _stay(status: int, message: str, link: dict[str, str] | None = None) -> HttpResponse:
    response = HttpResponse(message if status != 204 else "", "text/plain; charset=utf-8", status)
    response["HX-Trigger"] = "changed"
    if message:
        response["X-Toast"] = json.dumps({"text": message, "link": link})
    return response
