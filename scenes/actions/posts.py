"""Posting, and changing a post afterwards."""

from collections.abc import Sequence

from campaigns.actions import discord, notify
from campaigns.locking import action
from campaigns.models import Member
from characters.access import require_control
from characters.models import Character
from rules.explanation import Refused
from scenes import access, commands
from scenes.actions import log, rolls
from scenes.actions.writing import LONGEST_POST, checked, pace
from scenes.models import POSTS, Audience, Entry, EntryKind, Scene
from scenes.rendering import byline


@action
def post(
    actor: Member,
    *,
    scene: Scene,
    kind: str,
    text: str,
    character: Character | None = None,
    recipients: Sequence[Member] = (),
) -> list[Entry]:
    """Post the text, then make the rolls that its commands ask for. A whisper with no recipients is to the STs."""
    access.require_sight(actor, scene)
    pace(actor)
    prose, asked = commands.split(checked(text, LONGEST_POST))
    if not prose and not asked:
        raise Refused("Write something first.", field="text")
    _require_voice(actor, scene, kind, character)
    whispered = kind == EntryKind.WHISPER
    if recipients and not whispered:
        raise Refused("Only a whisper has recipients.", field="recipients")
    if recipients and access.readers(scene).filter(pk__in=[each.pk for each in recipients]).count() != len(recipients):
        raise Refused("Someone you chose can no longer see this scene.", field="recipients")
    if whispered and asked:
        raise Refused("A whisper cannot hold a roll. Switch to a character to roll.", field="text")

    entries = []
    if prose:
        entry = log.append(
            actor.campaign,
            scene,
            EntryKind(kind),
            prose,
            author=actor,
            character=character,
            audience=Audience.CHOSEN if whispered else Audience.EVERYONE,
            recipients=recipients,
        )
        entries.append(entry)
        _relay(actor, scene, entry)
    return entries + [rolls.obey(actor, scene, character, command) for command in asked]


@action
def edit_post(actor: Member, *, entry: Entry, text: str) -> None:
    _require_post(actor, entry)
    if entry.author_id != actor.pk:
        raise Refused("You can edit only your own posts.")
    access.require_open(entry.scene)
    pace(actor)
    text = checked(text, LONGEST_POST)
    if not text:
        raise Refused("Write something, or delete the post.", field="text")
    if commands.split(text)[1]:
        raise Refused("An edit cannot roll dice. Send the roll as a new post.", field="text")
    if text != entry.text:
        entry.edited = True
        _replace(actor, entry, text)


@action
def delete_post(actor: Member, *, entry: Entry) -> None:
    """By its author, or by a storyteller."""
    _require_post(actor, entry)
    if entry.author_id != actor.pk:
        if not actor.is_storyteller:
            raise Refused("You can delete only your own posts.")
        notify.record_ruling(actor, "post", f"{actor} deletes a post by {entry.author} in {entry.scene}")
    entry.deleted = True
    _replace(actor, entry, "")


def _require_voice(actor: Member, scene: Scene, kind: str, character: Character | None) -> None:
    if kind not in POSTS or (kind == EntryKind.SPEECH) != (character is not None):
        raise Refused("Choose who is speaking.", field="kind")
    if kind in (EntryKind.ASIDE, EntryKind.WHISPER):
        access.require_open(scene)
        return
    access.require_playing(scene)
    if character is None:
        access.require_host(actor, scene, "narrate")
        return
    require_control(actor, character)
    access.require_in_cast(scene, character)
    if character.died_at:
        raise Refused(f"{character.name} is dead.")


def _require_post(actor: Member, entry: Entry) -> None:
    access.require_sight(actor, entry.scene)
    if not entry.is_post:
        raise Refused("Only posts can be changed. Rolls, wounds and rulings stand as they fell.")
    if entry.deleted:
        raise Refused("That post has been deleted.")


def _replace(actor: Member, entry: Entry, text: str) -> None:
    entry.revisions.create(text=entry.text, replaced_by=actor)
    entry.text = text
    log.amend(actor.campaign, entry)


def _relay(actor: Member, scene: Scene, entry: Entry) -> None:
    if scene.relayed and not scene.private and entry.audience == Audience.EVERYONE:
        name, note = byline(entry)
        discord.announce(actor.campaign, f"{name} ({note}), in {scene}:\n{entry.text}", entry.get_absolute_url())
