"""The cast, and the storyteller's seat."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.access import require_runs_scenes
from campaigns.gate import button_view, member_view
from campaigns.models import Member
from characters.access import find_character
from pages.dialogs import dialog
from pages.forms import Confirm
from pages.parameters import searched_for, whole_number
from pages.responses import done
from rules.explanation import Refused
from scenes import access
from scenes.actions import cast, seats
from scenes.forms.scenes import CharactersForm, EnterForm
from scenes.queries.cast import offstage

MOST_OFFERED = 60  # a search finds the rest


@member_view
def enter(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.find_scene(member, scene_id)
    characters = list(offstage(member, scene).filter(player=member))
    if not characters:
        raise Refused("You have no other character in play. Make one under Characters, or wait for its approval.")
    return dialog(
        request,
        EnterForm,
        lambda chosen: cast.enter_scene(member, scene=scene, **chosen),
        title="Enter the scene",
        intro=f"Content notes: {scene.content_notes}" if scene.content_notes else "",
        submit="Enter",
        scene=scene,
        characters=characters,
    )


@member_view
def add_npcs(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.find_scene(member, scene_id)
    require_runs_scenes(member, "add NPCs")

    def act(chosen: dict[str, Any]) -> None:
        for character in chosen["characters"]:
            cast.enter_scene(member, scene=scene, character=character)

    return _pick(request, offstage(member, scene).filter(player=None), act, title="Add NPCs", submit="Add")


@member_view
def invite(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.find_scene(member, scene_id)
    access.require_host(member, scene, "invite people")
    return _pick(
        request,
        offstage(member, scene).exclude(player=None).exclude(player=member).exclude(parts__scene=scene),
        lambda chosen: cast.invite(member, scene=scene, **chosen),
        title="Invite",
        intro="Their players are told, and can read the scene from then on. Entering is their own choice.",
        submit="Invite",
    )


def _pick(request: HttpRequest, characters: Any, act: Any, **words: Any) -> HttpResponse:
    search = searched_for(request, "name")
    found = list(characters.filter(name__icontains=search)[: MOST_OFFERED + 1])
    context = {"search": search, "found": bool(found), "too_many": len(found) > MOST_OFFERED}
    return dialog(request, CharactersForm, act, template="scenes/pick.html", context=context, characters=found, **words)


@member_view
def leave(request: HttpRequest, member: Member, scene_id: int, character_id: int) -> HttpResponse:
    scene, character = access.find_scene(member, scene_id), find_character(member, character_id)
    return dialog(
        request,
        Confirm,
        lambda _: cast.leave_scene(member, scene=scene, character=character),
        title="Leave the scene",
        intro=f"{character.name} leaves the cast, and can enter again later. The log stays as it is.",
        submit="Leave",
    )


@button_view
def agree(request: HttpRequest, member: Member, scene_id: int, character_id: int) -> HttpResponse:
    scene, character = access.find_scene(member, scene_id), find_character(member, character_id)
    cast.agree_to_stakes(member, scene=scene, character=character, stakes=whole_number(request.POST.get("stakes", "")))
    return done(request)


@button_view
def take_back(request: HttpRequest, member: Member, scene_id: int, character_id: int) -> HttpResponse:
    scene, character = access.find_scene(member, scene_id), find_character(member, character_id)
    cast.take_back_agreement(member, scene=scene, character=character)
    return done(request, f"The standing stakes no longer bind {character}.")


@button_view
def take_seat(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    seats.take_seat(member, scene=access.find_scene(member, scene_id))
    return done(request, f"You count as present for the next {member.campaign.presence_minutes} min.")


@button_view
def leave_seat(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    seats.leave_seat(member, scene=access.find_scene(member, scene_id))
    return done(request)
