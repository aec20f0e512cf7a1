"""Scenarios for an object."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any, Literal, NotRequired, Required

from pydantic import Field, with_config
from typing_extensions import TypedDict

from rules.crossover.game import Crossover
from rules.explanation import Step
from rules.objects import MATERIALS, Owner, Thing
from rules.schema import Event
from rules.simulate.crossover import Blow, HouseRules, SpeciesKey
from rules.simulate.shapes import LARGEST_AMOUNT, STRICT, Scenario, Steps, one_of
from rules.simulate.trial import Trial


@with_config(STRICT)
class Target(TypedDict, total=False):
    material: Required[Annotated[str, one_of(MATERIALS)]]
    size: Annotated[float, Field(ge=0, le=LARGEST_AMOUNT)]
    building: bool
    owner: Owner


class Strike(Blow):
    do: Literal["strike"]
    species: NotRequired[SpeciesKey]


class ObjectScenario(Scenario):
    house_rules: NotRequired[HouseRules]
    object: Target
    steps: Annotated[list[Strike], Steps]


def thing_of(target: Mapping[str, Any]) -> Thing:
    return Thing(**{**target, "size": Decimal(str(target.get("size", 1)))})


class ObjectTrial(Trial):
    shape = ObjectScenario

    def __init__(self, scenario: Mapping[str, Any]) -> None:
        super().__init__(scenario)
        self.thing = thing_of(scenario["object"])
        self.attacker = "mortal"

    def perform(self, step: Event, extra: dict[str, Any]) -> Sequence[Step]:
        self.attacker = step.get("species", "mortal")
        struck = Crossover.objects.strike(self.thing, step, step.get("successes", 0), self.attacker)
        self.thing = struck.thing
        extra.update(summary=struck.summary, dealt=struck.dealt, touched_bane=struck.touch is not None)
        return struck.steps

    def view(self) -> dict[str, Any]:
        faced = Crossover.objects.faced(self.thing, self.attacker)
        return {
            "health": faced.health,
            "difficulty": faced.difficulty,
            "condition": self.thing.condition,
            "damage": str(self.thing.damage),
        }
