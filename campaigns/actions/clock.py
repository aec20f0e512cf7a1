"""Setting the campaign's clock. Each change begins a new span, so the past reads as it always did."""

from dataclasses import asdict, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

from campaigns.access import require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Campaign, ClockMode, Member
from campaigns.queries import clock
from pages.templatetags.pages import duration
from rules.clock import Span
from rules.durations import YEAR
from rules.explanation import Refused

STORY_YEARS = range(100, 9000)  # well inside what a date can hold


@action
def set_clock(actor: Member, *, clock_mode: str, zone: str, nightfall_hour: int) -> None:
    require_storyteller(actor, "set the clock")
    campaign, span = actor.campaign, _carried(actor.campaign)
    if (clock_mode, zone, nightfall_hour) != (campaign.clock_mode, span.zone, span.nightfall_hour):
        campaign.clock_mode = clock_mode
        mode = campaign.get_clock_mode_display().lower()
        text = f"sets the clock to {mode}, with nightfall at {nightfall_hour:02}:00 in {zone}"
        _begin(actor, replace(span, zone=zone, nightfall_hour=nightfall_hour), text)


@action
def pause_clock(actor: Member, *, paused: bool) -> None:
    require_storyteller(actor, "pause or resume the clock")
    campaign = actor.campaign
    if campaign.clock_paused == paused:
        raise Refused("The clock is already paused." if paused else "The clock is not paused.")
    campaign.clock_paused = paused
    _begin(actor, _carried(campaign), "pauses the clock" if paused else "resumes the clock")


@action
def advance_clock(actor: Member, *, seconds: int) -> None:
    _require_story_time(actor)
    if seconds < 1:
        raise Refused("The clock only goes forward.", field="amount")
    if clock.calendar(actor.campaign).year + seconds // YEAR not in STORY_YEARS:
        raise Refused(f"The calendar ends with the year {STORY_YEARS[-1]}.", field="amount")
    _begin(actor, _carried(actor.campaign, seconds), f"advances the clock by {duration(seconds)}")


@action
def advance_to_nightfall(actor: Member) -> None:
    _require_story_time(actor)
    span = _carried(actor.campaign, clock.until_nightfall(actor.campaign))
    _begin(actor, span, "advances the clock to nightfall")


@action
def set_story_date(actor: Member, *, date: datetime) -> None:
    """Turns the calendar to `date`, read in the campaign's zone, with no time passing."""
    _require_story_time(actor)
    if date.year not in STORY_YEARS:
        raise Refused(f"Enter a year from {STORY_YEARS[0]} to {STORY_YEARS[-1]}.", field="date")
    span = _carried(actor.campaign)
    turned = replace(span, date=int(date.replace(tzinfo=ZoneInfo(span.zone)).timestamp()))
    _begin(actor, turned, f"sets the story’s date to {date:%d %b %Y, %H:%M}")


def _require_story_time(actor: Member) -> None:
    require_storyteller(actor, "move the clock")
    if actor.campaign.clock_mode != ClockMode.STORY:
        raise Refused("Real time moves by itself. Switch to story time to move the clock.")
    if actor.campaign.clock_paused:
        raise Refused("The clock is paused. Resume it first.")


def _carried(campaign: Campaign, skipping: int = 0) -> Span:
    return campaign.span.carried_to(int(timezone.now().timestamp()), skipping)


def _begin(actor: Member, span: Span, text: str) -> None:
    campaign = actor.campaign
    running = campaign.clock_mode == ClockMode.REAL and not campaign.clock_paused
    # After a pause, real time rejoins the real calendar, so that night still falls at its hour.
    campaign.clock = asdict(replace(span, running=running, date=span.began if running else span.date))
    campaign.save(update_fields=["clock", "clock_mode", "clock_paused"])
    campaign.clock_spans.create(span=campaign.clock)
    notify.record_deed(actor, "clock", text)
    notify.nudge(campaign.members.active())
