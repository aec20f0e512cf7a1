from collections.abc import Iterator

from django.utils import timezone

from characters.models import Character
from characters.queries.roster import in_play
from nightledger.overview.desk.papers import Desk, Item, ask
from nightledger.overview.health import health_across
from pages.templatetags.pages import duration
from rules.condition import Affliction


def items(desk: Desk) -> Iterator[Item]:
    now = timezone.now()
    due = in_play(Character.objects.filter(campaign__in=desk.campaign_ids, treatment_due_at__lte=now))
    for health in health_across(desk.places, due.order_by("treatment_due_at")[: desk.limit]):
        character = health.character
        injuries = [injury for injury in health.condition.injuries if not injury.treated]
        yield Item(
            "Treatment",
            desk.campaign(character.campaign_id),
            f"{character} is due for treatment",
            character.get_absolute_url(),
            character.treatment_due_at or now,
            facts=[_standing(injury, now.timestamp()) for injury in injuries],
            steps=[ask("Record treatment", "combat:move", character.campaign_id, character.pk, "treat")],
        )


def _standing(injury: Affliction, now: float) -> str:
    left = injury.locked_until - now
    return f"{injury.name}: untreated, and " + (f"has {duration(left)} to run." if left > 0 else "ends once it is.")
