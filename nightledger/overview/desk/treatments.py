from collections.abc import Iterator

from django.utils import timezone

from characters.models import Character, Stage
from nightledger.overview.desk.papers import Desk, Item, ask
from nightledger.overview.health import health_across


def items(desk: Desk) -> Iterator[Item]:
    now = timezone.now()
    due = Character.objects.filter(
        campaign__in=desk.campaign_ids, treatment_due_at__lte=now, died_at=None, stage=Stage.APPROVED
    )
    for health in health_across(desk.places, due.order_by("treatment_due_at")[: desk.limit]):
        character = health.character
        injuries = [i for i in health.condition.injuries if not i.treated and i.locked_until <= now.timestamp()]
        yield Item(
            "Treatment",
            desk.campaign(character.campaign_id),
            f"{character} is due for treatment",
            character.get_absolute_url(),
            character.treatment_due_at or now,
            facts=[f"{injury.name}: the two weeks are over, and it stays until treated." for injury in injuries],
            steps=[ask("Record treatment", "combat:move", character.campaign_id, character.pk, "treat")],
        )
