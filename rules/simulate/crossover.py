"""Scenarios for a crossover character."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, NotRequired, Required

from pydantic import Field, with_config
from typing_extensions import TypedDict

from rules.crossover import dice, tables
from rules.crossover.game import Crossover
from rules.crossover.state import State
from rules.explanation import Step
from rules.injuries import INJURY_TAGS
from rules.schema import Event
from rules.simulate.shapes import STRICT, Amount, AnyStep, Injure, Merits, Rating, Scenario, Steps, Treat, Wait, one_of
from rules.simulate.trial import CharacterTrial

POOLS = ("gnosis", "dross", "banality")

SpeciesKey = Annotated[str, one_of(tables.SPECIES)]
Source = Annotated[str, one_of(tables.SOURCES)]
Kind = Annotated[str, one_of(tables.KINDS)]
HouseRules = dict[Annotated[str, one_of(tables.HOUSE_RULES)], bool]


@with_config(STRICT)
class Character(TypedDict, total=False):
    species: Required[SpeciesKey]
    stamina: Rating
    bonus_health: Rating
    composure: Rating
    resolve: Rating
    gnosis: Rating
    dross: Rating
    banality: Rating
    enchanted: bool
    merits: Merits


class Blow(AnyStep, total=False):
    successes: Amount
    type: Required[Annotated[str, one_of(tables.TYPES)]]
    source: Source | None
    wyrded: bool
    cantrip: Kind | None


class Hit(Blow):
    do: Literal["hit"]


class MentalHit(AnyStep):
    do: Literal["mental_hit"]
    successes: NotRequired[Amount]


class Touch(AnyStep):
    do: Literal["touch"]
    source: Source


class Heal(AnyStep):
    do: Literal["heal"]
    type: Kind
    points: NotRequired[Amount]


class AskModifiers(AnyStep):
    do: Literal["modifiers"]
    tags: NotRequired[list[Annotated[str, one_of((*INJURY_TAGS, "dexterity", "athletics"))]]]


class Bare(AnyStep):
    do: Literal["nightfall", "give_glamour", "end_harrowing"]


CrossoverStep = Hit | MentalHit | Touch | Heal | AskModifiers | Wait | Injure | Treat | Bare


class CrossoverScenario(Scenario):
    house_rules: NotRequired[HouseRules]
    character: Character
    steps: Annotated[list[Annotated[CrossoverStep, Field(discriminator="do")]], Steps]


class CrossoverTrial(CharacterTrial[State]):
    shape = CrossoverScenario
    game = Crossover()

    def __init__(self, scenario: Mapping[str, Any]) -> None:
        super().__init__(scenario)
        self.state = replace(self.state, pools={key: scenario["character"].get(key, 0) for key in POOLS})

    def perform(self, step: Event, extra: dict[str, Any]) -> Sequence[Step]:
        if step["do"] != "modifiers":
            return super().perform(step, extra)
        found = dice.modifiers(self.state, frozenset(step.get("tags", ())))
        for key in ("difficulty", "penalty", "no_bonus", "halved", "zeroed", "impossible"):
            extra[key] = getattr(found, key)
        return found.steps or (Step("Nothing bears on such a roll", "injuries"),)

    def view(self) -> dict[str, Any]:
        state, sheet = self.state, self.sheet
        return {
            "health": state.health(sheet),
            **{kind: state.points(kind) for kind in tables.KINDS},
            "status": state.status,
            "faces_death": state.faces_death,
            **state.pools,
            "composure": state.composure(sheet),
            "resolve": state.resolve(sheet),
            "derangements": len(state.derangements),
            "injuries": sorted([held.key for held in state.injuries]),
        }
