"""Fights on the scene page, and in the list of scenes."""

from collections.abc import Sequence
from typing import Any

from django.template import Library
from django.utils.html import escape
from django.utils.safestring import mark_safe

from campaigns.models import Member
from characters.access import controls, may_see_sheet
from characters.queries.health import Health
from combat.models import Fighter
from combat.queries.fight_board import Board
from combat.queries.stakes import in_words, stakes_in
from combat.queries.waiting import waiting_on
from pages.templatetags.pages import opener
from scenes.models import Scene, Stakes

register = Library()


def _context(member: Member, scene: Scene, cast: Sequence[Health]) -> dict[str, Any]:
    # Both panels of a page are handed the same scene and cast, so they share one reading.
    read_for, board = getattr(scene, "_board", (None, None))
    if board is None or read_for is not cast:
        board = Board(member, scene, cast)
        scene._board = (cast, board)  # type: ignore[attr-defined]
    context = {"board": board, "member": member, "scene": scene, "cast": cast, "here": board.here, "fight": board.fight}
    if board.fight:
        stakes = Stakes(board.fight.stakes)
        meaning = stakes.meaning(member.campaign)
        context |= {"stakes": in_words(stakes), "stakes_mean": meaning, "deadly": stakes == Stakes.KILL}
    return context


@register.inclusion_tag("fights/panel.html")
def fight_panel(member: Member, scene: Scene, cast: Sequence[Health]) -> dict[str, Any]:
    context = _context(member, scene, cast)
    board = context["board"]
    return context | {
        "turn_order": mark_safe("".join(_fighter_row(board, each) for each in board.fighters)),
        "bystanders": [(each, board.attack_address(each)) for each in board.bystanders],
    }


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


def _fighter_row(board: Board, fighter: Fighter) -> str:
    """Built here since it is drawn for every fighter, for every viewer, after every blow."""
    member, character, has_turn = board.member, fighter.character, fighter is board.turn
    name = escape(character.name)
    buttons = '<span class="badge gilt">Turn</span>' * has_turn
    if address := board.attack_address(character):
        buttons += opener(address, "Attack", "quiet")
    if member.runs_scenes or controls(member, character):
        buttons += opener(fighter.address, mark_safe(f'More<span class="visually-hidden"> for {name}</span>'), "quiet")
    current = ' aria-current="step"' * has_turn
    return f'<li{current}><div><b>{name}</b><p class="meta">{escape(_note(board, fighter))}</p></div>{buttons}</li>'


def _note(board: Board, fighter: Fighter) -> str:
    stakes, rough = stakes_in(fighter.fight, fighter), board.cast[fighter.character_id].rough
    if not stakes:
        return "Has not agreed"
    notes = (
        rough.capitalize() if rough != "unhurt" else "",
        f"Initiative {fighter.initiative}" if may_see_sheet(board.member, fighter.character) else "",
        "Hidden: acts at any time" if fighter.character.hidden else "",
        f"Only at {in_words(stakes)}" if stakes != fighter.fight.stakes else "",
        "Would end it" if fighter.would_end else "",
    )
    return " · ".join(filter(None, notes))
