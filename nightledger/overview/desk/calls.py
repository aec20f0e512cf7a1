from collections.abc import Iterator

from django.urls import reverse

from combat.models import Call, Turn
from nightledger.overview.desk.papers import Desk, Item, tap


def items(desk: Desk) -> Iterator[Item]:
    calls = Call.objects.filter(campaign__in=desk.campaign_ids, answered_at=None).select_related("by")
    for call in calls.order_by("id")[: desk.limit]:
        field = reverse("combat:field", args=[call.campaign_id])
        answer = tap("On my way", "combat:answer_call", call.campaign_id, call.pk)
        yield Item("Call", desk.campaign(call.campaign_id), str(call), field, call.at, steps=[answer], urgent=True)
    for defeat in desk.defeats(Turn.CALLED):
        sit = tap("Take my seat", "combat:sit_for_death", defeat.campaign_id, defeat.pk)
        why = f"A coup de grâce on {defeat.loser} cannot be declared without a storyteller present."
        yield desk.defeat_item("Call", defeat, [why], [sit], urgent=True)
