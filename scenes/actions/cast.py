"""Entering and leaving a scene, and agreeing to its standing stakes."""

from collections.abc import Sequence

from accounts.models import Kind
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member
from characters.access import controls, require_control
from characters.models import Character, Stage
from characters.queries.health import health_of
from rules.explanation import Refused
from scenes import access
from scenes.actions import log
from scenes.actions.writing import pace
from scenes.models import Scene, Stakes

LARGEST_CAST = 200


@action
def enter_scene(actor: Member, *, scene: Scene, character: Character, agreed_stakes: int | None = None) -> None:
    """`agreed_stakes` are the standing stakes that the player was shown, and said yes to. An NPC needs none."""
    access.require_sight(actor, scene)
    access.require_open(scene)
    require_control(actor, character)
    _require_in_play(scene, character)
    present = scene.parts.filter(left=False)
    if present.filter(character=character).exists():
        raise Refused(f"{character.name} is already in this scene.")
    if present.count() >= LARGEST_CAST:
        raise Refused(f"A scene holds up to {LARGEST_CAST} characters.")
    agreed = None if character.is_npc else _agreement(scene, agreed_stakes)
    scene.parts.update_or_create(character=character, defaults={"left": False, "agreed_stakes": agreed})
    terms = f", agreeing to the standing stakes: {Stakes(agreed).label.lower()}" if agreed else ""
    _say(actor, scene, character, f"enters{terms}")


@action
def agree_to_stakes(actor: Member, *, scene: Scene, character: Character, stakes: int | None) -> None:
    access.require_open(scene)
    if character.player_id != actor.pk:
        raise Refused("Only a character's own player can agree to stakes.")
    part = access.require_in_cast(scene, character)
    agreed = _agreement(scene, stakes)
    if not agreed or part.agreed_stakes == agreed:
        raise Refused("There is nothing new to agree to.")
    part.agreed_stakes = agreed
    part.save(update_fields=["agreed_stakes"])
    _say(actor, scene, character, f"agrees to the standing stakes: {Stakes(agreed).label.lower()}")


@action
def take_back_agreement(actor: Member, *, scene: Scene, character: Character) -> None:
    """Whenever they could leave the scene, which would do the same."""
    access.require_open(scene)
    if character.player_id != actor.pk:
        raise Refused("Only a character's own player can take back an agreement.")
    part = access.require_in_cast(scene, character)
    if not part.agreed_stakes:
        raise Refused("There is no agreement to take back.", rule="stakes")
    if health_of(actor.campaign, character).in_conflict:
        raise Refused(f"The stakes stand until {character}'s fight or defeat is over.", rule="stakes")
    pace(actor)
    part.agreed_stakes = None
    part.save(update_fields=["agreed_stakes"])
    _say(actor, scene, character, "no longer agrees to the standing stakes")


@action
def leave_scene(actor: Member, *, scene: Scene, character: Character) -> None:
    """By whoever plays the character, or by a storyteller."""
    access.require_sight(actor, scene)
    access.require_open(scene)
    if not actor.is_storyteller:
        require_control(actor, character)
    part = access.require_in_cast(scene, character)
    if health_of(actor.campaign, character).in_conflict:
        raise Refused(f"{character.name} cannot leave during a fight or an unsettled defeat.")
    pace(actor)
    part.left, part.agreed_stakes = True, None
    part.save(update_fields=["left", "agreed_stakes"])
    if controls(actor, character):
        _say(actor, scene, character, "leaves")
    else:
        _say(actor, scene, character, f"is taken out of the scene by {actor}")
        notify.record_ruling(actor, "cast", f"{actor} takes {character} out of {scene}")


@action
def invite(actor: Member, *, scene: Scene, characters: Sequence[Character]) -> None:
    """Their players can read the scene from now on, even a private one. Entering is still their own choice."""
    access.require_host(actor, scene, "invite people")
    access.require_open(scene)
    pace(actor)
    invited = []
    for character in characters:
        _require_in_play(scene, character)
        if character.is_npc:
            raise Refused(f"{character.name} is an NPC, who is added rather than invited.")
        if scene.parts.get_or_create(character=character, defaults={"left": True})[1]:
            invited.append(character)
            text = f"{character.name} is invited to {scene}."
            notify.tell([character.player], Kind.OTHER, text, scene.get_absolute_url(), but=actor)
    if not invited:
        raise Refused("They have been invited already.")
    names = ", ".join(character.name for character in invited)
    log.say(actor, scene, f"{actor} invites {names}.")


def ask_again(actor: Member, scene: Scene) -> None:
    """After the standing stakes change. An agreement falls with them, so that every raise needs a new one."""
    stakes = scene.standing_stakes
    scene.parts.filter(agreed_stakes__gt=stakes or 0).update(agreed_stakes=stakes)
    if stakes:
        parts = scene.parts.filter(left=False, character__died_at=None).exclude(agreed_stakes=stakes)
        players = Member.objects.filter(pk__in=parts.values("character__player"))
        text = f"The standing stakes of {scene} are now {Stakes(stakes).label.lower()}. Do you agree?"
        notify.tell(players, Kind.OFFER, text, scene.get_absolute_url(), but=actor)


def _agreement(scene: Scene, stakes: int | None) -> int | None:
    if scene.standing_stakes and stakes != scene.standing_stakes:
        standing = scene.get_standing_stakes_display().lower()
        raise Refused(f"The standing stakes here are now “{standing}”, and you have not agreed to those.")
    return scene.standing_stakes


def _require_in_play(scene: Scene, character: Character) -> None:
    if character.campaign_id != scene.campaign_id or character.stage != Stage.APPROVED:
        raise Refused(f"{character.name} is not in play.")
    if character.died_at:
        raise Refused(f"{character.name} is dead.")


def _say(actor: Member, scene: Scene, character: Character, deed: str) -> None:
    log.say(actor, scene, f"{character} {deed}.", character)
