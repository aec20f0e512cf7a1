"""What time does to fights and attacks. Pages work the same out for themselves; this records it and sends notices."""

from accounts.models import Kind
from campaigns.actions import notify
from combat.actions.deadlines import is_near, settle_each
from combat.actions.fights import course
from combat.models import Attack, Fight
from combat.queries.attacks import unanswered
from scenes.queries.presence import voices


def settle_fights() -> None:
    settle_each(Fight.objects.filter(ending="").select_related("scene"), _fight_is_due, _settle)


def remind_of_attacks() -> None:
    settle_each(unanswered().filter(reminded=False), _attack_is_overdue, _remind)


def _attack_is_overdue(attack: Attack) -> bool:
    return is_near(attack.campaign, attack.at + attack.campaign.answer_time)


def _fight_is_due(fight: Fight) -> bool:
    return fight.is_over or bool(fight.scene.closed_at) or _fight_is_fading(fight)


def _fight_is_fading(fight: Fight) -> bool:
    return not fight.reminded and is_near(fight.campaign, fight.lapses_at)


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
