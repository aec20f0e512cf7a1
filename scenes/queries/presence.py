from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Member, Standing
from campaigns.models.member import STORYTELLERS
from characters.models import Character
from pages.prepared import prepared
from scenes.models import Scene, Seat


@prepared
def seats(scene: Scene) -> QuerySet[Seat]:
    """Leaves out the seat of anyone who is no longer a storyteller."""
    taken = scene.seats.filter(storyteller__standing=Standing.ACTIVE, storyteller__role__in=STORYTELLERS)
    return taken.select_related("storyteller")


def is_present(campaign: Campaign, seat: Seat) -> bool:
    return timezone.now() - seat.acted_at <= campaign.presence_window


def present_seats(campaign: Campaign, scene: Scene) -> list[Seat]:
    return [seat for seat in seats(scene) if is_present(campaign, seat)]


def voices(scene: Scene | None, character: Character) -> list[Member]:
    """Whom to tell when something waits on a character: its player, or whoever is running the NPCs."""
    if character.player:
        return [character.player]
    running = [seat.storyteller for seat in seats(scene)] if scene else []
    if scene and scene.opened_by.runs_scenes and scene.opened_by.is_active:
        running.append(scene.opened_by)
    return running or list(character.campaign.members.storytellers())
