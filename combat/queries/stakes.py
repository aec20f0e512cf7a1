from dataclasses import dataclass

from campaigns.models import Member
from characters.models import Character
from scenes.models import Scene


@dataclass(frozen=True, slots=True)
class Terms:
    """The stakes that bind one character. With no `agreed_by`, they bind an NPC, or an ST imposed them."""

    stakes: int | None = None
    agreed_by: Member | None = None


def terms_for(scene: Scene | None, character: Character) -> Terms:
    if scene is None:
        return Terms()
    if character.is_npc:
        return Terms(scene.standing_stakes)
    agreed = scene.parts.filter(character=character, left=False).values_list("agreed_stakes", flat=True).first()
    if not agreed or not scene.standing_stakes:
        return Terms()
    return Terms(min(agreed, scene.standing_stakes), character.player)
