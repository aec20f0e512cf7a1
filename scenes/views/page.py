"""A scene's page, and the pieces of its log that the page asks for."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from campaigns.gate import member_view
from campaigns.models import Member
from pages.parameters import asked_for, whole_number
from scenes import access
from scenes.actions import bookmarks
from scenes.actions.writing import LONGEST_POST
from scenes.queries.cast import cast_of
from scenes.queries.log import PAGE, SHOWN, Log
from scenes.queries.unread import read_to
from scenes.views.lines import strung
from scenes.views.panels import all_panels, award_link

READING_PAGE = 100
LEAD_IN = 5  # entries shown before one that is linked to
FILTERS = {"": "All", "story": "Story", "mechanics": "Mechanics"}


@member_view
def scene_page(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene, show = access.find_scene(member, scene_id), request.GET.get("show", "")
    log = Log(member, scene, show if show in SHOWN else "")
    if (after := asked_for(request, "after")) is not None:
        response: HttpResponse = _changes(request, log, after)
    elif (before := asked_for(request, "before")) is not None:
        lines = log.before(before)
        response = JsonResponse({"entries": strung(lines, request.path), "more": len(lines) == PAGE})
    elif (start := asked_for(request, "from")) is not None:
        lines = log.onwards(start, READING_PAGE)
        response = JsonResponse({"entries": strung(lines, request.path), "more": len(lines) == READING_PAGE})
    else:
        response = _whole_page(request, log, asked_for(request, "at"))
    response["Cache-Control"] = "private, no-cache"
    return response


def _whole_page(request: HttpRequest, log: Log, at: int | None) -> HttpResponse:
    member, scene = log.member, log.scene
    lines = [] if scene.closed_at else log.before(scene.seq + 1)
    more = len(lines) == PAGE
    if scene.closed_at or at == 0 or (at and more and at < lines[0].seq):
        return _reading_page(request, log, at)
    bookmark = read_to(member, scene)
    context = all_panels(member, scene) | {
        "entries": strung(lines, request.path, read_to=bookmark, more_unread=more and bookmark < lines[0].seq - 1),
        "older": more,
        "read_to": bookmark,
        "filters": FILTERS,
        "show": log.show,
        "longest_post": LONGEST_POST,
    }
    return render(request, "scenes/scene.html", context)


def _reading_page(request: HttpRequest, log: Log, at: int | None) -> HttpResponse:
    """From the beginning, or from just before the entry that was linked to."""
    member, scene = log.member, log.scene
    lead_in = log.before(at, LEAD_IN) if at else []
    lines = log.onwards(at or 0, READING_PAGE)
    context = {
        "scene": scene,
        "url": request.path,
        "hosts": access.hosts(member, scene),
        "award": award_link(member, cast_of(member, scene)),
        "entries": strung(lead_in + lines, request.path),
        "older": len(lead_in) == LEAD_IN,
        "newer": len(lines) == READING_PAGE,
        "filters": FILTERS,
        "show": log.show,
    }
    return render(request, "scenes/reading.html", context)


def _changes(request: HttpRequest, log: Log, after: int) -> JsonResponse:
    member, scene = log.member, log.scene
    lines, cursor = log.changed_after(after)
    if scene.closed_at or cursor < scene.seq or (scene.stirred <= after and "brief" in request.GET):
        panels = ""
    else:
        panels = render_to_string("scenes/panels.html", all_panels(member, scene), request)
    return JsonResponse(
        {
            "entries": strung(lines, request.path),
            "seq": cursor,
            "more": cursor < scene.seq,
            "closed": bool(scene.closed_at),
            "panels": panels,
        }
    )


def _mark_read(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.find_scene(member, scene_id)
    bookmarks.mark_read(member, scene, whole_number(request.POST.get("seq", "")) or 0)
    return HttpResponse(status=204)


mark_read = require_POST(member_view(_mark_read, locks=False))
