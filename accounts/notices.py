"""Tells people that something waits on them."""

from collections.abc import Iterable

from django.db import connection, transaction
from django.db.models import F
from django.utils.text import Truncator

from accounts import mail
from accounts.models import MAX_NOTICE_LENGTH, Kind, Notice, User
from live import hub


def send(user_ids: Iterable[int], kind: Kind, text: str, url: str) -> None:
    """Gives each person a notice that links to `url`, a path on this site."""
    people = set(user_ids)
    text = Truncator(text).chars(MAX_NOTICE_LENGTH)[:MAX_NOTICE_LENGTH]
    if kind == Kind.TURN:  # A long fight leaves one unread notice, and not one for each round.
        told = Notice.objects.filter(user__in=people, kind=kind, url=url, read=False)
        already = set(told.values_list("user", flat=True))
        nudge(already)
        people -= already
    notices = Notice.objects.bulk_create(Notice(user_id=pk, kind=kind, text=text, url=url) for pk in people)
    _count(people, unread=1)
    mail.follow_up(notices)


def nudge(user_ids: Iterable[int]) -> None:
    """Refreshes these people's open pages, with no notice."""
    _count(set(user_ids), unread=0)


@transaction.atomic
def mark_read(user: User) -> None:
    # The counter first: its row lock makes a notice that arrives meanwhile either counted or read, never lost.
    User.objects.filter(pk=user.pk).update(unread=0, pulse=F("pulse") + 1)
    user.notices.filter(read=False).update(read=True)
    user.unread = 0
    hub.wake("user", user.pk)


def _count(people: set[int], *, unread: int) -> None:
    def bump_one_by_one() -> None:
        for pk in busy:
            _bump({pk}, unread, waits=True)

    if not people:
        return
    # Two actions that each waited for a person the other holds would deadlock, so neither waits:
    # whoever is held elsewhere is counted once this action has let go of its own locks.
    with transaction.atomic(savepoint=False):
        if busy := people - _bump(people, unread, waits=False):
            transaction.on_commit(bump_one_by_one, robust=True)


def _bump(people: set[int], unread: int, *, waits: bool) -> set[int]:
    """Returns those who were counted. The ORM would need two queries, since it has no RETURNING here."""
    lock = "FOR NO KEY UPDATE SKIP LOCKED" if connection.features.has_select_for_update and not waits else ""
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE accounts_user SET unread = unread + %s, pulse = pulse + 1 WHERE id IN"
            f" (SELECT id FROM accounts_user WHERE id IN ({', '.join(['%s'] * len(people))}) {lock}) RETURNING id",
            [unread, *people],
        )
        counted = {pk for (pk,) in cursor.fetchall()}
    hub.wake("user", *counted)
    return counted
