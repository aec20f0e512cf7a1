from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.gate import button_view, member_view
from campaigns.models import Member
from campaigns.queries.limits import lines_and_veils
from pages.dialogs import dialog
from pages.responses import done
from scenes import access
from scenes.actions import safety
from scenes.forms.posts import ReportForm, ResolveForm
from scenes.models import Revision
from scenes.queries.log import Log
from scenes.views.lines import strung
from scenes.views.posts import notice


@button_view
def pause(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    """Its button sends no request key, since a stored key says who sent it and when."""
    safety.pause_scene(member, scene=access.find_scene(member, scene_id))
    return done(request)


@button_view
def resume(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    safety.resume_scene(member, scene=access.find_scene(member, scene_id))
    return done(request)


@member_view
def limits(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    context = {"scene": access.find_scene(member, scene_id), "limits": lines_and_veils(member.campaign)}
    return notice(request, "scenes/limits.html", "Lines and veils", context)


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
