"""Each nightfall, the three torpors, and the ways out of them."""

from dataclasses import replace

from rules import fields
from rules.explanation import Refused, Step
from rules.interface import Outcome
from rules.rolls import RollRequest
from rules.schema import Event
from rules.situation import Situation
from rules.v5 import dice
from rules.v5.hunger import after_checks, rouse_checks
from rules.v5.state import Boxes, State, health_boxes, need_awake, need_undead
from rules.v5.tables import MOST_HUNGER, WAKING_DIFFICULTY, creature, term

WAKING_TEST = RollRequest(("resolve", "awareness"), difficulty=WAKING_DIFFICULTY)


def minds_nightfall(state: State, situation: Situation) -> bool:
    """One who is up and free is left alone until somebody wakes them, so absence starves nobody."""
    if not creature(situation.sheet).undead:
        return False
    return not state.torpor.hunger if state.torpor else state.staked or state.status == "sleeping"


def check_is_due(state: State, situation: Situation) -> bool:
    if state.torpor or not minds_nightfall(state, situation):
        return False
    return state.status != "sleeping" or state.hunger >= MOST_HUNGER


def nightfall(state: State, event: Event, situation: Situation) -> Outcome[State]:
    if not minds_nightfall(state, situation):
        return Outcome(state, "No change")
    state = replace(state, woke_on=situation.now.night)
    if state.torpor:
        return knit(state)
    steps: list[Step] = []
    if check_is_due(state, situation):
        state = rouse_checks(state, event, 1, situation, steps)
    else:
        state = state.with_pool("hunger", state.hunger + 1)
        steps.append(Step("A night asleep adds 1 Hunger", "nightfall"))
    return Outcome(state, f"Nightfall: {after_checks(state)}", tuple(steps))


def knit(state: State) -> Outcome[State]:
    state = replace(state, health=state.health.healed(aggravated=1))
    step = Step(f"Torpor heals one X a night, leaving {state.health.aggravated}", "nightfall")
    if state.health.aggravated:
        return Outcome(state, "Nightfall: healed 1 aggravated", (step,))
    return Outcome(state.up(), "Nightfall: healed, and risen from torpor", (step,))


def may_wake(state: State, situation: Situation) -> bool:
    return creature(situation.sheet).undead and state.status == "active" and state.woke_on != situation.now.night


def wake(state: State, event: Event, situation: Situation) -> Outcome[State]:
    need_undead(situation.sheet)
    need_awake(state)
    if not may_wake(state, situation):
        raise Refused("They have already woken tonight.", rule="nightfall")
    steps: list[Step] = []
    state = rouse_checks(replace(state, woke_on=situation.now.night), event, 1, situation, steps)
    return Outcome(state, f"Waking: {after_checks(state)}", tuple(steps))


def sleep(state: State, event: Event, situation: Situation) -> Outcome[State]:
    need_undead(situation.sheet)
    need_awake(state)
    step = Step("Each night asleep adds 1 Hunger", "nightfall")
    return Outcome(replace(state, status="sleeping"), "Sank into voluntary torpor", (step,))


def rise(state: State, event: Event, situation: Situation) -> Outcome[State]:
    if state.status != "sleeping":
        raise Refused("Only voluntary torpor can be left at will.", rule="torpor")
    return Outcome(state.up(), "Rose from voluntary torpor", (Step("A sleeper may rise at will", "torpor"),))


def feed_potent(state: State, event: Event, situation: Situation) -> Outcome[State]:
    sheet = situation.sheet
    if state.status not in ("torpor", "sleeping"):
        raise Refused("There is no torpor to end.", rule="torpor")
    if fields.number(event, "blood_potency") <= sheet["blood_potency"]:
        raise Refused("Only blood more potent than their own ends torpor.", rule="torpor", field="blood_potency")
    state = state.with_pool("hunger", max(state.hunger - 1, 0))
    steps = [Step(f"More potent blood ends torpor, and leaves Hunger {state.hunger}", "torpor")]
    if state.all_aggravated(sheet):
        state = replace(state, health=Boxes(1, health_boxes(sheet) - 1))
        steps.append(Step("One X becomes a /", "torpor"))
    return Outcome(replace(state.up(), woke_on=situation.now.night), "Woken by potent blood", tuple(steps))


def term_left(state: State, situation: Situation) -> int:
    return max(state.torpor.since + term(situation.sheet)[1] - situation.now.story, 0) if state.torpor else 0


def waking_test(state: State, event: Event, situation: Situation) -> Outcome[State]:
    if not state.torpor or state.torpor.stirring:
        raise Refused("There is no torpor to stir from.", rule="torpor")
    if state.staked:
        raise Refused("Nobody stirs with a stake in the heart.", rule="torpor")
    if term_left(state, situation):
        raise Refused(f"Their torpor's term of {term(situation.sheet)[0]} is not over.", rule="torpor")
    size, steps = dice.size_of(state, WAKING_TEST, situation.sheet)
    faces = fields.faces(event.get("dice", ()), size, dice.SIDES)
    steps.append(Step(f"The dice show {', '.join(map(str, faces))}", "torpor"))
    roll = dice.read(faces, (), WAKING_DIFFICULTY, steps)
    if roll.score < WAKING_DIFFICULTY:
        return Outcome(state, "Did not stir", roll.steps)
    stirring = state.in_torpor(situation.now.story, stirring=True)
    return Outcome(stirring, "Stirred, and may feed", roll.steps, ("hunger_frenzy",))
