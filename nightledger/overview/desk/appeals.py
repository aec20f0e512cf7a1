from collections.abc import Iterator

from django.db.models import F
from django.urls import reverse

from combat.models import Death, Grounds
from nightledger.overview.desk.papers import Desk, Item, ask


def items(desk: Desk) -> Iterator[Item]:
    deaths = Death.objects.filter(campaign__in=desk.campaign_ids, appealed_at__isnull=False, reviewed_by=None)
    rows = deaths.values(
        *("campaign_id", "defeat_id", "appeal", "appealed_at", "grounds", "approver_id"),
        name=F("character__name"),
        approved_by=F("approver__name"),
    )
    for death in rows.order_by("appealed_at")[: desk.limit]:
        member, ids = desk.places[death["campaign_id"]], (death["campaign_id"], death["defeat_id"])
        own = "That was you, so another storyteller hears the appeal if there is one."
        yield Item(
            "Appeal",
            member.campaign,
            f"The death of {death['name']} is appealed",
            reverse("combat:defeat", args=ids),
            death["appealed_at"],
            facts=[
                f"{Grounds(death['grounds']).label}, approved by {death['approved_by']}.",
                own * (death["approver_id"] == member.pk),
            ],
            quote=death["appeal"],
            steps=[
                ask("Uphold the death", "combat:uphold_death", *ids),
                ask("Reverse it", "combat:reverse_death", *ids),
            ],
        )
