"""Offering, answering and approving a compromise."""

from django.utils import timezone

from campaigns.locking import action
from campaigns.models import Member
from characters.actions import ledger
from characters.queries.health import health_of
from combat.access import defeats as access
from combat.actions.defeats import course
from combat.models import Defeat, Ending, Offer, OfferState
from combat.models.defeat import Option
from combat.queries import defeats
from combat.queries.options import Catalogue, imposable
from rules.explanation import Refused, require_reason
from rules.schema import Event
from scenes.actions.writing import checked

MOST_OPTIONS = 12
LONGEST_TERMS = 1000
LONGEST_DERANGEMENT = 100
COMES_WITH_DERANGEMENT = "disfigured"


@action
def offer_compromise(actor: Member, *, defeat: Defeat, options: list[Option]) -> Offer:
    access.require_victor(actor, defeat, "offer a compromise", or_storyteller=True)
    course.require_open(defeat)
    if defeat.offers.filter(state__in=[OfferState.OPEN, OfferState.PICKED]).exists():
        raise Refused("There is already an offer on the table.", rule="compromise")
    if defeat.loser.player_id == actor.pk and not access.speaks_for_victor(actor, defeat):
        access.require_ruler(actor, defeat, "offer a compromise")
    offer = _put(actor, defeat, options, counter=False)
    defeat.answer_by, defeat.called = timezone.now() + actor.campaign.answer_time, False
    course.move_on(defeat, actor, keep_down=True)
    return offer


@action
def counter_offer(actor: Member, *, defeat: Defeat, option: Option) -> Offer:
    access.require_loser(actor, defeat, "counter")
    _unanswered(defeat, counter=False)
    if defeat.offers.filter(counter=True).exists():
        raise Refused("You can counter only once.", rule="compromise")
    offer = _put(actor, defeat, [option], counter=True)
    _require_pickable(defeat, offer, 0)
    course.move_on(defeat, actor)
    return offer


@action
def pick_option(actor: Member, *, defeat: Defeat, offer_id: int, number: int) -> None:
    access.require_loser(actor, defeat, "pick")
    offer = _unanswered(defeat, counter=False, offer_id=offer_id)
    _require_pickable(defeat, offer, number)
    _agree(actor, defeat, offer, number, f"{defeat.loser} picks", offered_by=offer.by)


@action
def decline_offer(actor: Member, *, defeat: Defeat, offer_id: int, knowing_it_may_kill: bool) -> None:
    access.require_loser(actor, defeat, "decline")
    offer = _unanswered(defeat, counter=False, offer_id=offer_id)
    if defeats.may_end_in_death(defeat):
        if not knowing_it_may_kill:
            raise Refused(f"Declining may kill {defeat.loser}. Confirm that you know.", field="knowing_it_may_kill")
        cards = Catalogue(actor.campaign).cards(offer, health_of(actor.campaign, defeat.loser))
        offer.knowingly_declined = [card.from_the_table for card in cards if not card.barred]
    _answer(actor, defeat, offer, OfferState.DECLINED)
    course.say(defeat, f"{defeat.loser} declines every option.", actor)
    course.move_on(defeat, actor)


@action
def answer_counter(actor: Member, *, defeat: Defeat, accepted: bool) -> None:
    if not access.may_answer_counter(actor, defeat):
        raise Refused("Only the victor can answer a counter.", rule="compromise")
    counter = _unanswered(defeat, counter=True)
    if accepted:
        _require_pickable(defeat, counter, 0, secretly=True)
        _agree(actor, defeat, counter, 0, f"{actor} accepts the counter:", offered_by=actor)
        return
    counter.state, counter.answered_by = OfferState.DECLINED, actor
    counter.save()
    course.say(defeat, f"{actor} turns the counter down. The first offer stands.", actor)
    course.move_on(defeat, actor)


@action
def approve_compromise(actor: Member, *, defeat: Defeat) -> None:
    access.require_ruler(actor, defeat, "approve a compromise")
    offer, option = _picked(defeat)
    course.rule(defeat, actor, "compromise", f"approves {defeat.loser}'s compromise, {_words(defeat, option)}")
    _conclude(actor, defeat, offer, option)


@action
def send_back(actor: Member, *, defeat: Defeat, reason: str) -> None:
    access.require_ruler(actor, defeat, "send a compromise back")
    offer, _ = _picked(defeat)
    require_reason(reason)
    offer.state, offer.reason = OfferState.SENT_BACK, reason
    offer.save()
    course.rule(defeat, actor, "compromise", f"sends {defeat.loser}'s compromise back", reason)
    course.move_on(defeat, actor)


@action
def impose_injury(actor: Member, *, defeat: Defeat, injury: str) -> None:
    """For a loser who stayed silent or declined, or for an NPC at any time."""
    access.require_ruler(actor, defeat, "pick an injury for the loser")
    course.require_open(defeat)
    loser = health_of(actor.campaign, defeat.loser)
    if injury not in imposable(Catalogue(actor.campaign), defeat, defeats.offers_of(defeat), loser):
        raise Refused(f"That injury cannot be picked for {defeat.loser} now.", rule="compromise", field="injury")
    option = Option(injuries=[injury], derangement="", terms="")
    offer = defeat.offers.create(by=actor, options=[option], picked=0, answered_by=actor)
    course.rule(defeat, actor, "compromise", f"picks for {defeat.loser}, {_words(defeat, option)}")
    _conclude(actor, defeat, offer, option)


def _put(actor: Member, defeat: Defeat, options: list[Option], *, counter: bool) -> Offer:
    catalogue = Catalogue(actor.campaign)
    if not 0 < len(options) <= MOST_OPTIONS:
        raise Refused(f"Offer from 1 to {MOST_OPTIONS} options.", rule="compromise")
    for option in options:
        checked(option["terms"], LONGEST_TERMS, "terms")
        checked(option["derangement"], LONGEST_DERANGEMENT, "derangement")
        if not (option["injuries"] or option["terms"].strip()):
            raise Refused("Each option needs an injury or terms.", rule="compromise")
        if len(set(option["injuries"])) < len(option["injuries"]) or any(
            k not in catalogue for k in option["injuries"]
        ):
            raise Refused("Name each injury once, from this campaign's list.", rule="compromise")
        if option["derangement"] and COMES_WITH_DERANGEMENT not in option["injuries"]:
            raise Refused("A derangement or phobia can only come with disfigurement.", rule="compromise")
    offer = defeat.offers.create(by=actor, options=options, counter=counter)
    listed = "; or ".join(map(str, catalogue.cards(offer)))
    course.say(
        defeat, f"{defeat.loser} counters: {listed}." if counter else f"{actor} offers {defeat.loser}: {listed}.", actor
    )
    return offer


def _unanswered(defeat: Defeat, *, counter: bool, offer_id: int | None = None) -> Offer:
    course.require_open(defeat)
    offer = defeats.last_in(defeats.offers_of(defeat), OfferState.OPEN, counter=counter)
    if offer is None or offer_id not in (None, offer.pk):
        raise Refused(f"That {'counter' if counter else 'offer'} is no longer waiting for an answer.")
    return offer


def _picked(defeat: Defeat) -> tuple[Offer, Option]:
    course.require_open(defeat)
    offer = defeats.last_in(defeats.offers_of(defeat), OfferState.PICKED)
    if offer is None:
        raise Refused("No compromise is waiting for approval.")
    return offer, offer.options[offer.picked]


def _require_pickable(defeat: Defeat, offer: Offer, number: int, *, secretly: bool = False) -> None:
    if number not in range(len(offer.options)):
        raise Refused("That is not one of the options.")
    card = Catalogue(defeat.campaign).card(number, offer.options[number], health_of(defeat.campaign, defeat.loser))
    if card.barred:
        raise Refused("That option is no longer possible." if secretly else card.barred, rule="compromise")


def _answer(actor: Member, defeat: Defeat, offer: Offer, state: OfferState) -> None:
    defeat.offers.filter(state=OfferState.OPEN).update(state=OfferState.CLOSED)
    offer.state, offer.answered_by, defeat.answer_by = state, actor, None
    offer.save()


def _agree(actor: Member, defeat: Defeat, offer: Offer, number: int, opening: str, *, offered_by: Member) -> None:
    offer.picked, defeat.death_barred = number, True
    _answer(actor, defeat, offer, OfferState.PICKED)
    option = offer.options[number]
    course.say(defeat, f"{opening} {_words(defeat, option)}. Death is barred from this defeat.", actor)
    if offered_by.is_active and offered_by.is_storyteller and not access.has_stake(offered_by, defeat):
        course.rule(defeat, offered_by, "compromise", f"settles {defeat.loser}'s compromise, {_words(defeat, option)}")
        _conclude(offered_by, defeat, offer, option)
    elif "injuries_need_approval" in actor.campaign.house_rules:
        course.move_on(defeat, actor)
    else:
        _conclude(actor, defeat, offer, option)


def _conclude(actor: Member, defeat: Defeat, offer: Offer, option: Option) -> None:
    catalogue = Catalogue(defeat.campaign)
    if gone := [key for key in option["injuries"] if key not in catalogue]:
        raise Refused(f"The campaign no longer has the injury “{gone[0]}”. Send the compromise back.")
    events: list[Event] = [catalogue.event(key) for key in option["injuries"]]
    if option["derangement"]:
        events.append({"do": "derange", "name": option["derangement"]})
    for event in events:
        defeat.consequences.add(ledger.record(defeat.campaign, defeat.loser, event, by=actor, cause="A compromise"))
    if option["terms"]:
        terms = ledger.note(
            defeat.campaign, defeat.loser, by=actor, cause="Terms of a compromise", reason=option["terms"]
        )
        defeat.consequences.add(terms)
    offer.state = OfferState.APPROVED
    offer.save(update_fields=["state"])
    course.end(defeat, Ending.COMPROMISE)


def _words(defeat: Defeat, option: Option) -> str:
    return str(Catalogue(defeat.campaign).card(0, option))
