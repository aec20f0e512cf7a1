"""Earning experience, and spending it with a storyteller's approval."""

from collections.abc import Sequence

from django.db.models import F

from accounts.models import Kind
from campaigns.access import require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member
from characters import access
from characters.actions import editing, features
from characters.actions.history import log_change
from characters.models import Character, ExperienceEntry, Feature, Spend, SpendState, Stage
from characters.queries import schema
from characters.queries.experience import FLAG, TRAIT, free_experience, purchases, waiting_spends
from rules.explanation import Refused, require_reason

MOST_AT_ONCE = 10_000
MOST_UNSPENT = 1_000_000
MOST_WAITING = 50


@action
def award_experience(actor: Member, *, characters: Sequence[Character], amount: int, reason: str) -> None:
    """The same amount to each. A negative one corrects a mistake."""
    require_storyteller(actor, "award experience")
    if not 0 < abs(amount) <= MOST_AT_ONCE:
        raise Refused(f"Give from 1 to {MOST_AT_ONCE:,}, or a negative amount to take some back.", field="amount")
    chosen = actor.campaign.characters.filter(pk__in=[each.pk for each in characters])
    earners = list(chosen.select_related("player").order_by("name"))
    if not earners:
        raise Refused("Choose at least one character.", field="characters")
    entries = []
    for each in earners:
        if each.died_at or each.stage != Stage.APPROVED:
            raise Refused(f"{each} is not in play.", field="characters")
        if not 0 <= each.experience + amount <= MOST_UNSPENT:
            raise Refused(f"{each} has {each.experience} unspent, and can have 0 to {MOST_UNSPENT:,}.", field="amount")
        balance = each.experience + amount
        entries.append(ExperienceEntry(character=each, by=actor, amount=amount, balance=balance, reason=reason))
    schema.require_fitting(entries[0], "reason")
    ExperienceEntry.objects.bulk_create(entries)
    chosen.update(experience=F("experience") + amount)

    deed = f"{actor} awards {amount} experience to" if amount > 0 else f"{actor} takes {-amount} experience from"
    notify.record_ruling(actor, "experience", f"{deed} {', '.join(each.name for each in earners)}.", reason)
    whom, url = (earners[0].name, _page(earners[0])) if len(earners) == 1 else ("your character", "/")
    notify.tell([each.player for each in earners], Kind.RULING, f"{deed} {whom}: {reason}", url, but=actor)


@action
def request_spend(
    actor: Member,
    *,
    character: Character,
    purchase: str,
    name: str = "",
    dots: int = 1,
    cost: int | None = None,
    note: str = "",
) -> Spend:
    """`purchase` is a code from `purchases`. `name` and `dots` are for something new; no `cost` takes the usual one."""
    access.require_editor(actor, character)
    access.require_control(actor, character)
    if character.stage != Stage.APPROVED:
        raise Refused(f"{character} is not in play.")
    bought = purchases(actor.campaign, character).get(purchase)
    if not bought:
        raise Refused("The sheet has changed since you looked. Choose again.", field="purchase")
    if bought.needs_dots and not 1 <= dots <= Feature.USUAL_DOTS:
        raise Refused(f"Choose from 1 to {Feature.USUAL_DOTS} dots.", field="dots")
    suggested = bought.suggested(actor.campaign, dots)
    cost = suggested if cost is None else cost
    if cost is None:
        raise Refused("There is no usual cost for this. Enter the one that your table uses.", field="cost")
    spend = Spend(
        character=character,
        by=actor,
        kind=bought.kind,
        key=bought.key,
        feature=bought.feature,
        name=name.strip() if bought.needs_name else bought.name,
        before=bought.before,
        after=bought.rating_after(dots),
        cost=cost,
        suggested=suggested,
        note=note,
    )
    schema.require_fitting(spend, "name", "note")
    waiting = list(waiting_spends(character))
    if any((each.kind, each.name) == (spend.kind, spend.name) for each in waiting):
        raise Refused(f"A spend on {spend.name} already waits for a storyteller.", field="purchase")
    if len(waiting) >= MOST_WAITING:
        raise Refused(f"{MOST_WAITING} spends already wait for a storyteller.")
    _require_means(character, cost, free_experience(character))
    spend.save()
    notify.tell_storytellers(
        actor.campaign, f"{character} asks to spend {cost} experience: {spend}.", _page(character), but=actor
    )
    return spend


@action
def approve_spend(actor: Member, *, spend: Spend, cost: int | None = None) -> None:
    require_storyteller(actor, "approve a spend")
    character = spend.character
    access.require_editor(actor, character)
    spend.cost = spend.cost if cost is None else cost
    _require_waiting(spend)
    _require_means(character, spend.cost, character.experience)
    _deliver(actor, spend, reason=f"Bought for {spend.cost} experience")
    character.experience -= spend.cost
    character.save(update_fields=["experience"])
    character.experience_entries.create(
        by=actor, amount=-spend.cost, balance=character.experience, reason=str(spend), spend=spend
    )
    _decide(actor, spend, SpendState.APPROVED)
    _announce(actor, spend, f"{actor} approves {character}'s {spend}, for {spend.cost} experience.")


@action
def decline_spend(actor: Member, *, spend: Spend, reason: str) -> None:
    require_storyteller(actor, "decline a spend")
    _require_waiting(spend)
    require_reason(reason)
    spend.answer = reason
    schema.require_fitting(spend, "answer")
    _decide(actor, spend, SpendState.DECLINED)
    _announce(actor, spend, f"{actor} declines {spend.character}'s {spend}.")


@action
def withdraw_spend(actor: Member, *, spend: Spend) -> None:
    access.require_control(actor, spend.character)
    _require_waiting(spend)
    _decide(actor, spend, SpendState.WITHDRAWN)


def withdraw_all(actor: Member, character: Character) -> None:
    if waiting_spends(character).update(state=SpendState.WITHDRAWN, decided_by=actor):
        notify.refresh_desks(actor.campaign)


def _deliver(actor: Member, spend: Spend, *, reason: str) -> None:
    character, feature = spend.character, spend.feature
    overtaken = Refused(f"{spend.name} has changed on the sheet since this was asked. Decline it instead.")
    if spend.kind == TRAIT:
        trait = schema.traits_for(actor.campaign, character.species).get(spend.key)
        if not trait or character.traits.get(spend.key, 0) != spend.before:
            raise overtaken
        schema.require_rating(trait, spend.after)
        editing.write_trait(actor, character, trait, spend.after, reason=reason)
    elif spend.kind == FLAG:
        if spend.key in character.flags:
            raise overtaken
        editing.write_flags(actor, character, sorted([*character.flags, spend.key]), reason=reason)
    elif spend.before is None:
        feature = Feature(character=character, kind=spend.kind, name=spend.name, dots=spend.after)
        features.save_new(feature)
        log_change(actor, character, feature.get_kind_display(), "", feature.rated, reason=reason)
    else:
        if not feature or (feature.name, feature.dots) != (spend.name, spend.before):
            raise overtaken
        before, feature.dots = feature.rated, spend.after
        feature.save(update_fields=["dots"])
        log_change(actor, character, feature.get_kind_display(), before, feature.rated, reason=reason)


def _require_waiting(spend: Spend) -> None:
    if spend.state != SpendState.WAITING:
        raise Refused(f"That spend has already been {spend.get_state_display().lower()}.")


def _require_means(character: Character, cost: int, means: int) -> None:
    if cost < 0:
        raise Refused("A cost cannot be negative.", field="cost")
    if cost > means:
        raise Refused(f"That costs {cost}, and {character} has {max(means, 0)} experience to spend.", field="cost")


def _decide(actor: Member, spend: Spend, state: SpendState) -> None:
    spend.state, spend.decided_by = state, actor
    spend.save(update_fields=["state", "decided_by", "cost", "answer"])
    notify.refresh_desks(actor.campaign)


def _announce(actor: Member, spend: Spend, sentence: str) -> None:
    notify.record_ruling(actor, "experience", sentence, spend.answer)
    notify.tell([spend.character.player], Kind.RULING, sentence, _page(spend.character), but=actor)


def _page(character: Character) -> str:
    return f"{character.get_absolute_url()}experience/"
