"""What time does to open defeats. Pages work the same out for themselves; this records it and sends the notices."""

from accounts.models import Kind
from campaigns.actions import notify
from characters.queries.health import health_of
from combat.actions.deadlines import is_near, settle_each
from combat.actions.defeats import course
from combat.models import Defeat, Turn
from combat.queries.defeats import spared_by_time, turn_now
from scenes.queries.presence import present_seats


def settle_defeats() -> None:
    settle_each(Defeat.objects.filter(ending="").select_related("loser"), _is_due, _settle)


def _is_due(defeat: Defeat) -> bool:
    overdue = turn_now(defeat) != defeat.turn
    lapsed = spared_by_time(defeat, health_of(defeat.campaign, defeat.loser))
    return bool(overdue or lapsed or _call_is_answered(defeat) or _needs_reminder(defeat))


def _settle(defeat: Defeat) -> None:
    course.catch_up(defeat)
    if defeat.ending:
        return
    if _call_is_answered(defeat):
        defeat.called = False
        course.move_on(defeat, None)
    elif _needs_reminder(defeat):
        defeat.reminded = True
        defeat.save(update_fields=["reminded"])
        text = f"Time is running out to answer in the defeat of {defeat.loser}."
        notify.tell(course.awaited(defeat), Kind.DEADLINE, text, defeat.get_absolute_url())


def _call_is_answered(defeat: Defeat) -> bool:
    return (
        defeat.turn == Turn.CALLED and defeat.scene is not None and bool(present_seats(defeat.campaign, defeat.scene))
    )


def _needs_reminder(defeat: Defeat) -> bool:
    deadline = defeat.answer_by if defeat.turn == Turn.LOSER else defeat.lapses_at
    return bool(deadline and not defeat.reminded and is_near(defeat.campaign, deadline))
