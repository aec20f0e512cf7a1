from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.gate import button_view, member_view, storyteller_view
from campaigns.models import Member
from characters import access
from characters.actions import experience as actions
from characters.forms.experience import AwardForm, CostForm, SpendForm
from characters.models import SpendState
from characters.queries.experience import free_experience, waiting_spends
from characters.views.approval import TALK_RATE
from characters.views.layout import Layout
from pages.dialogs import dialog
from pages.forms import Reason
from pages.paging import paged
from pages.rates import limit
from pages.responses import done

PAGE = 25
LATEST_DECLINED = 3


@member_view
def ledger(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)
    waiting = list(waiting_spends(character).order_by("id"))
    declined = character.spends.filter(state=SpendState.DECLINED).select_related("decided_by").order_by("-id")
    return render(
        request,
        "characters/experience.html",
        {
            "member": member,
            "character": character,
            "sheet": Layout(member, character),
            "award_url": f"{reverse('characters:award', args=[member.campaign_id])}?character={character.pk}",
            "waiting": waiting,
            "promised": sum(spend.cost for spend in waiting),
            "declined": declined[:LATEST_DECLINED],
            "page": paged(request, character.experience_entries.select_related("by"), size=PAGE),
        },
    )


@storyteller_view
def award(request: HttpRequest, member: Member) -> HttpResponse:
    def act(data: dict[str, Any]) -> HttpResponse:
        actions.award_experience(member, **data)
        first, *others = data["characters"]
        return done(
            request, f"{data['amount']:+d} experience for {f'{len(others) + 1} characters' if others else first}."
        )

    return dialog(
        request,
        AwardForm,
        act,
        title="Award experience",
        submit="Award",
        template="characters/award.html",
        campaign=member.campaign,
        chosen=request.GET.getlist("character"),
    )


@member_view
def spend(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)

    def act(data: dict[str, Any]) -> HttpResponse:
        limit("sheet talk", member.user_id, TALK_RATE)
        actions.request_spend(member, character=character, **data)
        return done(request, "Sent to the storytellers.")

    return dialog(
        request,
        SpendForm,
        act,
        title="Spend experience",
        submit="Ask a storyteller",
        intro=f"{character} has {max(free_experience(character), 0)} to spend.",
        campaign=member.campaign,
        character=character,
    )


@button_view
def approve_spend(request: HttpRequest, member: Member, spend_id: int) -> HttpResponse:
    asked = access.find_spend(member, spend_id)
    actions.approve_spend(member, spend=asked)
    return done(request, f"Approved: {asked}.")


@storyteller_view
def reprice_spend(request: HttpRequest, member: Member, spend_id: int) -> HttpResponse:
    asked = access.find_spend(member, spend_id)
    return dialog(
        request,
        CostForm,
        lambda data: actions.approve_spend(member, spend=asked, **data),
        title="Change the cost",
        submit="Approve at this cost",
        intro=f"{asked}. {asked.character} has {asked.character.experience} unspent.",
        initial={"cost": asked.cost},
    )


@storyteller_view
def decline_spend(request: HttpRequest, member: Member, spend_id: int) -> HttpResponse:
    asked = access.find_spend(member, spend_id)
    return dialog(
        request,
        Reason,
        lambda data: actions.decline_spend(member, spend=asked, **data),
        title="Decline the spend",
        submit="Decline",
        intro=f"{asked}. {asked.character} keeps the experience.",
    )


@button_view
def withdraw_spend(request: HttpRequest, member: Member, spend_id: int) -> HttpResponse:
    actions.withdraw_spend(member, spend=access.find_spend(member, spend_id))
    return done(request, "Withdrawn.")
