from typing import Any

from ninja.errors import ValidationError
from pydantic import BaseModel, ConfigDict, Field

from accounts.models import User
from nightledger.api.gate import Resource
from nightledger.api.shapes import Key, Out
from pages.rates import limit
from rules.simulate import run

MOST_STEPS = 1000
RATE = "120/minute"
EXAMPLE: dict[str, Any] = {
    "ruleset": "crossover",
    "character": {"species": "vampire", "stamina": 3},
    "steps": [{"do": "hit", "successes": 4, "type": "lethal"}, {"do": "wait", "hours": 2}],
}

router = Resource("Simulate")


class Scenario(BaseModel):
    """A line of `nightledger simulate`, which checks the rest of it."""

    model_config = ConfigDict(extra="allow", json_schema_extra={"examples": [EXAMPLE]})

    ruleset: Key
    steps: list[dict[str, Any]] = Field(max_length=MOST_STEPS)


class Simulation(Out):
    states: list[dict[str, Any]] = Field(description="The state after each step.")


@router.reads("/simulate", "POST")
def simulate(user: User, body: Scenario) -> Simulation:
    """Run a scenario through the rules

    It touches no campaign, so a read-only token will do.
    """
    limit("simulating", user.pk, RATE)
    answer = run(dict(body))
    if "error" in answer:
        field, _, message = answer["error"].partition(": ")
        raise ValidationError([{"type": "scenario", "loc": ("scenario", field), "msg": message}])
    return Simulation(states=answer["states"])
