from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.actions import settings
from campaigns.forms.campaign import Description, HouseRules, Play, Policy
from campaigns.gate import button_view, storyteller_view
from campaigns.models import Member
from pages.dialogs import dialog
from pages.forms import Confirm
from pages.responses import done


@storyteller_view
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaigns/settings.html", {"campaign": member.campaign})


@storyteller_view
def describe(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    return dialog(
        request,
        Description,
        lambda answers: settings.describe_campaign(member, **answers),
        title="Name and description",
        submit="Save",
        initial={"name": campaign.name, "description": campaign.description},
    )


@storyteller_view
def play(request: HttpRequest, member: Member) -> HttpResponse:
    return dialog(
        request,
        Play,
        lambda answers: settings.set_play(member, **answers),
        title="Pace and sheets",
        submit="Save",
        initial={name: getattr(member.campaign, name) for name in settings.PLAY_SETTINGS},
    )


@storyteller_view
def house_rules(request: HttpRequest, member: Member) -> HttpResponse:
    return dialog(
        request,
        HouseRules,
        lambda answers: settings.set_house_rules(member, switched_on=[key for key, on in answers.items() if on]),
        title="House rules",
        intro="A change applies from now on. Wounds already taken stay as they are.",
        submit="Save",
        rules=member.campaign.rules,
        initial=dict.fromkeys(member.campaign.house_rules, True),
    )


@storyteller_view
def death_policy(request: HttpRequest, member: Member) -> HttpResponse:
    return dialog(
        request,
        Policy,
        lambda answers: settings.set_death_policy(member, **answers),
        title="Death policy",
        intro="Everyone is told. A harsher policy binds each player only once they have accepted it.",
        submit="Save",
        initial={"death_policy": member.campaign.death_policy},
    )


@storyteller_view
def archive(request: HttpRequest, member: Member) -> HttpResponse:
    return dialog(
        request,
        Confirm,
        lambda _: settings.archive_campaign(member),
        title="Archive the campaign",
        intro="Members can still read all of it, but nothing can change and nobody can join. You can reopen it.",
        submit="Archive it",
        danger=True,
    )


@button_view
def reopen(request: HttpRequest, member: Member) -> HttpResponse:
    settings.reopen_campaign(member)
    return done(request, "The campaign is open again.")
