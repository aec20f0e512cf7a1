"""Checking a scenario, and running it."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, from_json

from rules.simulate.crossover import CrossoverTrial
from rules.simulate.larp import LarpTrial
from rules.simulate.objects import ObjectTrial
from rules.simulate.trial import Trial
from rules.simulate.v5 import V5Trial

TRIALS: dict[str, type[Trial]] = {"crossover": CrossoverTrial, "v5": V5Trial, "larp": LarpTrial}
MOST_FAULTS = 5
LONGEST_FAULT = 400


class Invalid(Exception):
    """The scenario cannot be run. The message names each field at fault."""


@cache
def checker(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def start(scenario: Any) -> Trial:
    """A trial that has taken none of its steps. Raises `Invalid`."""
    if not isinstance(scenario, dict):
        raise Invalid("scenario: Input should be an object with ruleset, character and steps")
    ruleset = scenario.get("ruleset")
    if not isinstance(ruleset, str) or ruleset not in TRIALS:
        raise Invalid(f"ruleset: Input should be one of {', '.join(TRIALS)}")
    trial = ObjectTrial if ruleset == "crossover" and "object" in scenario else TRIALS[ruleset]
    try:
        return trial(checker(trial.shape).validate_python(scenario))
    except ValidationError as error:
        faults = error.errors(include_url=False, include_input=False)[:MOST_FAULTS]
        raise Invalid("; ".join(describe(fault, tagged=trial is not ObjectTrial) for fault in faults)) from None


def describe(fault: ErrorDetails, *, tagged: bool) -> str:
    """Such as `steps[0].type: Field required`. Pydantic puts a tagged step's `do` after its position."""
    place = list(fault["loc"])
    if tagged and place[:1] == ["steps"]:
        del place[2:3]
    if fault["type"].startswith("union_tag"):
        place.append("do")
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place if part != "[key]")
    message = "Field required" if fault["type"] == "union_tag_not_found" else fault["msg"]
    return f"{path.removeprefix('.') or 'scenario'}: {message}"[:LONGEST_FAULT]


def run(scenario: Any) -> dict[str, Any]:
    """`{"states": [...]}`, with a state after each step, or `{"error": "..."}`."""
    try:
        trial = start(scenario)
    except Invalid as fault:
        return {"error": str(fault)}
    return {"states": [trial.take(step) for step in trial.steps]}


def run_line(line: str) -> dict[str, Any]:
    try:
        scenario = from_json(line)
    except ValueError as fault:
        return {"error": f"Not a scenario in JSON on one line: {fault}"}
    return run(scenario)
