from datetime import datetime
from typing import Any

from pydantic import Field

from campaigns.models import Member
from characters.access import controls, find_character, may_see_sheet
from characters.queries.health import health_of_all
from combat.access.fights import find_fight, find_fighter
from combat.actions.fights import endings, stakes, turns
from combat.models import Fight, Fighter, Footing
from combat.queries.fight_board import Board
from combat.queries.stakes import stakes_in
from nightledger.api import finding
from nightledger.api.gate import Resource
from nightledger.api.resources.attacks import AttackOut, attack_out
from nightledger.api.resources.characters import LONG_TEXTS
from nightledger.api.resources.scenes import AgreementIn, CharacterIds, CharactersIn
from nightledger.api.shapes import Id, In, Named, Out, StakesName, stakes_name, stakes_named
from scenes.access import find_scene
from scenes.models import Scene
from scenes.queries.cast import cast_of

router = Resource("Fights")


class FighterOut(Named):
    """Its id is the character's."""

    mine: bool
    rough: str
    footing: Footing
    asked: bool = Field(description="Its player has yet to say yes or no to the stakes.")
    stakes: StakesName | None = Field(description="Those that bind this character.")
    initiative: int | None = Field(description="Only for those who may see the sheet.")
    would_end: bool


class FightOut(Out):
    id: int
    stakes: StakesName | None
    imposed: bool
    round: int
    turn_id: int | None = Field(description="The character whose turn it is. The order guides, and never binds.")
    lapses_at: datetime
    fighters: list[FighterOut] = Field(description="In turn order.")


class FightBoard(Out):
    fight: FightOut | None
    attacks: list[AttackOut] = Field(description="Those that wait for an answer, hazards included.")


class StakesIn(In):
    stakes: StakesName
    imposed: bool = Field(False, description="A storyteller's ruling, where the death policy allows one.")


class FightIn(StakesIn):
    character_ids: CharacterIds


class InitiativeIn(In):
    initiative: int = Field(ge=0, le=turns.HIGHEST_INITIATIVE)


@router.reads("/scenes/{scene_id}/fight")
def get_fight(member: Member, scene_id: Id) -> FightBoard:
    """A scene's fight, if it has one, and its unanswered attacks"""
    return _board(member, find_scene(member, scene_id))


@router.writes("/scenes/{scene_id}/fight")
def start_fight(member: Member, scene_id: Id, body: FightIn) -> FightBoard:
    """Start a fight

    This agrees to the stakes for my own characters. Every other player is asked.
    """
    scene, characters = find_scene(member, scene_id), finding.characters(member, body.character_ids, "character_ids")
    stakes.start_fight(
        member, scene=scene, stakes=stakes_named(body.stakes), characters=characters, imposed=body.imposed
    )
    return _board(member, scene)


@router.writes("/fights/{fight_id}/stakes")
def change_stakes(member: Member, fight_id: Id, body: StakesIn) -> FightBoard:
    """Raise the stakes, or as a storyteller lower them"""
    return _after(stakes.change_stakes, member, fight_id, stakes=stakes_named(body.stakes), imposed=body.imposed)


@router.writes("/fights/{fight_id}/fighters")
def bring_in(member: Member, fight_id: Id, body: CharactersIn) -> FightBoard:
    """Bring others in"""
    fight = find_fight(member, fight_id)
    stakes.bring_in(member, fight=fight, characters=finding.characters(member, body.character_ids, "character_ids"))
    return _board(member, fight.scene)


@router.writes("/fights/{fight_id}/fighters/{character_id}/agree")
def agree_to_stakes(member: Member, fight_id: Id, character_id: Id, body: AgreementIn) -> FightBoard:
    """Agree to the stakes, and so join or follow a raise"""
    character = find_character(member, character_id)
    return _after(stakes.agree_to_stakes, member, fight_id, character=character, stakes=stakes_named(body.stakes))


@router.writes("/fights/{fight_id}/fighters/{character_id}/decline")
def decline_stakes(member: Member, fight_id: Id, character_id: Id) -> FightBoard:
    """Decline the stakes"""
    return _after_fighter(stakes.decline_stakes, member, fight_id, character_id)


@router.writes("/fights/{fight_id}/fighters/{character_id}/take-back")
def take_back_agreement(member: Member, fight_id: Id, character_id: Id) -> FightBoard:
    """Take back an agreement, before attacking or defending under it"""
    return _after_fighter(stakes.take_back_agreement, member, fight_id, character_id)


@router.writes("/fights/{fight_id}/fighters/{character_id}/initiative")
def set_initiative(member: Member, fight_id: Id, character_id: Id, body: InitiativeIn) -> FightBoard:
    """Type in an initiative"""
    return _after_fighter(turns.set_initiative, member, fight_id, character_id, initiative=body.initiative)


@router.writes("/fights/{fight_id}/fighters/{character_id}/end-turn")
def end_turn(member: Member, fight_id: Id, character_id: Id) -> FightBoard:
    """End a turn without attacking"""
    return _after_fighter(turns.end_turn, member, fight_id, character_id)


@router.writes("/fights/{fight_id}/fighters/{character_id}", "DELETE")
def leave_fight(member: Member, fight_id: Id, character_id: Id) -> FightBoard:
    """Leave the fight"""
    return _after_fighter(endings.leave_fight, member, fight_id, character_id)


@router.writes("/fights/{fight_id}/agree-to-end")
def agree_to_end(member: Member, fight_id: Id) -> FightBoard:
    """Offer to end it, which happens once everyone standing has"""
    return _after(endings.agree_to_end, member, fight_id)


@router.writes("/fights/{fight_id}/end")
def end_fight(member: Member, fight_id: Id) -> FightBoard:
    """End it for everyone, as a storyteller"""
    return _after(endings.end_fight, member, fight_id)


def _after(act: Any, member: Member, fight_id: int, **arguments: Any) -> FightBoard:
    fight = find_fight(member, fight_id)
    act(member, fight=fight, **arguments)
    return _board(member, fight.scene)


def _after_fighter(act: Any, member: Member, fight_id: int, character_id: int, **arguments: Any) -> FightBoard:
    fight = find_fight(member, fight_id)
    act(member, fighter=find_fighter(member, fight, character_id), **arguments)
    return _board(member, fight.scene)


def _board(member: Member, scene: Scene) -> FightBoard:
    board = Board(member, scene, health_of_all(member.campaign, list(cast_of(member, scene).defer(*LONG_TEXTS))))
    fight = _fight(board, board.fight) if board.fight else None
    return FightBoard(fight=fight, attacks=[attack_out(member, each) for each in board.attacks])


def _fight(board: Board, fight: Fight) -> FightOut:
    return FightOut(
        id=fight.pk,
        stakes=stakes_name(fight.stakes),
        imposed=fight.imposed,
        round=board.round,
        turn_id=board.turn.character_id if board.turn else None,
        lapses_at=fight.lapses_at,
        fighters=[_fighter(board, fight, each) for each in board.fighters],
    )


def _fighter(board: Board, fight: Fight, fighter: Fighter) -> FighterOut:
    character = fighter.character
    return FighterOut(
        id=character.pk,
        name=character.name,
        mine=controls(board.member, character),
        rough=board.cast[character.pk].rough,
        footing=Footing(fighter.footing),
        asked=fighter.asked,
        stakes=stakes_name(stakes_in(fight, fighter)),
        initiative=fighter.initiative if may_see_sheet(board.member, character) else None,
        would_end=fighter.would_end,
    )
