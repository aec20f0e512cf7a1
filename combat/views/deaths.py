"""Asking for a death, and ruling on one."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.gate import button_view, member_view, storyteller_view
from campaigns.models import Member
from characters.access import find_character
from combat.access.defeats import find_defeat
from combat.actions.defeats import death
from combat.forms.defeats import CircumstanceForm
from pages.dialogs import dialog
from pages.forms import Confirm, Reason
from pages.responses import done


@member_view
def accept(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = find_character(member, character_id)
    return dialog(
        request,
        Confirm,
        lambda _: done(request, to=death.accept_death(member, character=character).get_absolute_url()),
        title="Accept death",
        intro=f"Once a storyteller approves it, {character} is dead for good and the sheet is frozen. "
        "You can take this back until then.",
        submit=f"I accept the death of {character}",
        danger=True,
    )


@button_view
def take_back(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    death.take_back_acceptance(member, defeat=find_defeat(member, defeat_id))
    return done(request)


@storyteller_view
def circumstance(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = find_character(member, character_id)

    def declare(data: dict[str, Any]) -> HttpResponse:
        defeat = death.declare_extreme_circumstance(member, character=character, **data)
        return done(request, to=defeat.get_absolute_url())

    return dialog(
        request,
        CircumstanceForm,
        declare,
        title="An extreme circumstance",
        intro=f"{character} will face death and stay down. The death itself still needs approval under the policy.",
        submit="Declare it",
        danger=True,
        scenes=member.campaign.scenes.filter(closed_at=None, parts__character=character, parts__left=False),
    )


@button_view
def sit(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)
    death.attend(member, defeat=defeat)
    return done(request, to=defeat.get_absolute_url())


@storyteller_view
def approve(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)

    def kill(_: dict[str, Any]) -> None:
        death.approve_death(member, defeat=defeat)

    return dialog(
        request,
        Confirm,
        kill,
        title="Approve this death",
        intro=f"{defeat.loser} will be dead. The sheet is frozen, and the memorial names you as the approver.",
        submit=f"Approve the death of {defeat.loser}",
        danger=True,
    )


@storyteller_view
def kill_npc(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)

    def kill(data: dict[str, Any]) -> None:
        death.kill_npc(member, defeat=defeat, **data)

    return dialog(
        request,
        Reason,
        kill,
        title=f"{defeat.loser} dies",
        intro="This seats you in the scene and approves the death.",
        submit="Approve the death",
        danger=True,
        initial={"reason": "They die of their wounds."},
    )


@storyteller_view
def refuse(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)
    return dialog(
        request,
        Reason,
        lambda data: death.refuse_death(member, defeat=defeat, **data),
        title="Refuse this death",
        intro="The defeat goes on, with death barred.",
        submit="Refuse the death",
    )
