from datetime import datetime
from typing import Annotated

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from pydantic import Field

from campaigns.models import Member
from characters.access import find_character, may_see_sheet
from characters.models import Character, LedgerEntry
from characters.queries.health import Health, health_of
from combat.access.moves import moves_for
from combat.actions.moves import make_move
from combat.actions.undo import undo_entry
from combat.queries.options import Catalogue
from nightledger.api import finding
from nightledger.api.gate import Resource
from nightledger.api.resources.campaigns import InputOut, Keyed
from nightledger.api.shapes import Detail, Id, In, Inputs, Key, Listing, Out, ReasonIn, text
from pages.forms import LONGEST_REASON
from pages.paging import paged
from rules.condition import Track
from scenes.actions.log import detail_of

LEDGER_PAGE = 20

router = Resource("Health")


class TrackOut(Keyed):
    size: int
    left: int
    wounds: dict[str, int] = Field(description="The boxes that each kind of wound fills, gravest first.")


class PoolOut(Keyed):
    value: int
    highest: int


class TimerOut(Out):
    label: str
    seconds: int = Field(description="Of the campaign's clock.")


class AfflictionOut(Keyed):
    effects: list[str]
    locked_until: datetime
    treated: bool = Field(description="If so it ends at `locked_until`. If not it stays.")


class ConditionOut(Out):
    status: str
    status_name: str
    cannot_act: str = Field(description="Why not. Empty for one who can.")
    healing_paused: bool
    tracks: list[TrackOut] = Field(description="Health comes first.")
    pools: list[PoolOut]
    timers: list[TimerOut]
    injuries: list[AfflictionOut]
    derangements: list[str]
    notes: list[str]
    boosts: dict[str, str] = Field(description="What they can add to a roll now, each with its label.")


class HealthOut(Out):
    rough: str = Field(description="unhurt, hurt, badly hurt, down or dead.")
    condition: ConditionOut | None = Field(description="Only for those who may see the sheet.")


class LedgerEntryOut(Out):
    id: int
    at: datetime
    by: str | None = Field(description="None for the clock.")
    cause: str
    reason: str
    undone: bool
    detail: Detail


class MoveOut(Out):
    key: str
    label: str
    help: str
    inputs: list[InputOut]


class Moves(Out):
    items: list[MoveOut]


class MoveIn(In):
    move: Key
    inputs: Inputs = Field({}, description="One that is left out takes its default.")
    scene_id: Id | None = Field(None, description="Needed to aid somebody else's character.")
    reason: Annotated[str, text(LONGEST_REASON)] = ""


class HealthChange(HealthOut):
    entry: LedgerEntryOut | None = Field(description="Only for those who may see the sheet.")


@router.reads("/characters/{character_id}/health")
def get_health(member: Member, character_id: Id) -> HealthOut:
    """A character's health now, healed by the clock"""
    return _health_out(member, find_character(member, character_id))


@router.reads("/characters/{character_id}/ledger")
def list_ledger(member: Member, request: HttpRequest, character_id: Id) -> Listing[LedgerEntryOut]:
    """Every hit, heal and ruling, the newest first"""
    ledger = _ledger(member, find_character(member, character_id)).select_related("by").defer("event", "situation")
    page = paged(request, ledger, size=LEDGER_PAGE)
    return Listing[LedgerEntryOut].of(page, (_entry_out(member, entry) for entry in page))


@router.writes("/characters/{character_id}/ledger/{entry_id}/undo")
def undo_ledger_entry(member: Member, character_id: Id, entry_id: Id, body: ReasonIn) -> HealthChange:
    """Undo an entry, as a storyteller"""
    entry = get_object_or_404(_ledger(member, find_character(member, character_id)), pk=entry_id)
    return _change(member, entry.character, undo_entry(member, entry=entry, reason=body.reason))


@router.reads("/characters/{character_id}/moves")
def list_moves(member: Member, character_id: Id, scene_id: Id | None = None) -> Moves:
    """What I can do to their health now: mark a wound, mend, feed

    With a `scene_id`, somebody else's character has the kinds of aid that can be tried on anyone.
    """
    health = health_of(member.campaign, find_character(member, character_id))
    moves = moves_for(member, health, finding.scene_if_any(member, scene_id))
    return Moves.model_validate({"items": list(map(Catalogue(member.campaign).widened, moves))})


@router.writes("/characters/{character_id}/moves")
def make_health_move(member: Member, character_id: Id, body: MoveIn) -> HealthChange:
    """Make one of those moves"""
    character, scene = find_character(member, character_id), finding.scene_if_any(member, body.scene_id)
    entry = make_move(member, character=character, move=body.move, inputs=body.inputs, scene=scene, reason=body.reason)
    return _change(member, character, entry)


def _ledger(member: Member, character: Character) -> QuerySet[LedgerEntry]:
    if not may_see_sheet(member, character):
        raise Http404
    return character.ledger.all()


def _change(member: Member, character: Character, entry: LedgerEntry) -> HealthChange:
    after = _health_out(member, character)
    return HealthChange(**dict(after), entry=_entry_out(member, entry) if after.condition else None)


def _entry_out(member: Member, entry: LedgerEntry) -> LedgerEntryOut:
    return LedgerEntryOut(
        id=entry.pk,
        at=entry.at,
        by=entry.by.name if entry.by else None,
        cause=entry.cause,
        reason=entry.reason,
        undone=entry.struck,
        detail=Detail.model_validate(detail_of(member.campaign, entry)),
    )


def _health_out(member: Member, character: Character) -> HealthOut:
    health = health_of(member.campaign, character)
    return HealthOut(rough=health.rough, condition=_condition(health) if may_see_sheet(member, character) else None)


def _condition(health: Health) -> ConditionOut:
    condition = health.condition
    as_it_stands = ("status", "status_name", "pools", "timers", "injuries", "derangements", "notes")
    return ConditionOut(
        **{name: getattr(condition, name) for name in as_it_stands},
        cannot_act=health.cannot_act,
        healing_paused=health.paused,
        tracks=[_track(track) for track in condition.tracks],
        boosts={boost.key: boost.label for boost in health.rules.boosts(health.state, health.situation)},
    )


def _track(track: Track) -> TrackOut:
    wounds = {mark.key: count for mark, count in track.wounds}
    return TrackOut(key=track.key, name=track.name, size=track.size, left=track.left, wounds=wounds)
