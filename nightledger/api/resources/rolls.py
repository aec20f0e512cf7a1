from typing import Annotated

from pydantic import Field

from campaigns.models import Member
from nightledger.api import finding
from nightledger.api.gate import Resource
from nightledger.api.resources.log import EntryOut, entry_out
from nightledger.api.shapes import Id, In, Key, Keys, RerollIn, text
from rules.rolls import RollRequest
from scenes.access import find_entry, find_scene
from scenes.actions import rolls
from scenes.actions.writing import LONGEST_NOTE

router = Resource("Rolls")


class RollerIn(In):
    character_id: Id
    purpose: Annotated[str, text(LONGEST_NOTE)] = ""


class RollIn(RollerIn):
    traits: list[Key] = Field(max_length=rolls.MOST_TRAITS, examples=[["strength", "brawl"]])
    bonus: int = Field(0, ge=-rolls.LARGEST_BONUS, le=rolls.LARGEST_BONUS)
    difficulty: int | None = Field(None, ge=1, le=rolls.HIGHEST_DIFFICULTY)
    tags: Keys = Field([], description="From the rule set's `roll_tags`.")
    boosts: Keys = Field([], description="From the `boosts` in the character's health.")
    secret: bool = False


class TypedRollIn(RollerIn):
    successes: int = Field(ge=0, le=rolls.MOST_SUCCESSES)


@router.writes("/scenes/{scene_id}/rolls")
def roll(member: Member, scene_id: Id, body: RollIn) -> EntryOut:
    """Roll from a sheet, with wounds and injuries applied"""
    scene, character = find_scene(member, scene_id), finding.character(member, body.character_id)
    asked = RollRequest(tuple(body.traits), body.bonus, body.difficulty, frozenset(body.tags), frozenset(body.boosts))
    entry = rolls.roll(
        member, scene=scene, character=character, request=asked, purpose=body.purpose, secret=body.secret
    )
    return entry_out(member, entry)


@router.writes("/scenes/{scene_id}/typed-rolls")
def type_in_roll(member: Member, scene_id: Id, body: TypedRollIn) -> EntryOut:
    """Record a result rolled elsewhere, which the log marks as typed in"""
    scene, character = find_scene(member, scene_id), finding.character(member, body.character_id)
    entry = rolls.type_in_result(
        member, scene=scene, character=character, purpose=body.purpose, successes=body.successes
    )
    return entry_out(member, entry)


@router.writes("/scenes/{scene_id}/rolls/{entry_id}/reroll")
def reroll(member: Member, scene_id: Id, entry_id: Id, body: RerollIn) -> EntryOut:
    """Spend Willpower to throw some dice again"""
    entry = find_entry(member, find_scene(member, scene_id), entry_id)
    return entry_out(member, rolls.reroll(member, entry=entry, positions=body.dice))
