"""Outgoing mail. It waits in the database's task queue, so no request waits on it and a restart loses none."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import Truncator
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from accounts.models import Kind, Notice

logger = logging.getLogger(__name__)

RETRY_MINUTES = (1, 5, 30, 120, 480)
TIME_TO_READ = timedelta(minutes=2)  # Whoever reads a notice on the site by then gets no mail.
QUIET_TIME = timedelta(minutes=15)  # One mail about a kind of thing on one page is enough for this long.
LONGEST_SUBJECT = 100


def queue(to: str, subject: str, body: str) -> None:
    if settings.EMAIL_ENABLED:
        deliver.enqueue(to, " ".join(subject.split()), body)


def forget(address: str) -> None:
    """Removes mail to this address from the queue and from its history."""
    DBTaskResult.objects.filter(task_path=deliver.module_path, args_kwargs__args__0=address).delete()


@task
def deliver(to: str, subject: str, body: str, failures: int = 0) -> None:
    try:
        send_mail(subject, body, None, [to])
    except OSError as error:  # smtplib's own errors are among these.
        if failures == len(RETRY_MINUTES):
            raise
        logger.warning("Mail was not sent, and will be tried again: %r", error)
        later = timezone.now() + timedelta(minutes=RETRY_MINUTES[failures])
        deliver.using(run_after=later).enqueue(to, subject, body, failures + 1)


def follow_up(notices: Sequence[Notice]) -> None:
    """Mails notices, all of one kind, to those who have not seen them soon. A call for a storyteller cannot wait."""
    if settings.EMAIL_ENABLED and notices:
        due = None if notices[0].kind == Kind.CALL else timezone.now() + TIME_TO_READ
        mail_notices.using(run_after=due).enqueue([notice.pk for notice in notices])


@task
@transaction.atomic
def mail_notices(ids: list[int]) -> None:
    now = timezone.now()
    # Only to confirmed addresses, or anyone could have the site write to a stranger.
    confirmed = EmailAddress.objects.filter(user=OuterRef("user"), email=OuterRef("user__email"), verified=True)
    just_mailed = Notice.objects.filter(
        user=OuterRef("user"), kind=OuterRef("kind"), url=OuterRef("url"), read=False, mailed_at__gt=now - QUIET_TIME
    )
    unseen = Notice.objects.filter(pk__in=ids, read=False, mailed_at=None, user__is_active=True)
    for notice in unseen.filter(Exists(confirmed), ~Exists(just_mailed)).select_related("user"):
        if notice.kind not in notice.user.unmailed_kinds:
            subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + Truncator(notice.text).chars(LONGEST_SUBJECT)
            body = render_to_string("accounts/notice_mail.txt", {"notice": notice, "site": settings.SITE_URL})
            queue(notice.user.email, subject, body)
            Notice.objects.filter(pk=notice.pk).update(mailed_at=now)
