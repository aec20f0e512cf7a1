from collections.abc import Iterator

from django.db.models import QuerySet

from characters.models import Spend, SpendState
from nightledger.overview.desk.papers import Desk, Item, ask, tap
from pages.prepared import prepared


@prepared
def _waiting(campaign_ids: list[int], *, limit: int) -> QuerySet[Spend]:
    spends = Spend.objects.filter(
        state=SpendState.WAITING, character__campaign__in=campaign_ids, character__died_at=None
    )
    return spends.select_related("character").order_by("id")[:limit]


def items(desk: Desk) -> Iterator[Item]:
    for spend in _waiting(desk.campaign_ids, limit=desk.limit):
        character = spend.character
        ids = (character.campaign_id, spend.pk)
        usual = f" The usual cost is {spend.suggested}." if spend.suggested not in (None, spend.cost) else ""
        yield Item(
            "Spend",
            desk.campaign(character.campaign_id),
            f"{character}: {spend}",
            character.get_absolute_url(),
            spend.at,
            facts=[f"For {spend.cost} of their {character.experience} unspent experience.{usual}"],
            quote=spend.note,
            steps=[
                tap("Approve", "characters:approve_spend", *ids),
                ask("Change the cost", "characters:reprice_spend", *ids),
                ask("Decline", "characters:decline_spend", *ids),
            ],
        )
