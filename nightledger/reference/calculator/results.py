"""What a blow does, how it heals, and how likely each amount is."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from nightledger.reference.calculator.chart import Chart, chart_of
from nightledger.reference.calculator.forms import Calculator
from pages.templatetags.pages import duration
from rules import odds
from rules.condition import Condition, Track
from rules.explanation import Step
from rules.registry import RULESETS
from rules.simulate import start
from rules.simulate.trial import CharacterTrial


@dataclass(frozen=True)
class Stage:
    when: str
    tracks: Sequence[Track]
    status: str  # only if it has changed


@dataclass(frozen=True)
class Result:
    state: dict[str, Any]
    steps: Sequence[Step]
    prompts: Sequence[str]
    condition: Condition | None  # an object has none
    timeline: Sequence[Stage]
    chart: Chart | None
    scenario: str


def work_out(form: Calculator) -> Result:
    scenario = form.scenario()
    trial = start(scenario)
    state = trial.take(trial.steps[0])
    condition, timeline = None, []
    if isinstance(trial, CharacterTrial):
        condition = trial.condition()
        timeline = list(stages(trial, condition))
    return Result(
        state,
        [Step(**line) for line in state["explanation"]],
        [RULESETS[form.ruleset].prompts[key] for key in state["prompts"]],
        condition,
        timeline,
        damage_chart(form),
        json.dumps(scenario),
    )


def stages(trial: CharacterTrial[Any], after_the_blow: Condition) -> Iterator[Stage]:
    hurt = {track.key for track in after_the_blow.tracks if track.wounds}
    status = after_the_blow.status_name
    for label, step in trial.recovery():
        trial.take(step)
        now = trial.condition()
        tracks = [track for track in now.tracks if track.key in hurt]
        when = label or f"After {duration(trial.situation.now.story)}"
        yield Stage(when, tracks, now.status_name if now.status_name != status else "")
        status = now.status_name


def damage_chart(form: Calculator) -> Chart | None:
    ways: Counter[int] = Counter()
    for margin, count in form.margins().items():
        trial = start(form.rolled(margin))
        ways[trial.take(trial.steps[0])["dealt"]] += count
    return chart_of(odds.chances(ways)) if ways else None
