"""Changing what a sheet says."""

from collections.abc import Mapping
from typing import Any

from campaigns.access import require_storyteller
from campaigns.locking import action
from campaigns.models import Member
from characters import access
from characters.actions import ledger, onlookers
from characters.actions.history import Outdated, log_change, really_changed
from characters.models import Character
from characters.queries import schema
from characters.queries.health import health_of
from rules.explanation import Refused
from rules.schema import Trait

TEXTS = ("name", "concept", "description", "notes", "storyteller_notes")
AS_APPROVED = ("name", "species", "flags")  # locked whenever the traits are
SEEN_IN_SCENES = ("name", "hidden", "species")


@action
def set_trait(actor: Member, *, character: Character, key: str, value: int, seen: int | None = None) -> None:
    access.require_editor(actor, character)
    trait = schema.traits_for(actor.campaign, character.species).get(key)
    if not trait:
        raise Refused("That trait is no longer on this sheet.")
    access.require_traits_open(actor, character, gear=schema.is_gear(trait))
    schema.require_rating(trait, value)
    if _differs(trait.name, character.traits.get(key, 0), value, seen):
        write_trait(actor, character, trait, value)


@action
def set_pool(actor: Member, *, character: Character, key: str, value: int, seen: int | None = None) -> None:
    access.require_editor(actor, character)
    pool = next((pool for pool in health_of(actor.campaign, character).condition.pools if pool.key == key), None)
    if not pool:
        raise Refused("That pool is no longer on this sheet.")
    if not 0 <= value <= pool.highest:
        raise Refused(f"{pool.name} must be from 0 to {pool.highest}.", field="value")
    if _differs(pool.name, pool.value, value, seen):
        event = {"do": "set_pool", "pool": key, "value": value}
        ledger.record(actor.campaign, character, event, by=actor, cause=f"{pool.name} is set by hand")


@action
def edit_sheet(
    actor: Member, *, character: Character, changes: Mapping[str, Any], seen: Mapping[str, str] | None = None
) -> None:
    """`changes` may hold any key of `values_of`; `seen`, the fingerprint that each had when it was read."""
    access.require_editor(actor, character)
    if "storyteller_notes" in changes:
        require_storyteller(actor, "write the storytellers' notes")
    wanted = {field: sorted(set(value)) if isinstance(value, list) else value for field, value in changes.items()}
    changes = really_changed(values_of(character), wanted, seen or {})
    if changes.keys() & AS_APPROVED:
        access.require_traits_open(actor, character)
    for field, value in changes.items():
        if field in TEXTS:
            _write_text(actor, character, field, value)
        else:
            WRITERS[field](actor, character, value)
    if changes.keys() & SEEN_IN_SCENES:
        onlookers.refresh(character)


def values_of(character: Character) -> dict[str, Any]:
    return {
        **{field: getattr(character, field) for field in (*TEXTS, "species", "hidden")},
        "flags": sorted(character.flags),
        "weapons": sorted(character.weapons.values_list("pk", flat=True)),
    }


def write_trait(actor: Member, character: Character, trait: Trait, value: int, *, reason: str = "") -> None:
    words, before = trait.ratings, character.traits.get(trait.key, 0)
    if trait.kind != "skill":
        ledger.close_the_past(actor.campaign, character, by=actor, cause=f"{trait.name} changes")
    character.traits = {**character.traits, trait.key: value}
    character.save(update_fields=["traits"])
    log_change(actor, character, trait.name, words.get(before, before), words[value], reason=reason)
    if trait.kind != "skill":  # it may set the length of a health track
        onlookers.refresh(character)


def write_flags(actor: Member, character: Character, flags: list[str], *, reason: str = "") -> None:
    schema.require_flags(actor.campaign, flags, npc=character.is_npc)
    before = set(character.flags)
    ledger.close_the_past(actor.campaign, character, by=actor, cause="Merits change")
    character.flags = flags
    character.save(update_fields=["flags"])
    for key, flag in actor.campaign.rules.flags.items():
        if (key in before) != (key in flags):
            log_change(
                actor, character, "Merit", flag.name * (key in before), flag.name * (key in flags), reason=reason
            )


def _write_species(actor: Member, character: Character, species: str) -> None:
    campaign, names = actor.campaign, actor.campaign.rules.species
    schema.require_species(campaign, species)
    before = names[character.species].name
    ledger.close_the_past(campaign, character, by=actor, cause="Species changes")
    own = schema.traits_for(campaign, species)
    character.species = species
    character.traits = {key: character.traits.get(key, trait.default) for key, trait in own.items()}
    character.save(update_fields=["species", "traits"])
    log_change(actor, character, "Species", before, names[species].name)


def _write_text(actor: Member, character: Character, field: str, text: str) -> None:
    before = getattr(character, field)
    setattr(character, field, text.strip())
    schema.require_fitting(character, field)
    character.save(update_fields=[field])
    if field in ("name", "concept"):
        log_change(actor, character, field.capitalize(), before, text)
    elif field != "storyteller_notes":  # the player reads the history
        log_change(actor, character, field.capitalize())


def _write_hidden(actor: Member, character: Character, hidden: bool) -> None:
    if not character.is_npc:
        raise Refused("Only an NPC can be hidden.", field="hidden")
    character.hidden = hidden
    character.save(update_fields=["hidden"])
    log_change(actor, character, "Hidden", *(("no", "yes") if hidden else ("yes", "no")))


def _write_weapons(actor: Member, character: Character, weapon_ids: list[int]) -> None:
    weapons = list(actor.campaign.weapons.filter(pk__in=weapon_ids))
    if len(weapons) != len(weapon_ids):
        raise Refused("One of those weapons is no longer on the campaign's list.", field="weapons")
    schema.require_carriable(actor.campaign, weapons)
    before = ", ".join(weapon.name for weapon in character.weapons.all())
    character.weapons.set(weapons)
    log_change(actor, character, "Weapons", before, ", ".join(weapon.name for weapon in weapons))


WRITERS: Mapping[str, Any] = {
    "species": _write_species,
    "flags": write_flags,
    "hidden": _write_hidden,
    "weapons": _write_weapons,
}


def _differs(name: str, current: int, wanted: int, seen: int | None) -> bool:
    if wanted != current and seen not in (None, current):
        raise Outdated(f"{name} has changed to {current} since you looked. Set it again if you still mean to.")
    return wanted != current
