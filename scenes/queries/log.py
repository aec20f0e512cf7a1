"""Reading a scene's log, as one member may see it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Max, QuerySet

from campaigns.models import Member
from characters.access import may_see_sheet_of
from pages.prepared import prepared
from scenes.access import readable
from scenes.models import Entry, EntryKind, Scene

PAGE = 50
CATCH_UP = 200
SHOWN = {
    "story": (EntryKind.SPEECH, EntryKind.NARRATION, EntryKind.DEATH),
    "mechanics": (EntryKind.ROLL, EntryKind.WOUND, EntryKind.EVENT, EntryKind.RULING, EntryKind.DEATH),
}
COLUMNS = ("id", "seq", "changed", "kind", "author", "may_reroll", "html", "detailed_html", "character__player")


class Line(NamedTuple):
    """An entry, with the HTML that is meant for this reader."""

    id: int
    seq: int
    changed: int
    kind: str
    mine: bool
    may_reroll: bool
    html: str


@dataclass(frozen=True)
class Log:
    member: Member
    scene: Scene
    show: str = ""  # a key of SHOWN; anything else shows all

    @property
    def entries(self) -> QuerySet[Entry]:
        return _entries(self.member, self.scene, self.show)

    def before(self, seq: int, count: int = PAGE) -> list[Line]:
        return self._lines(_before(self.member, self.scene, seq, show=self.show, count=count))[::-1]

    def onwards(self, seq: int, count: int = PAGE) -> list[Line]:
        return self._lines(_onwards(self.member, self.scene, seq, show=self.show, count=count))

    def changes(self, after: int) -> QuerySet[Entry]:
        return _changed(self.entries, after, self.scene.seq)

    def changed_after(self, seq: int) -> tuple[list[Line], int]:
        """New and changed entries, and the seq to ask after next. Until that is the scene's own, there are more."""
        lines = self._lines(_catch_up(self.member, self.scene, seq, self.scene.seq, show=self.show, count=CATCH_UP))
        return lines, lines[-1].changed if len(lines) == CATCH_UP else self.scene.seq

    def whole(self, batch: int = 500) -> Iterator[list[Entry]]:
        """In batches, each its own query, so that a slow download holds nothing open."""
        entries = self.entries.select_related("author", "character").order_by("seq")
        entries = entries.defer("character__description", "character__snapshot", "character__traits")
        last = self.scene.entries.aggregate(last=Max("seq", default=0))["last"]
        # Bounded at both ends, or PostgreSQL may sort the whole rest of a log that it has no statistics for yet.
        for start in range(0, last + 1, batch):
            if found := list(entries.filter(seq__gte=start, seq__lt=start + batch)):
                yield found

    def _lines(self, rows: list[Any]) -> list[Line]:
        member = self.member
        return [
            Line(
                pk,
                seq,
                changed,
                kind,
                author == member.pk,
                may_reroll,
                detailed if detailed and may_see_sheet_of(member, player) else html,
            )
            for pk, seq, changed, kind, author, may_reroll, html, detailed, player in rows
        ]


def shows_detail(member: Member, entry: Entry) -> bool:
    return bool(entry.detail) and may_see_sheet_of(member, entry.character.player_id if entry.character else None)


def versions(scene_ids: Collection[int]) -> dict[int, int]:
    return dict(_versions(list(scene_ids)))


@prepared
def _versions(scene_ids: list[int]) -> QuerySet[Scene, Any]:
    return Scene.objects.filter(pk__in=scene_ids).values_list("pk", "seq")


def _entries(member: Member, scene: Scene, show: str) -> QuerySet[Entry]:
    entries = Entry.objects.filter(readable(member), scene=scene.pk)
    return entries.filter(kind__in=SHOWN[show]) if show in SHOWN else entries


def _changed(entries: QuerySet[Entry], after: int, until: int) -> QuerySet[Entry]:
    return entries.filter(changed__gt=after, changed__lte=until).order_by("changed")


@prepared
def _before(member: Member, scene: Scene, seq: int, *, show: str, count: int) -> QuerySet[Entry, Any]:
    return _entries(member, scene, show).filter(seq__lt=seq).order_by("-seq").values_list(*COLUMNS)[:count]


@prepared
def _onwards(member: Member, scene: Scene, seq: int, *, show: str, count: int) -> QuerySet[Entry, Any]:
    return _entries(member, scene, show).filter(seq__gte=seq).order_by("seq").values_list(*COLUMNS)[:count]


@prepared
def _catch_up(member: Member, scene: Scene, after: int, until: int, *, show: str, count: int) -> QuerySet[Entry, Any]:
    return _changed(_entries(member, scene, show), after, until).values_list(*COLUMNS)[:count]
