"""Writing a scene's log, inside an action that has already decided who may."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.models import Character, LedgerEntry
from live import hub
from pages.prepared import prepared
from scenes.models import POSTS, Audience, Entry, EntryKind, Part, Scene
from scenes.rendering import render


def touch(scene: Scene, *, openly: bool = False, only_log: bool = False) -> int:
    """Make open pages fetch again, and return the scene's next seq.

    Only what is done `openly` shows in the scene list. If it changes `only_log`, pages keep the panels that they have.
    """
    now = connection.ops.adapt_datetimefield_value(timezone.now()) if openly else None
    # Counted in the database, since one action can hold two objects for one scene. The ORM has no RETURNING here.
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE scenes_scene SET seq = seq + 1, active_at = COALESCE(%s, active_at),"
            " stirred = CASE WHEN %s THEN stirred ELSE seq + 1 END WHERE id = %s RETURNING seq",
            [now, only_log, scene.pk],
        )
        scene.seq = cursor.fetchone()[0]
    hub.wake("scene", scene.pk)
    return scene.seq


def touch_scenes_of(character: Character) -> None:
    for scene in _open_scenes_of(character.campaign_id, character.pk):
        touch(scene)


@prepared
def _open_scenes_of(campaign_id: int, character_id: int) -> QuerySet[Scene]:
    in_cast = Exists(Part.objects.filter(scene=OuterRef("pk"), character=character_id, left=False))
    return Scene.objects.filter(in_cast, campaign=campaign_id, closed_at=None).only("id")


def append(
    campaign: Campaign,
    scene: Scene,
    kind: EntryKind,
    text: str,
    *,
    author: Member | None = None,
    character: Character | None = None,
    detail: Mapping[str, Any] | None = None,
    audience: Audience = Audience.EVERYONE,
    recipients: Collection[Member] = (),
    ledger_entry: LedgerEntry | None = None,
    from_afar: bool = False,
    typed_in: bool = False,
    may_reroll: bool = False,
    only_log: bool = False,
) -> Entry:
    """`text` is for the whole audience, and `detail` only for those who may see `character`'s sheet.

    A seated ST who writes here stays present, unless it is `from_afar`, as a ruling made at the desk is.
    """
    if character and character.hidden and audience == Audience.EVERYONE:
        audience = Audience.STAFF
    seq = touch(scene, openly=audience == Audience.EVERYONE, only_log=only_log or kind in POSTS)
    entry = Entry(
        scene=scene,
        seq=seq,
        changed=seq,
        kind=kind,
        text=text,
        author=author,
        character=character,
        detail=detail,
        audience=audience,
        ledger_entry=ledger_entry,
        heard_by=names_of(recipients),
        typed_in=typed_in,
        may_reroll=may_reroll,
    )
    render(entry, campaign.ruleset)
    entry.save()
    if recipients:
        entry.recipients.add(*recipients)
    if author and author.is_storyteller and not from_afar:
        _stay_present(campaign, scene, author)
    return entry


def _stay_present(campaign: Campaign, scene: Scene, storyteller: Member) -> None:
    now, seat = timezone.now(), scene.seats.filter(storyteller=storyteller)
    if not seat.filter(acted_at__gte=now - campaign.presence_window).update(acted_at=now) and seat.update(acted_at=now):
        touch(scene)  # They were idle, and pages say so.


def say(actor: Member, scene: Scene, text: str, about: Character | None = None) -> None:
    """What is said `about` a hidden NPC reaches only those who run the scene."""
    append(actor.campaign, scene, EntryKind.EVENT, text, author=actor, character=about)


def rule(actor: Member, scene: Scene, sentence: str, reason: str, about: Character | None) -> None:
    """A ruling can be made from the desk, so it never counts as being in the scene."""
    text = f"{sentence}: {reason}" if reason else f"{sentence}."
    append(actor.campaign, scene, EntryKind.RULING, text, author=actor, character=about, from_afar=True)


def names_of(members: Iterable[Member]) -> str:
    return ", ".join(sorted(member.name for member in members))


def amend(campaign: Campaign, entry: Entry) -> None:
    """Save a change to an entry, and send it to open pages."""
    entry.changed = touch(entry.scene, only_log=entry.is_post)
    render(entry, campaign.ruleset)
    entry.save()


def detail_of(campaign: Campaign, entry: LedgerEntry) -> dict[str, Any]:
    prompts = [campaign.rules.prompts[prompt] for prompt in entry.prompts]
    return {"summary": entry.summary, "steps": entry.steps, "prompts": prompts}
