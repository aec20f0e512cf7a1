"""The list of scenes, and opening, changing and closing one."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from campaigns.gate import button_view, member_view
from campaigns.models import Member
from pages.dialogs import dialog
from pages.forms import Confirm
from pages.paging import paged
from pages.prepared import prepared
from pages.responses import done
from scenes import access
from scenes.actions import scenes
from scenes.forms.scenes import SceneForm
from scenes.models import Part
from scenes.queries.cast import unagreed
from scenes.queries.unread import with_unread

LISTED = 20


@member_view
def scene_list(request: HttpRequest, member: Member) -> HttpResponse:
    visible = access.visible_scenes(member)
    open_scenes, later = visible.filter(closed_at=None), Q(starts_at__gt=timezone.now())
    live = with_unread(open_scenes.exclude(later), member)
    context = {
        "member": member,
        "unagreed": _unagreed(member),
        "live": paged(request, live, ("-active_at", "-id"), size=LISTED),
        "upcoming": paged(request, open_scenes.filter(later), ("starts_at", "id"), size=LISTED, parameter="upcoming"),
        "closed": paged(
            request, visible.filter(closed_at__isnull=False), ("-closed_at", "-id"), size=10, parameter="closed"
        ),
    }
    return render(request, "scenes/list.html", context)


@prepared
def _unagreed(member: Member) -> QuerySet[Part]:
    return unagreed(member).select_related("scene").only("scene__title", "scene__campaign")[:LISTED]


@member_view
def new_scene(request: HttpRequest, member: Member) -> HttpResponse:
    def act(details: dict[str, Any]) -> HttpResponse:
        return done(request, to=scenes.open_scene(member, **details).get_absolute_url())

    return dialog(request, SceneForm, act, title="New scene", submit="Open the scene", member=member)


@member_view
def change_scene(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.find_scene(member, scene_id)
    access.require_host(member, scene, "change it")
    return dialog(
        request,
        SceneForm,
        lambda details: scenes.change_scene(member, scene=scene, **details),
        title="Scene details",
        submit="Save",
        member=member,
        initial={name: getattr(scene, name) for name in scenes.DETAILS},
    )


@member_view
def close_scene(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.find_scene(member, scene_id)
    access.require_host(member, scene, "close it")
    return dialog(
        request,
        Confirm,
        lambda _: scenes.close_scene(member, scene=scene),
        title="Close the scene",
        intro="Nobody can post once it is closed. It stays to read, print and download, and you can reopen it.",
        submit="Close the scene",
    )


@button_view
def reopen_scene(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.find_scene(member, scene_id)
    scenes.reopen_scene(member, scene=scene)
    return done(request, to=scene.get_absolute_url())
