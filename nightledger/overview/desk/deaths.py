"""A death has no button here: it is approved from its scene, by a storyteller who is present."""

from collections.abc import Iterator

from combat.models import Turn
from nightledger.overview.desk.papers import Desk, Item


def items(desk: Desk) -> Iterator[Item]:
    for defeat in desk.defeats(Turn.DEATH):
        causes = [
            "A coup de grâce is declared." * defeat.coup_de_grace,
            "The wounds are mortal." * defeat.faces_death,
            defeat.extreme_circumstance and f"An extreme circumstance: {defeat.extreme_circumstance}",
            "The player accepts the death." * bool(defeat.death_accepted_by_id),
        ]
        yield desk.defeat_item("Death", defeat, causes, urgent=True)
