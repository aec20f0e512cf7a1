"""Reading a scene's log, as one member may see it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import Member
from characters.access import may_see_sheet_of
from scenes.access import readable
from scenes.models import Entry, EntryKind, Scene

PAGE = 50
CATCH_UP = 200
SHOWN = {
    "story": (EntryKind.SPEECH, EntryKind.NARRATION, EntryKind.DEATH),
    "mechanics": (EntryKind.ROLL, EntryKind.WOUND, EntryKind.EVENT, EntryKind.RULING, EntryKind.DEATH),
}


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
        entries = Entry.objects.filter(readable(self.member), scene=self.scene.pk)
        return entries.filter(kind__in=SHOWN[self.show]) if self.show in SHOWN else entries

    def before(self, seq: int, count: int = PAGE) -> list[Line]:
        return self._lines(self.entries.filter(seq__lt=seq).order_by("-seq")[:count])[::-1]

    def onwards(self, seq: int, count: int = PAGE) -> list[Line]:
        return self._lines(self.entries.filter(seq__gte=seq).order_by("seq")[:count])

    def changes(self, after: int) -> QuerySet[Entry]:
        return self.entries.filter(changed__gt=after, changed__lte=self.scene.seq).order_by("changed")

    def changed_after(self, seq: int) -> tuple[list[Line], int]:
        """New and changed entries, and the seq to ask after next. Until that is the scene's own, there are more."""
        lines = self._lines(self.changes(seq)[:CATCH_UP])
        return lines, lines[-1].changed if len(lines) == CATCH_UP else self.scene.seq

    def whole(self, batch: int = 500) -> Iterator[list[Entry]]:
        """In batches, each its own query, so that a slow download holds nothing open."""
        entries, seq = self.entries.select_related("author", "character").order_by("seq"), -1
        entries = entries.defer("character__description", "character__snapshot", "character__traits")
        while found := list(entries.filter(seq__gt=seq)[:batch]):
            yield found
            seq = found[-1].seq

    def _lines(self, entries: QuerySet[Entry]) -> list[Line]:
        member = self.member
        rows = entries.values_list(
            "id", "seq", "changed", "kind", "author", "may_reroll", "html", "detailed_html", "character__player"
        )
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
    return dict(Scene.objects.filter(pk__in=scene_ids).values_list("pk", "seq"))
