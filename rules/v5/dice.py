"""Pools of d10s: their size, Hunger dice, outcomes and Willpower re-rolls."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules import fields
from rules.explanation import Refused, Step
from rules.modifiers import Clause, add_up
from rules.rolls import Die, Roll, RollRequest
from rules.situation import Sheet
from rules.traits import tags_of
from rules.v5.state import State, need_awake, need_undead
from rules.v5.tables import creature, potency
from rules.wording import counted, label, successes

SIDES = 10
SUCCEEDS_ON = 6
MOST_REROLLED = 3
LARGEST_POOL = 100
SURGE = "blood_surge"
IMPAIRED = Clause("-2 dice on physical pools", ("physical", "weakened"), penalty=-2, rule="impaired")
WILLPOWER_SPENT = Clause("-2 dice on social and mental pools", ("social", "mental"), penalty=-2, rule="impaired")
PARALYSED = "Staked: paralysed, with only the mind free to act."
OUTCOMES = {
    "critical": "A critical",
    "messy": "A messy critical: a Hunger die shows 10",
    "success": "A success",
    "fail": "A failure",
    "total_fail": "A total failure",
    "bestial": "A bestial failure: a Hunger die shows 1",
}


def pool(state: State, request: RollRequest, sheet: Sheet) -> tuple[int, list[Step]]:
    """The dice of a roll that the character chooses to make."""
    need_awake(state)
    if state.staked and "physical" in tags_of(request):
        raise Refused(PARALYSED, rule="staking")
    return size_of(state, request, sheet)


def size_of(state: State, request: RollRequest, sheet: Sheet) -> tuple[int, list[Step]]:
    clauses = [(held.injury.name, clause) for held in state.injuries for clause in held.injury.dice]
    if state.impaired(sheet):
        clauses.append(("Impaired", IMPAIRED))
    if state.willpower_spent(sheet):
        clauses.append(("Willpower spent", WILLPOWER_SPENT))
    found = add_up(clauses, tags_of(request))
    if found.impossible:
        raise Refused("An injury makes this impossible: it needs a voice.", rule="injuries")

    parts = [(label(key), sheet[key]) for key in request.traits]
    if request.bonus:
        parts.append(("Extra dice" if parts else "Dice", request.bonus))
    if SURGE in request.boosts:
        need_undead(sheet)
        parts.append(("Blood Surge", potency(sheet).surge))
    size = sum(dice for _, dice in parts) + found.penalty
    if size > LARGEST_POOL:
        raise Refused(f"A pool holds at most {LARGEST_POOL} dice.", rule="dice", field="bonus")
    steps = [Step(", ".join(f"{name} {dice}" for name, dice in parts) or "No traits", "dice"), *found.steps]
    steps.append(Step(f"A pool of {size}" if size > 0 else "A pool is always at least 1 die", "dice"))
    return max(size, 1), steps


def roll(state: State, request: RollRequest, faces: Sequence[int], sheet: Sheet) -> Roll:
    """The last dice of the pool are the Hunger dice."""
    size, steps = pool(state, request, sheet)
    faces = fields.faces(faces, size, SIDES)
    hunger = min(state.hunger, size) if creature(sheet).undead else 0
    if hunger:
        steps.append(Step(f"Hunger replaces {hunger} of them", "dice"))
    return read(faces[: size - hunger], faces[size - hunger :], request.difficulty, steps)


def count(faces: Sequence[int]) -> int:
    return sum([face >= SUCCEEDS_ON for face in faces]) + faces.count(SIDES) // 2 * 2


def outcome(plain: Sequence[int], hunger: Sequence[int], difficulty: int) -> str:
    faces = (*plain, *hunger)
    score = count(faces)
    if score < difficulty:
        return "bestial" if 1 in hunger else "fail" if score else "total_fail"
    if faces.count(SIDES) < 2:
        return "success"
    return "messy" if SIDES in hunger else "critical"


def read(plain: Sequence[int], hunger: Sequence[int], difficulty: int | None, steps: Sequence[Step] = ()) -> Roll:
    """With no difficulty, any success counts as meeting it."""
    score = count((*plain, *hunger))
    result = outcome(plain, hunger, 1 if difficulty is None else difficulty)
    against = "" if difficulty is None else f" against difficulty {difficulty}"
    last = Step(f"{successes(score)}{against}. {OUTCOMES[result]}", "dice")
    dice = (*[PLAIN_DICE[face] for face in plain], *[HUNGER_DICE[face] for face in hunger])
    return Roll(score, successes(score), result, dice, (*steps, last), difficulty)


PLAIN_DICE, HUNGER_DICE = (
    {face: Die(SIDES, face, kind, face >= SUCCEEDS_ON) for face in range(1, SIDES + 1)} for kind in ("", "hunger")
)


def reroll(before: Roll, new_faces: Mapping[int, int]) -> Roll:
    if before.rerolled:
        raise Refused("A roll can be re-rolled only once.", rule="rerolls")
    if not 1 <= len(new_faces) <= MOST_REROLLED or not all(0 <= place < len(before.dice) for place in new_faces):
        raise Refused(f"Pick from 1 to {MOST_REROLLED} of the dice.", rule="rerolls", field="dice")
    if any(before.dice[place].kind for place in new_faces):
        raise Refused("Hunger dice cannot be re-rolled.", rule="rerolls", field="dice")
    fields.faces(list(new_faces.values()), len(new_faces), SIDES)
    plain = [new_faces.get(place, die.face) for place, die in enumerate(before.dice) if not die.kind]
    hunger = [die.face for die in before.dice if die.kind]
    changes = ", ".join(f"{before.dice[place].face} to {face}" for place, face in sorted(new_faces.items()))
    step = Step(f"1 Willpower re-rolls {counted(len(new_faces), 'die', 'dice')}: {changes}", "rerolls")
    return replace(read(plain, hunger, before.difficulty, (*before.steps, step)), rerolled=True)
