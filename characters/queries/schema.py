"""What belongs on a sheet, by the campaign's rule set and its own traits."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model

from campaigns.models import Campaign, Weapon
from characters.models import FeatureKind
from rules.explanation import Refused
from rules.schema import Flag, Trait

ARMOUR = "armour"
HEADINGS: dict[str, str] = {
    FeatureKind.SPECIALTY: "Specialties",
    FeatureKind.MERIT: "Merits",
    FeatureKind.FLAW: "Flaws",
    FeatureKind.EQUIPMENT: "Equipment",
}


def traits_for(campaign: Campaign, species: str) -> dict[str, Trait]:
    return {key: trait for key, trait in campaign.traits.items() if trait.belongs_to(species)}


def species_choices(campaign: Campaign) -> list[tuple[str, str]]:
    return [(key, species.name) for key, species in campaign.rules.species.items()]


def flags_for(campaign: Campaign, *, npc: bool) -> dict[str, Flag]:
    return {key: flag for key, flag in campaign.rules.flags.items() if npc or not flag.npc_only}


def is_gear(trait: Trait) -> bool:
    """Put on and taken off, rather than learned."""
    return trait.group == ARMOUR


def require_rating(trait: Trait, value: int) -> None:
    if value not in trait.ratings:
        span = "one of its choices" if trait.choices else f"from {trait.lowest} to {trait.highest}"
        raise Refused(f"{trait.name} must be {span}.", field="value")


def require_species(campaign: Campaign, species: str) -> None:
    if species not in campaign.rules.species:
        raise Refused(f"Choose one of {campaign.rules.name}'s species.", field="species")


def require_flags(campaign: Campaign, flags: list[str], *, npc: bool) -> None:
    if set(flags) - set(flags_for(campaign, npc=npc)):
        raise Refused("This character cannot have one of those merits.", field="flags")


def require_carriable(campaign: Campaign, weapons: Iterable[Weapon]) -> None:
    if any(weapon.campaign_id != campaign.pk or weapon.hazard for weapon in weapons):
        raise Refused("Choose weapons from this campaign's list.", field="weapons")


def require_fitting(record: Model, *names: str) -> None:
    """The model's own limits, for text that may not have come through a form."""
    for name in names:
        field: Any = record._meta.get_field(name)
        try:
            field.formfield().clean(getattr(record, name))
        except ValidationError as error:
            raise Refused(f"{field.verbose_name.capitalize()}: {error.messages[0]}", field=name) from None


def heading_for(campaign: Campaign, species: str, kind: str) -> str:
    return campaign.rules.species[species].powers if kind == FeatureKind.POWER else HEADINGS[kind]
