from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse

from combat.models import Call, Turn
from nightledger.overview.desk.papers import Desk, Item, tap
from pages.prepared import prepared


@prepared
def _unanswered(campaign_ids: list[int], *, limit: int) -> QuerySet[Call]:
    return Call.objects.filter(campaign__in=campaign_ids, answered_at=None).select_related("by").order_by("id")[:limit]


def items(desk: Desk) -> Iterator[Item]:
    for call in _unanswered(desk.campaign_ids, limit=desk.limit):
        field = reverse("combat:field", args=[call.campaign_id])
        answer = tap("On my way", "combat:answer_call", call.campaign_id, call.pk)
        yield Item("Call", desk.campaign(call.campaign_id), str(call), field, call.at, steps=[answer], urgent=True)
    for defeat in desk.defeats(Turn.CALLED):
        sit = tap("Take my seat", "combat:sit_for_death", defeat.campaign_id, defeat.pk)
        why = f"A coup de grâce on {defeat.loser} cannot be declared without a storyteller present."
        yield desk.defeat_item("Call", defeat, [why], [sit], urgent=True)
