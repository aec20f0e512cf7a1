"""The moves that a V5 sheet offers."""

from collections.abc import Iterator

from rules.game import override_move
from rules.schema import Input, Move
from rules.situation import Situation
from rules.v5.healing import RULED_STATUSES, statuses_for
from rules.v5.state import State
from rules.v5.tables import MOST_HUNGER, creature, potency
from rules.v5.torpor import may_wake, term_left
from rules.v5.weapons import KIND, OBSCURED
from rules.wording import menu

BOXES = {
    "superficial": "Superficial Health",
    "aggravated": "Aggravated Health",
    "willpower_superficial": "Superficial Willpower",
    "willpower_aggravated": "Aggravated Willpower",
}
HARM = Move(
    "harm",
    "Mark a wound",
    (Input("damage", "Damage, with the weapon's bonus", 1, lowest=1), KIND),
    "Armour and halving are worked out for you.",
    common=True,
    wounds=True,
)
MARK = Move(
    "mark",
    "Mark Health or Willpower boxes",
    tuple(Input(key, name) for key, name in BOXES.items()),
    "Points go on the tracks as they are, with no halving.",
)
DESTROY = Move(
    "destroy",
    "Declare decapitation or destruction",
    (Input("how", "What happened", "decapitation", menu(("decapitation", "total_destruction"))),),
    "They go down facing death, which still needs approval.",
    storyteller_only=True,
)
SLAKED = Input("amount", "Hunger slaked", 1, lowest=1, highest=MOST_HUNGER)
FRENZY = Move("frenzy_test", "Test for frenzy", (Input("difficulty", "Difficulty", 3, lowest=1, highest=10),))
UNSTAKE = Move("unstake", "Pull out the stake", heals=True, common=True)
WAKE = Move("wake", "Wake for the night", help="One Rouse check. Failing it at Hunger 5 brings torpor.", common=True)
POTENT_BLOOD = Move(
    "feed_potent",
    "Give potent blood",
    (Input("blood_potency", "The giver's Blood Potency", 1, highest=10),),
    "Blood more potent than their own ends any torpor.",
    heals=True,
    common=True,
)


def moves(state: State, situation: Situation) -> Iterator[Move]:
    yield HARM
    yield MARK
    if state.status == "active":
        yield Move("spend_willpower", "Spend 1 Willpower")
    if creature(situation.sheet).undead:
        yield from awake(state, situation) if state.status == "active" else asleep(state, situation)
        if state.staked:
            yield UNSTAKE
        yield Move("sun", "Burn in the sun", (Input("turns", "Turns", 1, lowest=1), OBSCURED))
    else:
        yield from living(state, situation)
    yield DESTROY


def awake(state: State, situation: Situation) -> Iterator[Move]:
    if may_wake(state, situation):
        yield WAKE
    if state.hunger < MOST_HUNGER:
        yield Move("rouse", "Rouse check", help="One die: 1 to 5 adds 1 Hunger.", common=True)
        if state.health.superficial:
            amount = potency(situation.sheet).mend
            yield Move(
                "mend", "Mend", help=f"Up to {amount} superficial, for one Rouse check.", heals=True, common=True
            )
        if state.health.aggravated and state.mended_on != situation.now.night:
            yield Move(
                "mend_aggravated",
                "Mend aggravated",
                help="One a night, for three Rouse checks.",
                heals=True,
                common=True,
            )
    if state.hunger:
        yield Move("feed", "Feed", (SLAKED,), common=True)
    if state.staked:
        yield Move("twitch", "Make a tiny movement", help="It costs 1 Willpower.", common=True)
    yield FRENZY
    yield Move("sleep", "Sink into voluntary torpor", help="Hunger rises by 1 each night until you rise.")


def asleep(state: State, situation: Situation) -> Iterator[Move]:
    if state.status == "sleeping":
        yield Move("rise", "Rise", common=True)
    elif state.torpor and not state.staked:
        if state.torpor.stirring:
            yield Move("feed", "Feed, and rise", (SLAKED,), heals=True, common=True)
            yield FRENZY
        elif not term_left(state, situation):
            yield Move(
                "waking_test", "A victim comes near", help="Resolve + Awareness against 2.", heals=True, common=True
            )
    yield POTENT_BLOOD


def living(state: State, situation: Situation) -> Iterator[Move]:
    if state.in_hospital_since is not None:
        yield Move("discharge", "Leave hospital")
    elif state.health.aggravated:
        yield Move(
            "hospital", "Go into hospital", help="One aggravated point heals each week.", heals=True, common=True
        )
    if state.health.aggravated:
        points = Input("points", "Aggravated points healed", 1, lowest=1)
        yield Move("treatment", "Record medical treatment", (points,), storyteller_only=True, heals=True)
    if state.status == "active" and state.impaired(situation.sheet):
        yield Move("incapacitate", "Incapacitate", help="Down until a box is empty again.", storyteller_only=True)


def override(state: State, situation: Situation) -> Move:
    now = (state.health.superficial, state.health.aggravated, state.willpower.superficial, state.willpower.aggravated)
    statuses = ((key, RULED_STATUSES[key]) for key in statuses_for(situation.sheet))
    stake = [Input("staked", "Staked", state.staked)] if creature(situation.sheet).undead or state.staked else []
    return override_move(
        *(Input(key, name, value) for (key, name), value in zip(BOXES.items(), now, strict=True)),
        Input("status", "Status", "", (("", "As the wounds decide"), *statuses)),
        *stake,
        Input("faces_death", "Faces death, if down", state.faces_death),
    )
