"""Which moves a member is offered for a character. The offer must tell an onlooker nothing about them."""

from campaigns.models import Member
from characters.access import controls
from characters.models import Character, Stage
from characters.queries.health import Health
from rules.explanation import Refused
from rules.schema import Move
from scenes.models import Scene


def tends(member: Member, character: Character) -> bool:
    """Whether the member keeps this character's health, as opposed to helping from outside."""
    return member.is_storyteller or controls(member, character)


def moves_for(member: Member, health: Health, scene: Scene | None = None) -> list[Move]:
    character = health.character
    if character.died_at or character.stage != Stage.APPROVED:
        return []
    if tends(member, character):
        return [move for move in health.moves if member.is_storyteller or not move.storyteller_only]
    # Every aid is offered for everyone, since only those who need one could be offered it otherwise.
    return list(health.rules.aid) if scene else []


def require_move(member: Member, health: Health, key: str, scene: Scene | None = None) -> Move:
    for move in moves_for(member, health, scene):
        if move.key == key:
            return move
    character = health.character
    if character.died_at:
        raise Refused(f"{character} is dead, and the sheet is frozen.", rule="death")
    if character.stage != Stage.APPROVED:
        raise Refused(f"{character} is not in play.")
    if not tends(member, character):
        raise Refused(f"{character} is not yours to play.")
    possible = {move.key: move for move in health.rules.moves(health.state, health.situation)}
    if key not in possible:
        raise Refused(f"That is not something that {character} can do now.")
    if possible[key].heals and health.kept_down:
        raise Refused(f"{character} stays down and unhealed until the defeat is settled.", rule="defeat")
    raise Refused("Only a storyteller can do that.")
