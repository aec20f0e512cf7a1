"""How a defeat opens, moves on and ends. The actions beside this file decide who may move it."""

from django.utils import timezone

from accounts.models import Kind
from campaigns.actions import notify
from campaigns.models import Campaign, Member
from characters.actions import ledger
from characters.models import Character, LedgerEntry
from characters.queries.health import DEFEAT_HOLD, health_of
from combat.actions.fights.course import end_those_decided
from combat.models import Defeat, Ending, OfferState, Turn
from combat.queries import defeats
from combat.queries.stakes import terms_for
from rules.explanation import Refused
from scenes.actions import log
from scenes.models import EntryKind, Scene
from scenes.queries.presence import voices

FOR_THE_DESK = {
    Turn.CALLED: "A storyteller is called to the defeat of {loser}.",
    Turn.APPROVAL: "A compromise for {loser} waits for approval.",
    Turn.STALLED: "The defeat of {loser} needs a storyteller to pick an injury or spare.",
    Turn.DEATH: "{loser} faces death, and a storyteller must rule.",
}
FOR_THE_VICTOR = {
    Turn.VICTOR: "{loser} is at your mercy. The next step is yours.",
    Turn.COUNTER: "{loser} has countered your offer.",
}


def begin(
    campaign: Campaign,
    loser: Character,
    *,
    scene: Scene | None,
    victor: Character | None,
    cause: str,
    blow: LedgerEntry | None = None,
    surrendered: bool = False,
    faces_death: bool = False,
    extreme_circumstance: str = "",
    death_accepted_by: Member | None = None,
) -> Defeat:
    if loser.died_at:
        raise Refused(f"{loser} is dead.")
    if current(campaign, loser):
        raise Refused(f"{loser} already has a defeat to settle.", rule="defeat")
    terms = terms_for(scene, loser, against=victor)
    defeat = Defeat.objects.create(
        campaign=campaign,
        scene=scene,
        loser=loser,
        victor=victor if victor != loser else None,
        cause=cause[:300],
        blow=blow,
        stakes=terms.stakes,
        agreed_by=terms.agreed_by,
        surrendered=surrendered,
        faces_death=faces_death,
        extreme_circumstance=extreme_circumstance,
        death_accepted_by=death_accepted_by,
    )
    if not defeats.allows_injury(defeat) and not defeats.has_cause_for_death(defeat):
        say(defeat, f"{loser} is beaten, and is spared: nothing lasting was at stake.")
        return end(defeat, Ending.SPARED)
    _mark(loser, defeated=True)
    _announce(defeat)
    move_on(defeat, None, keep_down=defeats.has_cause_for_death(defeat), afresh=True)
    return defeat


def current(campaign: Campaign, loser: Character) -> Defeat | None:
    """The character's open defeat, once whatever time has done to it is recorded."""
    defeat = defeats.open_defeat_of(loser)
    if defeat:
        defeat.campaign = campaign
        catch_up(defeat)
    return defeat if defeat and not defeat.ending else None


def require_settled(campaign: Campaign, character: Character, *, field: str = "") -> None:
    if character.defeated and current(campaign, character):
        raise Refused(f"{character} has a defeat to settle first.", rule="defeat", field=field)


def catch_up(defeat: Defeat) -> None:
    if why := defeats.spared_by_time(defeat, health_of(defeat.campaign, defeat.loser)):
        say(defeat, f"{defeat.loser} is spared: {why}.")
        end(defeat, Ending.SPARED)
    elif defeats.turn_now(defeat) != defeat.turn:
        say(defeat, f"The answer time for {defeat.loser} has run out. A storyteller will pick an injury or spare.")
        move_on(defeat, None)


def require_open(defeat: Defeat) -> None:
    if not defeat.ending:
        catch_up(defeat)
    if defeat.ending:
        raise Refused(f"This defeat has already ended: {defeat.get_ending_display().lower()}.", rule="defeat")


def record_fall(defeat: Defeat, blow: LedgerEntry, *, scene: Scene | None, victor: Character | None) -> None:
    """The loser goes down during a defeat that opened with no blow."""
    only_about_death = not defeat.surrendered
    defeat.surrendered, defeat.blow = False, blow
    if only_about_death and scene:
        # Or asking for a death, and taking that back once beaten, would be a way out of any stakes.
        terms = terms_for(scene, defeat.loser, against=victor)
        defeat.scene, defeat.stakes, defeat.agreed_by = scene, terms.stakes, terms.agreed_by
        defeat.victor, defeat.claimant = victor or defeat.victor, None
        _announce(defeat)
    defeat.save()


def move_on(defeat: Defeat, actor: Member | None, *, keep_down: bool = False, afresh: bool = False) -> None:
    """Work out whose turn it now is, save the defeat, and tell them."""
    offers = defeats.offers_of(defeat)
    before, defeat.turn = defeat.turn, defeats.whose_turn(defeat, offers)
    turned = afresh or defeat.turn != before
    if defeat.turn == Turn.VICTOR and not (defeats.allows_injury(defeat) or defeat.death_barred):
        say(defeat, f"{defeat.loser} is spared: nothing lasting is at stake.")
        defeat.turn = before  # so that it leaves the desk
        end(defeat, Ending.SPARED)
        return
    countered = defeat.turn != Turn.DEATH and defeats.last_in(offers, OfferState.OPEN, counter=True)
    waits_on_victor = defeat.turn == Turn.VICTOR or countered
    if not waits_on_victor:
        defeat.lapses_at = None
    elif not defeat.lapses_at or (turned and defeat.turn != Turn.STALLED):
        defeat.lapses_at = timezone.now() + defeat.campaign.answer_time
    defeat.reminded &= not turned
    defeat.kept_down |= keep_down
    defeat.save()
    if defeat.kept_down:
        cause = "Kept down by a defeat"
        if entry := ledger.hold(defeat.campaign, defeat.loser, DEFEAT_HOLD, cause=cause, lapses_at=defeat.lapses_at):
            defeat.consequences.add(entry)
    if turned:
        _tell_whose_turn(defeat, actor)
    if before in FOR_THE_DESK and defeat.turn not in FOR_THE_DESK:
        notify.refresh_desks(defeat.campaign)


def end(defeat: Defeat, ending: Ending) -> Defeat:
    defeat.ending, defeat.ended_at = ending, timezone.now()
    defeat.save()
    defeat.offers.filter(state__in=[OfferState.OPEN, OfferState.PICKED]).update(state=OfferState.CLOSED)
    _mark(defeat.loser, defeated=False)
    # The dead stay held, so that a reversal finds them as they were.
    if defeat.kept_down and ending != Ending.DEATH:
        ledger.release(defeat.campaign, defeat.loser, DEFEAT_HOLD)
    if ending != Ending.VOID:
        end_those_decided(defeat.campaign, defeat.loser)
    notify.nudge([*sides(defeat), *(notify.storytellers_of(defeat.campaign) if defeat.turn in FOR_THE_DESK else ())])
    return defeat


def say(defeat: Defeat, text: str, actor: Member | None = None, kind: EntryKind = EntryKind.EVENT) -> None:
    """Put it in the scene's log. A ruling can be made from the desk, so it never counts as being in the scene."""
    if defeat.scene:
        afar = kind == EntryKind.RULING
        log.append(defeat.campaign, defeat.scene, kind, text, author=actor, character=defeat.loser, from_afar=afar)


def rule(defeat: Defeat, actor: Member, kind: str, text: str, reason: str = "") -> None:
    """An ST's decision goes in the log, in the audit trail, and to both sides."""
    sentence = f"{actor} {text}"
    shown_as = EntryKind.DEATH if kind == "death" else EntryKind.RULING
    say(defeat, f"{sentence}: {reason}" if reason else f"{sentence}.", actor, shown_as)
    notify.record_ruling(actor, kind, sentence, reason)
    told = [] if defeat.loser.hidden else sides(defeat)
    notify.tell(told, Kind.RULING, f"{sentence}.", defeat.get_absolute_url(), but=actor)


def sides(defeat: Defeat) -> list[Member | None]:
    return [defeat.loser.player, defeat.victor.player if defeat.victor else None]


def awaited(defeat: Defeat) -> list[Member]:
    """The people whose turn it is, where that is not the storytellers'."""
    if defeat.turn == Turn.LOSER:
        return voices(defeat.scene, defeat.loser)
    if defeat.turn not in FOR_THE_VICTOR or (defeat.loser.hidden and defeat.victor and defeat.victor.player_id):
        return []
    return voices(defeat.scene, defeat.victor) if defeat.victor else []


def _announce(defeat: Defeat) -> None:
    by = f" by {defeat.victor.public_name}" if defeat.victor else ""
    say(defeat, f"{defeat.loser} is defeated{by}.")


def _tell_whose_turn(defeat: Defeat, actor: Member | None) -> None:
    url, loser = defeat.get_absolute_url(), defeat.loser
    if defeat.turn in FOR_THE_DESK:
        notify.tell_storytellers(defeat.campaign, FOR_THE_DESK[Turn(defeat.turn)].format(loser=loser), url, but=actor)
    elif defeat.turn == Turn.LOSER:
        notify.tell(awaited(defeat), Kind.OFFER, f"An offer waits for {loser}'s answer.", url, but=actor)
    else:
        notify.tell(awaited(defeat), Kind.TURN, FOR_THE_VICTOR[Turn(defeat.turn)].format(loser=loser), url, but=actor)
    notify.nudge(sides(defeat))


def _mark(loser: Character, *, defeated: bool) -> None:
    loser.defeated = defeated
    loser.save(update_fields=["defeated"])
