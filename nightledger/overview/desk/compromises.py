from collections.abc import Iterator
from dataclasses import replace

from django.db.models import prefetch_related_objects

from combat.models import Offer, OfferState, Turn
from combat.queries.options import Catalogue
from nightledger.overview.desk.papers import Desk, Item, ask, tap


def items(desk: Desk) -> Iterator[Item]:
    defeats = {defeat.pk: defeat for defeat in desk.defeats(Turn.APPROVAL)}
    if not defeats:
        return
    prefetch_related_objects([desk.campaign(defeat.campaign_id) for defeat in defeats.values()], "injuries")
    for offer in Offer.objects.filter(defeat__in=list(defeats), state=OfferState.PICKED):
        defeat = defeats[offer.defeat_id]
        card = Catalogue(desk.campaign(defeat.campaign_id)).card(0, offer.options[offer.picked])
        effects = [" · ".join(injury.effects) for _, injury in card.injuries]
        ids = (defeat.campaign_id, defeat.pk)
        steps = [tap("Approve", "combat:approve_compromise", *ids), ask("Send it back", "combat:send_back", *ids)]
        item = desk.defeat_item("Compromise", defeat, [*effects, card.barred], steps)
        yield replace(item, title=f"{defeat.loser} accepts: {card}")
