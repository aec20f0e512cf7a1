"""Scenarios for a LARP character."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, with_config
from typing_extensions import TypedDict

from rules.larp import tables
from rules.larp.game import Larp
from rules.larp.state import State
from rules.schema import Event
from rules.simulate.shapes import STRICT, Amount, AnyStep, Rating, Scenario, Steps, Wait, Whole, one_of
from rules.simulate.trial import CharacterTrial

ARMOURS = {armour.key: place for place, armour in enumerate(tables.ARMOURS)}

Column = Annotated[str, one_of(tables.COLUMNS)]


@with_config(STRICT)
class Character(TypedDict, total=False):
    species: Annotated[str, one_of(tables.SPECIES)]
    stamina: Annotated[int, Field(ge=0, lt=len(tables.LEVELS["bashing"])), Whole]
    armour: Annotated[str, one_of(ARMOURS)] | None
    bonus_bashing: Rating
    bonus_lethal: Rating
    normal_human: bool


class Hit(AnyStep):
    do: Literal["hit"]
    type: Column
    levels: NotRequired[Amount]
    source: NotRequired[Annotated[str, one_of(tables.SOURCES)] | None]


class Heal(AnyStep):
    do: Literal["heal"]
    type: Column
    levels: NotRequired[Amount]


class EndGame(AnyStep):
    do: Literal["end_game"]


class LarpScenario(Scenario):
    house_rules: NotRequired[dict[Annotated[str, one_of(tables.HOUSE_RULES)], bool]]
    character: Character
    steps: Annotated[list[Annotated[Hit | Heal | Wait | EndGame, Field(discriminator="do")]], Steps]


class LarpTrial(CharacterTrial[State]):
    shape = LarpScenario
    game = Larp()

    def ratings(self, character: Mapping[str, Any]) -> dict[str, int]:
        return super().ratings({**character, "armour": ARMOURS[character.get("armour") or "none"]})

    def view(self) -> dict[str, Any]:
        state, sheet = self.state, self.sheet
        return {
            "bashing_left": state.left("bashing", sheet),
            "lethal_left": state.left("lethal", sheet),
            "armour_bashing_left": state.armour_left("bashing", sheet),
            "armour_lethal_left": state.armour_left("lethal", sheet),
            "status": state.status,
            "faces_death": state.faces_death,
        }

    def recovery(self) -> Iterator[tuple[str, Event]]:
        yield from super().recovery()
        if self.state.lost["bashing"] or any(self.state.armour_lost.values()) or self.state.incapacitated:
            yield "At the end of the game", {"do": "end_game"}
        if levels := self.state.lost["lethal"]:
            yield "When magic or a storyteller heals it", {"do": "heal", "type": "lethal", "levels": levels}
