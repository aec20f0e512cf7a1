"""Nobody dies against the rules, whatever people do and in whatever order.

For a longer search: PROOF_DEPTH=10 pytest -s tests/proofs/test_deaths.py -k nobody_dies
"""

import os
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import product
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from campaigns.models import Campaign, DeathPolicy, Role
from combat.actions.defeats.sweep import settle_defeats
from combat.actions.fights.sweep import settle_fights
from rules import death
from tests.factories import CharacterFactory, MemberFactory, SceneFactory
from tests.proofs.stage import Stage, rehearsal
from tests.proofs.troupe import WEAPONS, Troupe
from tests.table import lay_table

DEPTH = int(os.environ.get("PROOF_DEPTH", "1"))
OPENING = datetime(2027, 1, 1, 12, tzinfo=UTC)
RULESETS = ("crossover", "v5", "larp")
STORY_STEPS = 4  # after each disturbance
PAUSES = [timedelta(minutes=minutes) for minutes in (5, 16, 16, 70, 30 * 60, 73 * 60)]


def lay_crowded_table(ruleset, policy):
    """With a second storyteller who also plays, a second scene, and characters who fall easily."""
    table = lay_table(ruleset, suffix=f" {ruleset} {policy}", death_policy=policy)
    tess = MemberFactory(campaign=table.campaign, role=Role.STORYTELLER)
    ilse = CharacterFactory(player=tess, name="Ilse", species="chimera" if ruleset == "crossover" else "mortal")
    table.scene.parts.create(character=ilse)
    table.milo.flags, table.thug.species = ["ambidextrous"], table.vera.species
    cast = [table.vera, table.milo, table.thug, ilse]
    for character in cast:
        character.traits["stamina"], character.seed = int(ruleset != "larp"), character.name
        character.save()
        character.weapons.set(table.campaign.weapons.filter(name__in=WEAPONS[ruleset]))
    SceneFactory(opened_by=table.st, cast=cast)
    return table.campaign.pk


class Evening(RuleBasedStateMachine):
    """Each rule is one disturbance, after which the story goes on. `Stage` checks everything after every action."""

    def __init__(self, campaign_id, time_machine, seen):
        super().__init__()
        self.time_machine, self.seen, self.undoing = time_machine, seen, ExitStack()
        self.undoing.enter_context(rehearsal())
        time_machine.move_to(OPENING, tick=False)
        self.stage = Stage(Campaign.objects.get(pk=campaign_id))

    def teardown(self):
        self.seen.update(self.stage.seen)
        self.undoing.close()

    @initialize(seed=st.integers(0, 2**32))
    def the_evening_begins(self, seed):
        self.random = Random(f"{self.stage.campaign.name} {seed}")

    @rule()
    def somebody_meddles(self):
        self._play(self.random.choice([Troupe.about_stakes, Troupe.about_people, Troupe.about_wounds]))

    @rule()
    def time_passes(self):
        pause = self.random.choice(PAUSES)
        self.time_machine.shift(pause)
        self.stage.minutes.note_time(pause)
        if self.random.choice([True, False]):
            settle_fights()
            settle_defeats()
        self.stage.check()
        self._play(Troupe.about_people)

    def _play(self, disturbance):
        for choose in (disturbance, *[Troupe.next_in_the_story] * STORY_STEPS):
            troupe = Troupe(self.stage, self.random)
            self.stage.take(*troupe.by_anyone(choose(troupe)))


def play(campaign_id, time_machine, *, evenings, rules):
    """Returns how often each thing happened."""
    seen = Counter()
    # The steps are drawn from a seed, so there is nothing to shrink.
    depth = settings(
        max_examples=evenings, stateful_step_count=rules, phases=[Phase.generate], report_multiple_bugs=False
    )
    run_state_machine_as_test(lambda: Evening(campaign_id, time_machine, seen), settings=depth)
    return seen


@pytest.fixture(autouse=True)
def _opening_night(db, time_machine):
    time_machine.move_to(OPENING, tick=False)


def test_nobody_dies_against_the_rules(time_machine):
    seen = Counter()
    for ruleset, policy in product(RULESETS, DeathPolicy.values):
        campaign_id = lay_crowded_table(ruleset, policy)
        seen += play(campaign_id, time_machine, evenings=2 * DEPTH, rules=8 if DEPTH == 1 else 30)
    print(seen)
    assert {"a player's death", "compromise", "spared"} <= set(seen)


@pytest.mark.parametrize("check", ["cause", "presence", "stake", "policy"])
def test_the_proof_notices_a_check_that_has_been_removed(check, time_machine, monkeypatch):
    if check == "cause":
        monkeypatch.setattr(death.Cause, "grounds", "extreme")
    else:
        monkeypatch.setattr(death, f"_against_{check}", lambda facts: "")
    policy = DeathPolicy.CONSENT if check == "policy" else DeathPolicy.STORYTELLER
    with pytest.raises(AssertionError, match=f"A death against the rules of {check}:"):
        play(lay_crowded_table("crossover", policy), time_machine, evenings=100, rules=20)
