"""The built-in roller: d20 + attribute + skill + bonuses."""

from collections.abc import Set

from rules.crossover.state import State
from rules.crossover.tables import STATUSES
from rules.explanation import Refused, Step
from rules.modifiers import Clause, Modifiers, add_up
from rules.rolls import Die, Roll, RollRequest
from rules.situation import Sheet
from rules.traits import tags_of
from rules.wording import label, successes

SIDES = 20
MOST_ARMOUR = 5
FLAYED_DEFENCE = 1
ZEROED = ("dexterity", "athletics")
NECROTIZED = Clause("+1 difficulty on physical feats", ("physical",), difficulty=1, rule="healing")
MENTAL_DEFENCE = RollRequest(("composure", "resolve"), tags=frozenset({"defence", "soul"}))


def modifiers(state: State, tags: Set[str]) -> Modifiers:
    clauses = [(held.injury.name, clause) for held in state.injuries for clause in held.injury.d20]
    if "necrotized" in state.wounds:
        clauses.append(("Necrotized wounds", NECROTIZED))
    return add_up(clauses, tags)


def cannot_act(state: State) -> str:
    return "" if state.status == "active" else f"{STATUSES[state.status]}, and unable to act."


def allowed(state: State, request: RollRequest) -> Modifiers:
    if reason := cannot_act(state):
        raise Refused(reason, rule="down")
    found = modifiers(state, tags_of(request))
    if found.impossible:
        raise Refused("An injury makes this impossible: it needs a voice.", rule="injuries")
    return found


def rating(state: State, sheet: Sheet, trait: str) -> int:
    drained = {"composure": state.composure, "resolve": state.resolve}
    return drained[trait](sheet) if trait in drained else sheet[trait]


def successes_against(total: int, difficulty: int) -> int:
    return max(total - difficulty + 1, 0)


def roll(state: State, request: RollRequest, face: int, sheet: Sheet) -> Roll:
    found = allowed(state, request)
    if request.tags >= MENTAL_DEFENCE.tags and state.flayed(sheet):
        step = Step(f"Soul flayed: mental defence is a flat {FLAYED_DEFENCE}", "soul")
        return Roll(FLAYED_DEFENCE, f"total {FLAYED_DEFENCE}", steps=(step,))

    parts = [(label(key), 0 if found.zeroed and key in ZEROED else rating(state, sheet, key)) for key in request.traits]
    armour = min(sheet["armour"], MOST_ARMOUR) if "defence" in request.tags and "soul" not in request.tags else 0
    for name, bonus in (("Armour", armour), ("Modifier", request.bonus)):
        if bonus < 0 or (bonus and not found.no_bonus):
            parts.append((name, bonus))
    total = face + sum(value for _, value in parts) + found.penalty
    if found.halved:
        total //= 2
    total = max(total, 0)

    added = "".join(f", {name} {value:+}" for name, value in parts)
    steps = [Step(f"The d20 shows {face}{added}", "dice"), *found.steps, Step(f"Total {total}", "dice")]
    dice = (Die(SIDES, face),)
    if request.difficulty is None:
        return Roll(total, f"total {total}", dice=dice, steps=tuple(steps))
    difficulty = request.difficulty + found.difficulty
    score = successes_against(total, difficulty)
    steps.append(Step(f"Against difficulty {difficulty}: 1 success for meeting it, and 1 for each point over", "dice"))
    return Roll(score, successes(score), "success" if score else "fail", dice, tuple(steps), difficulty)
