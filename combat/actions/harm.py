"""The one way to wound or heal in play: the ledger, the scene's log, and any defeat that follows."""

from campaigns.models import Campaign, Member
from characters.actions import ledger
from characters.models import Character, LedgerEntry
from characters.queries.health import health_of
from combat.actions.defeats import course
from combat.models import Defeat
from rules.condition import Condition
from rules.schema import Event
from scenes.actions import log
from scenes.models import EntryKind, Scene


def suffer(
    actor: Member,
    character: Character,
    event: Event,
    *,
    scene: Scene | None,
    cause: str,
    public: str,
    victor: Character | None = None,
    reason: str = "",
) -> LedgerEntry:
    """Call inside an action that has already decided who may.

    `cause` goes in the ledger, for whoever may see the sheet. `public` is a sentence for everyone in the scene,
    which the character's rough condition will follow.
    """
    campaign = actor.campaign
    defeat = course.current(campaign, character) if character.defeated else None
    before = health_of(campaign, character).condition
    entry = ledger.record(campaign, character, event, by=actor, cause=cause, reason=reason)
    if scene:
        text = f"{public} {character} is {health_of(campaign, character).rough}."
        detail = log.detail_of(campaign, entry)
        log.append(
            campaign, scene, EntryKind.WOUND, text, author=actor, character=character, detail=detail, ledger_entry=entry
        )
    mind_defeat(campaign, character, defeat, before, entry, scene=scene, victor=victor, cause=public)
    return entry


def mind_defeat(
    campaign: Campaign,
    character: Character,
    defeat: Defeat | None,
    before: Condition,
    entry: LedgerEntry,
    *,
    scene: Scene | None = None,
    victor: Character | None = None,
    cause: str,
) -> None:
    """Open, worsen or end a defeat, as the change from `before` demands."""
    after = health_of(campaign, character).condition
    fell = after.down and not before.down
    if defeat is None:
        if fell or (after.faces_death and not before.faces_death):
            course.begin(
                campaign, character, scene=scene, victor=victor, cause=cause, blow=entry, faces_death=after.faces_death
            )
        return
    if fell and not defeat.blow_id:
        course.record_fall(defeat, entry, scene=scene, victor=victor)
    if defeat.faces_death != after.faces_death:
        defeat.faces_death = after.faces_death
        course.move_on(defeat, entry.by, keep_down=after.faces_death)
    if not defeat.ending:
        course.catch_up(defeat)
