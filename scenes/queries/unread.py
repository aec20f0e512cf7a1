from typing import Any

from django.db.models import IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaigns.models import Member
from scenes.access import readable
from scenes.models import Bookmark, Entry, Scene

MOST_COUNTED = 100  # shown as "99+"; counting further would slow down with the log


class _Count(Subquery):
    template = "(SELECT COUNT(*) FROM (%(subquery)s) counted)"
    output_field = IntegerField()


def with_unread(scenes: QuerySet[Scene], member: Member) -> QuerySet[Any]:
    """Gives each scene `unread`: others' entries past the member's bookmark, of those that they may read."""
    bookmark = Bookmark.objects.filter(scene=OuterRef(OuterRef("pk")), member=member).values("seq")
    unread = Entry.objects.filter(readable(member), scene=OuterRef("pk"), seq__gt=Coalesce(Subquery(bookmark), 0))
    return scenes.annotate(unread=_Count(unread.exclude(author=member).values("pk")[:MOST_COUNTED]))


def read_to(member: Member, scene: Scene) -> int:
    found = Bookmark.objects.filter(scene=scene.pk, member=member.pk).values_list("seq", flat=True)
    return next(iter(found), 0)
