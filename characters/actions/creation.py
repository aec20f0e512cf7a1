"""Making characters, and deleting those that were never played."""

from collections.abc import Iterable, Mapping, Sequence

from django.db.models import RestrictedError

from campaigns.access import require_runs_scenes, require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member, Weapon
from characters import access
from characters.actions.features import MOST_FEATURES, require_sound
from characters.actions.portraits import discard_file
from characters.models import Character, Feature, Stage
from characters.queries import schema
from rules.explanation import Refused


@action
def create_character(
    actor: Member,
    *,
    name: str,
    species: str,
    npc: bool = False,
    hidden: bool = False,
    player: Member | None = None,
    approved: bool = False,
    traits: Mapping[str, int] | None = None,
    flags: Iterable[str] = (),
    weapons: Sequence[Weapon] = (),
    features: Iterable[Feature] = (),
    concept: str = "",
    description: str = "",
    notes: str = "",
    storyteller_notes: str = "",
) -> Character:
    """An NPC, which is in play at once; or a draft for `player`, who is the actor unless an ST names another.

    Traits that are left out take their defaults. `features` are unsaved, and name no character yet.
    """
    campaign, features = actor.campaign, list(features)
    player = None if npc else player or actor
    if npc:
        require_runs_scenes(actor, "make an NPC")
    elif hidden:
        raise Refused("Only an NPC can be hidden.", field="hidden")
    if player and player != actor:
        require_storyteller(actor, "make a character for somebody else")
        access.require_member(campaign, player)
    if approved and not npc and campaign.sheets_need_approval:
        require_storyteller(actor, "approve a sheet")
    if storyteller_notes:
        require_storyteller(actor, "write the storytellers' notes")
    if len(features) > MOST_FEATURES:
        raise Refused(f"A sheet holds {MOST_FEATURES} lines of its own at most.")

    character = Character(
        campaign=campaign,
        player=player,
        name=name.strip(),
        species=species,
        hidden=hidden,
        traits=_starting_traits(actor, species, traits or {}),
        flags=sorted(set(flags)),
        concept=concept,
        description=description,
        notes=notes,
        storyteller_notes=storyteller_notes,
        stage=Stage.APPROVED if npc or approved else Stage.DRAFT,
    )
    schema.require_flags(campaign, character.flags, npc=npc)
    schema.require_carriable(campaign, weapons)
    schema.require_fitting(character, "name", "concept", "description", "notes", "storyteller_notes")
    character.save()
    for feature in features:
        feature.character = character
        require_sound(feature)
    Feature.objects.bulk_create(features)
    character.weapons.add(*weapons)
    return character


@action
def delete_character(actor: Member, *, character: Character) -> None:
    access.require_editor(actor, character)
    played = Refused(f"{character} has been played, and is part of the campaign's record. Retire them instead.")
    if not access.may_be_unplayed(character):
        raise played
    traces = (character.ledger, character.comments, character.experience_entries)
    if character.is_npc and any(trace.exists() for trace in traces):
        raise played
    try:
        character.delete()
    except RestrictedError:  # a scene, a fight or a defeat names them
        raise played from None
    discard_file(character.portrait.name)
    if character.stage == Stage.SUBMITTED:
        notify.refresh_desks(actor.campaign)


def _starting_traits(actor: Member, species: str, given: Mapping[str, int]) -> dict[str, int]:
    schema.require_species(actor.campaign, species)
    known = actor.campaign.traits
    for key, value in given.items():
        if key not in known:
            raise Refused(f"This campaign has no trait called {key}.")
        schema.require_rating(known[key], value)
    own = schema.traits_for(actor.campaign, species)
    return {key: given.get(key, trait.default) for key, trait in own.items()}
