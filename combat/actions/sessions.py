"""Game sessions, and waking for the night."""

from collections.abc import Sequence
from contextlib import suppress

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.access import require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member
from characters.actions import ledger
from characters.models import Character, LedgerEntry
from characters.models.character import LONG_TEXTS
from characters.queries.health import Health, health_of_all
from characters.queries.roster import in_play
from combat.actions.harm import suffer
from combat.actions.moves import make_move
from combat.queries.whereabouts import live_games
from rules.explanation import Refused
from rules.schema import Event
from rules.wording import counted
from scenes.actions.scenes import close_scene

NEW_SESSION: Event = {"do": "new_session"}
END_GAME: Event = {"do": "end_game"}


@action
def start_session(actor: Member) -> int:
    """Returns how many characters recovered something."""
    require_storyteller(actor, "start a game session")
    campaign = actor.campaign
    if campaign.session_started_at:
        raise Refused("A game session is already running.")
    recovered: set[Character] = set()
    if last := campaign.game_sessions.order_by("id").last():
        # Their defeat has probably been settled since, and they should not lie down for a second game.
        recovered, _ = _recover(actor, last.kept_down.all(), END_GAME, "The last game ended")
    recovered |= _recover(actor, campaign.characters.all(), NEW_SESSION, "A new game session")[0]
    campaign.session_started_at = campaign.game_sessions.create(started_by=actor).started_at
    return _announce(actor, "starts", recovered)


@action
def end_session(actor: Member) -> int:
    """Returns how many characters recovered something."""
    require_storyteller(actor, "end a game session")
    campaign = actor.campaign
    if not campaign.session_started_at:
        raise Refused("No game session is running.")
    recovered, kept_down = _recover(actor, campaign.characters.all(), END_GAME, "The game ends")
    session, _ = campaign.game_sessions.update_or_create(
        ended_at=None,
        defaults={"ended_by": actor, "ended_at": timezone.now()},
        create_defaults={"started_by": actor, "ended_by": actor, "ended_at": timezone.now()},
    )
    session.kept_down.set(kept_down)
    campaign.session_started_at = None
    close_live_games(actor)
    return _announce(actor, "ends", recovered)


def close_live_games(actor: Member) -> None:
    """Those that have been played. One with a fight or a defeat to settle stays open."""
    if actor.campaign.rules.played_live:
        for game in live_games(actor.campaign.scenes.filter(private=False).exclude(starts_at__gt=timezone.now())):
            with suppress(Refused):
                close_scene(actor, scene=game)


@action
def wake_for_the_night(actor: Member, *, characters: Sequence[Character]) -> list[LedgerEntry]:
    require_storyteller(actor, "wake other people's characters")
    waking = actor.campaign.rules.waking
    return [make_move(actor, character=character, move=waking, inputs={}) for character in characters]


def _recover(
    actor: Member, characters: QuerySet[Character], event: Event, cause: str
) -> tuple[set[Character], list[Character]]:
    """Those whom the event changed, and those whom it would have changed but for a defeat."""
    # Someone with no ledger has nothing to recover from.
    written = in_play(characters).exclude(snapshot={}).defer(*LONG_TEXTS)
    changed = [each for each in health_of_all(actor.campaign, list(written)) if _changes(each, event)]
    free = [health for health in changed if not health.kept_down]
    ledger.record_all([health for health in free if not health.character.defeated], event, by=actor, cause=cause)
    for health in free:
        if health.character.defeated:  # Getting up ends their defeat.
            suffer(actor, health.character, event, scene=None, cause=cause, public=f"{cause}.")
    return {health.character for health in free}, [health.character for health in changed if health.kept_down]


def _changes(health: Health, event: Event) -> bool:
    return health.preview(event).state != health.state


def _announce(actor: Member, verb: str, recovered: set[Character]) -> int:
    actor.campaign.save(update_fields=["session_started_at"])
    text = f"{actor} {verb} a game session: {counted(len(recovered), 'character')} recovered"
    notify.record_ruling(actor, "session", text)
    notify.nudge(actor.campaign.members.active())
    return len(recovered)
