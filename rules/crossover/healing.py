"""Healing by the clock, by essence or spell, and by ruling; and getting up."""

from dataclasses import replace

from rules import fields
from rules.crossover.damage import fall
from rules.crossover.state import State, Wound
from rules.crossover.tables import KINDS, STATUSES, creature
from rules.explanation import Refused, Step
from rules.game import overridden
from rules.interface import Outcome
from rules.schema import Event
from rules.situation import Situation

ENDS_AT_ONE_HEALTH = ("knocked_out", "torpor")


def by_the_clock(state: State, situation: Situation) -> State:
    periods = creature(situation.sheet).healing
    wounds = {}
    for kind, wound in state.wounds.items():
        healed = 1 + (situation.now.story - wound.due) // periods[kind]
        if healed <= 0:
            wounds[kind] = wound
        elif healed < wound.points:
            wounds[kind] = Wound(wound.points - healed, wound.due + healed * periods[kind])
    return state if wounds == state.wounds else come_round(replace(state, wounds=wounds), situation)


def come_round(state: State, situation: Situation) -> State:
    return state.up() if state.status in ENDS_AT_ONE_HEALTH and state.health(situation.sheet) else state


def heal(state: State, event: Event, situation: Situation) -> Outcome[State]:
    kind = fields.choice(event, "type", KINDS)
    points = min(fields.number(event, "points", lowest=1), state.points(kind))
    if not points:
        raise Refused(f"There are no {kind} wounds to heal.", rule="healing", field="type")
    healed = come_round(state.with_points(kind, state.points(kind) - points, situation), situation)
    steps = [
        Step(f"{points} {kind} healed by essence or spell, making {healed.health(situation.sheet)} health", "healing")
    ]
    if healed.status != state.status:
        steps.append(Step("Up again", "down"))
    return Outcome(healed, f"Healed {points} {kind}", tuple(steps))


def give_glamour(state: State, event: Event, situation: Situation) -> Outcome[State]:
    if state.status != "forgotten":
        raise Refused("They have not forgotten who they are.", rule="down")
    return released(state, situation, "Given Glamour, they remember who they are")


def end_harrowing(state: State, event: Event, situation: Situation) -> Outcome[State]:
    if state.status != "harrowing":
        raise Refused("They are not in a harrowing.", rule="down")
    return released(state, situation, "The harrowing ends")


def released(state: State, situation: Situation, summary: str) -> Outcome[State]:
    state = come_round(replace(state, status="knocked_out"), situation)
    text = "Up again" if state.status == "active" else "Still at 0 health, so knocked out"
    return Outcome(state, summary, (Step(text, "down"),))


def override(state: State, event: Event, situation: Situation) -> Outcome[State]:
    """Without a `status`, the wounds decide it."""
    sheet = situation.sheet
    for kind in KINDS:
        state = state.with_points(kind, fields.number(event, kind, state.points(kind)), situation)
    state = replace(
        state,
        composure_lost=fields.number(event, "composure_lost", state.composure_lost),
        resolve_lost=fields.number(event, "resolve_lost", state.resolve_lost),
        faces_death=bool(event.get("faces_death", state.faces_death)),
    )
    if status := fields.choice(event, "status", STATUSES, ""):
        state = replace(state, status=status)
    elif state.status == "active" and not state.health(sheet):
        state = fall(state, creature(sheet), "bashing" if set(state.wounds) <= {"bashing"} else "lethal")
    else:
        state = come_round(state, situation)
    if state.status == "active":
        state = state.up()
    wounds = ", ".join(f"{state.points(kind)} {kind}" for kind in KINDS if kind in state.wounds)
    return overridden(state, f"{wounds or 'no wounds'}; {STATUSES[state.status].lower()}")
