"""Losing levels, and going down."""

from dataclasses import replace

from rules import fields
from rules.durations import HOUR
from rules.explanation import EXACT, Refused, Step
from rules.interface import Outcome
from rules.larp.state import State
from rules.larp.tables import COLUMNS, IGNORES_ARMOUR, KILLS_A_NORMAL_HUMAN, SOURCES
from rules.schema import Event
from rules.situation import Situation
from rules.wording import counted


def hit(state: State, event: Event, situation: Situation) -> Outcome[State]:
    column = fields.choice(event, "type", COLUMNS)
    source = fields.choice(event, "source", SOURCES, "weapon")
    levels = fields.number(event, "levels", 1)
    sheet = situation.sheet
    if not levels:
        return Outcome(state, "No hit", (Step("The blow missed", "weapons"),))
    exact = event.get("exact")
    if levels > 1 and source == "weapon" and not exact:
        raise Refused("A weapon does exactly one level.", rule="weapons", field="levels")
    if levels > 1 and event.get("one_level") and not exact:
        raise Refused("Only a storyteller enters more than one level.", rule="weapons", field="levels")
    steps = [Step(f"{SOURCES[source]}: {counted(levels, f'{column} level')}", "weapons")]

    blocked = min(levels, state.armour_left(column, sheet))
    if exact:
        blocked = 0
        steps.append(EXACT)
    elif blocked and source in IGNORES_ARMOUR:
        blocked = 0
        steps.append(Step("Armour is no help against it", "armour"))
    if blocked:
        state = replace(state, armour_lost={**state.armour_lost, column: state.armour_lost[column] + blocked})
        steps.append(Step(f"Armour takes {blocked}", "armour"))
    levels -= blocked
    if not levels:
        return Outcome(state, "Armour took it", tuple(steps))

    if column == "lethal" and state.incapacitated and source != "extreme":
        message = "More lethal damage would kill, which takes a coup de grâce with a storyteller present."
        raise Refused(message, rule="incapacitated", offers="coup_de_grace")
    dealt = min(levels, state.left(column, sheet))
    state = state.with_lost(column, state.lost[column] + dealt)
    steps.append(Step(f"{dealt} {column}, leaving {state.left(column, sheet)}", "levels"))
    if column == "bashing":
        state = knock_out(state, situation, steps)
    else:
        state = cut_down(state, situation, steps, overwhelming=source == "extreme" and levels > dealt)
    return Outcome(state, f"{dealt} {column}" if dealt else "No more levels to lose", tuple(steps), dealt=dealt)


def heavy_hit(state: State, event: Event, situation: Situation) -> Outcome[State]:
    """An ST's own move, kept apart from the wound that a player may mark."""
    return hit(state, {"source": "extreme", **event}, situation)


def knock_out(state: State, situation: Situation, steps: list[Step]) -> State:
    if state.left("bashing", situation.sheet):
        return state
    if state.wakes_at is not None:
        steps.append(Step("Further blows do not lengthen the hour", "unconscious"))
        return state
    steps.append(Step("No bashing levels left: unconscious for an hour", "unconscious"))
    return replace(state, wakes_at=situation.now.story + HOUR)


def cut_down(state: State, situation: Situation, steps: list[Step], *, overwhelming: bool = False) -> State:
    if "normal_human" in situation.sheet.flags and state.lost["lethal"] >= KILLS_A_NORMAL_HUMAN:
        steps.append(Step("Two lethal levels are too much for a normal human: facing death", "normal-humans"))
        return replace(state, incapacitated=True, faces_death=True)
    if overwhelming:
        steps.append(Step("Extreme damage past the last level: facing death", "incapacitated"))
        return replace(state, incapacitated=True, faces_death=True)
    if state.left("lethal", situation.sheet):
        return state
    steps.append(Step("No lethal levels left: incapacitated until the game ends", "incapacitated"))
    return replace(state, incapacitated=True)
