"""What time does to fights and attacks. Pages work the same out for themselves; this records it and sends notices."""

from datetime import datetime

from django.utils import timezone

from accounts.models import Kind
from campaigns.actions import notify
from campaigns.locking import locked
from campaigns.models import Campaign
from combat.actions.defeats.sweep import REMIND_AT
from combat.actions.fights import course
from combat.models import Attack, Fight
from combat.queries.attacks import unanswered
from scenes.queries.presence import voices


def settle_fights() -> None:
    fights = Fight.objects.filter(ending="", campaign__archived_at=None).select_related("campaign", "scene")
    for seen in fights:
        if seen.is_over or seen.scene.closed_at or _fight_is_fading(seen):
            with locked(seen.campaign_id):
                if fight := fights.filter(pk=seen.pk).first():
                    _settle(fight)


def remind_of_attacks() -> None:
    attacks = unanswered().filter(reminded=False, campaign__archived_at=None).select_related("campaign")
    for seen in attacks:
        if _is_near(seen.campaign, seen.at + seen.campaign.answer_time):
            with locked(seen.campaign_id):
                if attack := attacks.filter(pk=seen.pk).first():
                    _remind(attack)


def _is_near(campaign: Campaign, deadline: datetime) -> bool:
    return deadline - timezone.now() <= campaign.answer_time * REMIND_AT


def _fight_is_fading(fight: Fight) -> bool:
    return not fight.reminded and _is_near(fight.campaign, fight.lapses_at)


def _settle(fight: Fight) -> None:
    course.catch_up(fight)
    if not fight.ending and _fight_is_fading(fight):
        fight.reminded = True
        fight.save(update_fields=["reminded"])
        awaited = [each.character for each in course.fighters_of(fight) if each.asked or each.character == fight.turn]
        text = f"The fight in {fight.scene} will end soon unless somebody acts."
        people = [member for character in awaited for member in voices(fight.scene, character)]
        notify.tell(people, Kind.DEADLINE, text, fight.scene.get_absolute_url())


def _remind(attack: Attack) -> None:
    attack.reminded = True
    attack.save(update_fields=["reminded"])
    url = attack.scene.get_absolute_url()
    text = f"The attack on {attack.target} has waited a long time. A storyteller may answer it for you."
    notify.tell([attack.target.player], Kind.DEADLINE, text, url)
    notify.tell_storytellers(attack.campaign, f"An attack on {attack.target} is still unanswered.", url)
