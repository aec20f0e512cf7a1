from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.gate import member_view
from campaigns.models import Member
from characters.models import Character
from pages.dialogs import dialog
from pages.parameters import asked_for
from rules.explanation import Refused
from scenes import access
from scenes.actions import dice, rolls
from scenes.forms.rolls import RerollForm, RollForm, TypedResultForm, request_of
from scenes.models import Scene
from scenes.queries.cast import played_by


@member_view
def roll(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.find_scene(member, scene_id)
    character, played = _roller(request, member, scene)

    def act(chosen: dict[str, Any]) -> None:
        options = {"purpose": chosen["purpose"], "secret": chosen.get("secret", False)}
        rolls.roll(member, scene=scene, character=character, request=request_of(chosen), **options)

    return dialog(
        request,
        RollForm,
        act,
        title="Roll",
        submit=f"Roll for {character.name}",
        template="scenes/roll.html",
        context={"character": character, "played": played, "url": scene.get_absolute_url()},
        member=member,
        character=character,
    )


@member_view
def type_in(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.find_scene(member, scene_id)
    character, _ = _roller(request, member, scene)

    def act(typed: dict[str, Any]) -> None:
        rolls.type_in_result(member, scene=scene, character=character, **typed)

    intro = f"For a roll that {character.name} made elsewhere. The log marks it as typed in."
    return dialog(request, TypedResultForm, act, title="Type in a result", intro=intro, submit="Add to the log")


@member_view
def reroll(request: HttpRequest, member: Member, scene_id: int, entry_id: int) -> HttpResponse:
    entry = access.find_entry(member, access.find_scene(member, scene_id), entry_id)
    rolls.require_rerollable(member, entry)

    def act(chosen: dict[str, Any]) -> None:
        rolls.reroll(member, entry=entry, positions=chosen["dice"])

    return dialog(
        request,
        RerollForm,
        act,
        title="Re-roll",
        intro="It costs 1 Willpower, and the first roll stays in the log.",
        submit="Spend Willpower",
        roll=dice.roll_of(entry.detail or {}),
    )


def _roller(request: HttpRequest, member: Member, scene: Scene) -> tuple[Character, list[Character]]:
    """The character that the address names, and all whom the member could roll for."""
    played, wanted = list(played_by(member, scene)), asked_for(request, "voice")
    for character in played:
        if wanted in (None, character.pk):
            return character, played
    raise Refused("To roll, play a living character who is in this scene.")
