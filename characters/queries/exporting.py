"""Characters as files that can be imported again."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, cast

from django.db.models import Sum

from campaigns.models import Campaign, Member
from characters import access
from characters.importers import native
from characters.importers.fitting import wound_inputs
from characters.importers.preview import Arrival, Injury, Kind, Line
from characters.models import Character
from characters.models.character import LONG_TEXTS
from characters.queries import schema
from characters.queries.health import Health, health_of, health_of_all

READ_AT_ONCE = 500


def character_file(member: Member, character: Character) -> dict[str, Any]:
    """For one of the character's editors. It holds the sheet as it stands, and none of its history."""
    health = health_of(member.campaign, character)
    condition = health.condition
    earned = character.experience_entries.filter(amount__gt=0).aggregate(total=Sum("amount", default=0))["total"]
    arrival = Arrival(
        name=character.name,
        species=character.species,
        traits={key: character.sheet[key] for key in schema.traits_for(member.campaign, character.species)},
        flags=character.flags,
        hidden=character.hidden,
        concept=character.concept,
        description=character.description,
        notes=character.notes,
        storyteller_notes=character.storyteller_notes if member.is_storyteller else "",
        features=[Line(cast(Kind, each.kind), each.name, each.dots, each.notes) for each in character.features.all()],
        weapons=[weapon.name for weapon in character.weapons.all()],
        wounds=_wounds(health),
        injuries=[Injury(injury.key, injury.name, injury.treated) for injury in condition.injuries],
        derangements=list(condition.derangements),
        pools={pool.key: pool.value for pool in condition.pools},
        experience_earned=earned,
        experience_unspent=character.experience,
    )
    return native.write(arrival, member.campaign.ruleset)


def _wounds(health: Health) -> dict[str, int | bool | str]:
    inputs = wound_inputs(health.rules, health.state, health.situation)
    wounds = {key: each.default for key, each in inputs.items() if each.default}
    if health.condition.cannot_act:
        wounds["status"] = health.condition.status
    return wounds


def roster_template(campaign: Campaign) -> list[str]:
    return ["name", "species", "player", "concept", *campaign.traits, *campaign.rules.flags]


def roster_rows(member: Member) -> Iterator[list[str | int]]:
    """A header, then each character whose sheet the member may see."""
    campaign = member.campaign
    yield [*roster_template(campaign), "hidden", "stage", "condition"]
    traits = {species: schema.traits_for(campaign, species) for species in campaign.rules.species}
    keys = list(campaign.traits)
    everyone = access.visible_characters(member).select_related("player").order_by("name", "id")
    rows = everyone.defer(*LONG_TEXTS).iterator(READ_AT_ONCE)
    seen = (character for character in rows if access.may_see_sheet(member, character))
    while characters := list(islice(seen, READ_AT_ONCE)):
        for health in health_of_all(campaign, characters):
            character = health.character
            yield [
                character.name,
                character.species,
                character.player.name if character.player else "",
                character.concept,
                *(character.traits.get(key, 0) if key in traits[character.species] else "" for key in keys),
                *("yes" if flag in character.flags else "" for flag in campaign.rules.flags),
                "yes" if character.hidden else "",
                character.stage,
                health.rough,
            ]
