from collections.abc import Iterator

from combat.queries.waiting import overdue_attacks
from nightledger.overview.desk.papers import Desk, Item, ask


def items(desk: Desk) -> Iterator[Item]:
    for attack in overdue_attacks(desk.places.values())[: desk.limit]:
        yield Item(
            "Unanswered attack",
            desk.campaign(attack.campaign_id),
            f"{attack.target} has not answered {attack.source}",
            attack.scene.get_absolute_url(),
            attack.at,
            facts=[f"{attack.means['name']}, {attack.summary}, in {attack.scene}."],
            steps=[ask("Answer for them", "combat:resolve_attack", attack.campaign_id, attack.pk)],
        )
