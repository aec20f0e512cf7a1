from typing import Any

from django.db.models import IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaigns.models import Member
from pages.prepared import prepared
from scenes.access import readable
from scenes.models import Bookmark, Entry, Scene

MOST_COUNTED = 100  # shown as "99+"; counting further would slow down with the log


class _Count(Subquery):
    template = "(SELECT COUNT(*) FROM (%(subquery)s) counted)"
    output_field = IntegerField()


def with_unread(scenes: QuerySet[Scene], member: Member) -> QuerySet[Any]:
    return scenes.annotate(unread=unread_by(member))


def unread_by(member: Member) -> Subquery:
    """For each scene, others' entries past the member's bookmark, of those that they may read."""
    bookmark = Bookmark.objects.filter(scene=OuterRef(OuterRef("pk")), member=member).values("seq")
    unread = Entry.objects.filter(readable(member), scene=OuterRef("pk"), seq__gt=Coalesce(Subquery(bookmark), 0))
    return _Count(unread.exclude(author=member).values("pk")[:MOST_COUNTED])


def read_to(member: Member, scene: Scene) -> int:
    return next(iter(_bookmark(member.pk, scene.pk)), 0)


@prepared
def _bookmark(member_id: int, scene_id: int) -> QuerySet[Bookmark, int]:
    return Bookmark.objects.filter(scene=scene_id, member=member_id).values_list("seq", flat=True)
