"""The index says what matches; each app's `access` says which of that the searcher may see."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.models import Member
from characters.access import visible_characters
from nightledger.search import index
from nightledger.search.sources import CHARACTERS, ENTRIES, SCENES, Source
from scenes.access import readable, visible_scenes
from scenes.models import Entry

NEWEST = 2**63 - 1
FIRST_BATCH = 25
LARGEST_BATCH = 6_400


@dataclass(frozen=True)
class Found:
    rows: list[Any]  # newest first
    more: bool


def words_of(query: str) -> list[str]:
    words = unicodedata.normalize("NFC", query).split()
    return list(dict.fromkeys(word for word in words if any(letter.isalnum() for letter in word)))


def entries(member: Member, words: list[str], *, size: int, before: int = NEWEST) -> Found:
    rows = Entry.objects.filter(readable(member))
    if not member.is_storyteller:
        rows = rows.filter(Exists(visible_scenes(member).filter(pk=OuterRef("scene"))))
    if not member.runs_scenes:
        rows = rows.exclude(character__hidden=True)  # An NPC may have been hidden since it spoke.
    rows = rows.select_related("scene", "character", "author").only(
        *("seq", "at", "kind", "text", "html", "struck"),
        *("scene__title", "scene__campaign", "character__name", "author__name"),
    )
    return _visible(member, ENTRIES, rows, words, size, before)


def scenes(member: Member, words: list[str], *, size: int, before: int = NEWEST) -> Found:
    return _visible(member, SCENES, visible_scenes(member), words, size, before)


def characters(member: Member, words: list[str], *, size: int, before: int = NEWEST) -> Found:
    rows = visible_characters(member).only("campaign", "name", "description")
    return _visible(member, CHARACTERS, rows, words, size, before)


def _visible(member: Member, source: Source, rows: QuerySet[Any], words: list[str], size: int, before: int) -> Found:
    found: list[Any] = []
    batch = FIRST_BATCH
    while words and len(found) <= size:
        ids = index.matching(source, member.campaign_id, words, before=before, limit=batch)
        found += rows.filter(pk__in=ids).order_by("-pk")[: size + 1 - len(found)]
        if len(ids) < batch:
            break
        before, batch = ids[-1], min(batch * 4, LARGEST_BATCH)
    return Found(found[:size], len(found) > size)
