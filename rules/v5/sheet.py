"""What a V5 sheet shows."""

from collections.abc import Iterator

from rules.condition import Condition, Mark, Timer, Track, roughly, track_of
from rules.durations import WEEK
from rules.situation import Situation
from rules.v5.dice import IMPAIRED, PARALYSED, WILLPOWER_SPENT
from rules.v5.state import Boxes, State, health_boxes, willpower_boxes
from rules.v5.tables import STATUSES
from rules.v5.torpor import term_left

SUPERFICIAL = Mark("superficial", "Superficial", "/")
AGGRAVATED = Mark("aggravated", "Aggravated", "X")


def track(name: str, size: int, boxes: Boxes) -> Track:
    return track_of(name.lower(), name, size, (AGGRAVATED, boxes.aggravated), (SUPERFICIAL, boxes.superficial))


def condition(state: State, situation: Situation) -> Condition:
    sheet = situation.sheet
    health = track("Health", health_boxes(sheet), state.health)
    name = STATUSES[state.status]
    awake = state.status == "active"
    return Condition(
        status=state.status,
        status_name="Staked" if awake and state.staked else name,
        rough=roughly(state.down or not awake, health),
        down=state.down,
        faces_death=state.faces_death,
        helpless=state.down,
        cannot_act=(PARALYSED if state.staked else "") if awake else f"{name}, and unable to act.",
        tracks=(health, track("Willpower", willpower_boxes(sheet), state.willpower)),
        timers=tuple(timers(state, situation)),
        notes=tuple(notes(state, situation)),
    )


def timers(state: State, situation: Situation) -> Iterator[Timer]:
    if state.in_hospital_since is not None:
        yield Timer("Next aggravated heals", state.in_hospital_since + WEEK - situation.now.story)
    if left := term_left(state, situation):
        yield Timer("Torpor's term ends", left)


def notes(state: State, situation: Situation) -> Iterator[str]:
    if state.status == "active" and state.impaired(situation.sheet):
        yield f"Impaired: {IMPAIRED.text}"
    if state.willpower_spent(situation.sheet):
        yield f"Willpower spent: {WILLPOWER_SPENT.text}"
    if state.staked:
        yield "Staked: tiny movements cost 1 Willpower; mental Disciplines only, and commands only by telepathy"
    if state.status == "sleeping":
        yield "Hunger rises by 1 each nightfall"
    if state.torpor and state.torpor.stirring:
        yield "Stirring: feed to rise"
    elif state.torpor and state.torpor.hunger:
        yield "Hunger torpor: only the end of its term, or more potent blood, can end it"
    elif state.torpor:
        yield "Torpor from damage: one X heals each nightfall, and with none left they rise"
    if state.in_hospital_since is not None:
        yield "In hospital"
