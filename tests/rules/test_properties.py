"""What holds of every life under every rule set. A failure names its seed."""

import json
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from rules import history
from rules.durations import DAY, HOUR, WEEK
from rules.explanation import Refused
from rules.registry import RULESETS
from tests.rules.lives import life, moment

SEEDS = range(120)

pytestmark = pytest.mark.parametrize("game", RULESETS.values(), ids=list(RULESETS))


@cache
def lives(game):
    return {seed: list(life(game, Random(seed))) for seed in SEEDS}


def moments(game):
    for seed, entries in lives(game).items():
        for entry in entries:
            yield seed, entry.snapshot.state, entry.record.situation


def test_tracks_pools_and_timers_stay_in_range(game):
    for seed, state, situation in moments(game):
        condition = game.condition(state, situation)
        assert all(0 <= track.left <= track.size for track in condition.tracks), seed
        assert all(count > 0 for track in condition.tracks for _, count in track.wounds), seed
        assert all(0 <= pool.value <= pool.highest for pool in condition.pools), seed
        assert all(timer.seconds > 0 for timer in condition.timers), seed


def test_the_engine_never_kills(game):
    """At worst a character is down and facing death, and a storyteller can always stand them up."""
    assert "dead" not in game.statuses
    for seed, state, situation in moments(game):
        condition = game.condition(state, situation)
        assert condition.status in game.statuses, seed
        if condition.faces_death:
            assert (condition.down, bool(condition.cannot_act)) == (True, True), seed
            after = game.condition(
                game.apply(state, {"do": "override", "status": "active"}, situation).state, situation
            )
            assert (after.status, after.faces_death) == ("active", False), seed


def test_the_lives_reach_every_status(game):
    assert {game.condition(state, situation).status for _, state, situation in moments(game)} == set(game.statuses)


def test_healing_does_not_depend_on_how_time_is_sliced(game):
    chance, changed = Random(0), 0
    for seed, state, situation in moments(game):
        span = chance.choice((2 * HOUR, 3 * DAY, 5 * WEEK))
        sliced = state
        for cut in (*sorted(chance.randrange(span) for _ in range(2)), span):
            then = replace(situation, now=moment(situation.now.story + cut))
            sliced = game.advance(sliced, then)
        assert sliced == game.advance(state, then), seed
        changed += sliced != state
    assert changed


def test_undo_equals_never_having_happened(game):
    for seed, entries in lives(game).items():
        records = [entry.record for entry in entries]
        assert replayed(game, records) == entries[-1].snapshot, seed
        undone = Random(seed).randrange(len(records) - 1)
        without = game.fresh()
        for record in records[:undone] + records[undone + 1 :]:
            without = game.advance(without, record.situation)
            try:
                without = game.apply(without, record.event, record.situation).state
            except Refused:
                continue
        records[undone] = replace(records[undone], struck=True)
        assert replayed(game, records).state == without, seed


def test_a_state_survives_being_stored(game):
    assert game.load({}) == game.fresh()
    for seed, state, _ in moments(game):
        assert game.load(json.loads(json.dumps(game.dump(state)))) == state, seed


def test_every_change_explains_itself(game):
    for seed, entries in lives(game).items():
        for entry in entries:
            outcome = entry.outcome
            assert outcome.steps or outcome.summary == "No change", seed
            assert all(step.rule for step in outcome.steps), seed
            assert set(outcome.prompts) <= set(game.prompts), seed


def test_every_event_is_a_move_unless_a_fight_or_the_clock_sends_it(game):
    offered = {move.key for _, state, situation in moments(game) for move in game.moves(state, situation)}
    sent = {"nightfall", "new_session", "end_game", game.blow(game.weapons[0], 1, 0)["do"]}
    assert set(game.events) - sent - offered == set()


def replayed(game, records):
    snapshot = history.load(game, {})
    for record in records:
        snapshot, _ = history.replay(game, snapshot, record, None)
    return snapshot
