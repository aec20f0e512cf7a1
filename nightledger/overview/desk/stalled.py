from collections.abc import Iterator

from combat.models import Turn
from combat.queries.defeats import allows_injury
from nightledger.overview.desk.papers import Desk, Item, ask


def items(desk: Desk) -> Iterator[Item]:
    for defeat in desk.defeats(Turn.STALLED):
        ids = (defeat.campaign_id, defeat.pk)
        why = "The answer time ran out." if defeat.answer_by else "Every option was declined."
        pick = [ask("Pick an injury", "combat:impose", *ids)] * allows_injury(defeat)
        yield desk.defeat_item("Stalled defeat", defeat, [why], [*pick, ask("Spare", "combat:spare", *ids)])
