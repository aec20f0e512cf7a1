"""Waking, the end of a game, magic and rulings."""

from dataclasses import replace

from rules import fields
from rules.durations import HOUR
from rules.explanation import Refused, Step
from rules.game import overridden
from rules.interface import Outcome
from rules.larp.state import State, none_lost
from rules.larp.tables import COLUMNS, STATUSES
from rules.schema import Event
from rules.situation import Situation


def by_the_clock(state: State, situation: Situation) -> State:
    if state.wakes_at is None or situation.now.story < state.wakes_at:
        return state
    return replace(state.with_one_back("bashing", situation.sheet), wakes_at=None)


def end_game(state: State, event: Event, situation: Situation) -> Outcome[State]:
    steps = [Step("Bashing and armour levels return", "healing")]
    rested = replace(state.with_lost("bashing", 0), armour_lost=none_lost(), wakes_at=None)
    if state.incapacitated:
        rested = replace(rested.with_one_back("lethal", situation.sheet), incapacitated=False, faces_death=False)
        steps.append(Step("Up again, with one lethal level back", "healing"))
    return Outcome(rested, "Rested after the game", tuple(steps))


def heal(state: State, event: Event, situation: Situation) -> Outcome[State]:
    column = fields.choice(event, "type", COLUMNS)
    levels = min(fields.number(event, "levels", 1, lowest=1), state.lost[column])
    if not levels:
        raise Refused(f"There are no {column} wounds to heal.", rule="healing", field="type")
    steps = [Step(f"{levels} {column} healed by magic or a storyteller", "healing")]
    if state.status != "active":
        steps.append(Step("Healing does not shorten the time down, though a storyteller can", "healing"))
    return Outcome(state.with_lost(column, state.lost[column] - levels), f"Healed {levels} {column}", tuple(steps))


def override(state: State, event: Event, situation: Situation) -> Outcome[State]:
    """Without a `status`, the wounds decide it."""
    sheet = situation.sheet
    state = replace(
        state,
        lost={column: fields.number(event, column, state.lost[column]) for column in COLUMNS},
        armour_lost={column: fields.number(event, f"armour_{column}", state.armour_lost[column]) for column in COLUMNS},
    )
    status = fields.choice(event, "status", STATUSES, "")
    incapacitated = status == "incapacitated" if status else not state.left("lethal", sheet)
    unconscious = status == "unconscious" if status else not state.left("bashing", sheet)
    state = replace(
        state,
        incapacitated=incapacitated,
        wakes_at=(state.wakes_at or situation.now.story + HOUR) if unconscious else None,
        faces_death=incapacitated and bool(event.get("faces_death", state.faces_death)),
    )
    wounds = ", ".join(f"{state.lost[column]} {column}" for column in COLUMNS)
    return overridden(state, f"{wounds}; {STATUSES[state.status].lower()}")
