"""Rest between sessions, medicine for the living, and rulings."""

from dataclasses import replace

from rules import fields
from rules.durations import WEEK
from rules.explanation import Refused, Step
from rules.game import overridden
from rules.interface import Outcome
from rules.schema import Event
from rules.situation import Sheet, Situation
from rules.v5.damage import collapse
from rules.v5.state import Boxes, State, need_living, need_undead
from rules.v5.tables import STATUSES, creature

RULED_STATUSES = STATUSES | {"torpor": "In torpor from damage", "hunger_torpor": "In hunger torpor"}
UNDEAD_STATUSES = ("active", "sleeping", "torpor", "hunger_torpor")
LIVING_STATUSES = ("active", "incapacitated", "comatose")


def healed(state: State, sheet: Sheet, superficial: int = 0, aggravated: int = 0) -> State:
    """A coma ends when an X heals, and incapacitation when a box is empty."""
    state = replace(state, health=state.health.healed(superficial, aggravated))
    if not state.health.aggravated:
        state = replace(state, in_hospital_since=None)
    out_of_coma = state.status == "comatose" and aggravated and not state.all_aggravated(sheet)
    on_their_feet = state.status == "incapacitated" and not state.impaired(sheet)
    return state.up() if out_of_coma or on_their_feet else state


def by_the_clock(state: State, situation: Situation) -> State:
    since = state.in_hospital_since
    if since is None or (weeks := (situation.now.story - since) // WEEK) <= 0:
        return state
    return healed(replace(state, in_hospital_since=since + weeks * WEEK), situation.sheet, aggravated=weeks)


def new_session(state: State, event: Event, situation: Situation) -> Outcome[State]:
    sheet = situation.sheet
    health = min(creature(sheet).rest * sheet["stamina"], state.health.superficial)
    willpower = min(max(sheet["composure"], sheet["resolve"]), state.willpower.superficial)
    steps = []
    if health:
        state = healed(state, sheet, superficial=health)
        steps.append(Step(f"Rest heals {health} superficial Health, by Stamina", "rest"))
    if willpower:
        state = replace(state, willpower=state.willpower.healed(superficial=willpower))
        steps.append(Step(f"Rest heals {willpower} superficial Willpower, by Composure or Resolve", "rest"))
    return Outcome(state, "Rested between sessions" if steps else "No change", tuple(steps))


def need_a_doctor(state: State, sheet: Sheet) -> None:
    need_living(sheet)
    if not state.health.aggravated:
        raise Refused("There are no aggravated wounds to treat.", rule="rest")


def hospital(state: State, event: Event, situation: Situation) -> Outcome[State]:
    need_a_doctor(state, situation.sheet)
    if state.in_hospital_since is not None:
        raise Refused("They are already in hospital.", rule="rest")
    step = Step("One aggravated point heals each week there", "rest")
    return Outcome(replace(state, in_hospital_since=situation.now.story), "Admitted to hospital", (step,))


def discharge(state: State, event: Event, situation: Situation) -> Outcome[State]:
    if state.in_hospital_since is None:
        raise Refused("They are not in hospital.", rule="rest")
    step = Step("Aggravated wounds stop healing by the week", "rest")
    return Outcome(replace(state, in_hospital_since=None), "Left hospital", (step,))


def treatment(state: State, event: Event, situation: Situation) -> Outcome[State]:
    need_a_doctor(state, situation.sheet)
    points = min(fields.number(event, "points", 1, lowest=1), state.health.aggravated)
    state = healed(state, situation.sheet, aggravated=points)
    return Outcome(state, f"Treated {points} aggravated", (Step(f"Health is now {state.health}", "rest"),))


def statuses_for(sheet: Sheet) -> tuple[str, ...]:
    return UNDEAD_STATUSES if creature(sheet).undead else LIVING_STATUSES


def override(state: State, event: Event, situation: Situation) -> Outcome[State]:
    """Without a `status`, the wounds decide it."""
    before = state
    state = replace(
        state,
        health=ruled(state.health, event, ""),
        willpower=ruled(state.willpower, event, "willpower_"),
        staked=bool(event.get("staked", state.staked)),
    )
    if state.staked and not before.staked:
        need_undead(situation.sheet)
    status = fields.choice(event, "status", statuses_for(situation.sheet), "")
    if status in ("torpor", "hunger_torpor"):
        state = state.in_torpor(situation.now.story, wounds=status == "torpor", hunger=status != "torpor")
    elif status:
        state = replace(state.up(), status=status)
    elif state.all_aggravated(situation.sheet):
        state = collapse(state, situation)
    elif state.torpor and not state.torpor.hunger and not state.health.aggravated:
        state = state.up()
    else:
        state = healed(state, situation.sheet)
        state = state.up() if state.status == "comatose" else state
    newly_comatose = state.status == "comatose" != before.status
    doomed = newly_comatose or bool(event.get("faces_death", before.faces_death))
    state = replace(state, faces_death=doomed and state.felled)
    return overridden(state, f"Health {state.health}; Willpower {state.willpower}; {STATUSES[state.status].lower()}")


def ruled(boxes: Boxes, event: Event, prefix: str) -> Boxes:
    return Boxes(
        fields.number(event, f"{prefix}superficial", boxes.superficial),
        fields.number(event, f"{prefix}aggravated", boxes.aggravated),
    )
