"""What a LARP sheet shows, and the moves that it offers."""

from collections.abc import Iterator
from dataclasses import replace

from rules.condition import Condition, Mark, Timer, roughly, track_of
from rules.game import override_move
from rules.larp.state import State, armour_levels, own_levels
from rules.larp.tables import COLUMNS, SOURCE, STATUSES, TYPE
from rules.schema import Input, Move
from rules.situation import Situation
from rules.wording import label, menu

MARKS = {"bashing": Mark("bashing", "Bashing", "/"), "lethal": Mark("lethal", "Lethal", "X")}
LEVELS = Input("levels", "Levels", 1, lowest=1)
MARK_A_WOUND = Move(
    "hit",
    "Mark a wound",
    (TYPE, replace(SOURCE, choices=tuple(each for each in SOURCE.choices if each[0] != "extreme"))),
    "One level. Armour is worked out for you.",
    common=True,
    wounds=True,
)
HEAVY_HIT = Move(
    "heavy_hit",
    "Deal several levels",
    (
        replace(TYPE, default="lethal"),
        replace(LEVELS, default=2),
        replace(SOURCE, default="extreme", choices=tuple(each for each in SOURCE.choices if each[0] != "weapon")),
    ),
    "For magic, heavy ordnance or a disaster. Extreme lethal damage past the last level faces death.",
    storyteller_only=True,
)


def condition(state: State, situation: Situation) -> Condition:
    sheet = situation.sheet
    own = [track_of(key, label(key), own_levels(key, sheet), (MARKS[key], state.lost[key])) for key in COLUMNS]
    armour = [
        track_of(f"armour_{key}", f"Armour, {key}", levels, (MARKS[key], state.armour_lost[key]))
        for key in COLUMNS
        if (levels := armour_levels(key, sheet))
    ]
    down = state.status != "active"
    waking = state.wakes_at is not None and not state.incapacitated
    return Condition(
        status=state.status,
        status_name=STATUSES[state.status],
        rough=roughly(down, *own),
        down=down,
        faces_death=state.faces_death,
        helpless=state.incapacitated,
        cannot_act=f"{STATUSES[state.status]}, and unable to act." if down else "",
        tracks=(*own, *armour),
        timers=(Timer("Wakes", (state.wakes_at or 0) - situation.now.story),) if waking else (),
        notes=tuple(notes(state, situation)),
    )


def notes(state: State, situation: Situation) -> Iterator[str]:
    if state.incapacitated:
        yield "Down until the game ends"
    if "normal_human" in situation.sheet.flags and state.lost["lethal"]:
        yield "A normal human with a lethal wound needs a hospital"


def moves(state: State) -> Iterator[Move]:
    yield MARK_A_WOUND
    yield HEAVY_HIT
    if hurt := [column for column in COLUMNS if state.lost[column]]:
        yield Move(
            "heal", "Heal by magic", (Input("type", "Column", hurt[0], menu(hurt)), LEVELS), heals=True, common=True
        )


def override(state: State) -> Move:
    return override_move(
        *(Input(column, f"{label(column)} levels lost", state.lost[column]) for column in COLUMNS),
        *(Input(f"armour_{column}", f"Armour's {column} levels lost", state.armour_lost[column]) for column in COLUMNS),
        Input("status", "Status", "", (("", "As the wounds decide"), *STATUSES.items())),
        Input("faces_death", "Faces death, if incapacitated", state.faces_death),
    )
