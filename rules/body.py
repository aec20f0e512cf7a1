"""The part of a state that all games share: injuries, derangements and pools."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from rules import fields
from rules.explanation import Refused, Step
from rules.injuries import INJURIES, LOCK, Custom, Injury
from rules.interface import Outcome
from rules.schema import Event
from rules.situation import Sheet, Situation
from rules.traits import MERITS


@dataclass(frozen=True, slots=True)
class Held:
    """An injury that has been taken."""

    key: str
    locked_until: int
    treated: bool = False
    custom: Custom | None = None

    @property
    def injury(self) -> Injury:
        return self.custom.injury() if self.custom else INJURIES[self.key]


@dataclass(frozen=True, slots=True)
class Body:
    injuries: tuple[Held, ...] = ()
    derangements: tuple[str, ...] = ()
    pools: Mapping[str, int] = field(default_factory=dict)  # those that have been set or spent

    def with_pool(self, key: str, value: int) -> Self:
        return replace(self, pools={**self.pools, key: value})


AnyBody = TypeVar("AnyBody", bound=Body)


def resulting(body: Body, key: str, custom: Mapping[str, Any] | None, situation: Situation) -> Held:
    """The injury that this character would end up with: a second eye, arm or leg is the graver one."""
    locked_until = situation.now.real + LOCK
    if custom:
        own = Custom(**{**custom, "tags": tuple(custom.get("tags", ()))})
        return Held(own.key, locked_until, custom=own)
    injury = INJURIES[fields.choice({"injury": key}, "injury", INJURIES)]
    second = injury.graver and any(held.key in (key, injury.graver) for held in body.injuries)
    return Held(injury.graver if second else key, locked_until)


def barred(injury: Injury, sheet: Sheet) -> str:
    if injury.barred_by not in sheet.flags:
        return ""
    return f"With {MERITS[injury.barred_by].name} this would be no hardship, so it cannot be picked."


def injure(body: AnyBody, event: Event, situation: Situation) -> Outcome[AnyBody]:
    taken = resulting(body, event.get("injury", ""), event.get("custom"), situation)
    name = taken.injury.name
    if reason := barred(taken.injury, situation.sheet):
        raise Refused(reason, rule="injuries", field="injury")
    replaced = [held for held in body.injuries if taken.key in (held.key, held.injury.graver)]
    steps = [Step(f"{name}: it lasts at least 14 real days, and until it is treated", "treatment")]
    for held in replaced:
        text = "Taken again, so the 14 days restart" if held.key == taken.key else f"It replaces: {held.injury.name}"
        steps.append(Step(text, "injuries"))
    kept = (held for held in body.injuries if held not in replaced)
    return Outcome(replace(body, injuries=(*kept, taken)), f"Injury: {name}", tuple(steps))


def treat(body: AnyBody, event: Event, situation: Situation) -> Outcome[AnyBody]:
    wanted = next((held for held in body.injuries if held.key == event.get("injury") and not held.treated), None)
    if wanted is None:
        raise Refused("There is no such injury waiting for treatment.", rule="treatment", field="injury")
    injuries = tuple(replace(held, treated=True) if held is wanted else held for held in body.injuries)
    early = situation.now.real < wanted.locked_until
    step = Step("It ends when its 14 days are up" if early else "Its 14 days are up, so it ends now", "treatment")
    return Outcome(recovered(replace(body, injuries=injuries), situation), f"Treated: {wanted.injury.name}", (step,))


def recovered(body: AnyBody, situation: Situation) -> AnyBody:
    """Without the injuries that are both treated and past their lock."""
    if not body.injuries:
        return body
    now = situation.now.real
    return replace(body, injuries=tuple(held for held in body.injuries if not held.treated or now < held.locked_until))


def derange(body: AnyBody, event: Event, situation: Situation) -> Outcome[AnyBody]:
    name = fields.name(event, "name")
    step = Step("Derangements and phobias never end", "treatment")
    return Outcome(replace(body, derangements=(*body.derangements, name)), f"Derangement: {name}", (step,))
