from django.http import HttpRequest
from pydantic import Field

from campaigns.models import DeathPolicy, Member, Role
from combat.queries.attacks import harm_inputs
from combat.queries.options import Catalogue
from nightledger.api.gate import Resource
from nightledger.api.shapes import Listing, Named, Out
from pages.paging import paged
from scenes.queries.rolls import rollable

router = Resource("Campaigns")


class CampaignOut(Named):
    ruleset: str
    house_rules: list[str]
    death_policy: DeathPolicy
    archived: bool
    member_id: int = Field(description="Mine, in this campaign.")
    role: Role


class MemberOut(Named):
    role: Role


class Keyed(Out):
    key: str
    name: str


class TraitOut(Keyed):
    kind: str
    group: str
    lowest: int
    highest: int
    species: list[str] = Field(description="Those that have it. Empty if all do.")


class InputOut(Out):
    """A value that a move or an override asks for. It has the type of its default."""

    key: str
    label: str
    default: bool | int | str
    choices: list[tuple[str, str]] = Field(description="If there are any: each value, with its label.")
    lowest: int
    highest: int
    help: str


class RulesOut(Keyed):
    uses_dice: bool
    species: list[Keyed]
    traits: list[TraitOut]
    rollable: list[str] = Field(description="The traits that every species can roll.")
    roll_tags: dict[str, str] = Field(description="What a roll may depend on, so that an injury counts.")
    blow_inputs: list[InputOut] = Field(description="What a storyteller may change when overriding a blow.")


class WeaponOut(Named):
    hazard: bool
    innate: bool = Field(description="Everyone has it, without carrying it.")
    profile: dict[str, bool | int | str | None]


class InjuryOut(Keyed):
    effects: list[str]


class Injuries(Out):
    items: list[InjuryOut]


def campaign_out(member: Member) -> CampaignOut:
    campaign = member.campaign
    return CampaignOut(
        id=campaign.pk,
        name=campaign.name,
        ruleset=campaign.ruleset,
        house_rules=campaign.house_rules,
        death_policy=DeathPolicy(campaign.death_policy),
        archived=bool(campaign.archived_at),
        member_id=member.pk,
        role=Role(member.role),
    )


@router.reads("")
def get_campaign(member: Member) -> CampaignOut:
    """A campaign, and my place in it"""
    return campaign_out(member)


@router.reads("/members")
def list_members(member: Member, request: HttpRequest) -> Listing[MemberOut]:
    """Its members"""
    page = paged(request, member.campaign.members.active().values("id", "name", "role"), ("id",))
    return Listing[MemberOut].of(page, map(MemberOut.model_validate, page))


@router.reads("/rules")
def get_rules(member: Member) -> RulesOut:
    """Its rule set: species and traits, the campaign's own included"""
    campaign, rules = member.campaign, member.campaign.rules
    return RulesOut(
        key=rules.key,
        name=rules.name,
        uses_dice=rules.uses_dice,
        species=[Keyed.model_validate(each) for each in rules.species.values()],
        traits=[TraitOut.model_validate(each) for each in campaign.traits.values()],
        rollable=list(rollable(campaign)),
        roll_tags=dict(rules.roll_tags),
        blow_inputs=[InputOut.model_validate(each) for each in harm_inputs(rules)],
    )


@router.reads("/weapons")
def list_weapons(member: Member, request: HttpRequest) -> Listing[WeaponOut]:
    """Its weapons and hazards"""
    page = paged(request, member.campaign.weapons.all(), ("id",))
    return Listing[WeaponOut].of(page, map(WeaponOut.model_validate, page))


@router.reads("/injuries")
def list_injuries(member: Member) -> Injuries:
    """The injuries that a compromise can offer"""
    catalogue = Catalogue(member.campaign)
    previews = {key: catalogue.preview(key) for key in catalogue.all()}
    return Injuries(
        items=[InjuryOut(key=key, name=each.neutral_name, effects=list(each.effects)) for key, each in previews.items()]
    )
