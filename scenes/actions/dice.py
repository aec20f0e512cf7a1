"""Rolling for a character, inside an action that has already decided who may."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from typing import Any

from campaigns.models import Member
from characters import dice
from characters.actions import ledger
from characters.models import Character, Stage
from characters.queries.health import Health, health_of
from rules.explanation import Refused, Step
from rules.rolls import Die, Roll, RollRequest


def roll_for(actor: Member, character: Character, request: RollRequest) -> Roll:
    """Pay for any boosts, then roll, with wounds and injuries applied."""
    campaign = actor.campaign
    health = _roller(actor, character)
    rules = health.rules
    pool = rules.pool(health.state, request, health.situation)
    costs = []
    if request.boosts:
        offered = {boost.key: boost for boost in rules.boosts(health.state, health.situation)}
        if not request.boosts <= offered.keys():
            raise Refused(f"{character.name} cannot add that to a roll now.", field="boosts")
        for key in sorted(request.boosts):
            paid = ledger.record(campaign, character, offered[key].cost, by=actor, cause=offered[key].label)
            costs += [Step(*step) for step in paid.steps]
    # `health` is from before the cost: Hunger gained by a boost counts from the next roll.
    rolled = rules.roll(health.state, request, dice.throw(pool), health.situation)
    return replace(rolled, steps=(*rolled.steps, *costs))


def reroll_for(actor: Member, character: Character, roll: Roll, positions: Collection[int]) -> Roll:
    """Throw the dice at these positions again, and pay for it. A refusal costs nothing."""
    campaign = actor.campaign
    cost = campaign.rules.reroll_cost
    if cost is None:
        raise Refused("This game has no re-rolls.")
    _roller(actor, character)
    chosen = sorted(set(positions))
    if not chosen or not set(chosen) <= set(range(len(roll.dice))):
        raise Refused("Choose which dice to re-roll.", field="dice")
    faces = dice.throw(roll.dice[position].sides for position in chosen)
    rerolled = campaign.rules.reroll(roll, dict(zip(chosen, faces, strict=True)))
    ledger.record(campaign, character, cost, by=actor, cause="A re-roll")
    return rerolled


def _roller(actor: Member, character: Character) -> Health:
    """Whether a wounded character can make a given roll is for the rules to say: the staked can still think."""
    health = health_of(actor.campaign, character)
    if character.died_at or character.stage != Stage.APPROVED or health.kept_down:
        health.require_able()
    return health


def roll_of(detail: Mapping[str, Any]) -> Roll:
    """The reverse of `detail_of`."""
    parts = {
        "dice": tuple(Die(**die) for die in detail["dice"]),
        "steps": tuple(Step(*step) for step in detail["steps"]),
    }
    return Roll(**{**detail, **parts})


def detail_of(roll: Roll) -> dict[str, Any]:
    return asdict(roll) | {"steps": [[step.text, step.rule] for step in roll.steps]}
