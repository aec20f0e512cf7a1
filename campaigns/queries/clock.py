"""What a campaign's clock showed, or shows."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from campaigns.models import Campaign
from rules.clock import Span
from rules.situation import Moment


@dataclass(frozen=True)
class Face:
    shows: datetime
    zone: str
    until_nightfall: int


def moment(campaign: Campaign, when: datetime | None = None) -> Moment:
    real = int((when or timezone.now()).timestamp())
    span = campaign.span
    if when and real < span.began:
        span = _last_span(campaign, span__began__lte=real)
    return span.moment(real)


def nightfall(campaign: Campaign, night: int) -> Moment:
    span = campaign.span
    if night <= span.night:
        span = _last_span(campaign, span__night__lt=night)
    return span.nightfall(night)


def calendar(campaign: Campaign) -> datetime:
    """The date and hour in the campaign now, in its own zone."""
    return campaign.span.calendar(int(timezone.now().timestamp()))


def until_nightfall(campaign: Campaign) -> int:
    """In seconds of the campaign's clock."""
    now = moment(campaign)
    return nightfall(campaign, now.night + 1).story - now.story


def clock_face(campaign: Campaign) -> Face:
    # With no zone attached, or a template would move it to the reader's.
    return Face(
        calendar(campaign).replace(tzinfo=None), campaign.span.zone.replace("_", " "), until_nightfall(campaign)
    )


def _last_span(campaign: Campaign, **matching: int) -> Span:
    spans = campaign.clock_spans.order_by("id")
    return Span(**(spans.filter(**matching).last() or spans[0]).span)
