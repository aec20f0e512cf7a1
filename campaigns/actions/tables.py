"""A campaign's own weapons, hazards, injuries and traits. The ledger keeps its own copy of whatever it used."""

from collections.abc import Iterable, Mapping
from typing import Any
from uuid import uuid4

from django.utils.text import slugify

from campaigns.access import require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import CustomInjury, Member, Weapon
from rules.explanation import Refused

MOST_WEAPONS = 300
MOST_INJURIES = 100
MOST_TRAITS = 100


@action
def save_weapon(
    actor: Member, *, weapon: Weapon | None = None, name: str, hazard: bool, innate: bool, profile: Mapping[str, Any]
) -> Weapon:
    require_storyteller(actor, "edit weapons and hazards")
    verb, weapon = "edits" if weapon else "adds", weapon or Weapon(campaign=actor.campaign)
    others = actor.campaign.weapons.exclude(pk=weapon.pk).values_list("name", flat=True)
    _require_room(name, others, MOST_WEAPONS, "weapons and hazards")
    weapon.name, weapon.hazard, weapon.innate, weapon.profile = name, hazard, innate and not hazard, dict(profile)
    weapon.save()
    notify.record_deed(actor, "tables", f"{verb} the {'hazard' if hazard else 'weapon'} {name} ({weapon.summary})")
    return weapon


@action
def remove_weapon(actor: Member, *, weapon: Weapon) -> None:
    require_storyteller(actor, "edit weapons and hazards")
    notify.record_deed(actor, "tables", f"removes the {'hazard' if weapon.hazard else 'weapon'} {weapon}")
    weapon.delete()


@action
def save_injury(
    actor: Member, *, injury: CustomInjury | None = None, name: str, description: str, tags: list[str], penalty: int
) -> CustomInjury:
    require_storyteller(actor, "edit the injuries")
    verb, injury = "edits" if injury else "adds", injury or CustomInjury(campaign=actor.campaign)
    others = actor.campaign.injuries.exclude(pk=injury.pk).values_list("name", flat=True)
    _require_room(name, others, MOST_INJURIES, "injuries of its own")
    # Offers name an injury by its key. With a new one, nobody is given a heavier penalty than they were shown.
    if not injury.key or (injury.tags, injury.penalty) != (tags, penalty):
        injury.key = f"own-{uuid4().hex[:12]}"
    injury.name, injury.description, injury.tags, injury.penalty = name, description, tags, penalty
    injury.save()
    notify.record_deed(actor, "tables", f"{verb} the injury {name}")
    return injury


@action
def remove_injury(actor: Member, *, injury: CustomInjury) -> None:
    require_storyteller(actor, "edit the injuries")
    notify.record_deed(actor, "tables", f"removes the injury {injury}")
    injury.delete()


@action
def add_trait(actor: Member, *, name: str, kind: str, group: str = "") -> None:
    require_storyteller(actor, "add a trait")
    campaign = actor.campaign
    _require_room(name, (trait["name"] for trait in campaign.custom_traits), MOST_TRAITS, "traits of its own")
    key = slugify(name, allow_unicode=True).replace("-", "_")
    if not key[:1].isalpha():
        raise Refused("Begin the name with a letter, so that it can be typed in a roll.", field="name")
    if key in campaign.traits or any(name.casefold() == trait.name.casefold() for trait in campaign.traits.values()):
        raise Refused(f"Sheets already have {name}.", field="name")
    campaign.custom_traits.append({"key": key, "name": name, "kind": kind, "group": group})
    campaign.save(update_fields=["custom_traits"])
    notify.record_deed(actor, "tables", f"adds the trait {name}")


@action
def remove_trait(actor: Member, *, key: str) -> None:
    """Sheets keep their dots in it, unseen, so adding it again loses nothing."""
    require_storyteller(actor, "remove a trait")
    campaign = actor.campaign
    trait = next((trait for trait in campaign.custom_traits if trait["key"] == key), None)
    if not trait:
        raise Refused("The campaign has no such trait of its own.")
    campaign.custom_traits.remove(trait)
    campaign.save(update_fields=["custom_traits"])
    notify.record_deed(actor, "tables", f"removes the trait {trait['name']}")


def _require_room(name: str, others: Iterable[str], most: int, things: str) -> None:
    taken = [other.casefold() for other in others]
    if name.casefold() in taken:
        raise Refused(f"The campaign already has {name}.", field="name")
    if len(taken) >= most:
        raise Refused(f"A campaign can have {most} {things}. Remove one first.")
