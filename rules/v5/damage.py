"""Hits, sunlight, stakes, marking the tracks and going down."""

from dataclasses import replace

from rules import fields
from rules.explanation import EXACT, Refused, Step
from rules.interface import Outcome
from rules.schema import Event
from rules.situation import Situation
from rules.v5.state import Boxes, State, health_boxes, need_awake, need_living, willpower_boxes
from rules.v5.tables import (
    AGGRAVATED,
    BURNING,
    CALLED_SHOT,
    HARMLESS,
    KINDS,
    STAKES_AT,
    STOPPED_BY_ARMOUR,
    SUPERFICIAL,
    creature,
    potency,
)
from rules.wording import counted, label, successes


def hit(state: State, event: Event, situation: Situation) -> Outcome[State]:
    attack, defence = fields.number(event, "attack"), fields.number(event, "defence")
    bonus = fields.number(event, "weapon")
    kind = fields.choice(event, "kind", KINDS)
    margin = attack - defence
    steps = [Step(f"{successes(attack)} against {defence}: a margin of {margin}", "hit")]
    if kind == "stake":
        margin, bonus = margin - CALLED_SHOT, 0
        steps.append(Step(f"-{CALLED_SHOT} for a called shot, and a stake has no bonus", "staking"))
    if margin == 0 and event.get("two_sided"):
        margin = 1
        steps.append(Step("Both attacked and tied, so each deals 1", "hit"))
    if margin <= 0:
        return Outcome(state, "No hit", (*steps, Step("No margin, so no hit", "hit")))
    if bonus:
        steps.append(Step(f"+{bonus} for the weapon, making {margin + bonus}", "hit"))
    return suffer(state, margin + bonus, kind, situation, steps)


def harm(state: State, event: Event, situation: Situation) -> Outcome[State]:
    """Damage that nobody contested."""
    damage = fields.number(event, "damage")
    steps = [Step(f"{damage} damage", "hit")]
    return suffer(state, damage, fields.choice(event, "kind", KINDS), situation, steps, exact=bool(event.get("exact")))


def suffer(
    state: State, damage: int, kind: str, situation: Situation, steps: list[Step], *, exact: bool = False
) -> Outcome[State]:
    sheet = situation.sheet
    who = creature(sheet)
    severity = who.harm[kind]
    if severity == HARMLESS:
        return Outcome(state, "No damage", (*steps, Step(f"{label(kind)} does not hurt the living", "kinds")))
    steps.append(Step(f"{label(kind)} damage is {severity} to a {who.name.lower()}", "kinds"))
    superficial, aggravated = (0, damage) if severity == AGGRAVATED else (damage, 0)
    if exact:
        steps.append(EXACT)
    else:
        superficial, aggravated = lessened(superficial, aggravated, kind, situation, steps)
    state = wound(state, superficial, aggravated, situation, steps, burning=kind in BURNING)

    summary = amounts(superficial, aggravated)
    if kind == "stake" and who.stakeable and damage >= STAKES_AT:
        state, summary = replace(state, staked=True), f"{summary}, and staked"
        steps.append(Step(f"{STAKES_AT} or more before halving: staked, and paralysed", "staking"))
    return Outcome(state, summary, tuple(steps), dealt=superficial + aggravated)


def lessened(superficial: int, aggravated: int, kind: str, situation: Situation, steps: list[Step]) -> tuple[int, int]:
    sheet = situation.sheet
    if kind in STOPPED_BY_ARMOUR and (softened := min(aggravated, sheet["armour"])):
        superficial, aggravated = softened, aggravated - softened
        steps.append(Step(f"Armour turns {softened} of it superficial", "armour"))
    if superficial and (creature(sheet).undead or "everyone_halves" in situation.house_rules):
        halved = (superficial + 1) // 2
        steps.append(Step(f"{superficial} superficial is halved, rounding up, to {halved}", "halving"))
        superficial = halved
    return superficial, aggravated


def amounts(superficial: int, aggravated: int) -> str:
    parts = [f"{points} {name}" for points, name in ((superficial, SUPERFICIAL), (aggravated, AGGRAVATED)) if points]
    return " and ".join(parts) or "No damage"


def wound(
    state: State, superficial: int, aggravated: int, situation: Situation, steps: list[Step], *, burning: bool = False
) -> State:
    if not superficial and not aggravated:
        return state
    sheet = situation.sheet
    size = health_boxes(sheet)
    health, left_over = state.health.marked(size, superficial, aggravated)
    if superficial + aggravated > state.health.empty(size):
        steps.append(Step("With no empty box, each point turns a / into an X", "marking"))
    state = replace(state, health=health)
    steps.append(Step(f"Health is now {health}, of {size} boxes", "marking"))
    if state.all_aggravated(sheet):
        state = collapse(state, situation)
        text = "in torpor" if state.torpor else "comatose, and facing death"
        steps.append(Step(f"Every box is an X: {text}", "down"))
    elif state.impaired(sheet):
        steps.append(Step("No empty box: impaired", "impaired"))
    if burning and left_over and state.torpor:
        state = replace(state, faces_death=True)
        steps.append(Step("Burning with no box left to take: facing Final Death", "final-death"))
    return state


def collapse(state: State, situation: Situation) -> State:
    if creature(situation.sheet).undead:
        return state.in_torpor(situation.now.story, wounds=True)
    return replace(state, status="comatose", torpor=None, faces_death=True)


def mark(state: State, event: Event, situation: Situation) -> Outcome[State]:
    """Points as they go on the tracks, with no halving or armour."""
    superficial, aggravated = fields.number(event, "superficial"), fields.number(event, "aggravated")
    strain = fields.number(event, "willpower_superficial"), fields.number(event, "willpower_aggravated")
    steps: list[Step] = []
    state = wound(state, superficial, aggravated, situation, steps)
    summary = amounts(superficial, aggravated)
    if any(strain):
        state = strained(state, *strain, situation, steps)
        to_willpower = f"{amounts(*strain)} to Willpower"
        summary = f"{summary}; {to_willpower}" if superficial or aggravated else to_willpower
    return Outcome(state, summary, tuple(steps) or (Step("Nothing to mark", "marking"),))


def strained(state: State, superficial: int, aggravated: int, situation: Situation, steps: list[Step]) -> State:
    size = willpower_boxes(situation.sheet)
    willpower, _ = state.willpower.marked(size, superficial, aggravated)
    steps.append(Step(f"Willpower is now {willpower}, of {size} boxes", "marking"))
    return replace(state, willpower=willpower)


def spend_willpower(state: State, event: Event, situation: Situation) -> Outcome[State]:
    need_awake(state)
    if state.willpower.aggravated >= willpower_boxes(situation.sheet):
        raise Refused("There is no Willpower left to spend.", rule="marking")
    steps: list[Step] = []
    return Outcome(strained(state, 1, 0, situation, steps), "Spent 1 Willpower", tuple(steps))


def twitch(state: State, event: Event, situation: Situation) -> Outcome[State]:
    if not state.staked:
        raise Refused("They are not staked, and can move freely.", rule="staking")
    return replace(spend_willpower(state, event, situation), summary="A tiny movement, for 1 Willpower")


def unstake(state: State, event: Event, situation: Situation) -> Outcome[State]:
    if not state.staked:
        raise Refused("There is no stake to remove.", rule="staking")
    return Outcome(replace(state, staked=False), "The stake is out", (Step("The paralysis ends", "staking"),))


def sun(state: State, event: Event, situation: Situation) -> Outcome[State]:
    turns = fields.number(event, "turns", 1)
    who, night = creature(situation.sheet), situation.now.night
    steps = [Step(f"{counted(turns, 'turn')} in the sun", "sun")]
    severity = who.harm["sunlight"]
    if severity == HARMLESS:
        return suffer(state, 0, "sunlight", situation, steps)
    if event.get("obscured"):
        turns, odd = divmod(turns + (state.singed_on == night), 2)
        state = replace(state, singed_on=night if odd else None)
        steps.append(Step(f"Obscured, it burns every other turn: {counted(turns, 'time')}", "sun"))
    if severity == SUPERFICIAL:
        steps.append(Step("A thin-blood takes 1 superficial each time", "sun"))
        return Outcome(wound(state, turns, 0, situation, steps), amounts(turns, 0), tuple(steps), dealt=turns)
    each = potency(situation.sheet).bane_severity
    steps.append(Step(f"Bane Severity {each} each time, making {each * turns}", "sun"))
    return suffer(state, each * turns, "sunlight", situation, steps)


def incapacitate(state: State, event: Event, situation: Situation) -> Outcome[State]:
    need_living(situation.sheet)
    need_awake(state)
    if not state.impaired(situation.sheet):
        raise Refused("Only someone who is impaired can be incapacitated.", rule="impaired")
    step = Step("Down until a box of Health is empty again", "impaired")
    return Outcome(replace(state, status="incapacitated"), "Incapacitated", (step,))


def destroy(state: State, event: Event, situation: Situation) -> Outcome[State]:
    how = fields.choice(event, "how", ("decapitation", "total_destruction"), "total_destruction")
    ruined = collapse(replace(state, health=Boxes(0, health_boxes(situation.sheet))), situation)
    step = Step("Declared by a storyteller: every box is an X, and they face death", "final-death")
    return Outcome(replace(ruined, faces_death=True), label(how), (step,))
