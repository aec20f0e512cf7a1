from typing import Annotated

from django.http import HttpRequest
from pydantic import Field

from campaigns.models import Member
from characters import access
from characters.models import FeatureKind, Stage
from characters.models.character import LONG_TEXTS
from characters.queries.health import Health, health_of, health_of_all
from characters.queries.roster import matching
from characters.queries.schema import traits_for
from combat.queries.attacks import weapons_for
from nightledger.api.gate import Resource
from nightledger.api.shapes import Id, Listing, Named, Out
from pages.paging import paged
from pages.parameters import LONGEST_SEARCH

PAGE = 24

router = Resource("Characters")


class CharacterOut(Named):
    stage: Stage
    hidden: bool
    rough: str = Field(description="unhurt, hurt, badly hurt, down or dead.")
    mine: bool = Field(description="Whether I speak and choose for them.")
    species: str | None = Field(description="Only for those who may see the sheet.")


class FeatureOut(Out):
    kind: FeatureKind
    name: str
    dots: int
    notes: str


class SheetOut(Out):
    player: Named | None = Field(description="None for an NPC.")
    concept: str
    traits: dict[str, int]
    flags: list[str]
    features: list[FeatureOut]
    weapons: list[Named] = Field(description="What they carry.")
    attacks_with: list[Named] | None = Field(description="What I can attack with, if they are mine.")
    experience: int | None = Field(description="Only for the player and the storytellers, as are the notes.")
    notes: str | None
    storyteller_notes: str | None


class CharacterInFull(CharacterOut):
    description: str
    sheet: SheetOut | None


def character_out(member: Member, health: Health) -> CharacterOut:
    character = health.character
    return CharacterOut(
        id=character.pk,
        name=character.name,
        stage=Stage(character.stage),
        hidden=character.hidden,
        rough=health.rough,
        mine=access.controls(member, character),
        species=character.species if access.may_see_sheet(member, character) else None,
    )


@router.reads("/characters")
def list_characters(
    member: Member, request: HttpRequest, mine: bool = False, q: Annotated[str, Field(max_length=LONGEST_SEARCH)] = ""
) -> Listing[CharacterOut]:
    """The characters that I may know of, by name

    `mine` keeps only my own, and `q` searches as the roster does.
    """
    characters = access.visible_characters(member).defer(*LONG_TEXTS)
    if mine:
        characters = characters.filter(player=member)
    if q:
        characters = characters.filter(matching(member, q))
    page = paged(request, characters, ("name", "id"), size=PAGE)
    healths = health_of_all(member.campaign, page.items)
    return Listing[CharacterOut].of(page, (character_out(member, health) for health in healths))


@router.reads("/characters/{character_id}")
def get_character(member: Member, character_id: Id) -> CharacterInFull:
    """A character, with the sheet if I may see it"""
    health = health_of(member.campaign, access.find_character(member, character_id))
    character = health.character
    sheet = _sheet(member, health) if access.may_see_sheet(member, character) else None
    return CharacterInFull(**dict(character_out(member, health)), description=character.description, sheet=sheet)


def _sheet(member: Member, health: Health) -> SheetOut:
    character = health.character
    is_editor = access.is_editor(member, character)
    return SheetOut.model_validate(
        {
            "player": character.player,
            "concept": character.concept,
            "traits": {key: character.traits.get(key, 0) for key in traits_for(member.campaign, character.species)},
            "flags": character.flags,
            "features": list(character.features.all()),
            "weapons": list(character.weapons.values("id", "name")),
            "attacks_with": weapons_for(member, character) if access.controls(member, character) else None,
            "experience": character.experience if is_editor else None,
            "notes": character.notes if is_editor else None,
            "storyteller_notes": character.storyteller_notes if member.is_storyteller else None,
        }
    )
