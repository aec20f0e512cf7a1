"""Mental and soul attacks."""

from dataclasses import replace

from rules import fields
from rules.crossover.damage import MISS, capped, wound
from rules.crossover.state import State
from rules.explanation import Step
from rules.interface import Outcome
from rules.schema import Event
from rules.situation import Situation
from rules.wording import successes as said

DERANGEMENT = "Scarred by soul flaying"


def mental_hit(state: State, event: Event, situation: Situation) -> Outcome[State]:
    successes = fields.number(event, "successes")
    sheet = situation.sheet
    if not successes:
        return Outcome(state, "No hit", MISS)
    if state.flayed(sheet):
        return flay(state, successes, situation, lasting=event.get("lasting", True))
    composure = min(successes, state.composure(sheet))
    resolve = min(successes - composure, state.resolve(sheet))
    state = replace(state, composure_lost=state.composure_lost + composure, resolve_lost=state.resolve_lost + resolve)
    steps = [Step(f"{said(successes)}, draining Composure and then Resolve", "soul")]
    if state.flayed(sheet):
        steps.append(Step("Both are at 0: soul flayed. Any successes left over are lost", "soul"))
    losses = (f"-{lost} {name}" for name, lost in (("Composure", composure), ("Resolve", resolve)) if lost)
    return Outcome(state, ", ".join(losses), tuple(steps))


def flay(state: State, successes: int, situation: Situation, *, lasting: bool) -> Outcome[State]:
    steps = [Step(f"{said(successes)}, each 1 bashing to the soul flayed", "soul")]
    state, dealt = wound(state, "bashing", capped(successes, steps), situation, steps)
    if dealt and not state.deranged_tonight:
        if lasting:
            state = replace(state, derangements=(*state.derangements, DERANGEMENT), deranged_tonight=True)
            steps.append(Step("The first such wound leaves a permanent derangement", "soul"))
        else:
            steps.append(Step("No derangement, as the stakes allow no lasting harm", "stakes"))
    return Outcome(state, f"{dealt} bashing" if dealt else "No damage", tuple(steps), dealt=dealt)


def shaken(state: State) -> bool:
    return bool(state.composure_lost or state.resolve_lost or state.deranged_tonight)


def nightfall(state: State, event: Event, situation: Situation) -> Outcome[State]:
    if not shaken(state):
        return Outcome(state, "No change")
    rested = replace(state, composure_lost=0, resolve_lost=0, deranged_tonight=False)
    return Outcome(rested, "Composure and Resolve return", (Step("Both refill at nightfall", "soul"),))
