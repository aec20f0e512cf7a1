"""What a campaign's clock showed, or shows."""

from datetime import datetime

from django.utils import timezone

from campaigns.models import Campaign
from rules.clock import Span
from rules.situation import Moment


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


def _last_span(campaign: Campaign, **matching: int) -> Span:
    spans = campaign.clock_spans.order_by("id")
    return Span(**(spans.filter(**matching).last() or spans[0]).span)
