"""Who is where: in a scene's cast, or in a live game."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.access import controls
from characters.models import Character
from characters.queries.health import health_of_all
from characters.queries.roster import in_play
from combat.models import Footing
from combat.queries.fights import in_running_fights
from rules.explanation import Refused
from scenes.models import Part, Scene
from scenes.queries.cast import cast_of


def live_games(scenes: QuerySet[Scene]) -> QuerySet[Scene]:
    """A live game is an open scene with standing stakes. The newest comes first."""
    return scenes.filter(closed_at=None, standing_stakes__isnull=False).order_by("-id")


def scene_in_play(campaign: Campaign, character: Character) -> Scene | None:
    """Where a move made from the sheet belongs."""
    fighting = in_running_fights([campaign.pk], timezone.now()).filter(character=character, footing=Footing.FIGHTING)
    if fighter := fighting.select_related("fight__scene").order_by("id").last():
        return fighter.fight.scene
    if campaign.rules.played_live:
        return live_games(campaign.scenes.filter(parts__character=character, parts__left=False)).first()
    return None


def require_able_hands(member: Member, scene: Scene) -> list[Character]:
    """The member's characters in the scene who are fit to act. There must be one."""
    cast = cast_of(member, scene)
    theirs = health_of_all(member.campaign, [character for character in cast if controls(member, character)])
    if not (hands := [health.character for health in theirs if not health.cannot_act]):
        raise Refused("You need a character in this scene who is able to act.")
    return hands


def in_the_story(campaign: Campaign) -> QuerySet[Character]:
    """The players' characters, and the NPCs in open scenes. Each says whether it is `on_stage`."""
    on_stage = Exists(Part.objects.filter(character=OuterRef("pk"), left=False, scene__closed_at=None))
    characters = in_play(campaign.characters.all()).annotate(on_stage=on_stage)
    return characters.filter(Q(player__isnull=False) | Q(on_stage=True)).order_by("name", "id")
