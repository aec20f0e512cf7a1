from accounts.models import Kind
from campaigns.access import require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member
from characters.actions import ledger, onlookers
from characters.models import LedgerEntry
from characters.queries.health import health_of
from characters.queries.replay import Replay
from combat.actions.defeats import course
from combat.actions.harm import mind_defeat
from combat.models import Defeat, Ending
from rules.explanation import Refused, require_reason
from scenes.actions import log


@action
def undo_entry(actor: Member, *, entry: LedgerEntry, reason: str) -> LedgerEntry:
    """Strike an entry, as if it had never happened. Undoing an undo brings its entry back."""
    require_storyteller(actor, "undo an entry")
    campaign, character = actor.campaign, entry.character
    require_reason(reason)
    if character.died_at:
        raise Refused(f"{character} is dead, and the sheet is frozen. Reverse the death first.", rule="death")
    if not entry.can_be_undone:
        raise Refused("That entry has already been undone." if entry.struck else "That entry cannot be undone.")

    defeat = course.current(campaign, character)
    before = health_of(campaign, character).condition
    replayed = ledger.strike(campaign, character, [entry.pk])
    if entry.undoes:
        replayed = ledger.strike(campaign, character, [entry.undoes.pk], struck=False)
        subject, verb = entry.undoes, "restores"
    else:
        subject, verb = entry, "undoes"
    note = ledger.note(campaign, character, by=actor, cause=f"{actor} {verb}: {subject.cause}", reason=reason)

    sentence = f"{actor} {verb} an entry in {character}'s ledger"
    scene = None
    for line in subject.log_entries.select_related("scene"):
        scene, line.struck = line.scene, not entry.undoes
        log.amend(campaign, line)
        log.rule(actor, scene, sentence, reason, character)
    notify.record_ruling(actor, "undo", f"{sentence} ({subject})", reason)
    notify.tell([character.player], Kind.RULING, f"{sentence}.", character.get_absolute_url(), but=actor)

    groundless = list(entry.defeats.exclude(ending=Ending.VOID))
    if defeat and defeat.blow_id and defeat not in groundless and not health_of(campaign, character).condition.down:
        groundless.append(defeat)  # an earlier wound is gone, so the last blow no longer fells them
    for each in groundless:
        each.campaign, each.loser = campaign, character
        replayed = _void(each)
    note.undoes = None if entry.undoes else entry
    note.steps = [[restatement, ""] for restatement in replayed.restated]
    note.save(update_fields=["undoes", "steps"])
    if defeat not in groundless:
        mind_defeat(campaign, character, defeat, before, note, scene=scene, cause=f"{sentence}.")
    onlookers.refresh(character)
    return note


def _void(defeat: Defeat) -> Replay:
    course.say(defeat, f"The defeat of {defeat.loser} is void.")
    if defeat.ending:
        defeat.ending = Ending.VOID
        defeat.save(update_fields=["ending"])
    else:
        course.end(defeat, Ending.VOID)
    return ledger.strike(defeat.campaign, defeat.loser, defeat.consequences.values_list("pk", flat=True))
