"""Fights on the scene page, and in the list of scenes."""

from collections.abc import Sequence
from typing import Any

from django.template import Library

from campaigns.models import Member
from characters.queries.health import Health
from combat.queries.fight_board import Board
from combat.queries.waiting import waiting_on
from scenes.models import Scene

register = Library()


def _context(member: Member, scene: Scene, cast: Sequence[Health]) -> dict[str, Any]:
    # Both panels of a page are handed the same scene and cast, so they share one reading.
    read_for, board = getattr(scene, "_board", (None, None))
    if read_for is not cast:
        board = Board(member, scene, cast)
        scene._board = (cast, board)  # type: ignore[attr-defined]
    return {"board": board, "member": member, "scene": scene, "cast": cast, "here": scene.get_absolute_url()}


@register.inclusion_tag("fights/panel.html")
def fight_panel(member: Member, scene: Scene, cast: Sequence[Health]) -> dict[str, Any]:
    return _context(member, scene, cast)


@register.inclusion_tag("fights/waiting.html")
def waiting_card(member: Member, scene: Scene, cast: Sequence[Health]) -> dict[str, Any]:
    return _context(member, scene, cast)


@register.simple_tag
def scenes_waiting(member: Member) -> list[tuple[Scene, str]]:
    """Each scene in which a fight waits on the member, with the most pressing thing."""
    labels: dict[Scene, str] = {}
    for wait in waiting_on([member]):
        labels.setdefault(wait.scene, wait.label)
    return list(labels.items())
