"""A live game: starting one, and calling a storyteller across the field."""

from django.utils import timezone

from accounts.models import Kind
from campaigns.access import require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Campaign, Member
from characters.models import Character
from combat.actions.sessions import close_live_games, start_session
from combat.models import Call
from combat.queries.whereabouts import live_games
from pages.rates import limit
from rules.explanation import Refused
from scenes.actions.cast import agree_to_stakes, enter_scene
from scenes.actions.scenes import open_scene
from scenes.actions.seats import take_seat
from scenes.models import Scene

CALL_RATE = "10/hour"


@action
def start_live_game(actor: Member, *, title: str, stakes: int) -> Scene:
    """A scene with standing stakes, its storyteller seated, and a game session if none is running."""
    require_storyteller(actor, "start a live game")
    campaign = actor.campaign
    if campaign.game_sessions.exists() and not campaign.session_started_at:
        close_live_games(actor)  # those that a defeat kept open when their session ended
    scene = open_scene(actor, title=title, standing_stakes=stakes)
    take_seat(actor, scene=scene)
    if not campaign.session_started_at:
        start_session(actor)
    notify.tell_everyone(actor, f"“{scene}” has begun. Join it from your phone.", url=_field(campaign))
    return scene


@action
def join_live_game(actor: Member, *, scene: Scene, character: Character, stakes: int) -> None:
    """`stakes` are those that the player was shown."""
    if scene.parts.filter(character=character, left=False).exists():
        agree_to_stakes(actor, scene=scene, character=character, stakes=stakes)
    else:
        enter_scene(actor, scene=scene, character=character, agreed_stakes=stakes)


@action
def call_to_the_field(actor: Member, *, place: str = "") -> Call:
    campaign = actor.campaign
    if not campaign.rules.played_live:
        raise Refused("This campaign is not played live.")
    if campaign.calls.filter(by=actor, answered_at=None).exists():
        raise Refused("You have already called, and the storytellers can see it.")
    limit("call", actor.pk, CALL_RATE)
    scene = live_games(campaign.scenes.filter(parts__character__player=actor, parts__left=False)).first()
    call = campaign.calls.create(by=actor, scene=scene, place=place)
    notify.tell_storytellers(campaign, str(call), _field(campaign), but=actor)
    return call


@action
def answer_call(actor: Member, *, call: Call) -> None:
    """A storyteller who answers is on their way to the scene, and so takes their seat in it."""
    require_storyteller(actor, "answer a call")
    if call.answered_at:
        raise Refused(f"{call.answered_by} has already answered that call.")
    call.answered_by, call.answered_at = actor, timezone.now()
    call.save(update_fields=["answered_by", "answered_at"])
    if call.scene and not call.scene.closed_at:
        take_seat(actor, scene=call.scene)
    notify.tell([call.by], Kind.OTHER, f"{actor} is on the way.", _field(actor.campaign), but=actor)
    notify.refresh_desks(actor.campaign)


@action
def withdraw_call(actor: Member) -> None:
    if not actor.campaign.calls.filter(by=actor, answered_at=None).delete()[0]:
        raise Refused("Your call has already been answered.")
    notify.refresh_desks(actor.campaign)


def _field(campaign: Campaign) -> str:
    return f"{campaign.get_absolute_url()}field/"
