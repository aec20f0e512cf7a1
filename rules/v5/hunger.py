"""Rouse checks, mending, feeding and frenzy."""

from dataclasses import replace

from rules import fields
from rules.explanation import Refused, Step
from rules.interface import Outcome
from rules.schema import Event
from rules.situation import Sheet, Situation
from rules.v5 import dice
from rules.v5.state import Boxes, State, need_awake, need_undead, willpower_boxes
from rules.v5.tables import MOST_HUNGER, potency

CHECKS_FOR_AGGRAVATED = 3


def rouse_checks(state: State, event: Event, checks: int, situation: Situation, steps: list[Step]) -> State:
    """Each failure adds 1 Hunger, or at Hunger 5 brings torpor."""
    for face in fields.faces(event.get("dice", ()), checks, dice.SIDES):
        if face >= dice.SUCCEEDS_ON:
            steps.append(Step(f"Rouse check: {face}, so Hunger stays at {state.hunger}", "rouse"))
        elif state.hunger < MOST_HUNGER:
            state = state.with_pool("hunger", state.hunger + 1)
            steps.append(Step(f"Rouse check: {face}, so Hunger rises to {state.hunger}", "rouse"))
        else:
            steps.append(Step(f"Rouse check: {face}, failed at Hunger {MOST_HUNGER}: hunger torpor", "torpor"))
            return state.in_torpor(situation.now.story, hunger=True)
    return state


def after_checks(state: State) -> str:
    return "hunger torpor" if state.torpor else f"Hunger {state.hunger}"


def need_blood(state: State, sheet: Sheet) -> None:
    need_undead(sheet)
    need_awake(state)
    if state.hunger >= MOST_HUNGER:
        raise Refused(f"At Hunger {MOST_HUNGER} there is no blood to rouse.", rule="rouse")


def rouse(state: State, event: Event, situation: Situation) -> Outcome[State]:
    need_blood(state, situation.sheet)
    steps: list[Step] = []
    state = rouse_checks(state, event, 1, situation, steps)
    return Outcome(state, f"Rouse check: {after_checks(state)}", tuple(steps))


def mend(state: State, event: Event, situation: Situation) -> Outcome[State]:
    need_blood(state, situation.sheet)
    amount = potency(situation.sheet).mend
    points = min(amount, state.health.superficial)
    if not points:
        raise Refused("There is no superficial damage to mend.", rule="mending")
    steps = [Step(f"Blood Potency {situation.sheet['blood_potency']} mends up to {amount}", "mending")]
    state = rouse_checks(replace(state, health=state.health.healed(superficial=points)), event, 1, situation, steps)
    return Outcome(state, f"Mended {points} superficial; {after_checks(state)}", tuple(steps))


def mend_aggravated(state: State, event: Event, situation: Situation) -> Outcome[State]:
    need_blood(state, situation.sheet)
    if not state.health.aggravated:
        raise Refused("There is no aggravated damage to mend.", rule="mending")
    if state.mended_on == situation.now.night:
        raise Refused("Only one aggravated point can be mended each night.", rule="mending")
    steps = [Step("One aggravated point a night, for three Rouse checks", "mending")]
    state = replace(state, health=state.health.healed(aggravated=1), mended_on=situation.now.night)
    state = rouse_checks(state, event, CHECKS_FOR_AGGRAVATED, situation, steps)
    return Outcome(state, f"Mended 1 aggravated; {after_checks(state)}", tuple(steps))


def feed(state: State, event: Event, situation: Situation) -> Outcome[State]:
    need_undead(situation.sheet)
    stirring = state.torpor is not None and state.torpor.stirring and not state.staked
    if not stirring:
        need_awake(state)
    slaked = min(fields.number(event, "amount", 1, lowest=1), state.hunger)
    if not slaked and not stirring:
        raise Refused("There is no Hunger to slake.", rule="feeding")
    state = state.with_pool("hunger", state.hunger - slaked)
    steps = [Step(f"Feeding slakes {slaked}, leaving Hunger {state.hunger}", "feeding")]
    if stirring:
        state = replace(state.up(), health=Boxes(), woke_on=situation.now.night)
        steps.append(Step("At Hunger 4 or less they rise, with every wound gone", "torpor"))
    return Outcome(state, f"Fed: Hunger {state.hunger}", tuple(steps))


def frenzy_pool(state: State, sheet: Sheet) -> int:
    return max(state.willpower.empty(willpower_boxes(sheet)) + sheet["humanity"] // 3, 1)


def frenzy_test(state: State, event: Event, situation: Situation) -> Outcome[State]:
    need_undead(situation.sheet)
    if not (state.torpor and state.torpor.stirring):
        need_awake(state)
    difficulty = fields.number(event, "difficulty", 3)
    size = frenzy_pool(state, situation.sheet)
    faces = fields.faces(event.get("dice", ()), size, dice.SIDES)
    step = Step(f"Unmarked Willpower and a third of Humanity make {size}: {', '.join(map(str, faces))}", "frenzy")
    roll = dice.read(faces, (), difficulty, (step,))
    if roll.score >= difficulty:
        return Outcome(state, "Resisted frenzy", roll.steps)
    return Outcome(state, "Frenzy", roll.steps, ("frenzy",))
