"""A hit, in the order that the rulebook gives, and going down."""

from dataclasses import replace

from rules import fields
from rules.crossover.state import State
from rules.crossover.tables import (
    KINDS,
    MOST_PER_HIT,
    SOURCES,
    STATUSES,
    TOUCH_TOLLS,
    TYPES,
    WOUND_TOLLS,
    Creature,
    Toll,
    creature,
)
from rules.explanation import EXACT, Step
from rules.interface import Outcome
from rules.objects import solid_type
from rules.pools import POOLS
from rules.schema import Event
from rules.situation import Situation
from rules.wording import label
from rules.wording import successes as said

MISS = (Step("No successes, so no hit", "hit"),)


def hit(state: State, event: Event, situation: Situation) -> Outcome[State]:
    successes = fields.number(event, "successes")
    sent = fields.choice(event, "type", TYPES)
    source = fields.choice(event, "source", SOURCES, "")
    fields.choice(event, "cantrip", KINDS, "")
    if not successes:
        return Outcome(state, "No hit", MISS)
    who = creature(situation.sheet)
    steps = [Step(f"{said(successes)}, {sent}", "hit")]

    kind = solid_type(event)
    chimerical = kind == "chimerical"
    if chimerical and not (who.dreaming or "enchanted" in situation.sheet.flags):
        steps.append(Step("It passes through someone who is neither enchanted nor of the Dreaming", "chimerical"))
        return Outcome(state, "No damage", tuple(steps))
    if chimerical:
        kind = "bashing"
        steps.append(Step("Chimerical damage is bashing", "chimerical"))
    elif kind != sent:
        steps.append(Step(f"Wyrded, so it is {kind}", "chimerical"))

    kind = type_against(who, kind, source, situation, steps)
    if event.get("exact"):
        points = successes
        steps.append(EXACT)
    else:
        points = capped(successes + modifier(who, kind, steps), steps)
    state, dealt = wound(state, kind, points, situation, steps, chimerical=chimerical, source=source)

    prompts: tuple[str, ...] = ()
    if dealt and source and source == who.bane:
        times = dealt if "bane_cost_per_point" in situation.house_rules else 1
        state, prompts = pay(state, WOUND_TOLLS[source], times, steps)
    return Outcome(state, f"{dealt} {kind}" if dealt else "No damage", tuple(steps), prompts, dealt)


def type_against(who: Creature, kind: str, source: str, situation: Situation, steps: list[Step]) -> str:
    if source and source == who.bane:
        steps.append(Step(f"{label(source)} is their bane, so it is aggravated", "banes"))
        return "aggravated"
    if source == "bullet" and kind == "lethal" and who.tough and "bullets_bruise_the_tough" in situation.house_rules:
        steps.append(Step("House rule: bullets only bruise the tough, so it is bashing", "house-rules"))
        return "bashing"
    if who.ghostly and kind != "bashing":
        steps.append(Step("All damage is bashing to a wraith", "hit"))
        return "bashing"
    return kind


def modifier(who: Creature, kind: str, steps: list[Step]) -> int:
    if kind == "bashing" and who.tough:
        steps.append(Step("-1, their kind resists bashing", "hit"))
        return -1
    if kind == "lethal" and who.frail:
        steps.append(Step("+1, lethal damage to a human body", "hit"))
        return 1
    if kind == "aggravated":
        steps.append(Step("+1, aggravated damage", "hit"))
        return 1
    return 0


def capped(points: int, steps: list[Step]) -> int:
    if points > MOST_PER_HIT:
        steps.append(Step(f"One hit does at most {MOST_PER_HIT}", "hit"))
    return min(points, MOST_PER_HIT)


def wound(
    state: State,
    kind: str,
    points: int,
    situation: Situation,
    steps: list[Step],
    *,
    chimerical: bool = False,
    source: str = "",
) -> tuple[State, int]:
    """Record as many points as the health left allows. Returns how many that was."""
    left = state.health(situation.sheet)
    if points > left:
        steps.append(Step(f"Only {left} health was left to lose", "hit"))
    dealt = min(points, left)
    steps.append(Step(f"{dealt} {kind}, leaving {left - dealt} health", "hit"))
    state = state.with_points(kind, state.points(kind) + dealt, situation)
    if points and dealt == left and state.status == "active":
        state = fall(state, creature(situation.sheet), kind, chimerical=chimerical, source=source)
        steps.append(Step(STATUSES[state.status] + (", and facing death" if state.faces_death else ""), "down"))
    return state, dealt


def fall(state: State, who: Creature, kind: str, *, chimerical: bool = False, source: str = "") -> State:
    if who.ghostly:
        return replace(state, status="harrowing")
    if chimerical and who.key == "changeling":
        return replace(state, status="forgotten")
    if chimerical and who.key == "chimera":
        return replace(state, status="knocked_out", faces_death=True)
    if who.torpor and kind != "bashing":
        return replace(state, status="torpor")
    return replace(state, status="knocked_out", felled_by_iron=source == who.bane == "cold_iron")


def pay(state: State, toll: Toll, times: int, steps: list[Step]) -> tuple[State, tuple[str, ...]]:
    if toll.pool:
        pool = POOLS[toll.pool]
        value = max(pool.value(state) + toll.change * times, 0)
        state = state.with_pool(pool.key, value)
        steps.append(Step(f"{toll.change * times:+} {pool.name} for their bane, making {value}", "banes"))
    return state, (toll.prompt,) if toll.prompt else ()


def touch(state: State, event: Event, situation: Situation) -> Outcome[State]:
    source = fields.choice(event, "source", SOURCES)
    summary = f"Touched {label(source).lower()}"
    steps = [Step("A touch does no damage", "banes")]
    if source != creature(situation.sheet).bane or source not in TOUCH_TOLLS:
        return Outcome(state, summary, tuple(steps))
    state, prompts = pay(state, TOUCH_TOLLS[source], 1, steps)
    return Outcome(state, summary, tuple(steps), prompts)
