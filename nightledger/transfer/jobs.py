"""Making and restoring archives outside the request."""

import logging
import secrets
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

from django.core.files import File
from django.db import connections, transaction
from django.db.models import Q
from django.utils import timezone
from django_tasks import task

from accounts.models import User
from campaigns.access import require_storyteller
from campaigns.actions.notify import record_ruling
from campaigns.models import Campaign, Member
from nightledger.transfer import reading
from nightledger.transfer.models import Job
from nightledger.transfer.own_data import pack_own_data
from nightledger.transfer.packing import Progress, pack
from nightledger.transfer.unpacking import discard, unpack
from pages.rates import limit
from rules.explanation import Refused

logger = logging.getLogger(__name__)

RATE = "10/hour"
KEPT_FOR = timedelta(days=1)


def start_export(actor: Member) -> Job:
    """Not an `action`: an archived campaign can still be taken away."""
    require_storyteller(actor, "export the campaign")
    assert actor.user
    job = _start(actor.user, kind=Job.Kind.EXPORT, campaign=actor.campaign)
    record_ruling(actor, "export", f"{actor} exports the campaign")
    return job


def start_own_data(user: User) -> Job:
    return _start(user, kind=Job.Kind.OWN_DATA)


def start_restore(user: User, *, archive: File, as_exporter: bool) -> Job:
    with reading.opened(archive) as opened:
        reading.manifest_of(opened)
    return _start(user, archive, kind=Job.Kind.RESTORE, as_exporter=as_exporter)


def _start(user: User, upload: File | None = None, **fields: object) -> Job:
    if Job.objects.filter(user=user, state=Job.State.WORKING).exists():
        raise Refused("Your last archive is still being worked on. Wait for it to finish.")
    limit("archive", user.pk, RATE)
    job = Job(user=user, **fields)
    if upload:
        job.file.save(_file_name(), upload, save=False)
    with transaction.atomic():
        job.save()
        work.enqueue(job.pk)
    return job


@task(queue_name="long")
def work(job_id: int) -> None:
    job = Job.objects.filter(pk=job_id, state=Job.State.WORKING).first()
    if job is None:
        return
    try:
        with _reporting(job) as progress:
            (_restore if job.kind == Job.Kind.RESTORE else _export)(job, progress)
        job.state = Job.State.DONE
    except Refused as refusal:
        job.state, job.error = Job.State.FAILED, refusal.message
    except Exception:
        logger.exception("%s failed", job)
        job.state, job.error = Job.State.FAILED, "Something went wrong on the server. Its log says what."
    if job.kind == Job.Kind.RESTORE:
        job.file.delete(save=False)
    job.save(update_fields=["state", "error", "file"])


def _export(job: Job, progress: Progress) -> None:
    with tempfile.TemporaryFile() as scratch:
        if job.kind == Job.Kind.OWN_DATA:
            pack_own_data(_sender(job), scratch, progress)
        elif exporter := Member.objects.storytellers().filter(user=_sender(job), campaign=job.campaign_id).first():
            pack(exporter, scratch, progress)
        else:
            raise Refused("You are no longer a storyteller of this campaign.")
        job.file.save(_file_name(), File(scratch), save=False)


def _sender(job: Job) -> User:
    if job.user is None:
        raise Refused("The account that asked for this has been deleted.")
    return job.user


def _restore(job: Job, progress: Progress) -> None:
    def begun(campaign: Campaign) -> None:
        Job.objects.filter(pk=job.pk).update(campaign=campaign)

    if job.campaign:  # the server stopped during an earlier try
        if job.campaign.members.exclude(user=None).exists():
            return
        discard(job.campaign)
    with job.file.open("rb") as source:
        unpack(_sender(job), source, as_exporter=job.as_exporter, progress=progress, begun=begun)


@contextmanager
def _reporting(job: Job) -> Iterator[Progress]:
    """Progress is written from another thread, since an export's own connection is reading one frozen instant."""
    with ThreadPoolExecutor(1) as writer:

        def report(done: int, total: int) -> None:
            if (percent := 100 * done // total) != job.percent:
                job.percent = percent
                writer.submit(Job.objects.filter(pk=job.pk).update, percent=percent)

        try:
            yield report
        finally:
            writer.submit(connections.close_all)


def _file_name() -> str:
    return f"{secrets.token_hex(16)}.zip"


def forget_old_jobs() -> None:
    for job in Job.objects.filter(Q(started_at__lt=timezone.now() - KEPT_FOR) | Q(user=None)).exclude(
        state=Job.State.WORKING
    ):
        job.file.delete(save=False)
        job.delete()
