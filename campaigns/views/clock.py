from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.actions import clock
from campaigns.forms.campaign import Advance, ClockSettings, StoryDate
from campaigns.gate import button_view, storyteller_view
from campaigns.models import Member
from campaigns.queries.clock import calendar, clock_face
from pages.dialogs import dialog
from pages.responses import done


@storyteller_view
def show(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaigns/clock.html", {"campaign": member.campaign, "clock": clock_face(member.campaign)})


@storyteller_view
def change(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, span = member.campaign, member.campaign.span
    return dialog(
        request,
        ClockSettings,
        lambda answers: clock.set_clock(member, **answers),
        title="Set the clock",
        intro="No time passes, and past nights stay as they fell.",
        submit="Save",
        initial={"clock_mode": campaign.clock_mode, "zone": span.zone, "nightfall_hour": span.nightfall_hour},
    )


@button_view
def pause(request: HttpRequest, member: Member, paused: bool) -> HttpResponse:
    clock.pause_clock(member, paused=paused)
    return done(request, "The clock is paused." if paused else "The clock is no longer paused.")


@storyteller_view
def advance(request: HttpRequest, member: Member) -> HttpResponse:
    return dialog(
        request,
        Advance,
        lambda answers: clock.advance_clock(member, seconds=answers["amount"] * answers["unit"]),
        title="Advance the clock",
        intro="Wounds heal and nights fall for everyone who is not in a fight. Time cannot be turned back.",
        submit="Advance",
    )


@button_view
def to_nightfall(request: HttpRequest, member: Member) -> HttpResponse:
    clock.advance_to_nightfall(member)
    return done(request, "Night falls.")


@storyteller_view
def story_date(request: HttpRequest, member: Member) -> HttpResponse:
    now = calendar(member.campaign)
    return dialog(
        request,
        StoryDate,
        lambda answers: clock.set_story_date(member, date=datetime.combine(**answers)),
        title="The story’s date",
        intro="Only the calendar changes: no time passes, and nobody heals.",
        submit="Save",
        initial={"date": now.date(), "time": now.time()},
    )
