from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Notice, RequestKey

KEEP_REQUEST_KEYS = timedelta(days=7)
KEEP_READ_NOTICES = timedelta(days=60)
BATCH = 2000  # A backlog goes a little at a time, so that no player waits on the write lock.


def prune() -> None:
    now = timezone.now()
    for stale in (
        RequestKey.objects.filter(at__lt=now - KEEP_REQUEST_KEYS),
        Notice.objects.filter(read=True, at__lt=now - KEEP_READ_NOTICES),
        Session.objects.filter(expire_date__lt=now),
    ):
        if batch := list(stale.values_list("pk", flat=True)[:BATCH]):
            stale.filter(pk__in=batch).delete()
