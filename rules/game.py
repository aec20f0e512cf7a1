"""What the three rule sets do alike. A game adds its tables, its own events and its clock."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter

from rules import body, fields
from rules.body import AnyBody
from rules.condition import Affliction, Condition, InjuryPreview, Pool
from rules.explanation import Refused, Step
from rules.injuries import INJURIES, Injury
from rules.interface import Outcome, RuleSet
from rules.modifiers import Clause
from rules.pools import POOLS
from rules.rolls import Boost, Roll, RollRequest
from rules.schema import Event, Input, Move, Species, Weapon
from rules.situation import Situation
from rules.traits import DODGE, attack_with


class Game(RuleSet[AnyBody]):
    state_type: type[AnyBody]
    events: Mapping[str, Callable[[AnyBody, Event, Situation], Outcome[AnyBody]]]

    def clauses(self, injury: Injury) -> tuple[Clause, ...]:
        """The injury's effects on this game's rolls."""
        return ()

    def effects(self, injury: Injury) -> tuple[str, ...]:
        texts = [clause.text[0].upper() + clause.text[1:] for clause in self.clauses(injury)]
        return tuple(filter(None, (*texts, injury.play)))

    @cached_property
    def _codec(self) -> TypeAdapter[AnyBody]:
        return TypeAdapter(self.state_type)

    def fresh(self) -> AnyBody:
        return self.state_type()

    def dump(self, state: AnyBody) -> dict[str, Any]:
        return self._codec.dump_python(state, mode="json")

    def load(self, stored: Mapping[str, Any]) -> AnyBody:
        return self._codec.validate_python(dict(stored))

    def minds_nightfall(self, state: AnyBody, situation: Situation) -> bool:
        return False

    def dice_for(self, state: AnyBody, event: Event, situation: Situation) -> tuple[int, ...]:
        return ()

    @cached_property
    def _handlers(self) -> Mapping[str, Callable[[AnyBody, Event, Situation], Outcome[AnyBody]]]:
        return {
            "injure": body.injure,
            "treat": body.treat,
            "derange": body.derange,
            "set_pool": self._set_pool,
            **dict.fromkeys(("nightfall", "new_session", "end_game"), unchanged),
            **self.events,
        }

    def apply(self, state: AnyBody, event: Event, situation: Situation) -> Outcome[AnyBody]:
        handler = self._handlers.get(event.get("do", ""))
        if handler is None:
            raise Refused(f"The {self.name} rules have no such move.", field="do")
        return handler(state, event, situation)

    def _set_pool(self, state: AnyBody, event: Event, situation: Situation) -> Outcome[AnyBody]:
        if event.get("pool") not in self._species(situation).pools:
            raise Refused("This character has no such pool.", rule="species", field="pool")
        pool = POOLS[event["pool"]]
        value = fields.number(event, "value", highest=pool.highest)
        step = Step(f"{pool.name} was {pool.value(state)}", "species")
        return Outcome(state.with_pool(pool.key, value), f"{pool.name} set to {value}", (step,))

    def injury_preview(
        self, state: AnyBody, injury: str, situation: Situation, custom: Mapping[str, Any] | None = None
    ) -> InjuryPreview:
        taken = body.resulting(state, injury, custom, situation).injury
        barred = body.barred(taken, situation.sheet)
        return InjuryPreview(taken.key, self._wording(taken, situation), taken.name, self.effects(taken), barred)

    def _species(self, situation: Situation) -> Species:
        return self.species.get(situation.sheet.species) or self.species["mortal"]

    def _wording(self, injury: Injury, situation: Situation) -> str:
        """The species' own words, with the name that everyone else knows it by."""
        own = injury.healable if self._species(situation).heals_as_mortal else injury.gruesome
        return own if own == injury.name else f"{own} ({injury.name.lower()})"

    def with_body(self, condition: Condition, state: AnyBody, situation: Situation) -> Condition:
        """A game's own account of its wounds, completed with pools, injuries and derangements."""
        kinds = (POOLS[key] for key in self._species(situation).pools)
        pools = tuple(Pool(kind.key, kind.name, kind.value(state), kind.highest) for kind in kinds)
        injuries = tuple(
            Affliction(
                held.key,
                self._wording(held.injury, situation),
                self.effects(held.injury),
                held.locked_until,
                held.treated,
            )
            for held in state.injuries
        )
        return replace(condition, pools=pools, injuries=injuries, derangements=state.derangements)

    def shared_moves(self, state: AnyBody, situation: Situation) -> Iterator[Move]:
        if kinds := [POOLS[key] for key in self._species(situation).pools]:
            pool = Input("pool", "Pool", kinds[0].key, tuple((kind.key, kind.name) for kind in kinds))
            value = Input("value", "New value", kinds[0].value(state), highest=max(kind.highest for kind in kinds))
            yield Move("set_pool", "Set a pool", (pool, value))
        if untreated := tuple((held.key, held.injury.name) for held in state.injuries if not held.treated):
            yield Move(
                "treat",
                "Treat an injury",
                (Input("injury", "Injury", untreated[0][0], untreated),),
                "It ends once it is treated and 14 real days old.",
                storyteller_only=True,
            )
        yield from LASTING_MOVES

    def boosts(self, state: AnyBody, situation: Situation) -> tuple[Boost, ...]:
        return ()

    def pool(self, state: AnyBody, request: RollRequest, situation: Situation) -> tuple[int, ...]:
        raise Refused(f"The {self.name} rules use no dice.", rule="dice")

    def roll(self, state: AnyBody, request: RollRequest, faces: Sequence[int], situation: Situation) -> Roll:
        raise Refused(f"The {self.name} rules use no dice.", rule="dice")

    def reroll(self, roll: Roll, new_faces: Mapping[int, int]) -> Roll:
        raise Refused(f"The {self.name} rules have no re-rolls.", rule="dice")

    def attack_request(self, weapon: Weapon) -> RollRequest:
        return attack_with(weapon)

    def defence_request(self, weapon: Weapon) -> RollRequest:
        return DODGE


def unchanged(state: AnyBody, event: Event, situation: Situation) -> Outcome[AnyBody]:
    return Outcome(state, "No change")


def override_move(*inputs: Input) -> Move:
    return Move("override", "Override", inputs, "Set wounds or status outright.", storyteller_only=True)


def overridden(state: AnyBody, summary: str) -> Outcome[AnyBody]:
    return Outcome(state, f"Set to {summary}", (Step("A storyteller's ruling beats the general rule", "override"),))


LASTING_MOVES = (
    Move(
        "injure",
        "Give an injury",
        (Input("injury", "Injury", "disfigured", tuple((each.key, each.name) for each in INJURIES.values())),),
        "It lasts at least 14 real days.",
        storyteller_only=True,
    ),
    Move("derange", "Add a derangement or phobia", (Input("name", "Its name", ""),), "This is permanent."),
)
