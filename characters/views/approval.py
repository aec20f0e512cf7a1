"""Submitting, approving, retiring and handing over. The desk uses these from its own page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.gate import button_view, member_view, storyteller_view
from campaigns.models import Member
from characters import access
from characters.actions import approval
from characters.actions.creation import delete_character
from characters.forms.approval import CommentForm, HandOverForm, SubmitForm
from pages.dialogs import dialog
from pages.forms import Confirm
from pages.rates import limit
from pages.responses import done

TALK_RATE = "60/hour"  # each one sends the storytellers a notice


@member_view
def submit(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)
    checked = member.campaign.sheets_need_approval

    def act(data: dict[str, Any]) -> HttpResponse:
        limit("sheet talk", member.user_id, TALK_RATE)
        approval.submit(member, character=character, **data)
        message = "Sent. You will be told of their answer." if checked else f"{character} is in play."
        return done(request, message, to=character.get_absolute_url())

    if not checked:
        intro = f"Other members will see {character}’s name, portrait and description. You can still edit the sheet."
        return dialog(request, Confirm, act, title="Enter play", submit="Enter play", intro=intro)
    intro = "Once the sheet is approved, its traits change only with experience."
    return dialog(request, SubmitForm, act, title="Send to the storytellers", submit="Send", intro=intro)


@button_view
def withdraw(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    approval.withdraw(member, character=access.find_editable(member, character_id))
    return done(request, "It is a draft again.")


@button_view
def approve(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)
    approval.approve(member, character=character, seen=request.POST.get("seen", ""))
    return done(request, f"{character} is in play.")


@storyteller_view
def send_back(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)
    return dialog(
        request,
        CommentForm,
        lambda data: approval.send_back(member, character=character, **data),
        title=f"Return {character}",
        submit="Return the sheet",
        intro="Say what should change. The player can edit the sheet and send it again.",
    )


@member_view
def comment(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)

    def act(data: dict[str, Any]) -> None:
        limit("sheet talk", member.user_id, TALK_RATE)
        approval.comment(member, character=character, **data)

    intro = "Read by those who can edit this sheet."
    return dialog(request, CommentForm, act, title=f"About {character}", submit="Send", intro=intro)


@member_view
def retire(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)
    return dialog(
        request,
        Confirm,
        lambda _: approval.retire(member, character=character),
        title=f"Retire {character}",
        submit="Retire",
        intro="They leave play, and their sheet and scenes are kept. A storyteller can bring them back.",
    )


@button_view
def bring_back(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)
    approval.bring_back(member, character=character)
    return done(request, f"{character} is back in play.")


@member_view
def hand_over(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)

    def act(data: dict[str, Any]) -> HttpResponse:
        approval.hand_over(member, character=character, to=data["to"])
        to = "" if member.is_storyteller else reverse("characters:roster", args=[member.campaign_id])
        return done(request, f"{character} now belongs to {data['to'] or 'the storytellers'}.", to=to)

    intro = "The whole sheet goes with them, private notes included."
    if character.player_id == member.pk:
        intro += " You cannot take them back yourself, and an NPC can be killed without your consent."
    return dialog(
        request,
        HandOverForm,
        act,
        title=f"Hand over {character}",
        submit="Hand over",
        intro=intro,
        danger=True,
        member=member,
        character=character,
    )


@member_view
def delete(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)

    def act(_: dict[str, Any]) -> HttpResponse:
        delete_character(member, character=character)
        return done(request, f"{character} is deleted.", to=reverse("characters:roster", args=[member.campaign_id]))

    intro = "The sheet is gone for good. Only a character who was never played can be deleted."
    return dialog(request, Confirm, act, title=f"Delete {character}", submit="Delete", intro=intro, danger=True)
