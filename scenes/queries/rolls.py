"""What a character can roll."""

from campaigns.models import Campaign
from characters.models import Character
from characters.queries.health import health_of
from rules.schema import Trait


def rollable(campaign: Campaign, character: Character | None = None) -> dict[str, Trait]:
    """Attributes, skills and the campaign's own traits. With no character, those that every species has."""
    own = {trait["key"] for trait in campaign.custom_traits}
    return {
        key: trait
        for key, trait in campaign.traits.items()
        if (trait.kind != "rating" or key in own) and trait.belongs_to(character.species if character else "")
    }


def boosts_of(campaign: Campaign, character: Character) -> dict[str, str]:
    health = health_of(campaign, character)
    return {boost.key: boost.label for boost in health.rules.boosts(health.state, health.situation)}
