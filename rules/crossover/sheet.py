"""What a crossover sheet shows, and the moves that it offers."""

from collections.abc import Iterator

from rules.condition import Condition, Mark, Timer, roughly, track_of
from rules.crossover.dice import NECROTIZED, cannot_act
from rules.crossover.state import State, full_health
from rules.crossover.tables import KINDS, STATUSES, TOUCH_TOLLS, creature
from rules.crossover.weapons import CANTRIP, SOURCE, TYPE, WYRDED
from rules.game import override_move
from rules.schema import Input, Move
from rules.situation import Situation
from rules.wording import label, menu

MARKS = (
    Mark("necrotized", "Necrotized", "†"),
    Mark("aggravated", "Aggravated", "*"),
    Mark("lethal", "Lethal", "X"),
    Mark("bashing", "Bashing", "/"),
)
DRAINED = Mark("drained", "Drained", "/")
IRON_DEATH = "Cold iron brought them down, so this death is final: no rebirth, though they may become a wraith."
GIVE_GLAMOUR = Move("give_glamour", "Give Glamour", heals=True, common=True)
SUCCESSES = Input("successes", "The attack's successes", 1, lowest=1)


def condition(state: State, situation: Situation) -> Condition:
    sheet = situation.sheet
    health = track_of("health", "Health", full_health(sheet), *((mark, state.points(mark.key)) for mark in MARKS))
    drained = (("composure", state.composure_lost), ("resolve", state.resolve_lost))
    down = state.status != "active"
    return Condition(
        status=state.status,
        status_name=STATUSES[state.status],
        rough=roughly(down, health),
        down=down,
        faces_death=state.faces_death,
        helpless=down,
        cannot_act=cannot_act(state),
        tracks=(health, *(track_of(key, label(key), sheet[key], (DRAINED, lost)) for key, lost in drained if lost)),
        timers=tuple(
            Timer(f"Next {kind} heals", state.wounds[kind].due - situation.now.story)
            for kind in KINDS
            if kind in state.wounds
        ),
        notes=tuple(notes(state, situation)),
        death_note=IRON_DEATH if state.felled_by_iron else "",
    )


def notes(state: State, situation: Situation) -> Iterator[str]:
    if "necrotized" in state.wounds:
        yield f"Necrotized wounds: {NECROTIZED.text}"
    if state.composure_lost or state.resolve_lost:
        if state.flayed(situation.sheet):
            yield "Soul flayed: mental defence is 1, and mental attacks do bashing damage"
        yield "Composure and Resolve refill at nightfall"
    if state.status == "forgotten":
        yield "They have forgotten who they are, until someone gives them Glamour"
    if state.status == "harrowing":
        yield "The harrowing lasts until a storyteller ends it"


def moves(state: State, situation: Situation) -> Iterator[Move]:
    yield Move(
        "hit",
        "Mark a wound",
        (SUCCESSES, TYPE, SOURCE, WYRDED, CANTRIP),
        "Enter the successes: species, banes and the cap are worked out for you.",
        common=True,
        wounds=True,
    )
    yield Move("mental_hit", "Mark a mental or soul attack", (SUCCESSES,), "It drains Composure, then Resolve.")
    if kinds := [kind for kind in KINDS if kind in state.wounds]:
        inputs = (Input("type", "Kind of wound", kinds[0], menu(kinds)), Input("points", "Points", 1, lowest=1))
        yield Move(
            "heal", "Heal by essence or spell", inputs, "Take what it costs from your pool.", heals=True, common=True
        )
    if (bane := creature(situation.sheet).bane) in TOUCH_TOLLS:
        metal = Input("source", "Metal", bane, menu([bane]))
        yield Move("touch", f"Touch {label(bane).lower()}", (metal,), "Once for each turn of contact.", common=True)
    if state.status == "forgotten":
        yield GIVE_GLAMOUR
    if state.status == "harrowing":
        yield Move("end_harrowing", "End the harrowing", storyteller_only=True, heals=True, common=True)


def override(state: State) -> Move:
    return override_move(
        *(Input(kind, label(kind), state.points(kind)) for kind in KINDS),
        Input("composure_lost", "Composure drained", state.composure_lost),
        Input("resolve_lost", "Resolve drained", state.resolve_lost),
        Input("status", "Status", "", (("", "As the wounds decide"), *STATUSES.items())),
        Input("faces_death", "Faces death, if down", state.faces_death),
    )
