from django.utils import timezone

from campaigns.access import require_storyteller
from campaigns.locking import action
from campaigns.models import Member
from rules.explanation import Refused
from scenes.access import require_open
from scenes.actions import log
from scenes.models import Scene


@action
def take_seat(actor: Member, *, scene: Scene) -> None:
    """Sit down, or say "still here" from a seat already taken."""
    require_storyteller(actor, "take the storyteller's seat")
    require_open(scene)
    _, taken = scene.seats.update_or_create(storyteller=actor, defaults={"acted_at": timezone.now()})
    if taken:
        log.say(actor, scene, f"{actor} takes the storyteller's seat.")
    else:
        log.touch(scene)


@action
def leave_seat(actor: Member, *, scene: Scene) -> None:
    if not scene.seats.filter(storyteller=actor).delete()[0]:
        raise Refused("You are not seated in this scene.")
    log.say(actor, scene, f"{actor} leaves the storyteller's seat.")
