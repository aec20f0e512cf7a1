"""What the sweeps of fights, attacks and defeats do alike."""

from collections.abc import Callable
from datetime import datetime
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.locking import locked
from campaigns.models import Campaign
from combat.models import Attack, Defeat, Fight

REMIND_AT = 1 / 6  # of the answer time: 12 hours of the usual 72

Row = TypeVar("Row", Attack, Defeat, Fight)


def is_near(campaign: Campaign, deadline: datetime) -> bool:
    return deadline - timezone.now() <= campaign.answer_time * REMIND_AT


def settle_each(rows: QuerySet[Row], is_due: Callable[[Row], bool], settle: Callable[[Row], None]) -> None:
    """A campaign's lock is taken only for a row that is due, which is then read again."""
    rows = rows.filter(campaign__archived_at=None).select_related("campaign")
    for seen in rows:
        if is_due(seen):
            with locked(seen.campaign_id):
                if row := rows.filter(pk=seen.pk).first():
                    settle(row)
