"""After a death: the epitaph, an appeal, a reversal."""

from django.utils import timezone

from campaigns.access import require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member
from characters.actions import ledger
from characters.queries.health import DEFEAT_HOLD
from combat.access.defeats import owner_id
from combat.actions.defeats import course
from combat.models import Death
from combat.queries.deaths import may_hear_appeal
from rules.explanation import Refused, require_reason


@action
def write_epitaph(actor: Member, *, death: Death, epitaph: str) -> None:
    if owner_id(death.character) != actor.pk:
        require_storyteller(actor, "write somebody else's epitaph")
    death.epitaph = epitaph
    death.save(update_fields=["epitaph"])


@action
def appeal_death(actor: Member, *, death: Death, reason: str) -> None:
    if owner_id(death.character) != actor.pk:
        raise Refused(f"Only {death.character}'s own player can appeal.", rule="death")
    _require_standing(death)
    if death.appealed_at:
        raise Refused("A death can be appealed only once.", rule="death")
    require_reason(reason)
    death.appeal, death.appealed_at = reason, timezone.now()
    death.save()
    text = f"{actor} appeals against the death of {death.character}."
    notify.tell_storytellers(actor.campaign, text, death.defeat.get_absolute_url(), but=actor)


@action
def uphold_death(actor: Member, *, death: Death, reason: str) -> None:
    require_storyteller(actor, "hear an appeal")
    _require_standing(death)
    if not death.under_appeal:
        raise Refused("No appeal is waiting.")
    if not may_hear_appeal(actor, death):
        raise Refused("You approved this death, so another storyteller must hear the appeal.", rule="death")
    _review(actor, death, "appeal", f"upholds the death of {death.character}", reason)


@action
def reverse_death(actor: Member, *, death: Death, reason: str) -> None:
    require_storyteller(actor, "reverse a death")
    _require_standing(death)
    character = death.character
    character.died_at, death.reversed_at = None, timezone.now()
    character.save(update_fields=["died_at"])
    _review(actor, death, "reversal", f"reverses the death of {character}", reason)
    ledger.note(actor.campaign, character, by=actor, cause="Death reversed", reason=reason)
    ledger.release(actor.campaign, character, DEFEAT_HOLD)


def _require_standing(death: Death) -> None:
    if death.reversed_at:
        raise Refused("This death has already been reversed.")


def _review(actor: Member, death: Death, kind: str, text: str, reason: str) -> None:
    require_reason(reason)
    death.reviewed_by, death.review = actor, reason
    death.save()
    course.rule(death.defeat, actor, kind, text, reason)
    notify.refresh_desks(actor.campaign)
