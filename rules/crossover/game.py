"""The crossover rules, behind the shared interface."""

from collections.abc import Sequence

from rules import body, fields
from rules.condition import Condition
from rules.crossover import damage, dice, healing, sheet, soul, tables
from rules.crossover.state import State
from rules.crossover.weapons import INPUTS, WEAPONS
from rules.game import Game
from rules.injuries import Injury
from rules.modifiers import Clause
from rules.objects import Objects
from rules.rolls import Roll, RollRequest
from rules.schema import Event, Move, Weapon
from rules.situation import Situation
from rules.traits import DODGE, ROLL_TAGS


class Crossover(Game[State]):
    key = "crossover"
    name = "Crossover"
    blurb = (
        "Vampires, shifters, mages, fae and ghosts in one city: one pool of health, banes, and healing by the clock."
    )
    death_policy = "consent"
    species = tables.SPECIES
    traits = tables.TRAITS
    flags = tables.FLAGS
    house_rules = tables.HOUSE_RULES
    prompts = tables.PROMPTS
    weapons = WEAPONS
    weapon_inputs = INPUTS
    roll_tags = ROLL_TAGS
    statuses = tables.STATUSES
    aid = (sheet.GIVE_GLAMOUR,)
    has_objects = True
    objects = Objects({who.key: who.bane for who in tables.SPECIES.values()})

    state_type = State
    events = {
        "hit": damage.hit,
        "touch": damage.touch,
        "mental_hit": soul.mental_hit,
        "nightfall": soul.nightfall,
        "heal": healing.heal,
        "give_glamour": healing.give_glamour,
        "end_harrowing": healing.end_harrowing,
        "override": healing.override,
    }

    def clauses(self, injury: Injury) -> tuple[Clause, ...]:
        return injury.d20

    def advance(self, state: State, situation: Situation) -> State:
        return healing.by_the_clock(body.recovered(state, situation), situation)

    def minds_nightfall(self, state: State, situation: Situation) -> bool:
        return soul.shaken(state)

    def condition(self, state: State, situation: Situation) -> Condition:
        return self.with_body(sheet.condition(state, situation), state, situation)

    def moves(self, state: State, situation: Situation) -> tuple[Move, ...]:
        return (*sheet.moves(state, situation), *self.shared_moves(state, situation), sheet.override(state))

    def pool(self, state: State, request: RollRequest, situation: Situation) -> tuple[int, ...]:
        dice.allowed(state, request)
        return (dice.SIDES,)

    def roll(self, state: State, request: RollRequest, faces: Sequence[int], situation: Situation) -> Roll:
        (face,) = fields.faces(faces, 1, dice.SIDES)
        return dice.roll(state, request, face, situation.sheet)

    def defence_request(self, weapon: Weapon) -> RollRequest:
        return dice.MENTAL_DEFENCE if weapon.profile.get("type") == "mental" else DODGE

    def blow(
        self, weapon: Weapon, attack: int, defence: int, *, two_sided: bool = False, lasting: bool = True
    ) -> Event:
        successes = max(attack - defence, 0)
        if weapon.profile.get("type") == "mental":
            return {"do": "mental_hit", "successes": successes, "lasting": lasting}
        cause = {key: value for key in ("type", "source", "wyrded", "cantrip") if (value := weapon.profile.get(key))}
        return {"do": "hit", "successes": successes, "type": "bashing", **cause}

    def exposure(self, hazard: Weapon, amount: int, *, lasting: bool = True) -> Event:
        return self.blow(hazard, amount, 0, lasting=lasting)
