from collections import defaultdict
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import memberships
from campaigns.gate import member_view
from campaigns.models import Member
from campaigns.queries.clock import clock_face
from characters.queries.roster import filters_for
from combat.access.defeats import visible_deaths
from combat.models import Death
from nightledger.overview.desk import queue
from nightledger.overview.mine import MOST_SCENES, my_characters, my_scenes
from nightledger.overview.pending import pending
from nightledger.overview.waiting import tasks
from pages.prepared import prepared
from pages.responses import signed_in
from scenes.access import visible_scenes
from scenes.queries.unread import with_unread

NEWEST_ANNOUNCEMENTS = 2
NEWEST_DEATHS = 3
OF_A_KIND = 10
OF_A_KIND_ON_REQUEST = 200


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "overview/front.html")
    members = memberships(signed_in(request).pk)
    _tell_namesakes_apart(members)
    context: dict[str, Any] = {"members": members}
    if places := {member.campaign_id: member for member in members if not member.campaign.archived_at}:
        characters = my_characters(places)
        desks = [pk for pk, member in places.items() if member.is_storyteller]
        business = pending(places, desks=desks)
        context |= {
            "characters": characters,
            "scenes": my_scenes(places),
            "tasks": list(tasks(places, characters, business)),
            "undecided": [member for member in places.values() if member.has_policy_to_accept],
            "has_desk": bool(desks),
            "desk_waits": "desk" in business,
        }
    return render(request, "overview/home.html", context)


@require_safe
@login_required
def desk(request: HttpRequest) -> HttpResponse:
    members = memberships(signed_in(request).pk)
    places = [each for each in members if each.is_storyteller and not each.campaign.archived_at]
    items, has_more = queue(places, OF_A_KIND_ON_REQUEST if "all" in request.GET else OF_A_KIND)
    shelves = [(member.campaign, _health_filters(member)) for member in places]
    context = {"items": items, "has_more": has_more, "shelves": shelves, "has_desk": bool(places)}
    return render(request, "overview/desk.html", context)


@member_view
def campaign_home(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    scenes = _live_scenes(member)
    context = {
        "campaign": campaign,
        "home": campaign.get_absolute_url(),
        "clock": clock_face(campaign),
        "announcements": campaign.announcements.select_related("by").order_by("-id")[:NEWEST_ANNOUNCEMENTS],
        "scenes": [{"scene": scene, "unread": scene.unread} for scene in scenes],
        "characters": my_characters({campaign.pk: member}),
        "fallen": _fallen(member),
        "first_steps": _first_steps(member) if member.is_storyteller and not scenes else None,
    }
    return render(request, "overview/campaign.html", context)


@prepared
def _live_scenes(member: Member) -> QuerySet[Any]:
    live = visible_scenes(member).filter(closed_at=None).order_by("-active_at", "-id")
    return with_unread(live, member)[:MOST_SCENES]


@prepared
def _fallen(member: Member) -> QuerySet[Death, Any]:
    fallen = visible_deaths(member).filter(reversed_at=None, character__player__isnull=False).order_by("-id")
    return fallen.values_list("character__name", "epitaph")[:NEWEST_DEATHS]


def _tell_namesakes_apart(members: list[Member]) -> None:
    """A restored campaign keeps its name. The number is for this page alone, and is never saved."""
    namesakes = defaultdict(list)
    for member in sorted(members, key=lambda each: each.campaign_id):
        namesakes[member.campaign.name].append(member.campaign)
    for campaigns in namesakes.values():
        if len(campaigns) > 1:
            for number, campaign in enumerate(campaigns, 1):
                campaign.name += f" ({number}{', the newest' if campaign is campaigns[-1] else ''})"


def _health_filters(member: Member) -> list[tuple[str, str]]:
    return [(key, each.label) for key, each in filters_for(member).items() if each.keeps]


def _first_steps(member: Member) -> dict[str, bool] | None:
    """Which are done, for a campaign that has never had a scene."""
    campaign = member.campaign
    if campaign.archived_at or campaign.scenes.exists():
        return None
    return {"invited": campaign.members.exclude(pk=member.pk).exists(), "cast": campaign.characters.exists()}
