from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaigns.gate import storyteller_view
from campaigns.models import Member
from nightledger.server.middleware import body_limit
from nightledger.transfer import jobs
from nightledger.transfer.format import LARGEST_ARCHIVE
from nightledger.transfer.forms import RestoreForm
from nightledger.transfer.models import Job
from pages.dialogs import dialog
from pages.downloads import file_stem
from pages.responses import done, refuse, signed_in
from rules.explanation import Refused


@storyteller_view
def archive(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        jobs.start_export(member)
        return done(request)
    job = Job.objects.filter(campaign=member.campaign, user=member.user_id, kind=Job.Kind.EXPORT).order_by("id").last()
    return render(request, "transfer/archive.html", {"job": job})


@storyteller_view
def download(request: HttpRequest, member: Member, job_id: int) -> FileResponse:
    name = file_stem(member.campaign.name, "campaign")
    return _finished(job_id, name, campaign=member.campaign, kind=Job.Kind.EXPORT)


@body_limit(LARGEST_ARCHIVE)
@login_required
def restore(request: HttpRequest) -> HttpResponse:
    def start(data: dict[str, Any]) -> HttpResponse:
        return done(request, to=reverse("transfer:restoring", args=[jobs.start_restore(signed_in(request), **data).pk]))

    return dialog(
        request,
        RestoreForm,
        start,
        title="Restore a campaign",
        intro="The archive becomes a new campaign, with you as its head storyteller. Everyone else claims their "
        "characters by an invitation from its Members page.",
        submit="Restore",
    )


@login_required
def restoring(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=job_id, user=signed_in(request), kind=Job.Kind.RESTORE)
    return render(request, "transfer/restoring.html", {"job": job})


@login_required
def my_data(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if request.method == "POST":
        try:
            jobs.start_own_data(user)
        except Refused as refusal:
            return refuse(request, refusal)
        return done(request)
    job = Job.objects.filter(user=user, kind=Job.Kind.OWN_DATA).order_by("id").last()
    return render(request, "transfer/my_data.html", {"job": job})


@login_required
def download_my_data(request: HttpRequest, job_id: int) -> FileResponse:
    return _finished(job_id, "my-nightledger-data", user=signed_in(request), kind=Job.Kind.OWN_DATA)


def _finished(job_id: int, name: str, **whose: Any) -> FileResponse:
    job = get_object_or_404(Job, pk=job_id, state=Job.State.DONE, **whose)
    return FileResponse(job.file.open("rb"), as_attachment=True, filename=f"{name}-{job.started_at:%Y-%m-%d}.zip")
