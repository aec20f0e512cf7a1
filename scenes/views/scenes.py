"""The list of scenes, and opening, changing and closing one."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from campaigns.gate import button_view, member_view
from campaigns.models import Member
from pages.dialogs import dialog
from pages.forms import Confirm
from pages.paging import pager
from pages.prepared import prepared
from pages.responses import done
from scenes import access
from scenes.actions import scenes
from scenes.forms.scenes import SceneForm
from scenes.models import Part, Scene
from scenes.queries.cast import unagreed
from scenes.queries.unread import with_unread

LISTED = 20


def _live(member: Member, now: datetime) -> QuerySet[Scene]:
    return with_unread(access.visible_scenes(member).filter(closed_at=None).exclude(starts_at__gt=now), member)


def _upcoming(member: Member, now: datetime) -> QuerySet[Scene]:
    return access.visible_scenes(member).filter(closed_at=None, starts_at__gt=now)


def _closed(member: Member, now: datetime) -> QuerySet[Scene]:
    return access.visible_scenes(member).filter(closed_at__isnull=False)


SHELVES = {
    "live": pager(_live, ("-active_at", "-id"), size=LISTED, parameter="after"),
    "upcoming": pager(_upcoming, ("starts_at", "id"), size=LISTED, parameter="upcoming"),
    "closed": pager(_closed, ("-closed_at", "-id"), size=10, parameter="closed"),
}


@member_view
def scene_list(request: HttpRequest, member: Member) -> HttpResponse:
    now = timezone.now()
    shelves = {name: page(request, member, now) for name, page in SHELVES.items()}
    context = {"member": member, "unagreed": _unagreed(member), **shelves}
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
