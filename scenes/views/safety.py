from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.gate import View, member_view
from campaigns.models import Member
from campaigns.queries.limits import lines_and_veils
from pages.dialogs import dialog, show_dialog
from pages.responses import done
from scenes import access
from scenes.actions import safety
from scenes.forms.posts import ReportForm, ResolveForm
from scenes.models import Revision
from scenes.queries.log import Log
from scenes.views.lines import strung


def _unrecorded(act: Callable[..., None]) -> View:
    """Leaves no line in the server's log and, being outside the gate's lock, no request key: each would say who."""

    def view(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
        request.unlogged = True  # type: ignore[attr-defined]
        act(member, scene=access.find_scene(member, scene_id))
        return done(request)

    return require_POST(member_view(view, locks=False))


pause = _unrecorded(safety.pause_scene)
resume = _unrecorded(safety.resume_scene)


@member_view
def limits(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    context = {"scene": access.find_scene(member, scene_id), "limits": lines_and_veils(member.campaign)}
    return show_dialog(request, "scenes/limits.html", context | {"title": "Lines and veils"})


@member_view
def make_report(request: HttpRequest, member: Member, scene_id: int, entry_id: int | None = None) -> HttpResponse:
    scene = access.find_scene(member, scene_id)
    entry = None if entry_id is None else access.find_entry(member, scene, entry_id)

    def act(typed: dict[str, Any]) -> HttpResponse:
        safety.report_scene(member, scene=scene, entry=entry, **typed)
        return done(request, "The storytellers have your report.")

    intro = "Every storyteller gets this, with your name and the log. Nothing shows in the scene."
    return dialog(request, ReportForm, act, title="Report to the storytellers", intro=intro, submit="Send the report")


@member_view
def report_page(request: HttpRequest, member: Member, report_id: int) -> HttpResponse:
    report = access.find_report(member, report_id)
    lines = Log(member, report.scene).before(report.seq + 1)
    revisions = Revision.objects.filter(entry__in=[line.id for line in lines]).select_related("replaced_by")
    context = {"report": report, "entries": strung(lines, report.scene.get_absolute_url()), "revisions": revisions}
    return render(request, "scenes/report.html", context)


@member_view
def resolve_report(request: HttpRequest, member: Member, report_id: int) -> HttpResponse:
    report = access.find_report(member, report_id)
    return dialog(
        request,
        ResolveForm,
        lambda typed: safety.resolve_report(member, report=report, **typed),
        title="Resolve the report",
        intro=f"{report.by} wrote: {report.text}",
        submit="Resolve",
    )
