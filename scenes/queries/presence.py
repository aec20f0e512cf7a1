from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.models import Character
from scenes.models import Scene, Seat


def seats(scene: Scene) -> list[Seat]:
    """Leaves out the seat of anyone who is no longer a storyteller."""
    taken = scene.seats.select_related("storyteller")
    return [seat for seat in taken if seat.storyteller.is_active and seat.storyteller.is_storyteller]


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
