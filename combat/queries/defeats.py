"""Where a defeat stands."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from characters.models import Character
from characters.queries.health import Health
from combat.models import Defeat, Offer, OfferState, Turn
from combat.queries.attacks import may_last
from pages.prepared import prepared
from scenes.models import Stakes


def still_open(defeats: QuerySet[Defeat], now: datetime | None = None) -> QuerySet[Defeat]:
    """Without those that a silent victor has let lapse, though no sweep has recorded it yet."""
    return defeats.filter(Q(lapses_at=None) | Q(lapses_at__gt=now or timezone.now()), ending="")


def open_defeat_of(character: Character) -> Defeat | None:
    return next(iter(_open_defeats(character)), None)


@prepared
def _open_defeats(character: Character) -> QuerySet[Defeat]:
    return character.defeats.filter(ending="").select_related("scene", "victor")


@prepared
def offers_of(defeat: Defeat) -> QuerySet[Offer]:
    return defeat.offers.select_related("by")


def last_in(offers: list[Offer], state: OfferState, *, counter: bool | None = None) -> Offer | None:
    return next((o for o in reversed(offers) if o.state == state and counter in (None, o.counter)), None)


def has_cause_for_death(defeat: Defeat) -> bool:
    claimed = defeat.coup_de_grace or defeat.faces_death or defeat.extreme_circumstance or defeat.death_accepted_by_id
    return bool(claimed) and not defeat.death_barred


def may_end_in_death(defeat: Defeat) -> bool:
    return has_cause_for_death(defeat) or (defeat.stakes == Stakes.KILL and not defeat.death_barred)


def allows_injury(defeat: Defeat) -> bool:
    """Whether the loser can be given an injury that they did not pick."""
    return may_last(defeat.stakes)


def whose_turn(defeat: Defeat, offers: list[Offer]) -> Turn:
    if last_in(offers, OfferState.PICKED):
        return Turn.APPROVAL
    # An open offer stands meanwhile, with its deadline, in case the acceptance is taken back.
    if defeat.death_accepted_by_id and not defeat.death_barred:
        return Turn.DEATH
    if last_in(offers, OfferState.OPEN):
        if defeat.answer_by and defeat.answer_by <= timezone.now():
            return Turn.STALLED
        return Turn.COUNTER if last_in(offers, OfferState.OPEN, counter=True) else Turn.LOSER
    if has_cause_for_death(defeat):
        return Turn.DEATH
    last = next((offer for offer in reversed(offers) if not offer.counter), None)
    if last and last.state == OfferState.DECLINED and not may_end_in_death(defeat):
        return Turn.STALLED
    return Turn.CALLED if defeat.called else Turn.VICTOR


def turn_now(defeat: Defeat) -> Turn:
    """The stored turn, unless the loser's answer time has since run out."""
    overdue = defeat.answer_by is not None and defeat.answer_by <= timezone.now()
    return Turn.STALLED if overdue and defeat.turn in (Turn.LOSER, Turn.COUNTER) else Turn(defeat.turn)


def spared_by_time(defeat: Defeat, health: Health) -> str:
    """Why an open defeat has ended with nobody ending it, if it has. The next write or sweep records that."""
    if defeat.lapses_at and defeat.lapses_at <= timezone.now():
        return "the answer time ran out"
    if not defeat.kept_down and not defeat.surrendered and not health.condition.down:
        return "they got up"
    return ""
