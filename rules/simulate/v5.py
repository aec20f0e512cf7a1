"""Scenarios for a V5 character."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Annotated, Any, Literal, NotRequired, Required

from pydantic import Field, with_config
from typing_extensions import TypedDict

from rules.explanation import Refused, Step
from rules.pools import POOLS
from rules.schema import Event
from rules.simulate.shapes import (
    STRICT,
    Amount,
    AnyStep,
    Injure,
    Merits,
    Rating,
    Scenario,
    Steps,
    Treat,
    Wait,
    Whole,
    one_of,
)
from rules.simulate.trial import DEFAULT_RATINGS, CharacterTrial
from rules.situation import Situation
from rules.v5 import dice, tables, torpor
from rules.v5.game import V5
from rules.v5.hunger import CHECKS_FOR_AGGRAVATED
from rules.v5.state import State, need_awake

Face = Annotated[int, Field(ge=1, le=dice.SIDES), Whole]
Pool = Annotated[list[Face], Field(max_length=dice.LARGEST_POOL)]
UpToTen = Annotated[int, Field(ge=0, le=10), Whole]


@with_config(STRICT)
class Character(TypedDict, total=False):
    species: Required[Annotated[str, one_of(tables.SPECIES)]]
    stamina: Rating
    bonus_health: Rating
    composure: Rating
    resolve: Rating
    awareness: Rating
    humanity: UpToTen
    hunger: Annotated[int, Field(ge=0, le=tables.MOST_HUNGER), Whole]
    blood_potency: UpToTen
    armour: Rating
    merits: Merits


class Hit(AnyStep):
    do: Literal["hit"]
    attack: NotRequired[Amount]
    defence: NotRequired[Amount]
    weapon: NotRequired[Amount]
    kind: Annotated[str, one_of(tables.KINDS)]
    two_sided: NotRequired[bool]


class Mark(AnyStep):
    do: Literal["mark"]
    superficial: NotRequired[Amount]
    aggravated: NotRequired[Amount]


class Sun(AnyStep):
    do: Literal["sun"]
    turns: NotRequired[Amount]
    obscured: NotRequired[bool]


class OneCheck(AnyStep):
    do: Literal["mend", "rouse", "nightfall"]
    dice: NotRequired[Annotated[list[Face], Field(max_length=1)]]


class ThreeChecks(AnyStep):
    do: Literal["mend_aggravated"]
    dice: NotRequired[Annotated[list[Face], Field(max_length=CHECKS_FOR_AGGRAVATED)]]


class Test(AnyStep):
    do: Literal["frenzy_test", "waking_test"]
    dice: NotRequired[Pool]
    difficulty: NotRequired[Amount]


class Feed(AnyStep):
    do: Literal["feed"]
    amount: NotRequired[Amount]


class FeedPotent(AnyStep):
    do: Literal["feed_potent"]
    blood_potency: NotRequired[UpToTen]


class Roll(AnyStep):
    do: Literal["roll"]
    dice: NotRequired[Pool]
    hunger_dice: NotRequired[Annotated[list[Face], Field(max_length=tables.MOST_HUNGER)]]
    difficulty: NotRequired[Amount]


class Bare(AnyStep):
    do: Literal["sleep", "rise", "unstake", "new_session", "hospital"]


V5Step = Hit | Mark | Sun | OneCheck | ThreeChecks | Test | Feed | FeedPotent | Roll | Wait | Injure | Treat | Bare


class V5Scenario(Scenario):
    house_rules: NotRequired[dict[Annotated[str, one_of(tables.HOUSE_RULES)], bool]]
    character: Character
    steps: Annotated[list[Annotated[V5Step, Field(discriminator="do")]], Steps]


class V5Trial(CharacterTrial[State]):
    shape = V5Scenario
    game = V5()

    def __init__(self, scenario: Mapping[str, Any]) -> None:
        super().__init__(scenario)
        self.state = State(pools={"hunger": scenario["character"].get("hunger", POOLS["hunger"].start)})

    def perform(self, step: Event, extra: dict[str, Any]) -> Sequence[Step]:
        if step["do"] != "roll":
            return super().perform(step, extra)
        need_awake(self.state)
        plain, hunger, difficulty = step.get("dice", ()), step.get("hunger_dice", ()), step.get("difficulty", 0)
        if not plain and not hunger:
            raise Refused("A pool is always at least 1 die.", rule="dice")
        roll = dice.read(plain, hunger, difficulty)
        extra.update(successes=roll.score, margin=roll.score - difficulty, outcome=roll.outcome)
        return roll.steps

    def event(self, step: Event, situation: Situation) -> Event:
        if step["do"] == "feed_potent":
            return {"blood_potency": DEFAULT_RATINGS["blood_potency"], **step}
        # In play, one who is up waits to be woken. Here nobody is absent, so nightfall wakes them.
        if step["do"] == "nightfall" and torpor.may_wake(self.state, situation):
            return {**step, "do": "wake"}
        return step

    def view(self) -> dict[str, Any]:
        state = self.state
        return {
            "superficial": state.health.superficial,
            "aggravated": state.health.aggravated,
            "impaired": state.impaired(self.sheet),
            "status": state.status,
            "staked": state.staked,
            "faces_death": state.faces_death,
            "hunger": state.hunger,
            "injuries": sorted([held.key for held in state.injuries]),
        }

    def recovery(self) -> Iterator[tuple[str, Event]]:
        return self._mending() if tables.creature(self.sheet).undead else self._resting()

    def _mending(self) -> Iterator[tuple[str, Event]]:
        passed = [dice.SIDES]
        for night in count(1):
            while self.state.health.superficial and not self.state.torpor:
                yield "Mend, for a Rouse check", {"do": "mend", "dice": passed}
            if not self.state.health.aggravated:
                return
            if self.state.torpor:
                yield f"Nightfall {night}, in torpor", {"do": "nightfall"}
                continue
            if night > 1:
                self.take({"do": "nightfall", "dice": passed})
            checks = passed * CHECKS_FOR_AGGRAVATED
            yield f"Night {night}, for three Rouse checks", {"do": "mend_aggravated", "dice": checks}

    def _resting(self) -> Iterator[tuple[str, Event]]:
        for session in count(1):
            if not self.state.health.superficial or not self.sheet["stamina"]:
                break
            yield f"New session {session}", {"do": "new_session"}
        if self.state.health.aggravated:
            yield "Into hospital", {"do": "hospital"}
            yield from super().recovery()
