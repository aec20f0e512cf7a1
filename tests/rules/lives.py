"""Random lives: blows, moves and waits, chosen from what each rule set itself offers."""

from dataclasses import replace

from rules import history
from rules.durations import DAY, HOUR, WEEK
from rules.explanation import Refused
from rules.situation import Moment, Situation
from tests.rules.subjects import sheet_of

WAITS = (0, 0, 0, 1, HOUR - 1, HOUR, 5 * HOUR, DAY, WEEK, 3 * WEEK)


def moment(seconds):
    return Moment(seconds, seconds, seconds // DAY)


def anyone(game, chance):
    traits = {key: chance.randint(trait.lowest, min(trait.highest, 10)) for key, trait in game.traits.items()}
    flags = [key for key in game.flags if chance.random() < 0.2]
    switches = frozenset(key for key in game.house_rules if chance.random() < 0.5)
    return Situation(sheet_of(game, chance.choice(list(game.species)), flags, **traits), moment(0), switches)


def answer(spec, chance):
    if spec.choices:
        return chance.choice(spec.choices)[0]
    if isinstance(spec.default, bool):
        return chance.random() < 0.5
    return "Fear of bells" if isinstance(spec.default, str) else chance.randint(spec.lowest, min(spec.highest, 6))


def any_event(game, state, situation, chance):
    moves = game.moves(state, situation)
    match chance.randrange(8):
        case 0:
            event = game.blow(chance.choice(game.weapons), chance.choice((1, 1, 4, 7, 25)), chance.choice((0, 0, 2)))
        case 1:
            event = game.exposure(chance.choice(game.weapons), chance.choice((1, 3)))
        case 2:
            event = {"do": chance.choice(("nightfall", "new_session", "end_game"))}
        case _:
            move = chance.choice(moves)
            event = {"do": move.key} | {spec.key: answer(spec, chance) for spec in move.inputs}
    return {**event, "dice": [chance.randint(1, sides) for sides in game.dice_for(state, event, situation)]}


def life(game, chance, length=25, refusals=None):
    """Each entry of one character's ledger, as it was applied."""
    situation, snapshot = anyone(game, chance), history.load(game, {})
    for _ in range(length):
        situation = replace(situation, now=moment(situation.now.story + chance.choice(WAITS)))
        event = any_event(game, history.carry(game, snapshot, situation).state, situation, chance)
        try:
            applied = history.apply(game, snapshot, history.Record(event, situation))
        except Refused as refusal:
            if refusals is not None:
                refusals.append(refusal)
            continue
        snapshot = applied.snapshot
        yield applied
