"""Opening a scene, changing it, and closing it."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone

from campaigns.access import require_runs_scenes
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member
from characters.models import Character
from characters.queries.health import health_of_all
from live import hub
from pages.rates import limit
from rules.explanation import Refused
from scenes import access
from scenes.actions import cast, log
from scenes.models import Scene

DETAILS = ("title", "place", "starts_at", "content_notes", "private", "standing_stakes", "relayed")
OPENING_RATE = "60/hour"


@action
def open_scene(actor: Member, *, title: str, **details: Any) -> Scene:
    """`details` are any of DETAILS."""
    scene = Scene(campaign=actor.campaign, opened_by=actor)
    _set(actor, scene, {"title": title, **details})
    limit("opening scenes", actor.pk, OPENING_RATE)
    scene.save()
    _say(actor, scene, "opens the scene")
    if scene.standing_stakes:
        _announce_stakes(actor, scene)
    return scene


@action
def change_scene(actor: Member, *, scene: Scene, **details: Any) -> None:
    access.require_host(actor, scene, "change it")
    access.require_open(scene)
    readers = set(access.readers(scene))
    changed = _set(actor, scene, details)
    scene.save(update_fields=changed)
    log.touch(scene)
    if "private" in changed:
        _say(actor, scene, "makes the scene private" if scene.private else "opens the scene to the whole campaign")
        for member in readers - set(access.readers(scene)):
            if member.user_id:
                hub.recheck(member.user_id)
    if "relayed" in changed:
        _say(actor, scene, f"{'starts' if scene.relayed else 'stops'} sending public posts to Discord")
    if "content_notes" in changed and scene.content_notes:
        _say(actor, scene, f"changes the content notes to “{scene.content_notes}”")
    if "standing_stakes" in changed:
        _announce_stakes(actor, scene)
        cast.ask_again(actor, scene)


@action
def close_scene(actor: Member, *, scene: Scene) -> None:
    access.require_host(actor, scene, "close it")
    access.require_open(scene)
    present = list(Character.objects.filter(parts__scene=scene, parts__left=False))
    if any(health.in_conflict for health in health_of_all(actor.campaign, present)):
        raise Refused("Someone here is still in a fight or an unsettled defeat. The scene can close once that is over.")
    scene.closed_at, scene.paused = timezone.now(), False
    scene.save(update_fields=["closed_at", "paused"])
    scene.seats.all().delete()
    _say(actor, scene, "closes the scene")


@action
def reopen_scene(actor: Member, *, scene: Scene) -> None:
    access.require_host(actor, scene, "reopen it")
    if not scene.closed_at:
        raise Refused("This scene is already open.")
    scene.closed_at = None
    scene.save(update_fields=["closed_at"])
    _say(actor, scene, "reopens the scene")


def _set(actor: Member, scene: Scene, details: dict[str, Any]) -> list[str]:
    """Returns the names of the details that are different now."""
    changed = [name for name in DETAILS if name in details and details[name] != getattr(scene, name)]
    if "standing_stakes" in changed:
        require_runs_scenes(actor, "set a scene's standing stakes")
    for name in changed:
        setattr(scene, name, details[name])
    try:
        scene.clean_fields(exclude=["campaign", "opened_by"])
    except ValidationError as error:
        name, problems = next(iter(error.message_dict.items()))
        raise Refused(problems[0], field=name) from None
    if scene.private and scene.relayed:
        raise Refused("A private scene is never sent to Discord.", field="relayed")
    return changed


def _announce_stakes(actor: Member, scene: Scene) -> None:
    stakes = scene.get_standing_stakes_display().lower() if scene.standing_stakes else "none"
    _say(actor, scene, f"sets the standing stakes: {stakes}")
    notify.record_ruling(actor, "stakes", f"{actor} sets the standing stakes of {scene}: {stakes}")


def _say(actor: Member, scene: Scene, deed: str) -> None:
    log.say(actor, scene, f"{actor} {deed}.")
