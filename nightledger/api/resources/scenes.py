from datetime import UTC, datetime
from typing import Annotated, Any

from django.db.models import F
from django.http import HttpRequest
from pydantic import AwareDatetime, Field

from campaigns.models import Member
from characters.access import find_character
from characters.queries.health import health_of_all
from nightledger.api import finding
from nightledger.api.gate import Resource
from nightledger.api.resources.characters import LONG_TEXTS, CharacterOut, character_out
from nightledger.api.shapes import Id, In, Listing, Named, Out, StakesName, stakes_name, stakes_named, text_of
from pages.paging import paged
from scenes.access import find_scene, visible_scenes
from scenes.actions import cast, safety, scenes, seats
from scenes.models import Scene
from scenes.queries import presence
from scenes.queries.cast import cast_of

PAGE = 24
EARLIEST, LATEST = datetime(1900, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)

router = Resource("Scenes")

CharacterIds = Annotated[list[Id], Field(max_length=cast.LARGEST_CAST)]


class SceneOut(Out):
    id: int
    title: str
    place: str
    content_notes: str
    private: bool
    standing_stakes: StakesName | None
    paused: bool
    starts_at: datetime | None
    closed_at: datetime | None
    cursor: int = Field(description="Goes up with every change. Follow the log from here.")


class Part(CharacterOut):
    player: str | None = Field(description="None for an NPC.")
    agreed_stakes: StakesName | None = Field(description="The standing stakes that its player agreed to.")


class SeatOut(Named):
    present: bool = Field(description="False once they have been idle for too long.")


class SceneInFull(SceneOut):
    cast: list[Part]
    storytellers: list[SeatOut] = Field(description="Those who have taken a seat.")


class SceneIn(In):
    title: Annotated[str, text_of(Scene, "title", 1)]
    place: Annotated[str, text_of(Scene, "place")] = ""
    content_notes: Annotated[str, text_of(Scene, "content_notes")] = ""
    private: bool = False
    standing_stakes: StakesName | None = None
    starts_at: Annotated[AwareDatetime, Field(ge=EARLIEST, le=LATEST)] | None = None


class EntranceIn(In):
    character_id: Id
    agreed_stakes: StakesName | None = Field(None, description="The standing stakes, if the scene has any.")


class CharactersIn(In):
    character_ids: CharacterIds


class AgreementIn(In):
    stakes: StakesName = Field(description="Those that the player was shown. If they have changed, this is refused.")


@router.reads("/scenes")
def list_scenes(member: Member, request: HttpRequest, closed: bool = False) -> Listing[SceneOut]:
    """The open scenes that I can see, or the closed ones, the latest first"""
    order = ("-closed_at" if closed else "-active_at", "-id")
    page = paged(request, visible_scenes(member).filter(closed_at__isnull=not closed), order, size=PAGE)
    return Listing[SceneOut].of(page, map(_scene_out, page))


@router.writes("/scenes")
def open_scene(member: Member, body: SceneIn) -> SceneInFull:
    """Open a scene"""
    details = dict(body)
    if body.standing_stakes:
        details["standing_stakes"] = stakes_named(body.standing_stakes)
    return _in_full(member, scenes.open_scene(member, **details))


@router.reads("/scenes/{scene_id}")
def get_scene(member: Member, scene_id: Id) -> SceneInFull:
    """A scene, its cast and its storytellers"""
    return _in_full(member, find_scene(member, scene_id))


@router.writes("/scenes/{scene_id}/cast")
def enter_scene(member: Member, scene_id: Id, body: EntranceIn) -> SceneInFull:
    """Enter with a character"""
    scene, character = find_scene(member, scene_id), finding.character(member, body.character_id)
    stakes = stakes_named(body.agreed_stakes) if body.agreed_stakes else None
    cast.enter_scene(member, scene=scene, character=character, agreed_stakes=stakes)
    return _in_full(member, scene)


@router.writes("/scenes/{scene_id}/cast/{character_id}", "DELETE")
def leave_scene(member: Member, scene_id: Id, character_id: Id) -> SceneInFull:
    """Leave the cast"""
    return _after(cast.leave_scene, member, scene_id, character=find_character(member, character_id))


@router.writes("/scenes/{scene_id}/cast/{character_id}/agree")
def agree_to_standing_stakes(member: Member, scene_id: Id, character_id: Id, body: AgreementIn) -> SceneInFull:
    """Agree to standing stakes that were set after entering"""
    character = find_character(member, character_id)
    return _after(cast.agree_to_stakes, member, scene_id, character=character, stakes=stakes_named(body.stakes))


@router.writes("/scenes/{scene_id}/cast/{character_id}/take-back")
def take_back_standing_stakes(member: Member, scene_id: Id, character_id: Id) -> SceneInFull:
    """Take back an agreement to the standing stakes"""
    return _after(cast.take_back_agreement, member, scene_id, character=find_character(member, character_id))


@router.writes("/scenes/{scene_id}/invite")
def invite_to_scene(member: Member, scene_id: Id, body: CharactersIn) -> SceneInFull:
    """Invite characters, whose players can then read even a private scene"""
    scene = find_scene(member, scene_id)
    cast.invite(member, scene=scene, characters=finding.characters(member, body.character_ids, "character_ids"))
    return _in_full(member, scene)


@router.writes("/scenes/{scene_id}/seat")
def take_seat(member: Member, scene_id: Id) -> SceneInFull:
    """Take the storyteller's seat, or say that I am still here"""
    return _after(seats.take_seat, member, scene_id)


@router.writes("/scenes/{scene_id}/seat", "DELETE")
def leave_seat(member: Member, scene_id: Id) -> SceneInFull:
    """Leave the storyteller's seat"""
    return _after(seats.leave_seat, member, scene_id)


@router.writes("/scenes/{scene_id}/pause")
def pause_scene(member: Member, scene_id: Id) -> SceneInFull:
    """Pause play, giving no name and no reason"""
    return _after(safety.pause_scene, member, scene_id)


@router.writes("/scenes/{scene_id}/resume")
def resume_scene(member: Member, scene_id: Id) -> SceneInFull:
    """Resume play"""
    return _after(safety.resume_scene, member, scene_id)


@router.writes("/scenes/{scene_id}/close")
def close_scene(member: Member, scene_id: Id) -> SceneInFull:
    """Close a scene"""
    return _after(scenes.close_scene, member, scene_id)


def _after(act: Any, member: Member, scene_id: int, **arguments: Any) -> SceneInFull:
    scene = find_scene(member, scene_id)
    act(member, scene=scene, **arguments)
    return _in_full(member, scene)


def _scene_out(scene: Scene) -> SceneOut:
    worded = {"standing_stakes": stakes_name(scene.standing_stakes), "cursor": scene.seq}
    return SceneOut.model_validate(vars(scene) | worded)


def _in_full(member: Member, scene: Scene) -> SceneInFull:
    rows = cast_of(member, scene).defer(*LONG_TEXTS)
    characters = list(rows.annotate(agreed=F("parts__agreed_stakes"), player_name=F("player__name")))
    parts = [
        Part(**dict(character_out(member, health)), player=each.player_name, agreed_stakes=stakes_name(each.agreed))
        for each, health in zip(characters, health_of_all(member.campaign, characters), strict=True)
    ]
    storytellers = [
        SeatOut(id=seat.storyteller_id, name=seat.storyteller.name, present=presence.is_present(member.campaign, seat))
        for seat in presence.seats(scene)
    ]
    return SceneInFull(**dict(_scene_out(scene)), cast=parts, storytellers=storytellers)
