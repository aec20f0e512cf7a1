from datetime import datetime
from typing import Annotated, Literal

from django.db.models import Prefetch, QuerySet
from pydantic import Field

from campaigns.models import Member
from characters.models import Character
from nightledger.api import finding
from nightledger.api.gate import Resource
from nightledger.api.shapes import LARGEST_ID, Detail, Id, In, Named, Out, Who, detail_out, text, who
from scenes.access import find_entry, find_scene
from scenes.actions import posts
from scenes.actions.writing import LONGEST_POST
from scenes.models import Audience, Entry, EntryKind
from scenes.queries.log import PAGE, Log, shows_detail

MOST_RECIPIENTS = 200

router = Resource("Log and posts")

Cursor = Annotated[int, Field(ge=0, le=LARGEST_ID)]
PostText = Annotated[str, text(LONGEST_POST, 1)]


class EntryOut(Out):
    id: int
    seq: int = Field(description="Its place in the log, which never changes.")
    at: datetime
    kind: EntryKind
    text: str = Field(description="Markdown in a post, else plain. Nothing in it is escaped.")
    author: Named | None = Field(description="Only a post has one.")
    character: Who | None
    audience: Audience
    heard_by: str = Field(description="The names of a whisper's recipients.")
    typed_in: bool
    edited: bool
    deleted: bool
    undone: bool
    may_reroll: bool
    detail: Detail | None


class Entries(Out):
    entries: list[EntryOut]


class LogPage(Entries):
    cursor: int = Field(description="What to send as `after`, to follow the log from here.")
    more: bool = Field(description="Whether there is more in the direction that was asked for.")


class EditIn(In):
    text: PostText


class PostIn(EditIn):
    kind: Literal["speech", "narration", "aside", "whisper"] = Field(description="An aside is out of character.")
    character_id: Id | None = Field(None, description="For speech.")
    recipient_ids: list[Id] = Field(
        [], max_length=MOST_RECIPIENTS, description="Members, for a whisper. With none, it is to the storytellers."
    )


def entry_out(member: Member, entry: Entry) -> EntryOut:
    return EntryOut.model_validate(
        vars(entry)
        | {
            "author": entry.author if entry.is_post else None,
            "character": who(member, entry.character) if entry.character else None,
            "undone": entry.struck,
            "may_reroll": entry.may_reroll and entry.author_id == member.pk,
            "detail": detail_out(entry.detail) if shows_detail(member, entry) else None,
        }
    )


@router.reads("/scenes/{scene_id}/log")
def follow_log(member: Member, scene_id: Id, after: Cursor = 0) -> LogPage:
    """What is new or changed in the log since a cursor

    An entry comes again, with the same `id`, whenever it is edited, deleted or undone: replace your copy, and order
    by `seq`. Start from 0 for the whole log, or from the scene's `cursor` for what happens next.
    """
    scene = find_scene(member, scene_id)
    found = _fetch(Log(member, scene).changes(after), PAGE + 1)
    more = len(found) > PAGE
    entries = [entry_out(member, entry) for entry in found[:PAGE]]
    return LogPage(entries=entries, cursor=found[PAGE - 1].changed if more else scene.seq, more=more)


@router.reads("/scenes/{scene_id}/history")
def read_history(member: Member, scene_id: Id, before: Cursor = LARGEST_ID) -> LogPage:
    """The latest entries, or those before a `seq`, in the log's order"""
    scene = find_scene(member, scene_id)
    found = _fetch(Log(member, scene).entries.filter(seq__lt=before).order_by("-seq"), PAGE + 1)
    entries = [entry_out(member, entry) for entry in reversed(found[:PAGE])]
    return LogPage(entries=entries, cursor=scene.seq, more=len(found) > PAGE)


@router.writes("/scenes/{scene_id}/posts")
def write_post(member: Member, scene_id: Id, body: PostIn) -> Entries:
    """Post

    A line such as `/roll strength + brawl` rolls, as it does in the composer, and makes an entry of its own.
    """
    written = posts.post(
        member,
        scene=find_scene(member, scene_id),
        kind=body.kind,
        text=body.text,
        character=finding.character(member, body.character_id) if body.character_id else None,
        recipients=finding.among(member.campaign.members.active(), body.recipient_ids, "recipient_ids"),
    )
    return Entries(entries=[entry_out(member, entry) for entry in written])


@router.writes("/scenes/{scene_id}/posts/{entry_id}", "PUT")
def edit_post(member: Member, scene_id: Id, entry_id: Id, body: EditIn) -> EntryOut:
    """Edit my post"""
    entry = find_entry(member, find_scene(member, scene_id), entry_id)
    posts.edit_post(member, entry=entry, text=body.text)
    return entry_out(member, entry)


@router.writes("/scenes/{scene_id}/posts/{entry_id}", "DELETE")
def delete_post(member: Member, scene_id: Id, entry_id: Id) -> EntryOut:
    """Delete my post, or as a storyteller anyone's"""
    entry = find_entry(member, find_scene(member, scene_id), entry_id)
    posts.delete_post(member, entry=entry)
    return entry_out(member, entry)


def _fetch(entries: QuerySet[Entry], count: int) -> list[Entry]:
    people = Prefetch("author", Member.objects.only("name"))
    characters = Prefetch("character", Character.objects.only("name", "hidden", "player"))
    return list(entries.defer("html", "detailed_html").prefetch_related(people, characters)[:count])
