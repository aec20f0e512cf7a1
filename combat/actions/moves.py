"""Marking a wound, mending, feeding, a ruling: whatever the rules offer to do to one character's health."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.db import transaction

from accounts.models import Kind
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member
from characters.access import controls
from characters.actions import onlookers
from characters.models import Character, LedgerEntry
from characters.queries.health import Health, health_of
from combat.access.moves import require_move, tends
from combat.actions.harm import suffer
from combat.queries.options import Catalogue
from combat.queries.whereabouts import require_able_hands, scene_in_play
from pages.rates import limit
from rules import fields
from rules.explanation import Refused, require_reason
from rules.history import NOTE
from rules.schema import Event, Move
from scenes.access import require_in_cast, require_playing, require_sight
from scenes.models import Scene

AID_RATE = "10/minute"  # each try writes in somebody else's ledger
IN_VAIN: Event = {"do": NOTE, "text": "Nothing came of it"}


@action
def make_move(
    actor: Member,
    *,
    character: Character,
    move: str,
    inputs: Mapping[str, Any],
    scene: Scene | None = None,
    reason: str = "",
    cause: str = "",
) -> LedgerEntry:
    """`move` is a move's key, and `cause` names what did it, for the ledger.

    The entry is only for those who may see the sheet, which a helper may not.
    """
    campaign, reason = actor.campaign, reason.strip()
    if scene:
        require_sight(actor, scene)
        require_playing(scene)
        require_in_cast(scene, character)
    health = health_of(campaign, character)
    catalogue = Catalogue(campaign)
    chosen = catalogue.widened(require_move(actor, health, move, scene))
    event = catalogue.completed(event_for(chosen, inputs))
    if scene and not tends(actor, character):
        return _give_aid(actor, health, chosen, event, scene)
    if chosen.storyteller_only:
        require_reason(reason)

    ruling = chosen.storyteller_only or not controls(actor, character)
    # Which move it was could give the species away, unless it is the one that everybody has.
    public = f"{actor} marks a wound on {character}." if chosen.wounds else f"{actor} notes how {character} is faring."
    scene = scene or scene_in_play(campaign, character)
    entry = suffer(actor, character, event, scene=scene, cause=cause or chosen.label, public=public, reason=reason)
    onlookers.refresh(character)
    if ruling:
        sentence = f"{actor} ruled on {character}'s health. {chosen.label}: {entry.summary}"
        notify.record_ruling(actor, "health", sentence, reason)
        told = f"{sentence}. {reason}".strip()
        notify.tell([character.player], Kind.RULING, told, character.get_absolute_url(), but=actor)
    if ruling or campaign.rules.played_live:
        notify.refresh_desks(campaign)
    return entry


def event_for(move: Move, inputs: Mapping[str, Any]) -> Event:
    """An input that is left out takes its default."""
    if unknown := sorted(inputs.keys() - {spec.key for spec in move.inputs}):
        raise Refused(f"“{move.label}” does not ask for that.", field=unknown[0])
    return {
        "do": move.key,
        **{spec.key: fields.answer(spec, inputs.get(spec.key, spec.default)) for spec in move.inputs},
    }


def _give_aid(actor: Member, health: Health, move: Move, event: Event, scene: Scene) -> LedgerEntry:
    """Aid that cannot help is never refused, and is logged as any other: a refusal would say what the patient is."""
    patient = health.character
    helpers = require_able_hands(actor, scene)
    limit("aid", actor.pk, AID_RATE)
    helper = helpers[0].public_name if len(helpers) == 1 else actor.name
    public, cause = f"{helper} tends to {patient}.", f"{move.label}, by {helper}"
    notify.tell([patient.player], Kind.OTHER, public, patient.get_absolute_url())
    if any(each.key == move.key for each in health.moves):
        with suppress(Refused), transaction.atomic():
            return suffer(actor, patient, event, scene=scene, cause=cause, public=public)
    return suffer(actor, patient, IN_VAIN, scene=scene, cause=cause, public=public)
